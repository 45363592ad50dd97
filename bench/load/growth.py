"""What a large store costs, and a very long game."""

import asyncio
import tempfile
from collections import defaultdict
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median
from time import perf_counter

from spider_solitaire.runtime.calendar import Calendar
from spider_solitaire.settings import Settings

from . import OUT, stores
from .contenders import Spider
from .scripts import SUITS, scripts
from .sockets import BenchFailure
from .speed import steady_play
from .traffic import Figures, for_each, play_flat_out

_ROUNDS, _REQUESTS, _REPLAY_REQUESTS = 7, 20, 1
_TOKEN = "the regular's token"
PAGES = {
    "statistics": "me/stats",
    "a leaderboard": "daily/{today}/{suits}/leaderboard",
    "the last finisher's daily place": "daily",
    "a player's games": "me/games",
    "a player's races": "me/races",
    "a player's tournaments": "me/tournaments",
    "a player's challenges": "me/challenges",
    "a challenge's results": "challenges/{challenge}/results",
    "the live games": "live/games",
    "the live races": "live/races",
    "a replay's last page": "games/{long_game}/replay?cursor={last_page}",
}


async def large_store(scale: float) -> Figures:
    """The same work on stores of 10,000 and 100,000 games, in turns, so that noise hits both."""
    ratios = defaultdict(list)
    async with AsyncExitStack() as stack:
        servers = []
        for count in (round(10_000 * scale), round(100_000 * scale)):
            path = Path(stack.enter_context(tempfile.TemporaryDirectory(dir=OUT)), "store")
            async with stores.filling(path) as sql:
                regular = stores.add_player(sql, _TOKEN)
                stores.add_games(sql, regular, count)
                stores.add_contests(sql, regular, count // 10)
                long_game = stores.add_long_game(sql, regular, max(count, 1000))
                challenge = stores.add_challenge(sql, regular)
            names = {"long_game": long_game, "last_page": max(0, count - 1000)}
            names |= {"today": Calendar().today(), "suits": SUITS, "challenge": challenge}
            server = await stack.enter_async_context(Spider(store=path, rate_limits="off"))
            servers.append((server, names))
        for _round in range(1 + _ROUNDS):
            small, large = [await _cpu_of_a_move(server) for server, _ in servers]
            ratios["a move"].append(large / small)
            for title, page in PAGES.items():
                small, large = [await _cpu_of(server, page.format_map(n)) for server, n in servers]
                ratios[title].append(large / small)
    return {title: median(rounds[1:]) for title, rounds in ratios.items()}


async def long_game(scale: float) -> Figures:
    """Others play 1,000 moves a second while a game at the command limit is loaded."""
    length = round(Settings.model_fields["max_commands_per_game"].default * scale)
    with tempfile.TemporaryDirectory(dir=OUT) as folder:
        path = Path(folder, "store")
        async with stores.filling(path) as sql:
            game_id = stores.add_long_game(sql, stores.add_player(sql, _TOKEN), length)
        async with Spider(store=path) as server:
            tables = await for_each(scripts(200, 21), server.sit)
            others = asyncio.create_task(steady_play(server, tables))
            await asyncio.sleep(0.3)
            began = perf_counter()
            if (await server.call("GET", f"/api/v1/games/{game_id}"))["version"] != length:
                raise BenchFailure("the long game was not loaded whole")
            seconds = perf_counter() - began
            return await others | {"load_seconds": seconds}


async def _cpu_of_a_move(server: Spider) -> float:
    tables = await for_each(scripts(30, 40), server.sit)
    before = server.process.cpu_seconds()
    made = await play_flat_out(tables)
    cost = (server.process.cpu_seconds() - before) / made
    server.hang_up(*(table.player for table in tables))
    await asyncio.sleep(0.1)  # tidying up after them must not be charged to a page
    return cost


async def _cpu_of(server: Spider, page: str) -> float:
    before = server.process.cpu_seconds()
    for _ in range(_REPLAY_REQUESTS if "replay" in page else _REQUESTS):
        await server.call("GET", f"/api/v1/{page}", token=_TOKEN)
    return server.process.cpu_seconds() - before
