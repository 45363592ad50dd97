"""Names that repeat, a removal by mistake, and a schedule that is changed during a break."""

import csv
import io

from tests.support.races import await_status
from tests.support.secret_deals import winning_line
from tests.support.time_travel import DAY, MINUTE
from tests.support.tournaments import open_tournament, ranked_ids, run_round


def names_in(rows):
    return {row["player"]["id"]: row["player"]["name"] for row in rows}


def test_namesakes_differ_in_the_standings_the_rounds_and_the_csv(solver_server):
    host, first, second = (solver_server.player(name="Sam") for _ in range(3))
    path = open_tournament(host, first, second)
    run_round(host, path)
    names = {first.id: "Sam", second.id: "Sam 2"}
    assert names_in(host.post(f"{path}/rounds/1/end")["standings"]) == names
    assert names_in(host.get(f"{path}/rounds/1")["results"]) == names
    table = host.request("GET", f"{path}/results.csv").content.decode("utf-8-sig")
    assert {row["player_id"]: row["name"] for row in csv.DictReader(io.StringIO(table))} == names
    without_first = host.call("DELETE", f"{path}/players/{first.id}")
    assert names_in(without_first["standings"]) == {second.id: "Sam 2"}


def test_a_player_removed_by_mistake_gets_their_board_and_points_back(solver_server):
    host, ann, bob = (solver_server.player() for _ in range(3))
    path = open_tournament(host, ann, bob)
    [board] = run_round(host, path, bob)
    removed = host.call("DELETE", f"{path}/players/{bob.id}")
    assert [player["id"] for player in removed["removed_players"]] == [bob.id]
    assert ann.get(path)["removed_players"] == []

    assert host.post(f"{path}/players/{bob.id}/restore")["removed_players"] == []
    assert bob.get(path)["you"]["game_id"] == board
    bob.post(f"/games/{board}/batch", {"commands": winning_line(solver_server, board)})
    host.post(f"{path}/finish")
    host.call("DELETE", f"{path}/players/{bob.id}")
    best = host.post(f"{path}/players/{bob.id}/restore")["standings"][0]
    assert (best["player"]["id"], best["points"]) == (bob.id, 1000)
    assert host.refused("POST", f"{path}/players/{'x' * 22}/restore") == (404, "not_found")


def test_a_winner_who_deletes_their_data_keeps_a_nameless_win(solver_server):
    host, ann, bob = (solver_server.player() for _ in range(3))
    path = open_tournament(host, ann, bob)
    [board] = run_round(host, path, bob)
    bob.post(f"/games/{board}/batch", {"commands": winning_line(solver_server, board)})
    bob.call("DELETE", "/me")
    for tournament in (host.get(path), host.post(f"{path}/finish")):
        assert ranked_ids(tournament) == [bob.id, ann.id]
        best = tournament["standings"][0]
        assert (best["player"]["name"], best["points"], best["wins"]) == ("", 1000, 1)


def test_a_length_set_during_a_break_counts_down(travelling_server):
    host, ann = travelling_server.player(), travelling_server.player()
    path = open_tournament(host, ann, rounds=3)
    run_round(host, path)
    host.post(f"{path}/rounds/1/end")

    def minutes_left(**plan):
        tournament = host.post(f"{path}/schedule", plan)
        return tournament["start_at"] and round(
            (tournament["start_at"] - tournament["now"]) / MINUTE
        )

    def planned():
        return host.get(path)["start_at"]

    assert minutes_left(break_ms=2 * MINUTE) == 2
    assert minutes_left(break_ms=10 * MINUTE, start_at=planned()) == 10
    # The host can hold this one break, or name a time, and keep the length for later ones.
    assert minutes_left(break_ms=10 * MINUTE) is None
    assert minutes_left(break_ms=10 * MINUTE, start_at=host.get(path)["now"] + DAY) == 24 * 60
    assert minutes_left(break_ms=5 * MINUTE, start_at=planned()) == 24 * 60
    assert minutes_left(break_ms=MINUTE) == 1
    travelling_server.travel(MINUTE)
    assert await_status(host, path, "running")["round"] == 2
