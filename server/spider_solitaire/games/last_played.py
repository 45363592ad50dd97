"""When each player last played each game, which orders their history.

Moves are noted in memory and saved together now and then, so that a move stays one insert. Every
node hears of every move, and saves a player's before it lists their games.
"""

from collections.abc import Sequence

from ..runtime.background import Background, best_effort
from ..storage import Store
from . import last_played_queries
from .events import GameAdvanced

_COMMANDS = frozenset(("move", "deal", "undo", "redo"))
_PLAYERS_PER_WRITE = 100


class LastPlayed:
    """Collects the times of moves, and saves them to the seats."""

    def __init__(self, store: Store, background: Background) -> None:
        self._store = store
        self._unsaved: dict[str, dict[str, int]] = {}  # by player, then by game
        store.bus.subscribe(GameAdvanced, self._note)
        background.every(15, self._save_all)
        background.on_stop(self._save_all)

    def _note(self, event: GameAdvanced) -> None:
        entry = event.entry
        if entry.kind in _COMMANDS and entry.player_id is not None:
            self._unsaved.setdefault(entry.player_id, {})[entry.game_id] = entry.at

    async def _save_all(self) -> None:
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
        await self._store.write(last_played_queries.mark_played, moves)
        for player, saved in taken.items():
            unsaved = dict(self._unsaved.pop(player, {}).items() - saved.items())
            if unsaved:
                self._unsaved[player] = unsaved
