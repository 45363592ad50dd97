"""When each player last played each game, which orders their history.

Moves are noted in memory and saved together now and then, so that a move stays one insert. A node
saves what it has heard of a player before it lists their games. If it does not hear of every move,
it still hears when a player turns to another game, which alone changes the order.
"""

from collections.abc import Sequence
from typing import NamedTuple

from cachetools import LRUCache

from ...runtime.background import Background, best_effort
from ...storage import Store
from ...storage.sql import Sql
from ..events import GameAdvanced

_COMMANDS = frozenset(("move", "deal", "undo", "redo"))
_PLAYERS_PER_WRITE = 100
_PLAYERS_REMEMBERED = 100_000
_SEATS_PER_STATEMENT = 200


class _TurnedToGame(NamedTuple):
    player_id: str
    game_id: str
    at: int


class LastPlayed:
    """Collects the times of moves, and saves them to the seats."""

    def __init__(self, store: Store, background: Background) -> None:
        self._store = store
        self._unsaved: dict[str, dict[str, int]] = {}  # by player, then by game
        self._latest_turns: LRUCache[str, _TurnedToGame] = LRUCache(_PLAYERS_REMEMBERED)
        store.bus.subscribe(GameAdvanced, self._note)
        store.bus.subscribe(_TurnedToGame, self._note_turn)
        background.every(15, self._save_all)
        background.on_stop(self._save_all)

    def _note(self, event: GameAdvanced) -> None:
        entry = event.entry
        if entry.kind in _COMMANDS and entry.player_id is not None:
            self._unsaved.setdefault(entry.player_id, {})[entry.game_id] = entry.at
            if self._store.bus.is_selective:
                turn = self._latest_turns.get(entry.player_id)
                if turn is None or turn.game_id != entry.game_id:
                    self._store.bus.announce(
                        _TurnedToGame(entry.player_id, entry.game_id, entry.at)
                    )

    def _note_turn(self, turn: _TurnedToGame) -> None:
        if turn.at >= self._latest_turns.get(turn.player_id, turn).at:
            self._latest_turns[turn.player_id] = turn
        games = self._unsaved.setdefault(turn.player_id, {})
        games[turn.game_id] = max(turn.at, games.get(turn.game_id, 0))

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
        await self._store.write(mark_played, moves)
        for player, saved in taken.items():
            unsaved = dict(self._unsaved.pop(player, {}).items() - saved.items())
            if unsaved:
                self._unsaved[player] = unsaved


def mark_begun(sql: Sql, game_id: str, now: int) -> None:
    sql.execute(
        "UPDATE seats SET played_at = ? WHERE game_id = ? AND played_at IS NULL", now, game_id
    )


def mark_played(sql: Sql, moves: Sequence[tuple[str, str, int]]) -> None:
    """Each is a game, a player and a time. A seat's time never goes back."""
    ordered = sorted(moves)  # so that two nodes lock the seats in one order
    for start in range(0, len(ordered), _SEATS_PER_STATEMENT):
        some = ordered[start : start + _SEATS_PER_STATEMENT]
        sql.execute(
            f"WITH moves (game, player, at) AS (VALUES {', '.join(['(?, ?, ?)'] * len(some))})"
            " UPDATE seats SET played_at = at FROM moves"
            " WHERE game_id = game AND player_id = player AND coalesce(played_at, 0) < at",
            *[value for move in some for value in move],
        )
