"""What the daily backup of a large SQLite store costs a move: `uv run python -m bench.backup`.

Twenty players make moves over sockets at a steady rate, on a real server. The time is from when a
move was due until its acknowledgement. The server is measured with backups off, then for as long as
a backup takes, and then with backups off again.
"""

import argparse
import gc
import sqlite3
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from tests.support.server import Server

_PLAYERS = 20
_BYTES_PER_GAME = 4500


def fill(store: Path, megabytes: int) -> None:
    """Adds games like the store's one, each with a seat and the packed log of a won game."""
    with closing(sqlite3.connect(store)) as sql, sql:
        sql.execute("PRAGMA cache_size = -500000")
        fields = [row[1] for row in sql.execute("PRAGMA table_info(games)")]
        fresh = ["hex(randomblob(11))" if name in ("id", "lineage") else name for name in fields]
        sql.execute(
            "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?)"
            f" INSERT INTO games SELECT {', '.join(fresh)} FROM n, (SELECT * FROM games LIMIT 1)",
            [megabytes * 10**6 // _BYTES_PER_GAME],
        )
        sql.execute(
            "INSERT OR IGNORE INTO seats (game_id, player_id, taken_at, played_at)"
            " SELECT id, owner_id, created_at, created_at FROM games"
        )
        sql.execute("INSERT INTO packs SELECT id, 158, '', randomblob(3000) FROM games")


def measure(store: Path, rate: int, seconds: float | None) -> list[float]:
    """Each move's milliseconds: for so long with backups off, or else during a backup."""
    with Server(store, backups=int(seconds is None), unplayed_days=0) as server:
        players = [server.player() for _ in range(_PLAYERS)]
        sockets = [player.socket(player.new_game()) for player in players]
        began, is_over = time.perf_counter(), False

        def play(seat: int) -> list[float]:
            times: list[float] = []
            while not (is_over and times):
                due = began + (len(times) * _PLAYERS + seat) / rate
                time.sleep(max(0, due - time.perf_counter()))
                sockets[seat].command("undo" if len(times) % 2 else "deal")
                times.append(1000 * (time.perf_counter() - due))
            return times

        with ThreadPoolExecutor(_PLAYERS) as threads:
            results = threads.map(play, range(_PLAYERS))
            time.sleep(seconds or 0)
            while seconds is None and "runtime.backups" not in server.log():
                time.sleep(0.2)
            is_over = True
        assert "could not back up" not in server.log(), server.log()
        return [each for times in results for each in times]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--megabytes", type=int, default=1000)
    parser.add_argument("--rate", type=int, default=100, help="moves a second, in all")
    parser.add_argument("--seconds", type=float, default=15, help="of each run with no backup")
    parser.add_argument("--folder", help="on the disk to measure (default: the temporary one)")
    options = parser.parse_args()
    # Collecting the messages that the players have heard would stop this process, not the server.
    gc.disable()
    with tempfile.TemporaryDirectory(dir=options.folder) as folder:
        store = Path(folder, "spider.sqlite3")
        with Server(store, backups=0) as server:
            server.player().new_game()
        fill(store, options.megabytes)
        print(f"A store of {store.stat().st_size / 10**6:,.0f} MB, {options.rate} moves a second")
        before = measure(store, options.rate, options.seconds)
        during = measure(store, options.rate, None)
        without = before + measure(store, options.rate, options.seconds)
    p99 = {}
    for name, times in (("With no backup", without), ("During a backup", during)):
        p99[name] = statistics.quantiles(times, n=100, method="inclusive")[-1]
        print(
            f"{name}, {len(times) / options.rate:.0f} s: median {statistics.median(times):.1f} ms,"
            f" p99 {p99[name]:.1f} ms, worst {max(times):.0f} ms"
        )
    print(f"Ratio of the p99s: {p99['During a backup'] / p99['With no backup']:.2f}")


if __name__ == "__main__":
    main()
