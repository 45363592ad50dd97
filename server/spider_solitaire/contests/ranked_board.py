"""A board on which each player has one attempt at a deal, as in the daily deal and a challenge.

Wins with no help come first and wins with help after them, each by time. Bots are ranked apart
from people, and so is a win that no hand could play.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Literal, NamedTuple, TypeAlias

from cachetools import TTLCache

from ..games import help_record
from ..games.queries import WITH_LAST_ENTRY, Outcome
from ..players.bans import not_banned
from ..protocol.help import Help
from ..runtime.paging import cut_page, read_cursor_numbers
from ..storage import Store
from ..storage.sql import Row, Sql, marks
from .paces import is_too_fast

# The values of a board's `key` columns, such as a day and a suit count.
Key: TypeAlias = tuple[str | int, ...]
Order: TypeAlias = Literal["time", "moves"]

# Counting a larger board than this is slow, so its size is kept for a while.
_LARGE_BOARD, _RECOUNT_SECONDS = 500, 60
_IDS_PER_QUERY = 500


class Group(IntEnum):
    """The parts of a board, in their order."""

    PEOPLE = 0
    PEOPLE_WITH_HELP = 1
    BOTS = 2
    BOTS_WITH_HELP = 3
    NOT_WON = 4  # by `taken_at`, for a table that has that column


PEOPLE = (Group.PEOPLE, Group.PEOPLE_WITH_HELP)
BOTS = (Group.BOTS, Group.BOTS_WITH_HELP)


class Result(NamedTuple):
    """One player's attempt."""

    player_id: str
    game_id: str
    outcome: Outcome | None
    time_ms: int  # with `moves` and `sets`: so far, if it is not won
    moves: int
    sets: int
    helped: bool
    help: Help
    too_fast: bool = False
    hidden: bool = False  # its player is banned, or it was struck
    place: int | None = None


@dataclass
class RankedBoard:
    """The queries of one table of attempts. It is also a kind of result for `core.moderation`.

    Besides `key`, the table has `player_id`, `game_id`, `time_ms` and `moves` (null until the win),
    and three flags: `bot`, `hinted` (it had help of any kind) and `hidden`. The flags are stored on
    each row, so that ranking needs no join.
    """

    table: str
    key: tuple[str, ...]
    # It orders equal wins, and is part of a cursor, which anyone can read.
    tiebreak: Literal["game_id", "player_id"]
    # An SQL expression for the place of the row `mine`. By default the rows before it are counted.
    place: str | None = None
    _sizes: TTLCache[tuple[Key, bool], int] = field(
        default_factory=lambda: TTLCache(1000, _RECOUNT_SECONDS)
    )

    def rank_win(self, sql: Sql, game_id: str, time_ms: int, moves: int) -> None:
        helped = help_record.had_help(help_record.of_game(sql, game_id))
        too_fast = is_too_fast(time_ms, moves)
        sql.execute(
            f"UPDATE {self.table} SET time_ms = ?, moves = ?, hinted = ?,"
            " bot = ? OR (SELECT bot FROM players WHERE players.id = player_id),"
            f" hidden = hidden OR {self._is_hidden} WHERE game_id = ?",
            *(time_ms, moves, helped, too_fast, game_id),
        )

    def result_of(self, sql: Sql, key: Key, player_id: str) -> Result | None:
        place = self.place or self._rows_up_to_mine
        placed = f"CASE WHEN mine.time_ms IS NOT NULL AND NOT mine.hidden THEN {place} END"
        row = sql.row(f"{self._select(placed)} AND mine.player_id = ?", *key, player_id)
        return None if row is None else _result(row)._replace(place=row[-1])

    def page(
        self,
        sql: Sql,
        key: Key,
        groups: Sequence[Group],
        cursor: str | None,
        limit: int,
        by: Order = "time",
    ) -> tuple[list[Result], str | None]:
        """The results of these groups with their places, and the next page's cursor."""
        (time, tiebreak), (ahead, first_group, moves) = read_cursor_numbers(cursor, (-1, ""), 3)
        found: list[tuple[Group, Row]] = []
        for group in groups:
            if group < first_group or len(found) > limit:
                continue
            after = (moves, time, tiebreak) if group == first_group else (-1, -1, "")
            rows = self._read(sql, key, group, by, after, limit + 1 - len(found))
            found += [(group, row) for row in rows]

        def bookmark(last: tuple[Group, Row]) -> tuple[object, ...]:
            group, result = last[0], _result(last[1])
            sorted_at = last[1][-1]
            return sorted_at, getattr(result, self.tiebreak), ahead + limit, +group, result.moves

        found, next_cursor = cut_page(found, limit, bookmark)
        results = [
            _result(row)._replace(place=None if group == Group.NOT_WON else place)
            for place, (group, row) in enumerate(found, start=ahead + 1)
        ]
        return results, next_cursor

    async def size(self, store: Store, key: Key, *, only_people: bool = False) -> int:
        """How many have an attempt in view, won or not. Over 500, it may be a minute old."""
        if (size := self._sizes.get((key, only_people))) is None:
            query = f"SELECT count(*) FROM {self.table} AS mine WHERE {self._on_board}"
            query += " AND NOT hidden AND NOT bot" if only_people else " AND NOT hidden"
            size = int(await store.read(lambda sql: sql.rows(query, *key)[0][0]))
            if size > _LARGE_BOARD:
                self._sizes[key, only_people] = size
        return size

    def finished_among(self, sql: Sql, key: Key, ids: Sequence[str]) -> frozenset[str]:
        """Those of these players who have won or resigned their attempt."""
        finished: set[str] = set()
        for start in range(0, len(ids), _IDS_PER_QUERY):
            some = ids[start : start + _IDS_PER_QUERY]
            rows = sql.rows(
                f"SELECT player_id FROM {self.table} AS mine JOIN games ON games.id = game_id"
                f" WHERE {self._on_board} AND outcome IS NOT NULL AND player_id IN ({marks(some)})",
                *key,
                *some,
            )
            finished.update(player_id for (player_id,) in rows)
        return frozenset(finished)

    def has_result(self, sql: Sql, game_id: str) -> bool:
        query = f"SELECT 1 FROM {self.table} WHERE game_id = ? AND time_ms IS NOT NULL"
        return sql.row(query, game_id) is not None

    def review(self, sql: Sql, player_id: str) -> None:
        """Copy a ban or a strike, or its lifting, into the player's rows."""
        statement = f"UPDATE {self.table} SET hidden = {self._is_hidden} WHERE player_id = ?"
        sql.execute(statement, player_id)

    def merge(self, sql: Sql, source: str, target: str) -> None:
        """Of two attempts on one board the earlier counts, so a second try gains nothing.

        A game that is no attempt, such as the challenger's own, comes before any that is.
        """
        began = "{0}.ranked OR {0}.challenge_id IS NOT NULL, {0}.created_at, {0}.id"
        clashes = sql.rows(
            f"SELECT {began.format('its')}, {began.format('others')}"
            f" FROM {self.table} AS one JOIN {self.table} AS other USING ({', '.join(self.key)})"
            " JOIN games AS its ON its.id = one.game_id"
            " JOIN games AS others ON others.id = other.game_id"
            " WHERE one.player_id = ? AND other.player_id = ?",
            *(source, target),
        )
        for clash in clashes:
            *_, later = max(clash[:3], clash[3:])
            sql.execute(f"DELETE FROM {self.table} WHERE game_id = ?", later)
        sql.execute(f"UPDATE {self.table} SET player_id = ? WHERE player_id = ?", target, source)
        self.review(sql, target)

    def _read(
        self, sql: Sql, key: Key, group: Group, by: Order, after: tuple[int, int, str], limit: int
    ) -> list[Row]:
        """Each row ends with the time that it is sorted by."""
        if group == Group.NOT_WON:
            time, within = "mine.taken_at", "mine.time_ms IS NULL"
        else:
            bot, helped = divmod(group, 2)
            time = "mine.time_ms"
            within = f"{time} IS NOT NULL AND mine.bot = {bool(bot)} AND hinted = {bool(helped)}"
        skipped = 0 if by == "moves" and group != Group.NOT_WON else 1
        order = ", ".join(["mine.moves", time, f"mine.{self.tiebreak}"][skipped:])
        return sql.rows(
            f"{self._select(time)} AND {within} AND NOT mine.hidden"
            f" AND ({order}) > ({marks(after[skipped:])}) ORDER BY {order} LIMIT ?",
            *(*key, *after[skipped:], limit),
        )

    def _select(self, last_column: str) -> str:
        return (
            "SELECT mine.player_id, mine.game_id, games.outcome, mine.time_ms,"
            " coalesce(mine.time_ms, entries.elapsed_ms, 0),"
            " coalesce(mine.moves, entries.moves, 0), coalesce(entries.sets, 0), mine.hinted,"
            f" mine.bot AND NOT players.bot, mine.hidden, {help_record.COLUMNS}, {last_column}"
            f" FROM {self.table} AS mine JOIN players ON players.id = mine.player_id"
            f" JOIN games ON games.id = mine.game_id {WITH_LAST_ENTRY} WHERE {self._on_board}"
        )

    @property
    def _on_board(self) -> str:
        return " AND ".join(f"mine.{column} = ?" for column in self.key)

    @property
    def _rows_up_to_mine(self) -> str:
        same_board = " AND ".join(f"other.{column} = mine.{column}" for column in self.key)
        order = f"({{0}}.bot, {{0}}.hinted, {{0}}.time_ms, {{0}}.{self.tiebreak})"
        return (
            f"(SELECT count(*) FROM {self.table} AS other WHERE {same_board}"
            " AND other.time_ms IS NOT NULL AND NOT other.hidden"
            f" AND {order.format('other')} <= {order.format('mine')})"
        )

    @property
    def _is_hidden(self) -> str:
        return (
            f"(NOT {not_banned(f'{self.table}.player_id')} OR EXISTS"
            f" (SELECT 1 FROM games WHERE games.id = {self.table}.game_id AND struck))"
        )


def _result(row: Row) -> Result:
    player_id, game_id, outcome, ranked_ms, time_ms, moves, sets, helped = row[:8]
    too_fast, hidden, record = bool(row[8]), row[9], help_record.from_columns(row[10:-1])
    # A ranked win stays in the group that it was given, even by an earlier release's rules.
    if ranked_ms is None:
        helped = helped or help_record.had_help(record)
    return Result(
        player_id, game_id, outcome, time_ms, moves, sets, helped, record, too_fast, hidden
    )
