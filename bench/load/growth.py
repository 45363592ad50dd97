"""What a large store costs, and a very long game."""

import asyncio
import random
import tempfile
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, closing
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from time import perf_counter

from spider_solitaire.features.daily import queries as daily_queries
from spider_solitaire.games import counting
from spider_solitaire.games import queries as game_queries
from spider_solitaire.games.creation import new_row
from spider_solitaire.games.queries import GameRow
from spider_solitaire.players import queries as player_queries
from spider_solitaire.players.queries import PlayerRow
from spider_solitaire.rules import Action, Game, Move, numbered_deal
from spider_solitaire.runtime.identifiers import digest, new_id
from spider_solitaire.runtime.wallclock import DAY_MS, day_of, now_ms
from spider_solitaire.settings import Settings
from spider_solitaire.storage import Sql
from spider_solitaire.storage.log import Entry
from spider_solitaire.storage.sqlite import SqliteStore

from . import OUT
from .contenders import Spider
from .scripts import SUITS, actions, scripts
from .sockets import BenchFailure
from .speed import steady_play
from .traffic import Figures, for_each, play_flat_out

_ROUNDS, _REQUESTS = 7, 50
_GAMES_PER_PLAYER, _COMMANDS_PER_GAME = 10, 20
_TOKEN = "the regular's token"


async def large_store(scale: float) -> Figures:
    """The same work on stores of 10,000 and 100,000 games, in turns, so that noise hits both."""
    costs = defaultdict(list)
    async with AsyncExitStack() as stack:
        servers = {}
        for size, count in [("small", 10_000), ("large", 100_000)]:
            path = Path(stack.enter_context(tempfile.TemporaryDirectory(dir=OUT)), "store")
            async with _filling(path) as sql:
                _add_games(sql, round(count * scale))
            servers[size] = await stack.enter_async_context(Spider(store=path))
        for _round in range(1 + _ROUNDS):
            for size, server in servers.items():
                for work, seconds in (await _cpu_of_each_kind(server)).items():
                    costs[f"{work}_{size}_us"].append(1e6 * seconds)
    return {name: median(rounds[1:]) for name, rounds in costs.items()}


async def long_game(scale: float) -> Figures:
    """Others play 1,000 moves a second while a game at the command limit is loaded."""
    length = round(Settings.model_fields["max_commands_per_game"].default * scale)
    with tempfile.TemporaryDirectory(dir=OUT) as folder:
        path = Path(folder, "store")
        async with _filling(path) as sql:
            row = _row(_add_player(sql, _TOKEN))
            game_queries.create(sql, row)
            for entry in _log(row, _back_and_forth(length)):
                sql.insert("entries", entry)
        async with Spider(store=path) as server:
            tables = await for_each(scripts(200, 21), server.sit)
            others = asyncio.create_task(steady_play(server, tables))
            await asyncio.sleep(0.3)
            began = perf_counter()
            if (await server.call("GET", f"/api/v1/games/{row.id}"))["version"] != length:
                raise BenchFailure("the long game was not loaded whole")
            seconds = perf_counter() - began
            return await others | {"load_seconds": seconds}


async def _cpu_of_each_kind(server: Spider) -> dict[str, float]:
    cpu = server.process.cpu_seconds
    tables = await for_each(scripts(50, 40), server.sit)
    before = cpu()
    made = await play_flat_out(tables)
    costs = {"move": (cpu() - before) / made}
    server.hang_up(*(table.player for table in tables))
    pages = {
        "stats": "me/stats",
        "leaderboard": f"daily/{day_of(now_ms())}/{SUITS}/leaderboard",
        "place": "daily",
        "games": "me/games",
    }
    for name, page in pages.items():
        await server.call("GET", f"/api/v1/{page}", token=_TOKEN)
        before = cpu()
        for _ in range(_REQUESTS):
            await server.call("GET", f"/api/v1/{page}", token=_TOKEN)
        costs[name] = (cpu() - before) / _REQUESTS
    return costs


@asynccontextmanager
async def _filling(path: Path) -> AsyncIterator[Sql]:
    """Straight into the store: playing 100,000 games through the API would take too long."""
    store = SqliteStore(path)
    with closing(store.connect()) as sql:
        sql.execute("PRAGMA cache_size = -500000")
        with sql.transaction():
            yield sql
    await store.close()


def _add_games(sql: Sql, count: int) -> None:
    """Every player won today's daily deal. One regular, who came last, owns 1% of the games."""
    chance, regular = random.Random(1), _add_player(sql, _TOKEN)
    model = _row(regular)
    log = _log(model, actions(1, _COMMANDS_PER_GAME))
    for index in range(count):
        is_daily = index % _GAMES_PER_PLAYER == 0
        if is_daily:
            owner = _add_player(sql, new_id()) if index else regular
        row = model._replace(
            id=new_id(),
            owner_id=regular if index % 100 == 1 else owner,
            lineage=new_id(),
            created_at=model.created_at - chance.randrange(DAY_MS),
        )
        entries = [Entry(row.id, *entry[1:]) for entry in log]
        if is_daily:
            row = row._replace(kind="daily", day=day_of(now_ms()), ranked=True)
            daily_queries.begin_attempt(sql, row, bot=False)
            game_queries.finish(sql, row.id, "won", now_ms())
            time_ms = chance.randrange(60_000, 3_600_000) if index else 3_600_000
            daily_queries.rank_win(sql, entries[-1]._replace(elapsed_ms=time_ms))
        else:
            game_queries.create(sql, row)
        sql.insert("entries", *entries)
        counting.count_played(sql, row)


def _add_player(sql: Sql, token: str) -> str:
    player = PlayerRow(new_id(), "Player", False, created_at=now_ms(), seen_at=now_ms())
    player_queries.create(sql, player, digest(token))
    return player.id


def _row(owner_id: str) -> GameRow:
    return new_row(owner_id, "deal", numbered_deal(SUITS, 1))


def _back_and_forth(length: int) -> list[Action]:
    """The worst log to replay: an undo plays up to seven moves again."""
    opening = actions(1, 40)
    return [*opening, *islice(cycle(("undo", "redo")), length - len(opening))]


def _log(row: GameRow, played: list[Action]) -> list[Entry]:
    game, entries = Game(numbered_deal(SUITS, 1)), []
    for version, action in enumerate(played, start=1):
        game = game.act(action)
        kind, move = ("move", action) if isinstance(action, Move) else (action, ())
        progress = (game.moves, len(game.position.home))
        clock = (row.created_at, kind, row.owner_id, version, False)
        entries.append(Entry(row.id, version, *clock, *progress, f"{version:016}", None, *move))
    return entries
