"""How an attempt at a challenge differs from a solo game."""

from collections.abc import Sequence
from functools import partial

from ...games.queries import GameRow
from ...games.state.change import Effect
from ...games.state.modes import Contest, Mode
from ...storage import Store
from ...storage.log import Entry
from . import queries


class AttemptMode(Mode):
    """A challenge never closes, so only those who have finished it ever see another's cards.

    It counts in no statistics, since its cards may be a position that the challenger made up.
    """

    is_contest = True
    is_solo = can_be_local = can_be_listed = False
    always_offers_finish = True  # the challenger had it

    def __init__(self, store: Store) -> None:
        self._store = store

    async def contest(self, row: GameRow, viewer_ids: Sequence[str]) -> Contest:
        assert row.challenge_id is not None
        admitted = frozenset[str]()
        if others := [each for each in viewer_ids if each != row.owner_id]:
            admitted = await self._store.read(
                queries.BOARD.finished_among, (row.challenge_id,), others
            )
        return Contest(
            is_on=await self._store.read(queries.is_under_way, row.id),
            # A hint that a watcher took could be passed on, and would leave the attempt unmarked.
            watchers_get_hints=False,
            faces_public=False,
            admitted=admitted,
            why_no_hints="in a challenge they are only for the game's player",
            closed_until="this game is over, and you have finished the challenge yourself",
        )

    def effects_of_win(self, row: GameRow, last: Entry) -> list[Effect]:
        return [
            partial(
                queries.BOARD.rank_win, game_id=row.id, time_ms=last.elapsed_ms, moves=last.moves
            )
        ]
