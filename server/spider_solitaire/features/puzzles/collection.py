"""The puzzles that ship with the server, and the file that holds them."""

import hashlib
import sys
from pathlib import Path
from typing import NamedTuple, cast

from ...rules import Move, SuitCount, Table, VisibleColumn
from ...rules.puzzles import GoalKind

SHIPPED = Path(__file__).with_name("puzzles.txt")
# With no vowel, an id spells no word, and so is never the name of a route.
_ID_LETTERS = "23456789bcdfghjkmnpqrstvwxzBCDFGHJKLMNPQRSTVWXZ"
_ID_LENGTH = 5


class Entry(NamedTuple):
    """One puzzle. The table and the solution stay as text until they are needed."""

    id: str
    suits: SuitCount
    kind: GoalKind
    first_rating: int
    # Columns with "/" between them, each the number of its face-down cards and then the others.
    layout: str
    # Moves with "/" between them, each its two columns and then the number of cards.
    moves: str

    @property
    def table(self) -> Table:
        columns = tuple(
            VisibleColumn(
                int(text[0]), tuple(sys.intern(text[at : at + 2]) for at in range(1, len(text), 2))
            )
            for text in self.layout.split("/")
        )
        return Table(self.suits, columns, deals_left=0, home=())

    @property
    def solution(self) -> tuple[Move, ...]:
        moves = self.moves.split("/")
        return tuple(Move(int(text[0]), int(text[1]), int(text[2:])) for text in moves)

    def line(self) -> str:
        return " ".join(map(str, self))


def entry_for(
    suits: SuitCount,
    kind: GoalKind,
    first_rating: int,
    columns: tuple[VisibleColumn, ...],
    solution: tuple[Move, ...],
) -> Entry:
    """The id is a hash of the table and the goal, so it cannot come to mean another puzzle."""
    layout = "/".join(f"{down}{''.join(up)}" for down, up in columns)
    digest = hashlib.sha256(f"{suits} {kind} {layout}".encode()).digest()
    puzzle_id = "".join(_ID_LETTERS[byte % len(_ID_LETTERS)] for byte in digest[:_ID_LENGTH])
    moves = "/".join(f"{source}{target}{count}" for source, target, count in solution)
    return Entry(puzzle_id, suits, kind, first_rating, layout, moves)


def read_entries(path: Path = SHIPPED) -> dict[str, Entry]:
    """By id, in the order of the file."""
    rows = (line.split() for line in path.read_text(encoding="ascii").splitlines()[1:])
    return {
        puzzle_id: Entry(
            puzzle_id, cast(SuitCount, int(suits)), cast(GoalKind, kind), int(rating), layout, moves
        )
        for puzzle_id, suits, kind, rating, layout, moves in rows
    }
