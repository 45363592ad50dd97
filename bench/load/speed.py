"""CPU and latency, for any of the servers."""

import asyncio
from collections.abc import AsyncIterator
from itertools import count
from time import perf_counter

from .contenders import Contender, Spider, Table, numbered
from .scripts import SUITS, Script, script, scripts
from .sockets import BenchFailure, Socket
from .traffic import (
    Figures,
    delays,
    for_each,
    percentiles,
    play_flat_out,
    play_on_schedule,
    until_heard,
)

ROUNDS = 6  # of the scenarios that yield after each; the first only warms up


async def fanout(server: Contender, scale: float) -> AsyncIterator[Figures]:
    """1,000 watchers of one game, at a pace slow enough that each frame is written alone."""
    moves = max(1, round(20 * scale))
    table = await server.sit(script(1, moves * ROUNDS))
    watchers = await for_each([table.id] * 1000, server.watch)
    for first in range(0, len(table.commands), moves):
        before = server.process.cpu_seconds()
        await play_on_schedule([table], 15, range(first, first + moves), evenly=True)
        await until_heard(watchers, first + moves)
        cost = (server.process.cpu_seconds() - before) / (moves * (1 + len(watchers)))
        yield {"cpu_us": 1e6 * cost, "diff_bytes": _mean_diff_bytes(table.player)}


async def moves(server: Contender, scale: float) -> AsyncIterator[Figures]:
    """200 games at once, of 100 commands each, played as fast as the server answers."""
    for _ in range(ROUNDS):
        tables = await for_each(scripts(max(1, round(200 * scale)), 100), server.sit)
        before, began = server.process.cpu_seconds(), perf_counter()
        made = await play_flat_out(tables)
        cost, seconds = (server.process.cpu_seconds() - before) / made, perf_counter() - began
        server.hang_up(*(table.player for table in tables))
        await asyncio.sleep(0.3)  # tidying up after them must not fall in another server's turn
        yield {"cpu_us": 1e6 * cost, "per_second": made / seconds}


def batches(server: Contender, scale: float) -> AsyncIterator[Figures]:
    """The same games, each sent whole in one request. A rival has only single moves."""
    return _batches(server, scale) if isinstance(server, Spider) else moves(server, scale)


async def _batches(server: Spider, scale: float) -> AsyncIterator[Figures]:
    async def prepare(script: Script) -> tuple[str, dict[str, object], str]:
        token = await server.sign_up()
        path = f"/api/v1/games/{await server.deal(token, SUITS, script.number)}/batch"
        return path, {"commands": numbered(script)}, token

    for _ in range(ROUNDS):
        requests = await for_each(scripts(max(1, round(200 * scale)), 100), prepare)
        before, began = server.process.cpu_seconds(), perf_counter()
        answers = await for_each(requests, lambda request: server.call("POST", *request))
        cost, seconds = server.process.cpu_seconds() - before, perf_counter() - began
        if any(answer["version"] != 100 for answer in answers):
            raise BenchFailure("a batch was not applied whole")
        made = 100 * len(answers)
        yield {"cpu_us": 1e6 * cost / made, "per_second": made / seconds}


async def latency(server: Contender, scale: float) -> Figures:
    """1,000 moves a second over 2,000 games, for 20 seconds."""
    return await steady_play(server, await _seat_2000(server, scale))


async def latency_while_solving(server: Spider, scale: float) -> Figures:
    """The same, while two more players ask for one four-suit analysis after another."""
    tables, numbers = await _seat_2000(server, scale), count(1)

    async def analyse() -> None:
        token = await server.sign_up()
        game_id = await server.deal(token, 4, next(numbers))
        await server.call("POST", f"/api/v1/games/{game_id}/analysis", token=token)

    async def keep_asking() -> None:
        while True:
            await analyse()

    await analyse()  # a worker with a cold cache compiles first
    askers = [asyncio.create_task(keep_asking()) for _ in range(2)]
    before, began = server.process.workers_cpu_seconds(), perf_counter()
    figures = await steady_play(server, tables)
    share = (server.process.workers_cpu_seconds() - before) / (perf_counter() - began)
    for asker in askers:
        if not asker.cancel():
            asker.result()
    return figures | {"solver_percent": 100 * share}


async def crowd(server: Contender, scale: float) -> Figures:
    """10,000 watchers of one game, and a move a second: long enough to meet pings and beats."""
    table = await server.sit(script(1, 2 + max(1, round(30 * scale))))
    watchers = await for_each([table.id] * 10_000, server.watch)
    await play_on_schedule([table], 1, range(2), evenly=True)
    [due] = await play_on_schedule([table], 1, range(2, len(table.commands)), evenly=True)
    await until_heard(watchers, len(table.commands))
    seen = (delay for watcher in watchers for delay in delays(watcher, due))
    return percentiles(seen) | percentiles(delays(table.player, due), "player_")


async def steady_play(server: Contender, tables: list[Table]) -> Figures:
    """The first command at each table warms up, and the others are measured."""
    await play_on_schedule(tables, 1000, range(1))
    turns, before = range(1, len(tables[0].commands)), server.process.cpu_seconds()
    schedule = await play_on_schedule(tables, 1000, turns)
    cost = (server.process.cpu_seconds() - before) / (len(tables) * len(turns))
    waits = (delays(table.player, due) for table, due in zip(tables, schedule, strict=True))
    return percentiles(each for some in waits for each in some) | {"cpu_us": 1e6 * cost}


async def _seat_2000(server: Contender, scale: float) -> list[Table]:
    return await for_each(scripts(2000, 1 + max(1, round(10 * scale))), server.sit)


def _mean_diff_bytes(socket: Socket) -> float:
    return socket.diff_bytes / len(socket.arrivals)
