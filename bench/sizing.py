"""`uv run python -m bench.sizing`: what a move costs in CPU on each store. Needs Linux.

Fifty players each win a recorded game over a socket, as a browser sends it, at ten moves a second.
On PostgreSQL, a second node runs beside theirs without holding any of the games, first without a
broker and then with one. What each process spends in as long a rest is taken off. With a broker the
other node's share is lost in that rest's noise, so 500 players then play without a pause.
"""

import argparse
import asyncio
import json
import tempfile
import time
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


def workers_of(server):
    children = Path(f"/proc/{server.process.pid}/task").glob("*/children")
    return [pid for each in children for pid in each.read_text().split()]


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


def measure(store_name, node, processes, count, pause=0.1):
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


def on_sqlite(count):
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(f"{folder}/spider.sqlite3") as node,
    ):
        measure("SQLite", node, {"the node": lambda: [node.process.pid]}, count)


def rating():
    """What the coach spends on the same game, once it is won and its player opens the chart."""
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(f"{folder}/spider.sqlite3", solver_workers=1, ready_deals=0) as node,
    ):
        await_solver(node)
        workers, player = workers_of(node), node.player()
        game = player.new_game(**start_of(COUNTED_WIN))
        player.post(f"/games/{game}/batch", {"commands": COUNTED_WIN["moves"]})
        before = cpu_seconds(workers)
        wait_until(lambda: not player.get("/me/trend", suits=1)["unrated"], seconds=120)
        seconds, moves = cpu_seconds(workers) - before, len(COUNTED_WIN["moves"])
    print(f"Rating: {1e3 * seconds / moves:.1f} ms of a worker a move")


def on_postgres(count, broker=None):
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
        measure("With a broker" if broker else "PostgreSQL", node, processes, count)
        if broker:
            measure("With a broker, flat out", node, processes, 10 * count, pause=0)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=50, help="flat out, ten times as many")
    count = parser.parse_args().players
    rating()
    on_sqlite(count)
    on_postgres(count)
    with Broker() as running:
        on_postgres(count, running)


if __name__ == "__main__":
    main()
