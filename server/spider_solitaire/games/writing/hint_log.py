"""The hints that players have taken."""

from collections.abc import Callable

from ...storage import Store
from ...storage.sql import Sql
from .. import access
from ..queries import GameRow
from ..state.live import LiveGame
from . import hint_queries


class HintLog:
    """Counts hints against a game. A hint is no log entry, so asking makes no version."""

    def __init__(self, store: Store) -> None:
        self._store = store
        # Also written with each hint, given who asked and about which game.
        self.effects: list[Callable[[Sql, str, GameRow], None]] = []

    async def note(self, live: LiveGame, version: int, player_id: str) -> None:
        """Call it before the answer goes out. `version` is that of the last command."""
        row, plays = live.row, access.plays(live, player_id)

        def write(sql: Sql) -> None:
            if plays:
                hint_queries.count(sql, row.id, version)
            for effect in self.effects:
                effect(sql, player_id, row)

        await self._store.write(write)
