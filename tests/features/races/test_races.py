import hashlib

import pytest

from tests.support.races import await_status, of_racers, open_lobby, run_race
from tests.support.secret_deals import stored_layout, winning_line
from tests.support.server import WITH_SOLVER, await_solver, wait_until
from tests.support.time_travel import MINUTE, TravellingServer


@pytest.fixture
def people(solver_server):
    return [solver_server.player(name=name) for name in ("Ann", "Bob", "Cat")]


def ids_in(race):
    return [player["id"] for player in of_racers(race, "player")]


def test_a_lobby_seats_people_in_joining_order_and_only_once(people):
    ann, bob, cat = people
    path = open_lobby(ann, cat, bob, cat)
    race = bob.get(path)
    assert (race["status"], race["host_id"], race["deal_hash"]) == ("lobby", ann.id, None)
    assert ids_in(race) == [ann.id, cat.id, bob.id]
    assert of_racers(race, "game_id") == of_racers(race, "place") == [None] * 3
    assert (race["spectators"], race["hints"], race["listed"]) == ("open", False, False)


def test_a_race_takes_two_to_eight(people):
    ann, bob, _ = people
    path = open_lobby(ann)
    assert ann.refused("POST", f"{path}/start") == (409, "not_enough_racers")
    for _ in range(7):
        ann.post(f"{path}/computers", {"level": "easy"})
    assert bob.refused("POST", f"{path}/join") == (409, "race_full")
    freed = ann.call("DELETE", f"{path}/racers/{ids_in(ann.get(path))[-1]}")
    assert len(freed["racers"]) == 7
    assert ids_in(bob.post(f"{path}/join"))[-1] == bob.id


def test_the_host_changes_only_the_options_given(people):
    ann, *_ = people
    path = open_lobby(ann, hints=True)
    race = ann.call("PATCH", path, {"suits": 4, "spectators": "blind"})
    assert (race["suits"], race["spectators"], race["hints"]) == (4, "blind", True)
    assert race["time_limit_ms"] == 45 * MINUTE


def test_everyone_gets_the_same_secret_deal_whose_hash_is_honoured(solver_server, people):
    ann, bob, _ = people
    path, (anns, bobs) = run_race(ann, bob, suits=2)
    running, board = ann.get(path), ann.get(f"/games/{anns}")
    assert board["state"] == bob.state(bobs)
    assert (board["state"]["number"], board["game"]["winnable"]) == (None, True)
    assert running["deal"] is None
    for racer in (ann, bob):
        racer.post(f"{path}/resign")
    deal = await_status(ann, path, "finished")["deal"]
    assert deal["layout"] == stored_layout(solver_server, anns)
    assert (
        hashlib.sha256((deal["salt"] + deal["layout"]).encode()).hexdigest()
        == (running["deal_hash"])
    )


def test_finishers_rank_by_time_and_the_rest_by_progress(solver_server, people):
    ann, bob, cat = people
    dan, eve = solver_server.player(), solver_server.player()
    path, boards = run_race(ann, bob, cat, dan, eve)
    line = winning_line(solver_server, boards[0])
    cat.play(boards[2], line)
    assert of_racers(ann.get(path), "place") == [None, None, 1, None, None]
    ann.play(boards[0], line)
    eve.play(boards[4], line[:-1])
    with dan.socket(boards[3]) as socket:
        commands = iter(line)
        while socket.state is None or sum(c["down"] for c in socket.state["columns"]) == 44:
            socket.command(next(commands))
    for racer in (bob, dan, eve):
        racer.post(f"{path}/resign")
    race = await_status(ann, path, "finished")
    assert of_racers(race, "place") == [2, 5, 1, 4, 3]
    assert of_racers(race, "status") == ["won", "resigned", "won", "resigned", "resigned"]
    assert race["racers"][2]["time_ms"] < race["racers"][0]["time_ms"]
    assert race["racers"][2]["moves"] == len(line)
    assert cat.get("/me/stats")["1"]["won"] == 1


def test_the_socket_shows_progress_live_and_never_a_card(solver_server, people):
    ann, bob, cat = people
    path, (anns, _) = run_race(ann, bob)
    watcher = cat.connect(f"{path}/ws")
    assert of_racers(watcher.until("race")["race"], "online") == [False, False]
    with ann.socket(anns) as board:
        board.command("deal")
        seen = watcher.until("race", lambda m: of_racers(m["race"], "moves") == [1, 0])
        assert of_racers(seen["race"], "online") == [True, False]
    watcher.until("race", lambda m: not m["race"]["racers"][0]["online"])
    assert stored_layout(solver_server, anns)[:20] not in str(watcher.heard)


def test_undo_is_allowed_and_hints_are_the_hosts_choice(people):
    ann, bob, _ = people
    _, (strict, _) = run_race(ann, bob)
    _, (lenient, _) = run_race(ann, bob, hints=True)
    ann.command(strict, "deal")
    assert ann.command(strict, "undo")["state"]["undos"] == 1
    assert ann.refused("GET", f"/games/{strict}/hint") == (403, "forbidden")
    assert ann.get(f"/games/{lenient}/hint")["hints"]


def test_a_seat_waits_for_its_racer_and_nobody_else_gets_one(people):
    ann, bob, cat = people
    path, (_, bobs) = run_race(ann, bob)
    with bob.socket(bobs) as dropped:
        dropped.command("deal")
    assert cat.refused("POST", f"{path}/join") == (409, "race_started")
    assert of_racers(bob.post(f"{path}/join"), "game_id")[1] == bobs
    assert bob.play(bobs, ["deal"])["deals_left"] == 3


def test_a_host_who_leaves_hands_over_to_a_person_and_the_last_closes_the_lobby(people):
    ann, bob, _ = people
    path = open_lobby(ann, computers=["easy"])
    bob.post(f"{path}/join")
    assert ann.post(f"{path}/leave")["host_id"] == bob.id
    closed = bob.post(f"{path}/leave")
    assert (closed["status"], closed["starts_at"]) == ("finished", None)


def test_a_rematch_brings_along_everyone_who_has_not_left(people):
    ann, bob, cat = people
    path, _ = run_race(ann, bob, cat, computers=["hard"], spectators="blind")
    follower = ann.connect(f"{path}/ws")
    assert ann.refused("POST", f"{path}/rematch") == (409, "race_running")
    cat.post(f"{path}/leave")
    for racer in (ann, bob):
        racer.post(f"{path}/resign")
    await_status(ann, path, "finished")
    rematch = bob.post(f"{path}/rematch")
    assert (rematch["status"], rematch["host_id"]) == ("lobby", bob.id)
    assert (ids_in(rematch)[:2], rematch["spectators"]) == ([ann.id, bob.id], "blind")
    assert of_racers(rematch, "computer") == [None, None, "hard"]
    follower.until("race", lambda message: message["race"]["rematch_id"] == rematch["id"])
    assert ann.post(f"{path}/rematch")["id"] == rematch["id"]
    assert [race["id"] for race in ann.get("/me/races")["items"]] == [rematch["id"], path[7:]]


def test_a_computer_is_labelled_and_plays_its_own_board(people):
    ann, *_ = people
    path, (_, computers) = run_race(ann, computers=["hard"])
    racer = wait_until(lambda: (racer := ann.get(path)["racers"][1])["turned"] >= 3 and racer)
    assert (racer["computer"], racer["player"]["bot"], racer["online"]) == ("hard", True, True)
    assert ann.get(f"/games/{computers}")["game"]["computer"] == "hard"
    ann.post(f"{path}/resign")
    await_status(ann, path, "finished")
    assert ann.state(computers)["status"] in ("ended", "won")


def test_deleting_a_racer_leaves_a_nameless_seat(people):
    ann, bob, _ = people
    path, (_, bobs) = run_race(ann, bob)
    bob.call("DELETE", "/me")
    ann.post(f"{path}/resign")
    race = await_status(ann, path, "finished")
    assert [player["name"] for player in of_racers(race, "player")] == ["Ann", ""]
    assert ann.refused("GET", f"/games/{bobs}") == (404, "not_found")


def test_the_deadline_ends_the_race_and_its_boards(travelling_server):
    ann, bob = travelling_server.player(), travelling_server.player()
    path, (anns, _) = run_race(ann, bob, time_limit_ms=5 * MINUTE)
    board = ann.socket(anns)
    board.command("deal")
    travelling_server.travel(5 * MINUTE)
    assert board.attempt("deal")["code"] == "game_over"
    assert board.until_state(lambda state: state["status"] == "ended")["clock"]["since"] is None
    race = await_status(ann, path, "finished")
    assert race["ends_at"] == race["starts_at"] + 5 * MINUTE
    assert of_racers(race, "status") == ["ended", "ended"]


def test_a_race_and_a_lobby_left_by_everyone_end_by_themselves(travelling_server):
    ann, bob = travelling_server.player(), travelling_server.player()
    lobby = open_lobby(ann)
    attended, _ = run_race(ann, bob, time_limit_ms=180 * MINUTE)
    socket = bob.connect(f"{attended}/ws")
    socket.until("race", lambda message: message["race"]["racers"][1]["online"])
    deserted, _ = run_race(ann, bob, time_limit_ms=180 * MINUTE)
    travelling_server.travel(31 * MINUTE)
    await_status(ann, deserted, "finished")
    await_status(ann, lobby, "finished")
    assert ann.get(attended)["status"] == "running"


def test_an_absent_host_hands_over_to_somebody_who_is_there(start_server):
    server = start_server(race_host_away_seconds=0.1)
    ann, bob = server.player(), server.player()
    path = open_lobby(ann, bob)
    waiting = bob.connect(f"{path}/ws")
    with ann.connect(f"{path}/ws"):
        waiting.until("race", lambda message: all(of_racers(message["race"], "online")))
    waiting.until("race", lambda message: message["race"]["host_id"] == bob.id)
    assert ids_in(bob.get(path)) == [ann.id, bob.id]


def test_a_killed_server_resumes_the_race_with_its_computer_and_deadline(tmp_path):
    settings = WITH_SOLVER | {"computer_speed": 20}
    with TravellingServer(tmp_path / "spider.sqlite3", **settings) as server:
        await_solver(server)
        ann = server.player()
        path, (anns, _) = run_race(ann, computers=["hard"], suits=2, time_limit_ms=5 * MINUTE)
        ann.command(anns, "deal")
        before = wait_until(lambda: (race := ann.get(path))["racers"][1]["moves"] and race)
        server.kill()
        server.start()
        resumed = ann.get(path)
        assert (resumed["status"], resumed["ends_at"]) == ("running", before["ends_at"])
        assert ann.command(anns, "deal")["state"]["moves"] == 2
        wait_until(lambda: ann.get(path)["racers"][1]["moves"] > resumed["racers"][1]["moves"])
        server.travel(5 * MINUTE)
        assert await_status(ann, path, "finished")["ends_at"] == before["ends_at"]


def test_a_racer_who_waits_after_the_start_has_one_time(travelling_server):
    ann, bob = travelling_server.player(), travelling_server.player()
    path, (anns, _) = run_race(ann, bob)
    line = winning_line(travelling_server, anns)
    travelling_server.travel(2 * MINUTE)
    on_the_table = ann.post(f"/games/{anns}/batch", {"commands": line})["state"]["clock"]
    assert on_the_table["elapsed_ms"] == of_racers(ann.get(path), "time_ms")[0] >= 2 * MINUTE
