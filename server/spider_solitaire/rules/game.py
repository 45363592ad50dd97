"""A game: a position with unlimited undo and redo. Every action returns a new game."""

from typing import Literal, TypeAlias

from msgspec import Struct

from .moves import IllegalMove, Step, is_won, play
from .position import Position

Action: TypeAlias = Step | Literal["undo", "redo"]

# Undo replays forward from a kept position, so no code runs a move backwards. Keeping one
# position in eight makes a long game about five times smaller than keeping them all.
_KEEP_EVERY = 8
# There are about a thousand, so all games share one copy of each.
_LEGAL_STEPS: dict[Step, Step] = {}


class _Link(Struct, frozen=True):  # with gc=False, a long chain is freed by recursion
    step: Step
    rest: "_Link | None"
    before: Position | None = None


class Game(Struct, frozen=True, gc=False):
    """A position, with the moves that can be undone and redone."""

    position: Position
    moves: int = 0
    undos: int = 0
    past: _Link | None = None
    future: _Link | None = None

    @property
    def can_undo(self) -> bool:
        return self.past is not None and not is_won(self.position)

    @property
    def can_redo(self) -> bool:
        return self.future is not None and not is_won(self.position)

    @property
    def last_step(self) -> Step | None:
        """What an undo would take back."""
        return None if self.past is None else self.past.step

    def act(self, action: Action) -> "Game":
        if is_won(self.position):
            raise IllegalMove("game_over", "This game is won. Start a new one.")
        if action == "undo":
            return self._undo()
        if action == "redo":
            if self.future is None:
                raise IllegalMove("nothing_to_redo", "Only an undone move can be redone.")
            return self._advance(self.future.step, self.future.rest)
        return self._advance(action, None)

    def steps(self) -> list[Step]:
        """The moves and deals that lead from the start to here, without the undone ones."""
        steps, link = [], self.past
        while link is not None:
            steps.append(link.step)
            link = link.rest
        return steps[::-1]

    def _advance(self, step: Step, future: _Link | None) -> "Game":
        kept = self.position if self.moves % _KEEP_EVERY == 0 else None
        position = play(self.position, step)
        past = _Link(_LEGAL_STEPS.setdefault(step, step), self.past, kept)
        return Game(position, self.moves + 1, self.undos, past, future)

    def _undo(self) -> "Game":
        if self.past is None:
            raise IllegalMove("nothing_to_undo", "The game is at its start. Make a move first.")
        link, since_kept = self.past, []
        while link.before is None:
            assert link.rest is not None, "the first move always keeps its position"
            link = link.rest
            since_kept.append(link.step)
        position = link.before
        for step in reversed(since_kept):
            position = play(position, step)
        future = _Link(self.past.step, self.future)
        return Game(position, self.moves - 1, self.undos + 1, self.past.rest, future)
