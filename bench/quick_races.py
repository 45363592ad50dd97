"""A crowd asks for quick races, on one node with default settings.

    uv run python -m bench.quick_races [--people 500] [--seconds 10]

Each person has an address of their own, and does what the page does: asks, listens to the race, and
opens their board. One in ten taps twice. They are racing once their first move is acknowledged.
"""

import argparse
import asyncio
import json
import random
import resource
import sys
import tempfile
from collections import Counter
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import Any, NamedTuple

import uvloop
from websockets.asyncio.client import ClientConnection, connect

from tests.support.server import Server, await_solver

from .load.process import cpu_seconds_of, workers_cpu_seconds_of

TARGET_SECONDS = 20
SUITS = (1, 1, 1, 2, 2, 4)  # in about the shares that people choose them


class Raced(NamedTuple):
    """One person's way to their first move."""

    asked_at: float
    racing_at: float
    racers: int


class Person:
    """A client that costs little, since it shares the machine with the server."""

    def __init__(self, port: int, number: int) -> None:
        self._port = port
        # The server trusts a proxy on loopback to say whose request this is.
        self._headers = {"X-Forwarded-For": f"10.0.{number // 250}.{number % 250 + 1}"}

    async def call(self, method: str, path: str, body: object = None) -> Any:
        content = b"" if body is None else json.dumps(body).encode()
        headers = self._headers | {"Host": "bench", "Content-Length": str(len(content))}
        lines = [f"{method} /api/v1{path} HTTP/1.0", *map(": ".join, headers.items()), "", ""]
        reader, writer = await asyncio.open_connection("127.0.0.1", self._port)
        writer.write("\r\n".join(lines).encode() + content)
        head, _, answer = (await reader.read()).partition(b"\r\n\r\n")
        writer.close()
        if not head.split()[1].startswith(b"2"):
            raise RuntimeError(f"{method} {path}: {answer.decode()}")
        return json.loads(answer)

    async def sign_up(self) -> None:
        session = await self.call("POST", "/sessions", {})
        self._headers["Authorization"] = f"Bearer {session['token']}"

    async def race(self, delay: float, suits: int, taps: int, done: asyncio.Barrier) -> Raced:
        await asyncio.sleep(delay)
        asked_at = perf_counter()
        asks = [self.call("POST", "/races/quick", {"suits": suits}) for _ in range(taps)]
        race = (await asyncio.gather(*asks))[0]
        async with self._socket(f"/races/{race['id']}") as feed:
            while race["status"] == "lobby":
                race = (await _next(feed, "race"))["race"]
            async with self._socket(f"/games/{race['you']['game_id']}") as board:
                while race["status"] == "countdown":
                    race = (await _next(feed, "race"))["race"]
                await board.send(json.dumps({"type": "deal"}))
                while "command" not in await _next(board, "diff"):
                    pass
                raced = Raced(asked_at, perf_counter(), len(race["racers"]))
                await done.wait()  # the sockets stay open, as a racer's do
        return raced

    def _socket(self, path: str) -> connect:
        url = f"ws://127.0.0.1:{self._port}/api/v1{path}/ws"
        return connect(
            url, additional_headers=self._headers, proxy=None, max_queue=None, open_timeout=60
        )


async def _next(socket: ClientConnection, kind: str) -> Any:
    while (message := json.loads(await socket.recv()))["type"] != kind:
        if message["type"] == "error":
            raise RuntimeError(message["detail"])
    return message


async def measure(server: Server, size: int, seconds: float) -> bool:
    luck, people = random.Random(1), [Person(server.port, number) for number in range(size)]
    for person in people:
        await person.sign_up()
    pid = server.process.pid
    spent = cpu_seconds_of(pid), workers_cpu_seconds_of(pid)
    done, began = asyncio.Barrier(size), perf_counter()
    async with asyncio.timeout(180):
        results = await asyncio.gather(
            *(
                person.race(luck.uniform(0, seconds), luck.choice(SUITS), 1 + (n % 10 == 0), done)
                for n, person in enumerate(people)
            )
        )
    node_cpu, solver_cpu = cpu_seconds_of(pid) - spent[0], workers_cpu_seconds_of(pid) - spent[1]
    seats = [len((await person.call("GET", "/me/races"))["items"]) for person in people]

    last = max(each.racing_at for each in results) - began
    waits = [each.racing_at - each.asked_at for each in results]
    twice = sum(count != 1 for count in seats)
    print(f"{size} people asked within {seconds:g} s, and all were racing after {last:.1f} s.")
    print(f"From a person's tap: median {median(waits):.1f} s, longest {max(waits):.1f} s.")
    sizes = dict(sorted(Counter(each.racers for each in results).items()))
    print(f"People by the size of their race: {sizes}")
    print(f"Seated twice: {twice}. CPU: node {node_cpu:.1f} s, solver {solver_cpu:.1f} s.")
    return last <= TARGET_SECONDS and not twice


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--people", type=int, default=500)
    parser.add_argument("--seconds", type=float, default=10, help="within which they all ask")
    options = parser.parse_args()
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder) / "spider.sqlite3")
        server.settings = {}  # the tests' helper would lift the limits and switch the solver off
        with server:
            await_solver(server)
            is_met = uvloop.run(measure(server, options.people, options.seconds))
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main())
