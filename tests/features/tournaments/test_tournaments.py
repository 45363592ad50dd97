"""A tournament from its lobby to its results."""

import csv
import hashlib
import io

import pytest

from spider_solitaire.protocol.tournaments import Tournament
from tests.support.races import await_status
from tests.support.secret_deals import stored_layout, winning_line
from tests.support.time_travel import HOUR, MINUTE
from tests.support.tournaments import (
    board_of,
    of_standings,
    open_tournament,
    ranked_ids,
    run_round,
)


def news(feed, condition):
    return feed.until("tournament", lambda message: condition(message["tournament"]))["tournament"]


def test_two_rounds_are_ranked_by_points_and_then_by_time(solver_server):
    host, ann, bob, late = (solver_server.player() for _ in range(4))
    path = open_tournament(host, bob, ann, undo=False, difficulty="easy")
    feed = ann.connect(f"{path}/ws?top=1")
    lobby = host.get(path)
    assert (lobby["status"], lobby["round"], lobby["you"]) == ("lobby", 0, None)

    anns, bobs = run_round(host, path, ann, bob)
    assert host.refused("POST", f"{path}/start") == (409, "round_running")
    line = winning_line(solver_server, anns)
    bob.command(bobs, line[0])
    assert bob.refused("POST", f"/games/{bobs}/commands", {"type": "undo"}) == (403, "forbidden")
    assert bob.refused("GET", f"/games/{bobs}/hint") == (403, "forbidden")
    lates = late.post(f"{path}/join")["you"]["game_id"]
    assert late.command(lates, "deal")["game"]["tournament_id"] == lobby["id"]
    assert len({stored_layout(solver_server, game) for game in (anns, bobs, lates)}) == 1
    peek = host.socket(anns)
    assert peek.until("snapshot")["you"]["blind"]

    ann.post(f"/games/{anns}/batch", {"commands": line})
    live = news(feed, lambda each: each["playing"] == 2 and each["players"] == 3)
    assert Tournament.model_validate(live).model_dump() == live
    assert (ranked_ids(live), live["you"]["standing"]["points"]) == ([ann.id], 1000)
    bob.post(f"/games/{bobs}/batch", {"commands": line[1:]})
    during = host.get(f"{path}/rounds/1")
    assert (during["deal"], during["deal_hash"]) == (None, live["deal_hash"])
    late.post(f"/games/{lates}/resign")
    pause = await_status(host, path, "break")
    peek.until("you", lambda message: not message["you"]["blind"])
    assert ranked_ids(pause) == [ann.id, bob.id, late.id]
    assert of_standings(pause, "points") == [1000, 1000, 0]
    assert of_standings(pause, "place") == [1, 2, 3]
    deal = host.get(f"{path}/rounds/1")["deal"]
    assert (
        hashlib.sha256((deal["salt"] + deal["layout"]).encode()).hexdigest() == during["deal_hash"]
    )

    [second] = run_round(host, path, bob)
    assert stored_layout(solver_server, second) != deal["layout"]
    assert not host.get(f"/games/{anns}")["you"]["blind"]
    state = bob.play(second, winning_line(solver_server, second)[:-1])
    final = host.post(f"{path}/rounds/2/end")
    assert (final["status"], final["code"]) == ("finished", None)
    assert ranked_ids(final) == [bob.id, ann.id, late.id]
    assert final["standings"][0]["points"] == 1000 + 100 * len(state["home"]) + state["turned"]
    assert of_standings(final, "wins") == [1, 1, 0]
    assert news(feed, lambda each: each["status"] == "finished")["you"]["standing"]["place"] == 2
    assert solver_server.player().refused("POST", f"{path}/join") == (409, "tournament_finished")
    [first_row, *_] = read_csv(host, path)
    assert (first_row["round_1_status"], first_row["round_2_game_id"]) == ("won", second)
    assert first_row["points"] == str(final["standings"][0]["points"])


def test_rounds_start_and_end_by_the_clock(travelling_server):
    host, ann = travelling_server.player(), travelling_server.player()
    path = open_tournament(host, ann, time_limit_ms=5 * MINUTE)
    empty = open_tournament(host)
    plan = {"start_at": host.get(path)["now"] + 10 * MINUTE, "break_ms": MINUTE}
    for each in (path, empty):
        assert host.post(f"{each}/schedule", plan)["start_at"] == plan["start_at"]
    feed = host.connect(f"{empty}/ws")
    travelling_server.travel(10 * MINUTE)
    await_status(host, path, "running")
    assert news(feed, lambda each: each["start_at"] is None)["status"] == "lobby"

    travelling_server.travel(5 * MINUTE)
    commands = f"/games/{board_of(ann, path)}/commands"
    assert ann.refused("POST", commands, {"type": "deal"}) == (409, "game_over")
    assert await_status(host, path, "break")["standings"][0]["board"]["status"] == "ended"
    travelling_server.travel(MINUTE)
    assert await_status(host, path, "running")["round"] == 2
    assert host.post(f"{path}/rounds/1/end")["status"] == "running"


def test_a_removed_player_stays_out_and_one_who_left_keeps_their_place(solver_server):
    host, ann, bob, cheat = (solver_server.player() for _ in range(4))
    path = open_tournament(host, ann, bob, cheat, rounds=5)
    bobs, cheats = run_round(host, path, bob, cheat)
    host.call("DELETE", f"{path}/players/{cheat.id}")
    assert cheat.refused("POST", f"{path}/join") == (403, "forbidden")
    assert (cheat.get(path)["removed"], cheat.get("/me/tournaments")["items"]) == (True, [])

    left = bob.post(f"{path}/leave")
    assert (left["you"], of_standings(left, "has_left")) == (None, [False, True])
    assert bob.post(f"{path}/join")["you"]["game_id"] == bobs
    assert bob.state(bobs)["status"] == "ended"
    over = host.post(f"{path}/finish")
    assert (over["status"], over["rounds"], ranked_ids(over)) == ("finished", 1, [ann.id, bob.id])
    assert len(host.get(f"{path}/rounds/1")["results"]) == 2
    assert cheat.state(cheats)["status"] == "ended"


def test_every_socket_of_a_crowd_hears_of_an_arrival_and_of_the_end(server):
    host = server.player()
    path = open_tournament(host)
    feeds = [host.connect(f"{path}/ws") for _ in range(20)]
    server.player().post(f"{path}/join")
    assert {news(feed, lambda each: each["players"])["status"] for feed in feeds} == {"lobby"}
    host.post(f"{path}/finish")
    assert {news(feed, lambda each: not each["code"])["status"] for feed in feeds} == {"finished"}


def test_the_short_code_finds_an_open_tournament(server):
    host, guest = server.player(), server.guest()
    key = {"Idempotency-Key": "friday"}
    body = {"suits": 2, "rounds": 3, "name": "  7 «Б»  "}
    made = host.call("POST", "/tournaments", body, headers=key)
    assert host.call("POST", "/tournaments", body, headers=key)["code"] == made["code"]
    assert [each["name"] for each in host.get("/me/tournaments")["items"]] == ["7 «Б»"]
    typed = {"code": f" {made['code'][:4]}-{made['code'][4:]}"}
    assert guest.post("/tournaments/find", typed)["id"] == made["id"]
    assert guest.refused("POST", "/tournaments/find", {"code": "12"}) == (422, "invalid")
    assert host.refused("POST", f"/tournaments/{made['id']}/start") == (409, "not_enough_racers")
    host.post(f"/tournaments/{made['id']}/finish")
    assert guest.refused("POST", "/tournaments/find", typed) == (404, "not_found")


@pytest.mark.parametrize(
    "option",
    [{"rounds": 0}, {"rounds": 21}, {"name": "x" * 61}, {"name": "a\0"}, {"start_at": HOUR}],
    ids=["no rounds", "many rounds", "long name", "control", "past start"],
)
def test_a_bad_option_is_refused_by_its_name(server, option):
    response = server.player().request("POST", "/tournaments", {"suits": 1, "rounds": 1} | option)
    assert response.status_code == 422
    assert response.json()["detail"].startswith(*option)


def read_csv(client, path, separator="comma"):
    response = client.request("GET", f"{path}/results.csv", params={"separator": separator})
    assert response.headers["content-type"] == "text/csv; charset=utf-8"
    assert response.content.startswith(b"\xef\xbb\xbf")
    text = io.StringIO(response.content.decode("utf-8-sig"))
    return list(csv.DictReader(text, delimiter={"comma": ",", "semicolon": ";"}[separator]))


@pytest.mark.parametrize("separator", ["comma", "semicolon"])
def test_a_spreadsheet_reads_every_name_as_text(server, separator):
    shown = {
        "Алёна Щукина": "Алёна Щукина",
        'Ann-Marie, "Ace"; Jr': 'Ann-Marie, "Ace"; Jr',
        "=1+1": "'=1+1",
        "@sum": "'@sum",
        "-2": "'-2",
        "a;=1+1;": "a;'=1+1;",
    }
    host = server.player()
    path = open_tournament(host, *(server.player(name=name) for name in shown))
    assert {row["name"] for row in read_csv(host, path, separator)} == set(shown.values())
