"""Who wins, who may sit, and how long anyone waits."""

import pytest

from tests.support.races import await_status, of_racers, open_lobby, run_race
from tests.support.secret_deals import winning_line
from tests.support.server import WITH_SOLVER, await_solver, wait_until
from tests.support.time_travel import DAY, MINUTE, TravellingServer

# The computers all but stand still: a hard one moves every 18 seconds, an easy one every 40.
SLOW = 0.1


@pytest.fixture(scope="module")
def arena(tmp_path_factory):
    store = tmp_path_factory.mktemp("fairness") / "spider.sqlite3"
    with TravellingServer(store, **WITH_SOLVER | {"computer_speed": SLOW}) as running:
        await_solver(running)
        yield running


@pytest.fixture
def people(arena):
    return [arena.player(name=name) for name in ("Ann", "Bob", "Cat")]


def ids_in(race):
    return [player["id"] for player in of_racers(race, "player")]


def finished_race(*racers):
    path, _ = run_race(*racers)
    for racer in racers:
        racer.post(f"{path}/resign")
    await_status(racers[0], path, "finished")
    return path


def on_show(client):
    return [f"/races/{race['id']}" for race in client.get("/live/races")["items"]]


def test_resigning_while_ahead_does_not_beat_a_computer(arena, people):
    ann, *_ = people
    path, (anns, computers) = run_race(ann, computers=["hard"], time_limit_ms=180 * MINUTE)
    for command in winning_line(arena, anns):
        ann.command(anns, command)
        if ann.get(path)["racers"][0]["turned"] >= 2:
            break
    ann.post(f"{path}/resign")
    race = await_status(ann, path, "finished")
    computer = race["racers"][1]
    assert of_racers(race, "place") == [2, 1]
    # On a rare deal it gives up, which takes it a move's time too.
    assert computer["status"] in ("won", "resigned")
    elapsed_ms = ann.state(computers)["clock"]["elapsed_ms"]
    assert elapsed_ms >= (computer["moves"] - 1) * 18_000
    assert computer["time_ms"] == (elapsed_ms if computer["status"] == "won" else None)


def test_computers_are_played_out_at_their_own_pace_and_only_to_the_time_limit(arena, people):
    ann, *_ = people
    path, _ = run_race(ann, computers=["easy", "hard"], time_limit_ms=5 * MINUTE)
    ann.post(f"{path}/resign")
    race = await_status(ann, path, "finished")
    assert of_racers(race, "moves") == [0, 300 // 40, 300 // 18]
    assert of_racers(race, "status") == ["resigned", "ended", "ended"]


def test_a_removed_racer_stays_out_of_the_race_and_its_rematch(people):
    ann, bob, cat = people
    path = open_lobby(ann, bob, cat)
    ann.call("DELETE", f"{path}/racers/{bob.id}")
    assert bob.refused("POST", f"{path}/join") == (403, "forbidden")
    assert bob.get(path)["removed_ids"] == [bob.id]
    cat.post(f"{path}/leave")
    assert ids_in(cat.post(f"{path}/join")) == [ann.id, cat.id]
    ann.post(f"{path}/start")
    for racer in (ann, cat):
        racer.post(f"{path}/resign")
    await_status(ann, path, "finished")
    rematch = cat.post(f"{path}/rematch")
    assert bob.refused("POST", f"/races/{rematch['id']}/join") == (403, "forbidden")


def test_a_racer_removed_from_a_rematch_that_is_called_off_stays_out_of_the_next(people):
    ann, bob, cat = people
    path = finished_race(ann, bob, cat)
    called_off = f"/races/{ann.post(f'{path}/rematch')['id']}"
    ann.call("DELETE", f"{called_off}/racers/{bob.id}")
    ann.post(f"{called_off}/leave")
    assert bob.refused("POST", f"{path}/rematch") == (403, "forbidden")
    again = cat.post(f"{path}/rematch")
    assert ids_in(again) == [ann.id, cat.id]
    assert bob.refused("POST", f"/races/{again['id']}/join") == (403, "forbidden")


def test_racers_of_one_name_are_told_apart(arena):
    racers = [arena.player(name=name) for name in ("Sam", "sam", "Sam 2", "Sаm")]
    names = [each["name"] for each in of_racers(racers[0].get(open_lobby(*racers)), "player")]
    assert names == ["Sam", "sam 2", "Sam 2 2", "Sаm 3"]


def test_a_winner_who_deletes_their_data_has_still_won(arena, people):
    ann, bob, _ = people
    path, (anns, _) = run_race(ann, bob)
    ann.post(f"/games/{anns}/batch", {"commands": winning_line(arena, anns)})
    time_ms = of_racers(bob.get(path), "time_ms")[0]
    ann.call("DELETE", "/me")
    assert of_racers(bob.get(path), "status") == ["won", "playing"]
    bob.post(f"{path}/resign")
    race = await_status(bob, path, "finished")
    assert (of_racers(race, "place"), of_racers(race, "time_ms")) == ([1, 2], [time_ms, None])


def test_each_viewer_is_told_their_own_seat_and_everyones_deals(arena, people):
    ann, bob, cat = people
    path = open_lobby(ann, listed=True)
    bobs_socket, cats_socket = bob.connect(f"{path}/ws"), cat.connect(f"{path}/ws")
    assert bobs_socket.until("race")["race"]["you"] is None
    assert bob.post(f"{path}/join")["you"] == {"game_id": None}
    bobs_socket.until("race", lambda message: message["race"]["you"] == {"game_id": None})
    anns, bobs = of_racers(ann.post(f"{path}/start"), "game_id")
    await_status(ann, path, "running")
    bob.command(bobs, "deal")
    for socket, you in [(bobs_socket, {"game_id": bobs}), (cats_socket, None)]:
        seen = socket.until("race", lambda m: of_racers(m["race"], "deals_left") == [5, 4])
        assert seen["race"]["you"] == you
    assert ann.connect(f"{path}/ws").until("race")["race"]["you"] == {"game_id": anns}
    assert [each.get(path)["you"] for each in (ann, cat, arena.guest())] == [
        {"game_id": anns},
        None,
        None,
    ]
    for listing in ("/me/races", "/live/races"):
        assert bob.get(listing)["items"][0]["you"] == {"game_id": bobs}


def test_a_rematch_shows_who_has_not_come(people):
    ann, bob, cat = people
    path = finished_race(ann, bob, cat)
    rematch = f"/races/{ann.post(f'{path}/rematch')['id']}"
    assert of_racers(ann.get(rematch), "awaited") == [False, True, True]
    assert of_racers(bob.post(f"{path}/rematch"), "awaited") == [False, False, True]
    cat.connect(f"{rematch}/ws").until("race", lambda m: not any(of_racers(m["race"], "awaited")))


def test_a_rematch_is_hosted_by_somebody_who_has_come_or_else_withdrawn(people):
    ann, bob, cat = people
    path = finished_race(ann, bob, cat)
    rematch = f"/races/{ann.post(f'{path}/rematch')['id']}"
    cat.post(f"{rematch}/join")
    assert ann.post(f"{rematch}/leave")["host_id"] == cat.id
    assert cat.post(f"{rematch}/leave")["status"] == "finished"
    assert {race["status"] for race in bob.get("/me/races")["items"]} == {"finished"}
    assert ann.post(f"{path}/rematch")["host_id"] == ann.id


def test_an_emptied_rematch_can_be_offered_again(people):
    ann, bob, _ = people
    path = finished_race(ann, bob)
    emptied = ann.post(f"{path}/rematch")["id"]
    for racer in (bob, ann):
        racer.post(f"/races/{emptied}/leave")
    assert ann.get(path)["rematch_id"] is None
    again = bob.post(f"{path}/rematch")
    assert (again["status"], again["host_id"], ids_in(again)) == ("lobby", bob.id, [ann.id, bob.id])
    assert ann.get(path)["rematch_id"] == again["id"] != emptied


def test_whoever_is_done_waits_only_for_racers_who_are_connected_or_moving(arena, people):
    ann, bob, _ = people
    deserted, connected, moving, undecided = (run_race(ann, bob) for _ in range(4))
    sockets = [ann.connect(f"{path}/ws") for path, _ in (deserted, undecided)]
    sockets.append(bob.connect(f"{connected[0]}/ws"))
    sockets[-1].until("race", lambda message: message["race"]["racers"][1]["online"])
    for path, _ in (deserted, connected, moving):
        ann.post(f"{path}/resign")
    arena.travel(MINUTE)
    bob.command(moving[1][1], "deal")
    arena.travel(MINUTE)
    race = await_status(ann, deserted[0], "finished", seconds=10)
    assert of_racers(race, "status") == ["resigned", "ended"]
    assert {ann.get(path)["status"] for path, _ in (connected, moving, undecided)} == {"running"}


def test_an_open_room_is_offered_only_while_somebody_is_in_it(people):
    ann, bob, cat = people
    older, path = open_lobby(cat, listed=True), open_lobby(ann, computers=["easy"], listed=True)
    with ann.connect(f"{path}/ws") as socket:
        socket.until("race", lambda message: message["race"]["racers"][0]["online"])
        assert path in on_show(bob)
    wait_until(lambda: path not in on_show(bob), 10)
    assert [f"/races/{race['id']}" for race in bob.get("/live/races", limit=1)["items"]] == [older]
    with ann.connect(f"{path}/ws"):
        wait_until(lambda: path in on_show(bob))


def test_a_rematch_starts_without_a_racer_deleted_after_the_race(people):
    ann, bob, cat = people
    path = finished_race(ann, bob, cat)
    ann.call("DELETE", "/me")
    rematch = bob.post(f"{path}/rematch")
    assert ids_in(rematch) == [bob.id, cat.id]
    assert bob.post(f"/races/{rematch['id']}/start")["status"] == "countdown"


def test_a_race_goes_on_without_racers_deleted_in_its_lobby_and_its_countdown(arena, people):
    ann, bob, cat = people
    path = open_lobby(ann, bob, cat)
    ann.call("DELETE", "/me")
    assert ids_in(bob.post(f"{path}/start")) == [bob.id, cat.id]
    bob.call("DELETE", "/me")
    race = await_status(cat, path, "running")
    assert of_racers(race, "status") == ["resigned", "playing"]
    cat.post(f"{path}/resign")
    await_status(cat, path, "finished")
    assert ids_in(cat.post(f"{path}/rematch")) == [cat.id]


def test_a_lobby_frees_the_seat_of_a_host_whom_retention_deleted(tmp_path):
    with TravellingServer(tmp_path / "spider.sqlite3", retention_days=30) as server:
        ann = server.player()
        path = open_lobby(ann)
        server.kill()
        server.travel(20 * DAY)
        server.start()
        bob = server.player()
        bob.post(f"{path}/join")
        server.kill()
        server.travel(20 * DAY)
        server.start()
        race = wait_until(lambda: (race := bob.get(path))["host_id"] == bob.id and race, 10)
        assert ids_in(race) == [bob.id]
