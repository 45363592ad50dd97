"""How long other players' moves wait while a player with many games is deleted, on SQLite.

uv run python -m bench.deletion 10000 25000
"""

import argparse
import sqlite3
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import cycle
from pathlib import Path
from statistics import median
from time import perf_counter, sleep

from spider_solitaire.games import queries as game_queries
from spider_solitaire.runtime.identifiers import new_id
from spider_solitaire.storage.log import Entry
from spider_solitaire.storage.sqlite import SqliteConnection
from tests.support.server import Server

_ENTRIES_PER_GAME = 100


def _add_games(path: Path, like: str, count: int) -> None:
    with closing(SqliteConnection(path)) as sql:
        with sql.transaction():
            row = game_queries.load(sql, like)
            assert row is not None
            for _ in range(count):
                game = game_queries.create(sql, row._replace(id=new_id(), lineage=new_id()))
                entry = Entry(game.id, 0, row.created_at, "deal", row.owner_id, 0, True, 1, 0)
                versions = range(1, _ENTRIES_PER_GAME + 1)
                sql.insert("entries", *(entry._replace(version=n) for n in versions))
        sql.rows("PRAGMA wal_checkpoint(TRUNCATE)")


def _is_stored(path: Path, player_id: str) -> bool:
    with closing(sqlite3.connect(path)) as store:
        return bool(store.execute("SELECT 1 FROM players WHERE id = ?", [player_id]).fetchall())


def measure(count: int, path: Path) -> str:
    with Server(path) as server, ThreadPoolExecutor(1) as thread:
        leaver, other = server.player(), server.player()
        _add_games(path, leaver.new_game(), count)
        game = other.new_game()
        other.command(game, "deal")
        began = perf_counter()
        deleting = thread.submit(leaver.request, "DELETE", "/me")
        waits, refused = [], 0
        for command in cycle(["undo", "redo"]):
            answer = other.request("POST", f"/games/{game}/commands", {"type": command})
            waits.append(1000 * answer.elapsed.total_seconds())
            refused += answer.status_code == 503
            if not _is_stored(path, leaver.id):
                break
            sleep(0.02)
        answer = deleting.result()
        return (
            f"{count} games: {answer.status_code} in {answer.elapsed.total_seconds():.3f} s,"
            f" erased in {perf_counter() - began:.1f} s; {len(waits)} moves, median"
            f" {median(waits):.0f} ms, worst {max(waits):.0f} ms, {refused} refused"
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=int, nargs="+")
    for size in parser.parse_args().games:
        with tempfile.TemporaryDirectory() as folder:
            print(measure(size, Path(folder, "store")), flush=True)


if __name__ == "__main__":
    main()
