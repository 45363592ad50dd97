"""How many people played on each day, and how many games they began and won.

The store holds one row of totals for each day, so reading a month costs the same however old the
server is. A node counts in memory and adds its counts now and then, so that a move stays one
insert. A crash loses the last few seconds of counts. Bots and computers are left out.
"""

import asyncio
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from .. import metrics
from ..runtime.background import Background
from ..runtime.calendar import Calendar, shift_day
from ..runtime.wallclock import now_ms
from ..storage import Sql, Store
from ..storage.log import Entry
from ..storage.sql import marks
from .state.live import LiveGame
from .state.timeline import Timeline

_SAVE_SECONDS = 15
_PLAYERS_PER_STATEMENT = 500


class Day(NamedTuple):
    """A day's totals. A new player is one who first came on that day."""

    day: str
    new_players: int = 0
    returning_players: int = 0
    games: int = 0
    wins: int = 0


@dataclass
class _Unsaved:
    players: set[str] = field(default_factory=set)
    games: Counter[str] = field(default_factory=Counter)  # by owner, as the wins are
    wins: Counter[str] = field(default_factory=Counter)


class Activity:
    """Counts what this node stores. A game played offline counts on the day that it arrives."""

    def __init__(self, store: Store, background: Background, calendar: Calendar) -> None:
        self._store, self._calendar = store, calendar
        self._unsaved: defaultdict[str, _Unsaved] = defaultdict(_Unsaved)
        self._day, self._day_ends_at = "", 0
        self._saving = asyncio.Lock()
        background.every(_SAVE_SECONDS, self._save)
        background.on_stop(self._save)

    def note(self, live: LiveGame, before: Timeline, last: Entry) -> None:
        """Call it once a change to the game is stored. `last` is the last of its entries."""
        after, row = live.timeline, live.row
        if after.commands == before.commands or row.computer is not None:
            return
        if (now := now_ms()) >= self._day_ends_at:
            self._day = self._calendar.day_of(now)
            self._day_ends_at = self._calendar.end_of(self._day)
        unsaved = self._unsaved[self._day]
        unsaved.players.add(last.player_id or row.owner_id)
        if not before.commands:
            unsaved.games[row.owner_id] += 1
            metrics.GAMES_STARTED.inc()
        if after.phase == "won":
            unsaved.wins[row.owner_id] += 1
            metrics.GAMES_WON.inc()

    async def latest(self, count: int) -> list[Day]:
        """So many days, from today back, with those on which nobody played."""
        await self._save()
        today = self._calendar.today()
        days = [shift_day(today, -ago) for ago in range(count)]
        stored = {each.day: each for each in await self._store.read(_since, days[-1])}
        return [stored.get(day, Day(day)) for day in days]

    async def _save(self) -> None:
        async with self._saving:
            for day in sorted(self._unsaved):
                began_at = self._calendar.end_of(shift_day(day, -1))
                await self._store.write(_add, day, began_at, self._unsaved.pop(day))


def _since(sql: Sql, day: str) -> list[Day]:
    query = f"SELECT {', '.join(Day._fields)} FROM activity WHERE day >= ?"
    return [Day(*row) for row in sql.rows(query, day)]


def _add(sql: Sql, day: str, began_at: int, unsaved: _Unsaved) -> None:
    # This locks the day's row, so that two nodes cannot both count one player.
    sql.execute(
        "INSERT INTO activity VALUES (?, 0, 0, 0, 0) ON CONFLICT (day) DO UPDATE SET day = ?",
        day,
        day,
    )
    new = returning = games = wins = 0
    ids = sorted({*unsaved.players, *unsaved.games, *unsaved.wins})
    for start in range(0, len(ids), _PLAYERS_PER_STATEMENT):
        some, uncounted = ids[start : start + _PLAYERS_PER_STATEMENT], []
        for player_id, created_at, played_on in sql.rows(
            "SELECT id, created_at, played_on FROM players"
            f" WHERE NOT bot AND id IN ({marks(some)})",
            *some,
        ):
            games, wins = games + unsaved.games[player_id], wins + unsaved.wins[player_id]
            if player_id in unsaved.players and (played_on or "") < day:
                uncounted.append(player_id)
                new += created_at >= began_at
                returning += created_at < began_at
        if uncounted:
            query = f"UPDATE players SET played_on = ? WHERE id IN ({marks(uncounted)})"
            sql.execute(query, day, *uncounted)
    sql.execute(
        "UPDATE activity SET new_players = new_players + ?,"
        " returning_players = returning_players + ?, games = games + ?, wins = wins + ?"
        " WHERE day = ?",
        *(new, returning, games, wins, day),
    )
