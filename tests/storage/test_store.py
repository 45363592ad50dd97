"""Transactions, batches and migrations, on both databases."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psycopg
import pytest

from spider_solitaire.games import queries as game_queries
from spider_solitaire.players import queries as player_queries
from spider_solitaire.players.queries import PlayerRow
from spider_solitaire.storage import CannotOpenStore, StoreUnavailable, log, migrations, open_store
from tests.support.rows import NOW, a_game, an_entry

ANN = PlayerRow("ann", "Аня", False, NOW, NOW)


async def seat_ann(store, *game_ids):
    await store.write(player_queries.create, ANN)
    for game_id in game_ids:
        await store.write(game_queries.create, a_game(game_id))


async def test_a_write_that_fails_half_way_leaves_nothing(store):
    def half(sql):
        player_queries.create(sql, ANN)
        raise LookupError

    with pytest.raises(LookupError):
        await store.write(half)
    assert await store.read(player_queries.by_ids, ["ann"]) == []


async def test_of_many_appends_at_once_each_version_goes_to_exactly_one(store):
    await seat_ann(store, "g")
    entries = [an_entry(n // 2 + 1 if n < 20 else n - 9, command_id=str(n)) for n in range(700)]
    stored = await asyncio.gather(*map(store.append, entries))
    winners = [entry for entry, was_stored in zip(entries, stored, strict=True) if was_stored]
    assert await store.read(log.after, "g", 0, 1000) == winners
    assert [entry.version for entry in winners] == list(range(1, 691))


async def test_an_append_that_can_wait_shares_the_next_commit(store, monkeypatch):
    await seat_ann(store, "g")
    commits, append_each = [], log.append_each

    def note(sql, entries):
        commits.append([entry.version for entry in entries])
        return append_each(sql, entries)

    monkeypatch.setattr(log, "append_each", note)
    for version in (1, 2):  # with nothing to share, each is committed by itself
        assert await store.append(an_entry(version), can_wait=True)
    monkeypatch.setattr("spider_solitaire.storage.store._UNHURRIED_SECONDS", 3600)
    waiting = store.append(an_entry(3), can_wait=True)
    assert len(await store.read(log.after, "g", 0, 9)) == 2
    assert not waiting.done()
    assert await store.append(an_entry(4))
    assert await waiting
    last = store.append(an_entry(5), can_wait=True)
    await store.close()
    assert await last
    assert commits == [[1], [2], [3, 4], [5]]


async def test_an_append_whose_answer_was_lost_is_not_mistaken_for_a_rivals(store, monkeypatch):
    await seat_ann(store, "g")
    append_each = log.append_each

    def commit_then_break(sql, entries):
        monkeypatch.setattr(log, "append_each", append_each)
        append_each(sql, entries)
        raise StoreUnavailable("the connection broke")

    monkeypatch.setattr(log, "append_each", commit_then_break)
    with pytest.raises(StoreUnavailable):
        await store.append(an_entry(1))
    assert await store.read(log.after, "g", 0, 9) == [an_entry(1)]


async def test_a_later_migration_keeps_the_data_and_shuts_out_earlier_releases(
    store_location, monkeypatch
):
    first = open_store(store_location)
    await seat_ann(first)
    await first.close()
    released, addition = migrations.MIGRATIONS, "ALTER TABLE players ADD COLUMN motto TEXT"

    monkeypatch.setattr(migrations, "MIGRATIONS", [*released, [addition, "NONSENSE"]])
    with pytest.raises(CannotOpenStore):
        open_store(store_location)
    monkeypatch.setattr(migrations, "MIGRATIONS", [*released, [addition]])
    upgraded = open_store(store_location)
    assert await upgraded.read(lambda sql: sql.rows("SELECT name, motto FROM players")) == [
        ("Аня", None)
    ]
    await upgraded.close()

    monkeypatch.undo()
    with pytest.raises(CannotOpenStore, match="written by a newer Spider"):
        open_store(store_location)


async def test_a_python_step_runs_once_in_its_place_and_a_failing_one_undoes_the_migration(
    store_location, monkeypatch
):
    first = open_store(store_location)
    await seat_ann(first)
    await first.close()
    released = migrations.MIGRATIONS

    def shout(sql):
        for player_id, name in sql.rows("SELECT id, name FROM players"):
            sql.execute("INSERT INTO loud VALUES (?, ?)", player_id, name.upper())

    def fail(sql):
        raise CannotOpenStore("the step failed")

    steps = [
        "CREATE TABLE loud (id TEXT, name TEXT)",
        shout,
        "UPDATE loud SET name = name || '!'",
    ]
    monkeypatch.setattr(migrations, "MIGRATIONS", [*released, [*steps, fail]])
    with pytest.raises(CannotOpenStore, match="the step failed"):
        open_store(store_location)
    monkeypatch.setattr(migrations, "MIGRATIONS", [*released, steps])
    for _ in range(2):
        upgraded = open_store(store_location)
        assert await upgraded.read(lambda sql: sql.rows("SELECT * FROM loud")) == [("ann", "АНЯ!")]
        await upgraded.close()


async def test_nodes_that_start_together_migrate_once(postgres):
    url, together = postgres.new_database(), threading.Barrier(8)

    def start(_):
        together.wait()
        return open_store(url)

    with ThreadPoolExecutor(8) as threads:
        stores = list(threads.map(start, range(8)))
    for each in stores:
        assert await each.read(migrations.schema_version, "") == len(migrations.MIGRATIONS)
        await each.close()


async def test_a_databases_own_defaults_do_not_weaken_the_store(postgres):
    url = postgres.new_database("ENCODING 'SQL_ASCII' LOCALE 'C' TEMPLATE template0")
    lax = "?options=-csynchronous_commit%3Doff%20-cdefault_transaction_isolation%3Dserializable"
    store = open_store(url + lax)
    await seat_ann(store)
    with closing(store.connect()) as sql:
        assert player_queries.by_ids(sql, ["ann"]) == [ANN]
        assert sql.row("SHOW synchronous_commit") == ("on",)
        assert sql.row("SHOW transaction_isolation") == ("read committed",)
    await store.close()


def test_an_unfit_database_is_refused_by_name_and_without_its_password(postgres):
    def complaint(url, password="sesame"):
        with pytest.raises(CannotOpenStore) as refused:
            open_store(url.replace("spider@", f"spider:{password}@"))
        assert "sesame" not in str(refused.value)
        assert "\n" not in str(refused.value)
        return str(refused.value)

    url = postgres.new_database()
    with psycopg.connect(url) as other_program:
        other_program.execute("CREATE TABLE invoices (total INTEGER)")
    assert "another program's data" in complaint(url)
    assert "does not exist" in complaint(f"{url}_missing")
    for password in ("open@sesame", "sesame/open", "sesame%"):
        assert "percent-encode" in complaint(url, password)
    assert "LATIN1" in complaint(
        postgres.new_database("ENCODING 'LATIN1' LOCALE 'C' TEMPLATE template0")
    )


async def test_a_closed_store_is_unavailable_to_whoever_comes_late(store_location):
    store = open_store(store_location)
    await store.close()
    with pytest.raises(StoreUnavailable, match="stopping"):
        await store.read(log.after, "game", 0, 1)
    with pytest.raises(StoreUnavailable, match="stopping"):
        await store.append(an_entry(1))
