"""A tournament's round on one core: each player moves once a second, and as many others watch.

uv run python -m bench.tournament 50 500
"""

import argparse
import asyncio
import json
import os
import random
import resource
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from time import perf_counter
from typing import Any

import uvloop

from spider_solitaire.protocol.commands import command_json
from spider_solitaire.rules import Game, legal_moves, position_from_layout, visible
from tests.support.secret_deals import stored_layout

from .load import OUT
from .load.contenders import Spider, Table
from .load.process import GENERATOR_CORE, Process, cores_awake
from .load.scripts import SUITS, actions_from
from .load.sockets import BenchFailure, Socket, frame
from .load.traffic import Figures, delays, for_each, percentiles, play_on_schedule

_WARM_UP_SECONDS = 3
_LINES = 25  # different ways to play the deal, which the players share


class _Server(Spider):
    def __init__(self) -> None:
        # The solver finds the round's deal, and then has nothing to do.
        super().__init__(solver_workers=1, ready_deals=0)

    def start(self, folder: Path) -> Process:
        self.store = str(folder / "spider.sqlite3")
        return super().start(folder)


class _Standings(Socket):
    """Keeps each message, to be read once the clock has stopped."""

    def __init__(self) -> None:
        super().__init__()
        self.messages: list[bytes] = []

    def is_diff(self, message: bytes) -> bool:
        if not message.startswith(b'{"type":"tournament"'):
            return False
        if not self.joined.done():
            self.joined.set_result(None)
        self.messages.append(message)
        return True


def _line(layout: str, seed: int, length: int) -> list[bytes]:
    """One random move, so that players differ, and then the simple hint."""
    game, chance = Game(position_from_layout(layout)), random.Random(seed)
    first = chance.choice([*legal_moves(visible(game.position)), "deal"])
    line = [first, *actions_from(game.act(first), chance, length - 1)]
    if "undo" in line:
        return _line(layout, seed + _LINES, length)  # so that `moves` counts the commands
    commands = (
        command_json(action) | {"version": version, "id": f"{version:016}"}
        for version, action in enumerate(line, start=1)  # opening the board made version 1
    )
    return [frame(json.dumps(command).encode()) for command in commands]


def _ages(socket: _Standings, sent: dict[str, list[float]], since: float) -> Iterator[float]:
    """As each message arrives: how long ago the first move was sent that the last one lacks."""
    for (message, _), (_, arrival) in pairwise(zip(socket.messages, socket.arrivals, strict=True)):
        if arrival > since:
            tournament = json.loads(message)["tournament"]
            own = [tournament["you"]["standing"]] if tournament["you"] else []
            boards = [row["board"] for row in tournament["standings"] + own]
            lacking = (at for each in boards for at in sent[each["game_id"]][each["moves"] :][:1])
            yield 1000 * (arrival - min(lacking, default=arrival))


async def _until(sockets: Sequence[_Standings], status: str) -> None:
    deadline = perf_counter() + 60
    for socket in sockets:
        while f'"status":"{status}","round"'.encode() not in socket.messages[-1]:
            if socket.fault or perf_counter() > deadline:
                raise BenchFailure(socket.fault or f"a socket never heard of {status}")
            await asyncio.sleep(0.01)


async def measure(count: int, seconds: int) -> Figures:
    async with _Server() as server:
        host = await server.sign_up()
        made = await server.call("POST", "/api/v1/tournaments", {"suits": SUITS, "rounds": 2}, host)
        path, feeds = f"/api/v1/tournaments/{made['id']}", list[_Standings]()

        async def follow(token: str | None) -> None:
            feeds.append(feed := _Standings())
            await server.connect(feed, f"{path}/ws", token and f"spider_session={token}")

        async def arrive(_: int) -> str:
            await server.call("POST", f"{path}/join?top=0", token=(token := await server.sign_up()))
            await follow(token)  # as a player's page does
            await follow(None)
            return token

        async def sit(token: str) -> tuple[str, Socket]:
            mine: dict[str, Any] = await server.call("GET", f"{path}?top=0", token=token)
            return mine["you"]["game_id"], await server.watch(mine["you"]["game_id"], token)

        tokens = await for_each(range(count), arrive)
        await server.call("POST", f"{path}/start?top=0", token=host)
        await _until(feeds, "running")
        seats = await for_each(tokens, sit)
        layout, length = stored_layout(server, seats[0][0]), _WARM_UP_SECONDS + seconds
        lines = [_line(layout, seed, length) for seed in range(_LINES)]
        tables = [Table(*seat, lines[index % _LINES]) for index, seat in enumerate(seats)]

        early = await play_on_schedule(tables, count, range(_WARM_UP_SECONDS))
        began, cpu = perf_counter(), server.process.cpu_seconds()
        due = await play_on_schedule(tables, count, range(_WARM_UP_SECONDS, length))
        cpu = (server.process.cpu_seconds() - cpu) / (perf_counter() - began)

        ending = perf_counter()
        acks = [ms for each, at in zip(tables, due, strict=True) for ms in delays(each.player, at)]
        await server.call("POST", f"{path}/rounds/1/end?top=0", token=host)
        await _until(feeds, "break")
        closing_ms = 1000 * (perf_counter() - ending)

    sent = {table.id: a + b for table, a, b in zip(tables, early, due, strict=True)}
    for feed in feeds:  # closing the round is timed apart
        kept = sum(arrival <= ending for arrival in feed.arrivals)
        if kept < 2 or ending - feed.arrivals[kept - 1] > 2:
            raise BenchFailure("the standings stopped coming")
        del feed.messages[kept:], feed.arrivals[kept:]
    ages = (age for feed in feeds for age in _ages(feed, sent, began))
    figures = percentiles(acks, "ack_") | percentiles(ages, "standings_age_")
    return figures | {"cpu_percent": 100 * cpu, "closing_ms": closing_ms}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("players", type=int, nargs="+")
    parser.add_argument("--seconds", type=int, default=30)
    arguments = parser.parse_args()
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    os.sched_setaffinity(0, {GENERATOR_CORE})
    OUT.mkdir(exist_ok=True)
    first_cpu = 0.0
    with cores_awake():
        for count in arguments.players:
            figures = uvloop.run(measure(count, arguments.seconds))
            first_cpu = first_cpu or figures["cpu_percent"]
            figures["cpu_ratio"] = figures["cpu_percent"] / first_cpu
            print(count, *(f"{name}={value:.1f}" for name, value in figures.items()), flush=True)


if __name__ == "__main__":
    main()
