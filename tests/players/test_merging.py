"""Merging two players never gains anything in a contest."""

from contextlib import closing
from functools import partial

import pytest

from spider_solitaire.features.daily import queries as daily_queries
from spider_solitaire.features.races import queries as race_queries
from spider_solitaire.games import help_record
from spider_solitaire.games import queries as game_queries
from spider_solitaire.games.queries import GameRow
from spider_solitaire.players import queries as player_queries
from spider_solitaire.players import statistics
from spider_solitaire.players.queries import PlayerRow
from spider_solitaire.protocol.errors import Refusal
from tests.support.cores import lifecycle
from tests.support.rows import a_race

DAY = "2026-03-08"
HERE, MINE, RIVAL = (name * 22 for name in "HMR")


@pytest.fixture
def sql(store):
    with closing(store.connect()) as connection:
        for player in (HERE, MINE, RIVAL):
            player_queries.create(connection, PlayerRow(player, "Name", False, 0, 0))
        yield connection


@pytest.fixture
def merge(sql):
    return partial(lifecycle().merge, sql)


def attempt(sql, owner, began, suits=1):
    row = GameRow(f"{owner}-{suits}", owner, "daily", suits, "", "", began, day=DAY, ranked=True)
    daily_queries.begin_attempt(sql, row, bot=False)
    return row.id


def race(sql, race_id, racers, status):
    document = a_race(race_id, racers)
    race_queries.create(sql, document)
    boards = [GameRow(race_id + r, r, "race", 1, "", "", 0, race_id=race_id) for r in racers]
    document = document.model_copy(update={"revision": 1, "status": status})
    race_queries.replace(sql, document, race_queries.Additions(boards=boards))


@pytest.mark.parametrize(("first", "second"), [(HERE, MINE), (MINE, HERE)], ids=["here", "mine"])
def test_of_two_attempts_at_a_daily_deal_the_earlier_stands(sql, merge, first, second):
    earlier, later = attempt(sql, first, began=1), attempt(sql, second, began=2)
    only = attempt(sql, HERE, began=3, suits=2)
    merge(HERE, MINE)
    assert [daily_queries.BOARD.result_of(sql, (DAY, n), MINE).game_id for n in (1, 2)] == [
        earlier,
        only,
    ]
    # It still counts as a contest's game, which keeps its cards hidden until the day ends.
    assert (game_queries.load(sql, later).owner_id, game_queries.load(sql, later).ranked) == (
        MINE,
        True,
    )


def test_a_races_seat_moves_unless_both_had_one(sql, merge):
    race(sql, "apart", [HERE, RIVAL], "finished")
    race(sql, "both", [HERE, MINE], "finished")
    merge(HERE, MINE)
    for race_id, seated in (("apart", [MINE, RIVAL]), ("both", [HERE, MINE])):
        assert [each.player_id for each in race_queries.load(sql, race_id).entrants] == seated
        assert game_queries.load(sql, race_id + HERE).owner_id == seated[0]
    race(sql, "now", [MINE, RIVAL], "running")
    with pytest.raises(Refusal, match="Wait for your race"):
        merge(MINE, HERE)


def test_asking_the_solver_is_not_forgotten(sql, merge):
    help_record.mark_assisted(sql, HERE, "cards")
    merge(HERE, MINE)
    assert help_record.is_assisted(sql, MINE, "cards")


def test_an_assisted_deal_keeps_the_number_that_only_one_of_the_two_knew(sql, merge):
    game_queries.create(sql, GameRow("numbered", HERE, "deal", 1, "", "cards", 0, number="6"))
    for player in (HERE, MINE):
        help_record.mark_assisted(sql, player, "cards")
    merge(HERE, MINE)
    assert statistics.assisted_deals(sql, MINE) == [(1, "6")]
