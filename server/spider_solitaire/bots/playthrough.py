"""One deal, played in this process with no undo."""

from dataclasses import dataclass

from ..protocol.state import ColumnState, GameStatus, State
from ..rules import (
    Move,
    Position,
    Step,
    Table,
    VisibleColumn,
    can_deal,
    is_stuck,
    is_won,
    play,
    ranked_targets,
    search_takes_back,
    visible,
)
from .states import WITHHELD, Targets

_UNPLAYED = WITHHELD | {
    "undos": 0,
    "clock": {"elapsed_ms": 0, "since": None},
    "assisted": False,
    "shared": False,
}


@dataclass(slots=True)
class _Seen:
    """An exploring player spends half its moves in positions that it has been in."""

    targets: Targets
    visits: int = 0


class Playthrough:
    """It holds the hidden cards, and shows only `table` and what follows from that."""

    targets: Targets
    visits: int
    """How often the present position has come up."""

    def __init__(self, position: Position) -> None:
        self._position, self.table = position, visible(position)
        self.status: GameStatus = "playing"
        self.moves = self.turned = 0
        self._seen: dict[tuple[VisibleColumn, ...], _Seen] = {}
        self._shown = [ColumnState(down=0, up=[]) for _ in position.columns]
        self._arrive()

    def state(self) -> State:
        """As the server would give it, but with no number, no clock and no undo."""
        table, shown = self.table, self._shown
        # Making ten columns would cost more than the rules do, so only those that differ are made.
        # They are compared, since a bot may have written to one.
        for index, (down, up) in enumerate(table.columns):
            column = shown[index]
            if column.down != down or tuple(column.up) != up:
                shown[index] = ColumnState(down=down, up=list(up))
        fields = {
            "suits": table.suits,
            "columns": shown,
            "deals_left": table.deals_left,
            "home": table.home,
            "moves": self.moves,
            "status": self.status,
            "can_deal": can_deal(table),
            "targets": self.targets,
            "turned": self.turned,
        }
        return State.model_validate(_UNPLAYED | fields)

    def play(self, step: Step) -> None:
        """Raises the rules' `IllegalMove`, and then nothing has changed."""
        before, after = self.table, play(self._position, step)
        columns = list(before.columns)
        for index in step[:2] if isinstance(step, Move) else range(len(columns)):
            down, up = after.columns[index]
            self.turned += columns[index].down - len(down)
            columns[index] = VisibleColumn(len(down), up)
        table = self.table = Table(after.suits, tuple(columns), len(after.stock), after.home)
        self._position = after
        self.moves += 1
        self._arrive()
        if is_won(table):
            self.status = "won"
        elif not table.deals_left and self.visits == 1:
            # The search is slow, and a move that can be played back cannot change its verdict.
            is_reversible = isinstance(step, Move) and search_takes_back(before, table, step)
            if not is_reversible and is_stuck(table):
                self.status = "stuck"

    def _arrive(self) -> None:
        if (seen := self._seen.get(self.table.columns)) is None:
            seen = self._seen[self.table.columns] = _Seen(ranked_targets(self.table))
        seen.visits += 1
        self.targets, self.visits = seen.targets, seen.visits
