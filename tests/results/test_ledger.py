"""Events that arrive in any order give the statistics of the order in which they were played."""

import random

import pytest

from spider_solitaire.games import queries as game_queries
from spider_solitaire.games.writing import counting
from spider_solitaire.players import statistics, streaks
from spider_solitaire.players.statistics import Ledger
from spider_solitaire.players.streaks import Event
from tests.support.rows import NOW, a_game, an_entry
from tests.support.time_travel import HOUR, MINUTE

pytestmark = pytest.mark.parametrize("store_location", ["sqlite"], indirect=True)


def arrive(sql, *events, player="ann"):
    for event in events:
        Ledger(sql, player, 1).add(event, is_late=True)
    return statistics.of_player(sql, player)[0]


@pytest.mark.parametrize(("overlap", "streak"), [(10_000, 3), (5 * MINUTE, 2)])
def test_a_win_that_was_slow_to_arrive_ends_no_streak(sql, overlap, streak):
    arrive(sql, Event("a", "begun", 0), Event("a", "won", MINUTE))
    arrive(sql, Event("b", "begun", 2 * MINUTE), Event("b", "won", HOUR))
    last = arrive(sql, Event("c", "begun", HOUR - overlap), Event("c", "won", 2 * HOUR))
    assert last.current_streak == streak


def test_settling_old_events_changes_no_figure_and_bounds_their_number(sql, monkeypatch):
    monkeypatch.setattr(statistics, "KEPT_EVENTS", 20)
    monkeypatch.setattr(statistics, "_EVENTS_BETWEEN_TRIMS", 5)
    dice, games = random.Random(1), []
    for number in range(120):
        name, at = f"g{number}", number * HOUR
        win = Event(name, "won", at + MINUTE, None, dice.random() < 0.7, dice.randrange(999), 100)
        games.append([Event(name, "begun", at), *[win] * (dice.random() < 0.8)])
    with sql.transaction():
        # Each game arrives up to four games late.
        for game in sorted(games, key=lambda game: game[0].at + dice.randrange(4 * HOUR)):
            row = arrive(sql, *game)
    played = [event for game in games for event in game]
    assert row[3:] == streaks.replay(streaks.Figures(), played)[0][:-1]
    assert len(Ledger(sql, "ann", 1).events()) <= 25


def test_a_second_win_of_one_game_stays_a_second_when_the_first_is_settled(sql, monkeypatch):
    monkeypatch.setattr(statistics, "KEPT_EVENTS", 1)
    monkeypatch.setattr(statistics, "_EVENTS_BETWEEN_TRIMS", 3)
    arrive(sql, Event("a", "begun", 0), Event("a", "won", HOUR))
    Ledger(sql, "ann", 1).add(Event("branch", "won", 3 * HOUR, "a"), is_repeat=True)
    assert arrive(sql, Event("b", "begun", 2 * HOUR)).best_streak == 1


def test_a_swept_game_that_a_device_sends_again_is_played_once(sql):
    for _ in range(2):
        sql.execute("DELETE FROM games")
        counting.count_played(sql, game := game_queries.create(sql, a_game()), NOW)
    counting.count_won(sql, game, an_entry(100), undos=0)
    assert statistics.of_player(sql, "ann")[0][1:3] == (1, 1)
