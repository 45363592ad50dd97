"""`uv run python -m bench.sizing`: what a move costs in CPU on each store. Needs Linux.

Fifty players each win a recorded game over a socket, as a browser sends it, at ten moves a second.
On PostgreSQL, a second node runs beside theirs without holding any of the games, first without a
broker and then with one. What each process spends in as long a rest is taken off. With a broker the
other node's share is lost in that rest's noise, so 500 players then play without a pause.
"""

import asyncio
import json
import sqlite3
import tempfile
import time
from contextlib import closing
from pathlib import Path

import psycopg
from websockets.asyncio.client import connect

from tests.support.broker import Broker
from tests.support.cases import COUNTED_WIN, start_of
from tests.support.cluster import cluster
from tests.support.postgres import Postgres
from tests.support.server import Server, await_solver, wait_until


def cpu_seconds(pids):
    threads = (file for pid in pids for file in Path(f"/proc/{pid}/task").glob("*/schedstat"))
    return sum(int(file.read_text().split()[0]) for file in threads) / 1e9


async def win(node, player, game, delay, pause):
    url = f"ws://127.0.0.1:{node.port}/api/v1/games/{game}/ws"
    async with connect(url, additional_headers=player.headers, proxy=None) as socket:
        await asyncio.sleep(delay)
        for turn, command in enumerate(COUNTED_WIN["moves"]):
            own = {"id": f"{turn:013}", "elapsed_ms": 100 * turn}
            own |= {"after": f"{turn - 1:013}"} if turn else {}
            await socket.send(json.dumps(command | own))
            while (kind := json.loads(await socket.recv())["type"]) != "diff":
                assert kind != "error"
            await asyncio.sleep(pause)


def measure(store_name, node, processes, count=50, pause=0.1):
    """`processes` gives the process ids behind each name that the CPU is counted for."""

    def readings():
        return {name: cpu_seconds(pids()) for name, pids in processes.items()}

    async def play_all():
        games = (win(node, *seat, pause * at / count, pause) for at, seat in enumerate(seats))
        await asyncio.gather(*games)

    players = [node.player() for _ in range(count)]
    seats = [(player, player.new_game(**start_of(COUNTED_WIN))) for player in players]
    before, began = readings(), time.monotonic()
    asyncio.run(play_all())
    after, seconds = readings(), time.monotonic() - began
    time.sleep(seconds)
    for name, at_rest in readings().items():
        idling = at_rest - after[name]
        cost = (after[name] - before[name] - idling) / (count * len(COUNTED_WIN["moves"]))
        print(f"{store_name}: {cost * 1e6:.1f} µs, {name}")


def on_sqlite():
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(f"{folder}/spider.sqlite3") as node,
    ):
        measure("SQLite", node, {"the node": lambda: [node.process.pid]})


def rating():
    """What the coach spends on the same game once it is won."""
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(f"{folder}/spider.sqlite3", solver_workers=1, ready_deals=0) as node,
        closing(sqlite3.connect(node.store)) as store,
    ):
        await_solver(node)
        children = Path(f"/proc/{node.process.pid}/task").glob("*/children")
        workers = [pid for each in children for pid in each.read_text().split()]
        before, player = cpu_seconds(workers), node.player()
        game = player.new_game(**start_of(COUNTED_WIN))
        player.post(f"/games/{game}/batch", {"commands": COUNTED_WIN["moves"]})
        rated = "SELECT 1 FROM coached_games WHERE accuracy IS NOT NULL"
        wait_until(lambda: store.execute(rated).fetchall(), seconds=120)
        seconds, moves = cpu_seconds(workers) - before, len(COUNTED_WIN["moves"])
    print(f"Rating: {1e3 * seconds / moves:.1f} ms of a worker a move")


def on_postgres(broker=None):
    with (
        Postgres() as postgres,
        cluster(postgres, broker=broker) as (node, other),
        psycopg.connect(node.store, autocommit=True) as database,
    ):
        backends = "SELECT pid FROM pg_stat_activity WHERE backend_type <> 'autovacuum worker'"
        processes = {
            "the player's node": lambda: [node.process.pid],
            "the other node": lambda: [other.process.pid],
            "the database": lambda: [pid for (pid,) in database.execute(backends)],
        }
        if broker:
            processes["the broker"] = lambda: [broker.process.pid]
        measure("With a broker" if broker else "PostgreSQL", node, processes)
        if broker:
            measure("With a broker, flat out", node, processes, count=500, pause=0)


if __name__ == "__main__":
    rating()
    on_sqlite()
    on_postgres()
    with Broker() as running:
        on_postgres(running)
