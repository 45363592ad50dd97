"""Deleting hides at once and erases in bounded steps, on both databases."""

import pytest

from spider_solitaire.contests.ranked_board import PEOPLE
from spider_solitaire.features.daily import queries as daily_queries
from spider_solitaire.features.gallery import queries as gallery_queries
from spider_solitaire.games import help_record
from spider_solitaire.games import queries as game_queries
from spider_solitaire.players import queries as player_queries
from spider_solitaire.storage import BrokenConstraint, erasure, log
from tests.support.cores import lifecycle
from tests.support.rows import DAY, NEWEST, NOW, a_game, an_entry


@pytest.fixture
def sql(sql):
    """Ann has a very long game that Bob has joined, many short ones, and a seat at Bob's."""
    with sql.transaction():
        daily_queries.begin_attempt(sql, a_game("long", listed=True, day=DAY), bot=False)
        for start in range(1, 5001, 500):
            log.append_each(sql, [an_entry(n, "long") for n in range(start, start + 500)])
        daily_queries.BOARD.rank_win(sql, "long", 2**33, 5000)
        for number in range(150):
            game_queries.create(sql, a_game(f"short{number}"))
            help_record.mark_assisted(sql, "ann", f"lineage{number}")
        game_queries.create(sql, a_game("bobs", owner_id="bob"))
        game_queries.take_seat(sql, "bobs", "ann", NOW)
        game_queries.take_seat(sql, "long", "bob", NOW)
    return sql


def count(sql, table):
    return sql.row(f"SELECT count(*) FROM {table}")[0]


def assert_long_game_is_out_of_view(sql):
    assert count(sql, "entries") == 5000
    assert game_queries.load(sql, "long") is None
    assert game_queries.latest_versions(sql, ["long", "bobs"]).keys() == {"bobs"}
    assert [row.game.id for row in game_queries.of_player(sql, "bob", False, NEWEST, 9)] == ["bobs"]
    assert gallery_queries.listed(sql, 0, NEWEST, 9) == []
    assert daily_queries.BOARD.page(sql, (DAY, 1), PEOPLE, None, 9) == ([], None)


def erase_in_small_steps(sql):
    limits = {"entries": 2000, "games": 20, "assists": 100}
    while deletions := erasure.pending(sql, 1):
        before = {table: count(sql, table) for table in limits}
        with sql.transaction():
            erasure.erase_some(sql, lifecycle(), *deletions)
        for table, limit in limits.items():
            assert before[table] - count(sql, table) <= limit


def test_a_player_is_out_of_view_before_anything_is_erased(sql):
    erasure.hide_player(sql, lifecycle(), "ann", erasure.boards_joined(sql, "ann"))
    assert_long_game_is_out_of_view(sql)
    assert player_queries.by_token(sql, "ann's hash") is None
    assert [row.id for row in player_queries.by_ids(sql, ["ann", "bob"])] == ["bob"]
    assert sql.rows("SELECT player_id FROM seats WHERE game_id = 'bobs'") == [("bob",)]

    erase_in_small_steps(sql)
    assert sql.rows("SELECT id FROM players") == [("bob",)]
    assert sql.rows("SELECT game_id FROM seats") == [("bobs",)]
    assert count(sql, "entries") == count(sql, "assists") == 0


def test_a_long_game_goes_the_same_way_and_alone(sql):
    erasure.hide_game(sql, lifecycle(), "long")
    assert_long_game_is_out_of_view(sql)
    erase_in_small_steps(sql)
    assert (count(sql, "entries"), count(sql, "games"), count(sql, "players")) == (0, 151, 2)


async def test_a_write_for_a_missing_player_is_no_conflict_and_is_logged(store, caplog):
    with pytest.raises(BrokenConstraint):
        await store.write(game_queries.create, a_game(owner_id="nobody"))
    [record] = caplog.records
    assert (record.levelname, record.write) == ("ERROR", "create")
    assert "foreign key" in record.cause.lower()
    assert not store.failing


async def test_an_entry_for_a_missing_game_is_refused_and_logged(store, caplog):
    assert await store.append(an_entry(1, "gone")) is False
    assert [record.message for record in caplog.records] == ["an entry's game is gone"]
