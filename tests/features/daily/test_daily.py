from datetime import date, timedelta

import pytest

from spider_solitaire.features.daily.service import streaks
from tests.support.secret_deals import stored_layout, winning_line
from tests.support.time_travel import DAY, MINUTE


@pytest.fixture
def server(travelling_server):
    """On a day of the test's own."""
    travelling_server.travel(DAY)
    return travelling_server


def today(client):
    return client.get("/daily")["today"]


def attempt(player, suits=1):
    return player.post(f"/daily/{today(player)}/{suits}/games")["id"]


def win_in(server, player, game, line, milliseconds):
    player.command(game, line[0])
    server.travel(milliseconds)
    player.play(game, line[1:])


def leaders(client, day, **query):
    page = client.get(f"/daily/{day}/1/leaderboard", **query)
    return [(entry["place"], entry["player"]["name"]) for entry in page["items"]]


def test_a_day_has_one_secret_deal_for_each_suit_count(server):
    ann, bob = server.player(), server.player()
    anns, bobs, harder = attempt(ann), attempt(bob), attempt(ann, suits=2)
    snapshot = ann.get(f"/games/{anns}")
    assert (snapshot["state"]["number"], snapshot["game"]["winnable"]) == (None, True)
    assert stored_layout(server, anns) == stored_layout(server, bobs)
    assert ann.state(harder)["suits"] == 2
    server.travel(DAY)
    assert stored_layout(server, attempt(ann)) != stored_layout(server, anns)


def test_only_the_first_attempt_exists_and_resigning_gives_no_second(server):
    ann = server.player()
    game = attempt(ann)
    ann.post(f"/games/{game}/resign")
    again = ann.request("POST", f"/daily/{today(ann)}/1/games")
    assert (again.status_code, again.json()["id"]) == (200, game)
    assert ann.get("/daily")["deals"][0]["attempt"]["status"] == "ended"


def test_the_leaderboard_ranks_by_time_with_bots_apart_and_pages(server):
    players = {name: server.player(name=name, bot=name == "Bot") for name in ("A", "B", "C", "Bot")}
    games = {name: attempt(player) for name, player in players.items()}
    line, ann = winning_line(server, games["A"]), players["A"]
    # Longer than the gap at which a solo game's clock stops counting.
    for name, minutes in {"A": 9, "B": 7, "C": 11, "Bot": 0}.items():
        win_in(server, players[name], games[name], line, minutes * MINUTE)
    day = today(ann)
    assert leaders(ann, day) == [(1, "B"), (2, "A"), (3, "C")]
    assert leaders(ann, day, bots=True) == [(1, "Bot")]
    cursor = ann.get(f"/daily/{day}/1/leaderboard", limit=2)["next_cursor"]
    assert leaders(ann, day, cursor=cursor) == [(3, "C")]
    mine = ann.get("/daily")["deals"][0]["attempt"]
    assert (mine["status"], mine["place"], mine["moves"]) == ("won", 2, len(line))
    assert mine["time_ms"] >= 9 * MINUTE
    players["B"].call("DELETE", "/me")
    assert leaders(ann, day) == [(1, "A"), (2, "C")]


def test_a_watcher_gets_the_faces_on_finishing_their_own_attempt(server):
    ann, bob = server.player(), server.player()
    anns, bobs = attempt(ann), attempt(bob)
    watching = bob.socket(anns)
    assert watching.until("snapshot")["state"]["targets"] is None
    bob.post(f"/games/{bobs}/resign")
    assert watching.until("snapshot")["state"] == ann.state(anns)


def test_a_past_day_is_played_unranked_and_a_late_win_is_not_ranked(server):
    ann, bob = server.player(), server.player()
    day, late = today(ann), attempt(ann)
    line = winning_line(server, late)
    win_in(server, ann, late, line, DAY)
    past = bob.post(f"/daily/{day}/1/games")
    assert (past["game"]["ranked"], past["game"]["day"]) == (False, day)
    assert bob.play(past["id"], line)["status"] == "won"
    assert leaders(ann, day) == []
    assert ann.get("/daily")["best_streak"] == bob.get("/daily")["best_streak"] == 0
    for player in (ann, bob):
        wins = player.get("/daily", day=day)["month_wins"]
        assert wins == [{"day": day, "suits": 1, "on_the_day": False}]


def test_wins_on_days_in_a_row_make_a_streak(server):
    ann = server.player()
    for _ in range(2):
        game = attempt(ann)
        ann.play(game, winning_line(server, game))
        server.travel(DAY)
    assert ann.get("/daily")["current_streak"] == 2
    server.travel(DAY)
    overview = ann.get("/daily")
    assert (overview["current_streak"], overview["best_streak"]) == (0, 2)


def test_a_streak_crosses_a_year_and_breaks_at_a_gap():
    days = ["2026-12-20", "2026-12-30", "2026-12-31", "2027-01-01", "2027-01-03"]
    assert streaks(days, today="2027-01-03") == (1, 3)
    assert streaks([], today="2027-01-03") == (0, 0)


def test_tomorrow_stays_secret(server):
    ann = server.player()
    tomorrow = date.fromisoformat(today(ann)) + timedelta(days=1)
    assert ann.refused("POST", f"/daily/{tomorrow}/1/games") == (404, "not_found")
    assert ann.refused("POST", "/daily/1999-01-01/1/games") == (404, "not_found")
    assert ann.refused("POST", f"/daily/{today(ann)}/3/games") == (422, "invalid")
