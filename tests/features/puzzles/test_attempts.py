"""Puzzles through the API: choosing, judging and rating."""

import random
from concurrent.futures import ThreadPoolExecutor
from statistics import fmean

import pytest

from spider_solitaire.client import Client
from spider_solitaire.features.puzzles import queries
from spider_solitaire.features.puzzles.choosing import Ladder
from spider_solitaire.features.puzzles.service import id_of_day
from spider_solitaire.players import ratings
from spider_solitaire.protocol.errors import Refusal
from spider_solitaire.protocol.players import Player
from spider_solitaire.runtime.calendar import shift_day
from spider_solitaire.storage import erasure
from tests.support.api import move
from tests.support.cores import lifecycle
from tests.support.puzzles import commands, entry_with, shipped
from tests.support.rows import NOW

NEWCOMER = {"rating": 1500, "games": 0, "provisional": True}
ANN, BOB = (Player(id=name, name=name, bot=False) for name in ("ann", "bob"))


def attempt(player, entry, moves=None):
    moves = entry.solution if moves is None else moves
    return player.post(f"/puzzles/{entry.id}/attempts", {"moves": commands(moves)})


def test_only_the_first_attempt_is_rated(owner):
    entry = entry_with("set", 4)
    short = attempt(owner, entry, entry.solution[:-1])
    assert (short["solved"], short["solution"]) == (False, commands(entry.solution))
    assert short["rating"] == 1500 + short["rating_change"] < 1500
    assert attempt(owner, entry) == short | {"solved": True, "rating_change": None}
    assert owner.get("/me/ratings")["puzzles"] == NEWCOMER | {"rating": short["rating"], "games": 1}
    [point] = owner.get("/me/ratings/history")["puzzles"]
    assert point["rating"] == short["rating"]


@pytest.mark.parametrize("body", [None, {}, {"moves": []}])
def test_no_moves_is_giving_up(owner, body):
    verdict = owner.post(f"/puzzles/{entry_with('turn', 3).id}/attempts", body)
    assert (verdict["solved"], verdict["rating_change"] < 0) == (False, True)


def test_a_bad_attempt_is_refused_with_its_cause_and_changes_no_rating(server, owner):
    entry = entry_with("empty", 3)
    path, line = f"/puzzles/{entry.id}", commands(entry.solution)
    before = owner.get(path)
    for moves, status, code, cause in [
        ([*line, line[0]], 422, "invalid", "allows 3 moves, and you sent 4"),
        ([line[0], move(2, 2)], 409, "same_column", "Move 2: "),
        ([move(0, 1, 60)], 409, "not_enough_cards", "Move 1: Column 1 has fewer"),
        ([{"type": "deal"}], 422, "invalid", "moves.0.type"),
        ([move(0, 10)], 422, "invalid", "moves.0.to"),
        (line * 100, 422, "invalid", "at most 100"),
    ]:
        problem = owner.request("POST", f"{path}/attempts", {"moves": moves}).json()
        assert (problem["status"], problem["code"]) == (status, code)
        assert cause in problem["detail"]
    assert (owner.get("/me/ratings")["puzzles"], owner.get(path)) == (NEWCOMER, before)
    assert attempt(owner, entry)["rating_change"] > 0
    assert owner.refused("POST", "/puzzles/none/attempts") == (404, "not_found")
    assert server.guest().refused("GET", "/puzzles/none") == (404, "not_found")


def test_people_move_a_puzzles_rating_and_programs_do_not(server, owner):
    entry = entry_with("set", 6, suits=2)
    before = owner.get(f"/puzzles/{entry.id}")["rating"]
    assert attempt(server.player(bot=True), entry)["rating_change"] > 0
    assert owner.get(f"/puzzles/{entry.id}")["rating"] == before
    attempt(owner, entry)
    assert owner.get(f"/puzzles/{entry.id}")["rating"] < before


def test_the_next_puzzle_has_the_suits_asked_for_and_follows_the_rating(owner):
    met = []
    for _ in range(12):
        met.append(puzzle := owner.get("/puzzles/next", suits=4))
        attempt(owner, shipped()[puzzle["id"]])
    assert {puzzle["suits"] for puzzle in met} == {4}
    assert met[0]["rating"] < 1400 < 1600 < met[-1]["rating"]
    supply = owner.get("/puzzles", suits=4, limit=36)["items"]
    assert len({puzzle["id"] for puzzle in supply + met}) == 36 + 12
    assert fmean(puzzle["rating"] for puzzle in supply) > 1600
    assert owner.refused("GET", "/puzzles/next?suits=3") == (422, "invalid")


def test_the_puzzle_of_the_day_is_everybodys_and_no_day_of_a_year_repeats(server, owner):
    assert len({id_of_day(shift_day("2027-01-01", days)) for days in range(366)}) == 366
    days = [owner.get("/daily")["today"]]
    found = {who.get("/puzzles/daily")["id"] for who in (owner, server.guest())}
    days.append(owner.get("/daily")["today"])
    assert found <= {id_of_day(day) for day in days}


def test_a_link_to_a_puzzle_says_its_goal(server):
    path = f"{server.url}/puzzles/{entry_with('set', 5).id}"
    fetch = server.guest()._http.get
    assert "Spider puzzle: collect a set in 5 moves" in fetch(path).text
    assert "соберите комплект за 5 ходов" in fetch(f"{path}?lang=ru").text


def test_the_python_client_reaches_every_route(server):
    with Client(server.url) as client:
        puzzle = client.next_puzzle(suits=2)
        assert (client.puzzle(puzzle.id), puzzle.suits) == (puzzle, 2)
        solution = client.attempt_puzzle(puzzle.id).solution
        moves = [(each.source, each.target, each.count) for each in solution]
        verdict = client.attempt_puzzle(puzzle.id, moves)
        assert (verdict.solved, verdict.rating) == (True, client.ratings().puzzles.rating)
        assert [point.rating for point in client.rating_history().puzzles] == [verdict.rating]
        assert len(client.puzzles(1, limit=5)) == 5
        assert client.daily_puzzle().id in shipped()


def test_a_player_who_has_only_solved_puzzles_can_merge_them(server, owner):
    other, both = server.player(), entry_with("turn", 4)
    for player, entry in [(owner, both), (other, both), (other, entry_with("turn", 2))]:
        attempt(player, entry)
    key = {"recovery": owner.post("/me/recovery")["key"]}
    assert other.post("/sessions/preview", key)["can_merge"]
    other.post("/sessions", key | {"merge": True})
    assert owner.get("/me/ratings")["puzzles"]["games"] == 3
    assert attempt(owner, entry_with("turn", 2))["rating_change"] is None


def test_attempts_at_once_on_two_nodes_are_each_rated_once(two_nodes):
    player = two_nodes[0].player()
    entries = list(shipped().values())[:4]
    tries = [(player.via(node), entry) for entry in entries for node in two_nodes]
    with ThreadPoolExecutor(len(tries)) as threads:
        verdicts = list(threads.map(lambda each: attempt(*each), tries))
    changes = [each["rating_change"] for each in verdicts if each["rating_change"] is not None]
    rating = player.get("/me/ratings")["puzzles"]
    assert (len(changes), rating["games"], rating["rating"]) == (4, 4, 1500 + sum(changes))


def test_no_puzzle_is_offered_twice_and_then_none_is_left(sql):
    entries = list(shipped().values())[:40]
    ladder, chance = Ladder(entries, {}), random.Random(1)
    for left in range(40, 0, -1):
        assert len(ladder.supply_for(sql, "ann", 36, chance)) == min(left, 36)
        entry = shipped()[ladder.next_for(sql, "ann", chance)]
        assert queries.record_attempt(sql, ANN, entry, left % 3 > 0, NOW)[1] is not None
    assert ladder.next_for(sql, "ann", chance) is None
    assert ladder.next_for(sql, "bob", chance) is not None


def test_a_deletion_takes_the_attempts_and_the_rating_and_no_late_attempt_brings_them_back(sql):
    entry = entry_with("turn", 3)
    for player in (ANN, BOB):
        queries.record_attempt(sql, player, entry, True, NOW)
    erasure.hide_player(sql, lifecycle(), "ann")
    with pytest.raises(Refusal, match="deleted"):
        queries.record_attempt(sql, ANN, entry, True, NOW)
    assert (queries.tried(sql, "ann"), ratings.of_player(sql, "ann")) == (set(), {})
    assert queries.tried(sql, "bob") == {entry.id}


def test_a_banned_player_keeps_a_rating_but_moves_no_puzzles(sql):
    entry = entry_with("turn", 3)
    sql.execute("UPDATE players SET banned = TRUE WHERE id = 'ann'")
    assert queries.record_attempt(sql, ANN, entry, False, NOW)[1] < 0
    assert queries.all_ratings(sql) == {entry.id: entry.first_rating}
