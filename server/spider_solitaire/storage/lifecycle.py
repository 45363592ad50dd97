"""What becomes of a table's rows when a player or a game is deleted, merged or abandoned.

Whoever owns a table that names a player or a game adds its `TableRules` to `core.lifecycle`.
"""

from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from .sql import Sql

# Given the player who is deleted.
EraseStep: TypeAlias = Callable[[Sql, str], None]
# Given the player who goes, and then the one who stays. It may refuse the merge.
MergeStep: TypeAlias = Callable[[Sql, str, str], None]


class InSteps(NamedTuple):
    """A player may have any number of these rows, so they are deleted a few at a time."""

    key: str  # the column that tells one player's rows apart


@dataclass(frozen=True)
class TableRules:
    """The life of one table's rows. "at_once" and `InSteps` find them by `player_id`."""

    table: str
    # When their player is deleted. "at_once" and a function run in the short write that hides the
    # player. "cascade" leaves the rows to a foreign key, so until then a query must skip them.
    # Rows that are "kept" outlive the player, who is then shown without a name.
    erase: Literal["at_once", "cascade", "kept"] | InSteps | EraseStep
    # When their player is merged into another. Rows that name only a game move "with_game". Rows
    # that are "dropped", and any that a function leaves behind, are erased with the player.
    merge: Literal["with_game", "dropped"] | MergeStep
    # The rows, found by `game_id`, go as soon as their game is hidden, and not only with its row.
    hidden_with_game: bool = False
    # SQL conditions on `players` and on `games`. While one holds, that row is not swept as unused.
    keeps_player: str | None = None
    keeps_game: str | None = None
    # An SQL condition on `games`, checked after `merge`. Such a game stays with its old owner.
    stays_in_merge: str | None = None


class Abandoned(NamedTuple):
    """Which rows of a table the daily sweep deletes."""

    table: str  # it has the columns `id` and `created_at`
    condition: str  # every `?` in it is the moment before which things count as old


def has_row_in(table: str) -> str:
    """For `keeps_player`: the player has a row in this table."""
    return f"EXISTS (SELECT 1 FROM {table} WHERE {table}.player_id = players.id)"


class Lifecycle:
    """The rules that the core and the features have registered."""

    def __init__(self) -> None:
        self.tables: dict[str, TableRules] = {}
        # A feature's own rows that are swept after `SPIDER_UNPLAYED_DAYS`.
        self.abandoned: list[Abandoned] = []
        # Each takes a player out of a feature's contests, before a deletion and after a ban.
        # It may be repeated.
        self.withdrawals: list[Callable[[str], Awaitable[None]]] = []

    def add(self, *rules: TableRules) -> None:
        for each in rules:
            assert each.table not in self.tables, f"{each.table} has rules already"
            self.tables[each.table] = each

    def __iter__(self) -> Iterator[TableRules]:
        return iter(self.tables.values())

    def merge(self, sql: Sql, source: str, target: str) -> None:
        """The last table added goes first, so a feature finds the games with their old owner."""
        for rules in reversed(self.tables.values()):
            if callable(rules.merge):
                rules.merge(sql, source, target)

    async def withdraw(self, player_id: str) -> None:
        for step in self.withdrawals:
            await step(player_id)

    def any_of(self, field: Literal["keeps_player", "keeps_game", "stays_in_merge"]) -> str:
        """An SQL condition that holds when any table's does."""
        conditions = [f"({text})" for rules in self if (text := getattr(rules, field))]
        return f"({' OR '.join(conditions) or 'FALSE'})"
