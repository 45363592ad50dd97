"""A player's statistics. `games/writing/counting.py` adds each game to them.

A game that was played offline arrives late, and must take its place among those played meanwhile.
So the latest events are kept in `stat_events`, and `stats.settled` holds the figures from before
them. An event that is in order is simply added. For any other, the kept events are played again.
"""

import json
from typing import NamedTuple

from ..runtime.identifiers import new_id
from ..runtime.wallclock import now_ms
from ..storage.sql import Sql, columns, marks
from . import streaks
from .streaks import Event, Figures, NewRecords

# About a thousand games. An event that is older than all of them is counted just before them.
KEPT_EVENTS = 2000
_EVENTS_BETWEEN_TRIMS = 200
_MOST_ASSISTED_DEALS = 500
_OWN = "player_id = ? AND suits = ?"


class StatsRow(NamedTuple):
    """One player's figures at one suit count."""

    suits: int
    played: int
    won: int
    best_time_ms: int | None
    fewest_moves: int | None
    current_streak: int
    best_streak: int
    clean_wins: int
    clean_streak: int
    best_clean_streak: int


class Ledger:
    """One player's statistics at one suit count, locked until the transaction ends."""

    def __init__(self, sql: Sql, player_id: str, suits: int) -> None:
        self._sql, self._key = sql, (player_id, suits)
        sql.execute(
            "INSERT INTO stats (player_id, suits) VALUES (?, ?)"
            " ON CONFLICT (player_id, suits) DO UPDATE SET played = stats.played",
            *self._key,
        )
        [row] = sql.rows(
            "SELECT played, won, counted_since, arrivals, last_event_at, settled,"
            f" {columns(Figures, 'stats')} FROM stats WHERE {_OWN}",
            *self._key,
        )
        self.played: int = row[0]
        self.won: int = row[1]
        self.counted_since: int = row[2]  # when the player last started afresh
        self._arrivals: int = row[3]
        self._last_event_at: int = row[4]
        self._figures = Figures(*row[6:])
        self._settled = self._figures if row[5] is None else Figures(*json.loads(row[5]))

    def events(self) -> list[Event]:
        query = f"SELECT {columns(Event, 'stat_events')} FROM stat_events WHERE {_OWN}"
        return [Event(*row) for row in self._sql.rows(query, *self._key)]

    def has_event(self, game_id: str, kind: str) -> bool:
        query = f"SELECT 1 FROM stat_events WHERE {_OWN} AND game_id = ? AND kind = ?"
        return self._sql.row(query, *self._key, game_id, kind) is not None

    def add(
        self, event: Event, *, is_late: bool = False, is_repeat: bool = False
    ) -> dict[str, NewRecords]:
        """Returns the games whose records this changes.

        An event `is_late` if a device has dated it. It `is_repeat` if the same has happened on
        another branch of its game.
        """
        self._arrivals += 1
        # What happens now comes last, whatever the clocks of other nodes have said.
        at = event.at if is_late else max(event.at, self._last_event_at)
        event = event._replace(at=at, arrival=self._arrivals)
        if is_repeat or at < self._last_event_at:
            changed = self._add_among_earlier(event, is_repeat)
        else:
            self._insert(event)
            before, self._figures = self._figures, streaks.after(self._figures, event)
            records = streaks.records_between(before, self._figures)
            changed = {event.game_id: records} if any(records) else {}
        self._last_event_at = max(self._last_event_at, at)
        if self._arrivals % _EVENTS_BETWEEN_TRIMS == 0 and self._arrivals > KEPT_EVENTS:
            self._trim()
        self._save()
        return changed

    def remove(self, game_id: str, root: str | None) -> None:
        """Forget that a game was begun. `root` is given when no branch of it counts any more."""
        self._sql.execute(
            f"DELETE FROM stat_events WHERE {_OWN} AND game_id = ?", *self._key, game_id
        )
        if root is not None and self._settled.open_game_id in (root, game_id):
            self._settled = self._settled._replace(open_game_id=None)
        self._figures, _ = streaks.replay(self._settled, self.events())
        self._save()

    def start_afresh(self, now: int) -> None:
        self._sql.execute(f"DELETE FROM stat_events WHERE {_OWN}", *self._key)
        self.played, self.won, self.counted_since = 0, 0, now
        self._figures = self._settled = Figures()
        self._save()

    def take_in(self, other: StatsRow) -> None:
        """Counts add up and the better records are kept. Streaks are never joined."""

        def with_other(figures: Figures) -> Figures:
            return figures._replace(
                best_streak=max(figures.best_streak, other.best_streak),
                clean_wins=figures.clean_wins + other.clean_wins,
                best_clean_streak=max(figures.best_clean_streak, other.best_clean_streak),
            )

        self.played += other.played
        self.won += other.won
        self._figures, self._settled = with_other(self._figures), with_other(self._settled)
        # The records count from now on, so the player's earlier wins keep those that they set.
        time_ms, moves = other.best_time_ms, other.fewest_moves
        self.add(Event(new_id(), "record", now_ms(), time_ms=time_ms, moves=moves))

    def _add_among_earlier(self, event: Event, is_repeat: bool) -> dict[str, NewRecords]:
        known = self.events()
        if is_repeat and (event.kind, event.root) not in {(e.kind, e.root) for e in known}:
            # The first time is among the settled figures, and stays the one that counts.
            if event.kind == "begun":
                return {}
            event = event._replace(kind="record")
        self._insert(event := streaks.dated(event, known))
        _, before = streaks.replay(self._settled, known)
        self._figures, now = streaks.replay(self._settled, [*known, event])
        return {game: new for game, new in now.items() if new != before.get(game, NewRecords())}

    def _trim(self) -> None:
        """Settle the oldest events, so that the cost of a late one stays bounded."""
        stored = sorted(self.events(), key=lambda each: (each.at, each.arrival))
        old, kept = stored[:-KEPT_EVENTS], stored[-KEPT_EVENTS:]
        self._settled, _ = streaks.replay(self._settled, old)
        settled = {(each.kind, each.root) for each in old if each.kind in ("begun", "won")}
        repeats = [each for each in kept if (each.kind, each.root) in settled]
        for each in (*old, *repeats):
            statement = f"DELETE FROM stat_events WHERE {_OWN} AND game_id = ? AND kind = ?"
            self._sql.execute(statement, *self._key, each.game_id, each.kind)
        for each in repeats:
            if each.kind == "won":
                self._insert(each._replace(kind="record"))

    def _insert(self, event: Event) -> None:
        self._sql.execute(
            f"INSERT INTO stat_events (player_id, suits, {', '.join(Event._fields)})"
            f" VALUES (?, ?, {marks(event)}) ON CONFLICT DO NOTHING",
            *self._key,
            *event,
        )

    def _save(self) -> None:
        figures = ", ".join(f"{field} = ?" for field in Figures._fields)
        self._sql.execute(
            "UPDATE stats SET played = ?, won = ?, counted_since = ?, arrivals = ?,"
            f" last_event_at = ?, settled = ?, {figures} WHERE {_OWN}",
            *(self.played, self.won, self.counted_since, self._arrivals, self._last_event_at),
            *(json.dumps(self._settled), *self._figures, *self._key),
        )


def of_player(sql: Sql, player_id: str) -> list[StatsRow]:
    query = f"SELECT {columns(StatsRow, 'stats')} FROM stats WHERE player_id = ? ORDER BY suits"
    return [StatsRow(*row) for row in sql.rows(query, player_id)]


def assisted_deals(sql: Sql, player_id: str) -> list[tuple[int, str]]:
    """The suits and numbers of the latest deals that the player asked the solver about."""
    return sql.rows(
        "SELECT suits, number FROM assists WHERE player_id = ? AND number IS NOT NULL"
        " ORDER BY asked_at DESC LIMIT ?",
        *(player_id, _MOST_ASSISTED_DEALS),
    )


def merge(sql: Sql, source: str, target: str) -> None:
    """At a suit count that `target` has never played, the statistics move whole, streak and all."""
    played_by_target = {row.suits for row in of_player(sql, target)}
    for row in of_player(sql, source):
        if row.suits in played_by_target:
            Ledger(sql, target, row.suits).take_in(row)
            continue
        for table in ("stats", "stat_events"):
            sql.execute(f"UPDATE {table} SET player_id = ? WHERE {_OWN}", target, source, row.suits)
    sql.execute("DELETE FROM stats WHERE player_id = ?", source)
