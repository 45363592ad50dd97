"""Large stores, written directly: playing 100,000 games through the API would take too long."""

import random
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from itertools import cycle, islice
from pathlib import Path

from spider_solitaire.features.challenges import queries as challenge_queries
from spider_solitaire.features.daily import queries as daily_queries
from spider_solitaire.features.races import queries as race_queries
from spider_solitaire.features.races.document import Entrant, RaceDocument
from spider_solitaire.features.tournaments import queries as tournament_queries
from spider_solitaire.features.tournaments.document import TournamentDocument
from spider_solitaire.games import queries as game_queries
from spider_solitaire.games.queries import GameRow
from spider_solitaire.games.starting.creation import new_row
from spider_solitaire.games.writing import counting
from spider_solitaire.players import queries as player_queries
from spider_solitaire.players.queries import PlayerRow
from spider_solitaire.rules import Action, Game, Move, numbered_deal
from spider_solitaire.runtime.calendar import Calendar
from spider_solitaire.runtime.identifiers import digest, new_id
from spider_solitaire.runtime.wallclock import DAY_MS, now_ms
from spider_solitaire.storage import Sql, log, packing
from spider_solitaire.storage.log import Entry
from spider_solitaire.storage.sqlite import SqliteStore

from .scripts import SUITS, actions

_GAMES_PER_PLAYER, _LIVE_GAMES = 10, 20
_HOUR_MS = DAY_MS // 24


@asynccontextmanager
async def filling(path: Path) -> AsyncIterator[Sql]:
    store = SqliteStore(path)
    with closing(store.connect()) as sql:
        sql.execute("PRAGMA cache_size = -500000")
        with sql.transaction():
            yield sql
            # Or else the server would be packing while it is measured.
            while packing.is_any_due(sql, now_ms() + DAY_MS):
                packing.pack_some(sql, now_ms() + DAY_MS)
    await store.close()


def add_player(sql: Sql, token: str) -> str:
    player = PlayerRow(new_id(), "Player", False, created_at=now_ms(), seen_at=now_ms())
    player_queries.create(sql, player, digest(token))
    return player.id


def add_games(sql: Sql, regular: str, count: int) -> None:
    """Every player won today's daily deal. One regular, who came last, owns 1% of the games.

    All the other games are listed, and all but a few of those abandoned.
    """
    chance, model = random.Random(1), _row(regular)
    [only_move] = _log(model, actions(1, 1))  # a list reads one entry of each game
    for index in range(count):
        is_daily = index % _GAMES_PER_PLAYER == 0
        if is_daily:
            owner = add_player(sql, new_id()) if index else regular
        row = model._replace(
            id=new_id(),
            owner_id=regular if index % 100 == 1 else owner,
            lineage=new_id(),
            created_at=model.created_at - _HOUR_MS - chance.randrange(DAY_MS),
        )
        entry = only_move._replace(game_id=row.id)
        if is_daily:
            row = row._replace(kind="daily", day=Calendar().today(), ranked=True)
            daily_queries.begin_attempt(sql, row, bot=False)
            game_queries.finish(sql, row.id, "won", now_ms())
            time_ms = chance.randrange(60_000, _HOUR_MS) if index else _HOUR_MS
            daily_queries.BOARD.rank_win(sql, entry.game_id, time_ms, entry.moves)
        else:
            game_queries.create(sql, row._replace(listed=True))
            if index < _LIVE_GAMES:
                game_queries.note_activity(sql, row.id, now_ms() + _HOUR_MS)
        log.append(sql, entry)
        counting.count_played(sql, row)
    sql.execute("DELETE FROM unpacked")  # a log of one entry has nothing to pack


def add_challenge(sql: Sql, maker_id: str) -> str:
    """One that every player has taken."""
    won = game_queries.create(sql, _row(maker_id))
    game_queries.finish(sql, won.id, "won", now_ms())
    challenge = challenge_queries.ChallengeRow(new_id(), now_ms(), won)
    challenge_queries.create(sql, challenge, "[]", _HOUR_MS, moves=100)
    for (player_id,) in sql.rows("SELECT id FROM players WHERE id <> ?", maker_id):
        attempt = won._replace(id=new_id(), owner_id=player_id, challenge_id=challenge.id)
        challenge_queries.begin_attempt(sql, challenge.id, attempt)
    return challenge.id


def add_contests(sql: Sql, host_id: str, count: int) -> None:
    """That many races and as many tournaments, all finished."""
    for index in range(count):
        options = {"suits": SUITS, "hints": False, "time_limit_ms": None, "difficulty": None}
        shared = {"created_at": now_ms() - index, "host_id": host_id, **options}
        entrants = [Entrant(player_id=host_id)]
        race = RaceDocument(
            id=new_id(), entrants=entrants, spectators="open", listed=True, **shared
        )
        race_queries.create(sql, race)
        race.status, race.revision = "finished", race.revision + 1
        race_queries.replace(sql, race, race_queries.Additions())
        unset = dict.fromkeys(("name", "code", "start_at", "break_ms"))
        tournament = TournamentDocument(
            id=new_id(), status="finished", rounds=1, undo=True, started=[], **unset, **shared
        )
        tournament_queries.create(sql, tournament)


def add_long_game(sql: Sql, owner_id: str, length: int) -> str:
    """The worst log to replay: an undo plays up to seven moves again."""
    opening, row = actions(1, 40), _row(owner_id)
    game_queries.create(sql, row)
    back_and_forth = islice(cycle(("undo", "redo")), length - len(opening))
    log.append(sql, *_log(row, [*opening, *back_and_forth]))
    return row.id


def _row(owner_id: str) -> GameRow:
    return new_row(owner_id, "deal", numbered_deal(SUITS, 1))


def _log(row: GameRow, played: list[Action]) -> list[Entry]:
    game, entries = Game(numbered_deal(SUITS, 1)), []
    for version, action in enumerate(played, start=1):
        game = game.act(action)
        kind, move = ("move", action) if isinstance(action, Move) else (action, ())
        progress = (game.moves, len(game.position.home))
        clock = (row.created_at, kind, row.owner_id, version, False)
        entries.append(Entry(row.id, version, *clock, *progress, f"{version:016}", None, *move))
    return entries
