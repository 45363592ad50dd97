"""How kinds of game differ. The core asks a game's mode, and never tests its kind."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ...storage.log import Entry
from ..queries import GameRow
from .change import Effect
from .timeline import Phase


class Contest(NamedTuple):
    """The competition that a game is part of just now, as far as rights depend on it."""

    is_on: bool = False
    rivals: frozenset[str] = frozenset()
    hints: bool = True
    watchers_get_hints: bool = True
    faces_public: bool = True
    # Whatever `faces_public` says, these viewers see no faces, and those do.
    barred: frozenset[str] = frozenset()
    admitted: frozenset[str] = frozenset()
    # These complete the refusals "No hints: ..." and "... closed until ...".
    why_no_hints: str = "they are off in this game"
    closed_until: str = "the game ends, unless you play in it"


NO_CONTEST = Contest()


class Mode:
    """A solo game from a position of the player's own. Other modes override what differs."""

    first_phase: Phase = "playing"
    # It was dealt, so it counts in the statistics and the history from its first move.
    is_dealt = False
    # Its clock never stops, it takes no partner, it can be resigned and may be watched blind.
    is_contest = False
    # It is part of no race or daily deal, so the site's first page may resume it.
    is_solo = True
    # Its owner may hold its cards and its clock, while they have no partner.
    can_be_local = True
    can_be_listed = True
    # Whether "the same deal again" makes a game of the same kind, or else a fork.
    restarts_as_itself = False
    # Whether Finish is offered while its contest is on. Otherwise it is open with the solver.
    always_offers_finish = False

    async def deadline(self, row: GameRow) -> int | None:
        """When commands stop being accepted, in epoch milliseconds."""
        return None

    async def contest(self, row: GameRow, viewer_ids: Sequence[str]) -> Contest:
        return NO_CONTEST

    def effects_of_win(self, row: GameRow, last: Entry) -> list[Effect]:
        return []


class _Custom(Mode):
    restarts_as_itself = True


class _NumberedDeal(Mode):
    is_dealt = True
    restarts_as_itself = True  # and counts again: its cards were open to all from the start


class _FeatureRemoved(Mode):
    """Nothing can tell who may see such a game, so only its players do."""

    is_contest = True
    is_solo = can_be_local = can_be_listed = False

    async def contest(self, row: GameRow, viewer_ids: Sequence[str]) -> Contest:
        return Contest(is_on=True, faces_public=False, closed_until="its feature is restored")


SOLO = Mode()


class Modes:
    """Finds a stored game's mode by its kind."""

    def __init__(self) -> None:
        self._by_kind: dict[str, Callable[[GameRow], Mode]] = {}
        for kind, mode in (("deal", _NumberedDeal()), ("custom", _Custom()), ("fork", SOLO)):
            self.register(kind, mode)

    def register(self, kind: str, mode: Mode | Callable[[GameRow], Mode]) -> None:
        """Give a function if games of one kind differ in mode."""
        self._by_kind[kind] = (lambda _: mode) if isinstance(mode, Mode) else mode

    def of(self, row: GameRow) -> Mode:
        choose = self._by_kind.get(row.kind)
        return _FeatureRemoved() if choose is None else choose(row)
