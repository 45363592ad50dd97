"""The log's index is rebuilt once packing has thinned it out, and play goes on meanwhile."""

import asyncio
from contextlib import closing

import pytest

from spider_solitaire.games import queries as game_queries
from spider_solitaire.storage.postgres_connection import REBUILD_LOCK
from tests.support.rows import a_game, an_entry
from tests.support.server import wait_until

pytestmark = pytest.mark.parametrize("store_location", ["postgres"], indirect=True)
_ROWS = 60_000


@pytest.fixture(autouse=True)
def long_log(sql):
    game_queries.create(sql, a_game("g"))
    sql.execute("SET statement_timeout = 0")  # a server never inserts this many rows at once
    sql.execute("SET session_replication_role = replica")  # This turns the triggers off.
    sql.execute(
        "INSERT INTO entries (game_id, version, at, kind, elapsed_ms, running, moves, sets)"
        f" SELECT 'g', n, 0, 'deal', 0, TRUE, 0, 0 FROM generate_series(1, {_ROWS}) AS n"
    )
    sql.execute("RESET session_replication_role")
    sql.execute("VACUUM entries")


def thin_out(sql):
    sql.execute("DELETE FROM entries WHERE mod(version, 200) > 0")
    sql.execute("VACUUM entries")


def indexes(sql):
    query = "SELECT indexrelid, pg_relation_size(indexrelid) FROM pg_index WHERE indrelid = "
    return dict(sql.rows(query + "'entries'::regclass"))


async def test_only_a_sparse_index_is_rebuilt_and_by_one_node(store, sql):
    dense = indexes(sql)
    await store.reclaim_space()
    assert indexes(sql) == dense

    thin_out(sql)
    sql.execute("SELECT pg_advisory_lock(?)", REBUILD_LOCK)
    await store.reclaim_space()
    assert indexes(sql) == dense

    sql.execute("SELECT pg_advisory_unlock(?)", REBUILD_LOCK)
    await store.reclaim_space()
    assert sum(indexes(sql).values()) < sum(dense.values()) / 20
    assert [await store.append(an_entry(n)) for n in (_ROWS, _ROWS + 1)] == [False, True]


async def test_a_rebuild_holds_up_no_move_and_one_cut_short_is_cleared_away(store, sql, caplog):
    thin_out(sql)
    sparse = indexes(sql)
    waiting = "SELECT pid FROM pg_stat_progress_create_index WHERE datname = current_database()"
    with closing(store.connect()) as slow, slow.transaction():
        slow.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        slow.execute("LOCK entries IN ROW EXCLUSIVE MODE")  # a rebuild waits for any such writer
        rebuilding = asyncio.create_task(store.reclaim_space())
        await asyncio.to_thread(wait_until, lambda: len(indexes(sql)) > len(sparse))
        assert await store.append(an_entry(_ROWS + 1))
        sql.execute(f"SELECT pg_terminate_backend(pid, 20000) FROM ({waiting}) AS rebuild")
        await rebuilding
    assert "could not rebuild" in caplog.text
    assert len(indexes(sql)) == len(sparse) + 1

    await store.reclaim_space()
    assert len(indexes(sql)) == len(sparse)
    assert sum(indexes(sql).values()) < sum(sparse.values()) / 20
