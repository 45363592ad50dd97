"""When each player last played each game, which orders their history.

Moves are noted in memory and saved together now and then, so that a move stays one insert. Every
node hears of every move, and saves a player's before it lists their games.
"""

from collections.abc import Sequence
from typing import Any

from ..storage import Store, last_played
from .background import best_effort
from .registry import GAME_ADVANCED

_COMMANDS = frozenset(("move", "deal", "undo", "redo"))
_PLAYERS_PER_WRITE = 100


class LastPlayed:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._unsaved: dict[str, dict[str, int]] = {}  # by player, then by game
        store.bus.subscribe(GAME_ADVANCED, self.note)

    def note(
        self, game_id: str, _version: int, at: int, kind: str, player_id: str | None, *_: Any
    ) -> None:
        """Takes the fields of a log entry."""
        if kind in _COMMANDS and player_id is not None:
            self._unsaved.setdefault(player_id, {})[game_id] = at

    async def save_all(self) -> None:
        ids = list(self._unsaved)
        for start in range(0, len(ids), _PLAYERS_PER_WRITE):
            await self._save(ids[start : start + _PLAYERS_PER_WRITE])

    async def save_before_listing(self, player_id: str) -> None:
        with best_effort():  # a list a little out of order is better than none
            await self._save([player_id])

    async def _save(self, player_ids: Sequence[str]) -> None:
        taken = {each: dict(self._unsaved[each]) for each in player_ids if each in self._unsaved}
        if not taken:
            return
        moves = [(game, player, at) for player in taken for game, at in taken[player].items()]
        await self._store.write(last_played.mark_played, moves)
        for player, saved in taken.items():
            unsaved = dict(self._unsaved.pop(player, {}).items() - saved.items())
            if unsaved:
                self._unsaved[player] = unsaved
