"""Packing loses nothing, whoever reads, writes, merges or erases meanwhile."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spider_solitaire.games import queries as game_queries
from spider_solitaire.games.upkeep import retention_queries
from spider_solitaire.storage import Conflict, erasure, log, packing
from spider_solitaire.storage.log import Entry
from spider_solitaire.storage.pack_format import Pack, pack, unpack
from tests.support.cores import lifecycle
from tests.support.rows import NEWEST, NOW, a_game, an_entry
from tests.support.server import ROOT, wait_until

on_postgres = pytest.mark.parametrize("store_location", ["postgres"], indirect=True)
_NUMBER = st.integers(-(2**62), 2**62)
_ENTRIES = st.builds(
    Entry,
    game_id=st.just("g"),
    **dict.fromkeys(("version", "at", "elapsed_ms", "moves", "sets"), _NUMBER),
    **dict.fromkeys(("command_version", "source", "target", "cards"), st.none() | _NUMBER),
    **dict.fromkeys(("player_id", "command_id"), st.none() | st.text()),
)


def entries_of(versions, game_id="g"):
    return [
        an_entry(n, game_id, player_id=("ann", "bob", None)[n % 3], command_id=f"ё\n{n}")
        for n in versions
    ]


def add_game(sql, length, game_id="g"):
    with sql.transaction():
        game_queries.create(sql, a_game(game_id))
        log.append(sql, *(entries := entries_of(range(1, length + 1), game_id)))
    return entries


def count(sql, table):
    return sql.row(f"SELECT count(*) FROM {table}")[0]


def pack_all(sql, quiet_before=NOW):
    while packing.is_any_due(sql, quiet_before):
        before = count(sql, "entries")
        with sql.transaction():
            packing.pack_some(sql, quiet_before)
        assert before - count(sql, "entries") < 1024


@given(st.lists(_ENTRIES, min_size=1, max_size=6), st.integers(1, 10**6))
def test_any_entries_read_back_the_same(entries, first):
    entries = [entry._replace(version=n) for n, entry in enumerate(entries, start=first)]
    assert repr(unpack(pack(entries))) == repr(entries)


def test_a_pack_of_the_first_format_is_read_for_ever():
    kept = json.loads((ROOT / "tests/fixtures/pack-format-1.json").read_text())
    packed = Pack(**kept["pack"] | {"data": bytes.fromhex(kept["pack"]["data"])})
    assert unpack(packed) == [Entry(**entry) for entry in kept["entries"]]


def test_every_stretch_of_a_log_reads_the_same_after_each_step(sql):
    entries = add_game(sql, 1300)
    while packing.is_any_due(sql, NOW):
        with sql.transaction():
            packing.pack_some(sql, NOW)
        for version in (0, 1, 400, 511, 512, 513, 1024, 1298, 1299, 1300, 1301):
            for limit in (1, 128, 2000):
                assert log.after(sql, "g", version, limit) == entries[version : version + limit]
    assert (count(sql, "entries"), count(sql, "packs"), count(sql, "unpacked")) == (1, 3, 0)


def test_only_quiet_games_are_packed_and_lists_and_retention_see_no_change(sql):
    def seen():
        rules = (retention_queries.unplayed_deals(lifecycle()), retention_queries.UNFINISHED_GAMES)
        return (
            game_queries.of_player(sql, "ann", False, NEWEST, 99),
            game_queries.latest_versions(sql, [f"g{n}" for n in range(40)]),
            [retention_queries.examine(sql, rule, NOW + 1, "", 99) for rule in rules],
        )

    for length in range(40):
        add_game(sql, length, f"g{length}")
    log.append(sql, an_entry(31, "g30", at=NOW + 5))
    before = seen()
    pack_all(sql)
    assert (count(sql, "entries"), count(sql, "packs")) == (38 + 31, 37)
    assert seen() == before
    pack_all(sql, NOW + 5)
    assert (count(sql, "entries"), count(sql, "unpacked")) == (39, 0)


def test_a_game_taken_up_again_is_packed_into_the_same_row(sql):
    entries = add_game(sql, 10)
    for more in (entries_of([11]), entries_of(range(12, 40))):
        pack_all(sql)
        assert log.append_each(sql, more) == [True] * len(more)
        entries += more
        assert log.after(sql, "g", 0, 99) == entries
    pack_all(sql)
    assert log.after(sql, "g", 0, 99) == entries
    assert (count(sql, "entries"), count(sql, "packs")) == (1, 1)


def test_a_packed_version_is_still_taken(sql):
    entries = add_game(sql, 10)
    pack_all(sql)
    late = [an_entry(n) for n in (1, 9, 10, 11)]
    assert log.append_each(sql, late) == [False, False, False, True]
    with pytest.raises(Conflict), sql.transaction():
        log.append(sql, an_entry(5))
    assert log.after(sql, "g", 0, 99) == [*entries, late[-1]]


def test_a_step_that_dies_at_any_statement_changes_nothing(sql, monkeypatch):
    entries, execute = add_game(sql, 10), sql.execute
    for fatal in ("INSERT INTO packs", "DELETE FROM entries", "COMMIT"):

        def die_at(statement, *parameters, fatal=fatal):
            if statement.startswith(fatal):
                raise InterruptedError
            return execute(statement, *parameters)

        monkeypatch.setattr(sql, "execute", die_at)
        with pytest.raises(InterruptedError):
            pack_all(sql)
        assert (log.after(sql, "g", 0, 99), count(sql, "unpacked")) == (entries, 1)


def test_a_log_that_would_not_read_back_is_left_alone(sql, monkeypatch, caplog):
    add_game(sql, 10)
    monkeypatch.setattr(packing, "pack", lambda entries: pack(entries[1:]))
    pack_all(sql)
    assert (count(sql, "entries"), count(sql, "packs")) == (10, 0)
    assert "left a log unpacked" in caplog.text


def as_bobs(entries):
    return [entry._replace(player_id=entry.player_id and "bob") for entry in entries]


def test_merging_renames_a_player_in_a_shared_boards_packs(sql):
    entries = add_game(sql, 10)
    game_queries.take_seat(sql, "g", "bob", NOW)
    pack_all(sql)
    lifecycle().merge(sql, "ann", "bob")
    assert log.after(sql, "g", 0, 99) == as_bobs(entries)


def test_erasing_takes_the_packs_too_even_halfway_through_packing(sql):
    add_game(sql, 3000)
    add_game(sql, 10, "short")
    packing.pack_some(sql, NOW)
    erasure.hide_player(sql, lifecycle(), "ann")
    while deletions := erasure.pending(sql, 1):
        erasure.erase_some(sql, lifecycle(), *deletions)
        pack_all(sql)
    assert [count(sql, table) for table in ("entries", "packs", "unpacked")] == [0, 0, 0]


def while_another_node_packs(store, sql, work):
    """`work` begins before the packer commits, and waits for one of its locks."""
    with closing(store.connect()) as packer, ThreadPoolExecutor(1) as thread:
        with packer.transaction():
            packing.pack_some(packer, NOW)
            working = thread.submit(work, sql)
            waits = "SELECT 1 FROM pg_locks WHERE pg_backend_pid() = ANY (pg_blocking_pids(pid))"
            wait_until(lambda: packer.row(waits))
        return working.result()


@on_postgres
def test_a_late_entry_that_meets_the_packer_is_refused(store, sql):
    entries = add_game(sql, 10)
    late = while_another_node_packs(store, sql, lambda sql: log.append_each(sql, [an_entry(5)]))
    assert (late, log.after(sql, "g", 0, 99)) == ([False], entries)


@on_postgres
def test_a_move_that_meets_the_packer_is_kept_and_queued(store, sql):
    entries = add_game(sql, 10)
    while_another_node_packs(store, sql, lambda sql: log.append(sql, an_entry(11)))
    assert (log.after(sql, "g", 0, 99), count(sql, "unpacked")) == ([*entries, an_entry(11)], 1)


@on_postgres
def test_an_eraser_that_meets_the_packer_waits_without_a_deadlock(store, sql, monkeypatch):
    add_game(sql, 30)
    erasure.hide_game(sql, lifecycle(), "g")
    erasing = []

    def erase():
        with closing(store.connect()) as other, other.transaction():
            return erasure.erase_some(other, lifecycle(), erasure.Deletion("g", "game"))

    def pack_once_the_eraser_waits(entries):
        erasing.append(thread.submit(erase))
        wait_until(lambda: sql.row("SELECT 1 FROM pg_locks WHERE NOT granted"))
        return pack(entries)

    monkeypatch.setattr(packing, "pack", pack_once_the_eraser_waits)
    with ThreadPoolExecutor(1) as thread, sql.transaction():
        packing.pack_some(sql, NOW)
    assert erasing[0].result()
    assert [count(sql, table) for table in ("games", "entries", "packs")] == [0, 0, 0]


@on_postgres
def test_two_packers_take_turns(store, sql):
    entries = add_game(sql, 1300)
    while_another_node_packs(store, sql, pack_all)
    assert (log.after(sql, "g", 0, 2000), count(sql, "packs")) == (entries, 3)


@on_postgres
def test_a_merge_that_meets_the_packer_is_not_lost(store, sql):
    entries = add_game(sql, 10)
    game_queries.take_seat(sql, "g", "bob", NOW)
    while_another_node_packs(store, sql, lambda sql: lifecycle().merge(sql, "ann", "bob"))
    assert log.after(sql, "g", 0, 99) == as_bobs(entries)


@on_postgres
def test_a_reader_between_two_statements_of_which_a_log_is_packed_misses_nothing(
    store, sql, monkeypatch
):
    entries, row = add_game(sql, 10), sql.row
    pack_all(sql)
    log.append(sql, *(more := entries_of(range(11, 20))))
    with closing(store.connect()) as packer:
        monkeypatch.setattr(sql, "row", lambda *query: pack_all(packer) or row(*query))
        assert log.after(sql, "g", 3, 99) == (entries + more)[3:]
        assert count(packer, "entries") == 1
