"""Quick races on a real server. Its clock is moved on, so that no test sits out the gathering."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx
import pytest

from tests.support.moderation import admin_of
from tests.support.races import (
    ask_together,
    await_status,
    of_racers,
    own_board,
    race_rating,
    run_race,
)
from tests.support.secret_deals import winning_line
from tests.support.server import WITH_SOLVER, await_solver, wait_until
from tests.support.time_travel import MINUTE

QUICK = ("/races/quick", {"suits": 1})


def hurry(server, player, path, held_ms=0):
    """Moves the clock past the room's longest wait, and past any time that it was held back."""
    server.travel(held_ms + 8000)
    return wait_until(lambda: (race := player.get(path))["status"] != "lobby" and race)


def ids_in(race):
    return [player["id"] for player in of_racers(race, "player")]


def test_somebody_alone_races_a_computer_and_is_rated(travelling_server):
    ann = travelling_server.player()
    asked = ann.post(*QUICK)
    path = f"/races/{asked['id']}"
    travelling_server.travel(-MINUTE)  # so that the room waits, however slow the test is
    assert (asked["quick"], asked["host_id"], asked["you"]) == (True, None, {"game_id": None})
    assert ann.post("/races/quick", {"suits": 2})["id"] == asked["id"]
    assert asked["id"] in [race["id"] for race in ann.get("/live/races", limit=100)["items"]]
    assert ann.refused("POST", f"{path}/start") == (403, "forbidden")
    assert travelling_server.player().refused("POST", f"{path}/join") == (403, "forbidden")

    race = hurry(travelling_server, ann, path, MINUTE)
    assert (of_racers(race, "computer"), of_racers(race, "rating")) == ([None, "easy"], [1500] * 2)
    board = own_board(ann, path)
    assert ann.refused("GET", f"/games/{board}/hint") == (403, "forbidden")
    ann.command(board, "deal")
    assert ann.post(*QUICK)["id"] == asked["id"]
    ann.post(f"{path}/leave")
    race = await_status(ann, path, "finished")
    change, computers = of_racers(race, "rating_change")
    assert (of_racers(race, "place"), change < 0, computers) == ([2, 1], True, None)
    assert race_rating(ann) == {"rating": 1500 + change, "games": 1, "provisional": True}
    you = ann.get("/races/top/1")["you"]
    assert (you["place"], you["rating"], you["races"], you["wins"]) == (None, 1500 + change, 1, 0)

    again = f"/races/{ann.post(*QUICK)['id']}"
    assert of_racers(hurry(travelling_server, ann, again), "rating")[1] < 1500
    ann.post(f"{again}/leave")
    assert of_racers(await_status(ann, again, "finished"), "rating_change") == [None, None]
    assert race_rating(ann)["games"] == 1


def test_four_people_start_at_once_and_each_way_of_ending_is_rated_fairly(travelling_server):
    winner, resigner, leaver, idler = people = [travelling_server.player() for _ in range(4)]
    bot = travelling_server.player(bot=True)
    *paths, bots_path = ask_together(*people, bot)
    [path] = set(paths)
    assert bot.post(f"{bots_path}/leave")["status"] == "finished"
    boards = {each: own_board(each, path) for each in people}
    line = winning_line(travelling_server, boards[winner])
    winner.play(boards[winner], line)
    winner.post(f"{path}/leave")  # which costs nothing once the board is over
    resigner.command(boards[resigner], line[0])
    resigner.post(f"{path}/resign")
    leaver.play(boards[leaver], line[:-1])
    leaver.post(f"{path}/leave")

    # Somebody who is done need not wait for the others, and nor must one who missed the start.
    travelling_server.travel(MINUTE)
    [following] = set(ask_together(winner, idler))
    race = await_status(winner, path, "finished")
    assert following != path
    for each in (winner, idler):
        each.post(f"{following}/leave")

    racers = dict(zip(ids_in(race), race["racers"], strict=True))
    assert [racers[each.id]["place"] for each in people] == [1, 2, 3, 4]
    changes = [racers[each.id]["rating_change"] for each in people]
    assert changes[0] > changes[1] > 0 > changes[2]
    assert [race_rating(each)["games"] for each in people] == [1, 1, 1, 0]


def test_those_who_have_gone_lose_their_seats_before_the_start(travelling_server):
    ann, closer, deleted, withdrawn = (travelling_server.player() for _ in range(4))
    [path] = set(ask_together(ann, closer, deleted))
    travelling_server.travel(-MINUTE)
    with closer.connect(f"{path}/ws") as feed:
        feed.until("race", lambda news: any(of_racers(news["race"], "online")))
    deleted.call("DELETE", "/me")
    assert withdrawn.post(*QUICK)["id"] in path
    withdrawn.post(f"{path}/leave")
    wait_until(lambda: not any(of_racers(ann.get(path), "online")))
    race = hurry(travelling_server, ann, path, MINUTE)
    assert (ids_in(race)[0], of_racers(race, "computer")) == (ann.id, [None, "easy"])
    ann.post(f"{path}/leave")


def test_somebody_who_disappears_after_a_move_has_lost(travelling_server):
    ann, bob = (travelling_server.player() for _ in range(2))
    [path] = set(ask_together(ann, bob))
    hurry(travelling_server, ann, path)
    board = own_board(ann, path)
    ann.play(board, winning_line(travelling_server, board)[:-1])
    bob.command(own_board(bob, path), "deal")
    bob.post(f"{path}/resign")
    travelling_server.travel(2 * MINUTE)
    wait_until(lambda: ann.get(path)["status"] == "finished" or travelling_server.travel(2000))
    assert race_rating(ann)["rating"] < 1500 < race_rating(bob)["rating"]


def test_a_banned_racer_leaves_the_room_and_a_deleted_rival_still_counts(travelling_server):
    ann, deleted, banned = (travelling_server.player() for _ in range(3))
    [path] = set(ask_together(ann, deleted, banned))
    travelling_server.travel(-MINUTE)
    admin_of(travelling_server).post(f"/admin/players/{banned.id}/ban", {})
    assert banned.refused("POST", *QUICK) == (403, "forbidden")
    assert set(ids_in(hurry(travelling_server, ann, path, MINUTE))) == {ann.id, deleted.id}
    for each in (ann, deleted):
        each.command(own_board(each, path), "deal")
    deleted.call("DELETE", "/me")
    ann.post(f"{path}/resign")
    await_status(ann, path, "finished")
    assert race_rating(ann)["rating"] > 1500


def test_an_ordinary_race_is_not_rated(solver_server):
    ann, bob = solver_server.player(), solver_server.player()
    path, (board, _) = run_race(ann, bob)
    ann.command(board, "deal")
    for each in (ann, bob):
        each.post(f"{path}/leave")
    assert of_racers(await_status(ann, path, "finished"), "rating_change") == [None, None]
    assert race_rating(ann)["games"] == 0


def test_with_the_solver_off_the_refusal_says_why(owner):
    problem = owner.request("POST", *QUICK).json()
    assert (problem["status"], problem["reason"]) == (503, "solver_off")
    assert owner.get("/me/races")["items"] == []


@pytest.mark.slow
def test_a_kill_while_pairing_or_finishing_loses_no_seat_and_doubles_no_rating(
    start_server, store_location
):
    server = start_server(store_location, **WITH_SOLVER)
    await_solver(server)
    players = [server.player() for _ in range(24)]

    def kill_amid(request, answers_before_the_kill):
        """Each player's answer, or None. Their requests are spread over two seconds."""
        answered = threading.Semaphore(0)

        def send(number):
            threading.Event().wait(number / 12)
            with suppress(httpx.TransportError):
                answer = request(players[number])
                answered.release()
                return answer

        with ThreadPoolExecutor(len(players)) as threads:
            answers = threads.map(send, range(len(players)))
            for _ in range(answers_before_the_kill):
                assert answered.acquire(timeout=60)
            server.kill()
        server.start()
        return list(answers)

    told = kill_amid(lambda each: each.post(*QUICK)["id"], 6)
    assert None in told
    paths = dict(zip(players, ask_together(*players), strict=True))
    for player, race_id in zip(players, told, strict=True):
        assert race_id is None or paths[player] == f"/races/{race_id}"
        assert len(player.get("/me/races")["items"]) == 1
    await_solver(server)
    for player, path in paths.items():
        player.command(own_board(player, path), "deal")

    players.sort(key=paths.get)  # so that some races end before the kill, and one at that moment
    in_first_races = sum(paths[each] <= paths[players[8]] for each in players)
    assert None in kill_amid(lambda each: each.post(f"{paths[each]}/leave"), in_first_races)
    for player, path in paths.items():
        player.post(f"{path}/leave")
    for player, path in paths.items():
        race = await_status(player, path, "finished")
        change = race["racers"][ids_in(race).index(player.id)]["rating_change"]
        assert race_rating(player) == {"rating": 1500 + change, "games": 1, "provisional": True}
