"""The texts' pictures of a table, as SVG. The faces are the game's own, from `img/cards.svg`."""

from dataclasses import dataclass, field
from html import escape

from ...rules import (
    COLUMN_COUNT,
    Column,
    Move,
    Position,
    Step,
    SuitCount,
    numbered_deal,
    play,
)

# In the units of web/js/board/art.js.
_WIDTH, _HEIGHT, _GAP, _MARGIN = 100, 142, 10, 14
_FACE_DOWN_STEP, _FACE_UP_STEP = 16, {"small": 54, "medium": 37}
_NUMBERS_HEIGHT = 56


@dataclass(frozen=True)
class Figure:
    """An entry of `web/texts/figures.json`: a numbered deal, or a few columns by themselves.

    A step is "deal", or a move such as "3-7x2": two cards from the third column to the seventh.
    """

    suits: SuitCount = 2
    number: int | None = None
    # Each is a count of face-down cards, "|" and the face-up cards, such as "2|9S 8S".
    columns: list[str] = field(default_factory=list)
    played: str = ""  # the steps that lead to the picture
    arrows: str = ""  # the moves that it shows

    def position(self) -> Position:
        if self.number is None:
            piles = (column.split("|") for column in self.columns)
            # The picture shows no face-down card, so any will do.
            columns = tuple(Column(("KS",) * int(down), tuple(up.split())) for down, up in piles)
            return Position(self.suits, columns, (), ())
        position = numbered_deal(self.suits, self.number)
        for step in self.played.split():
            position = play(position, _step(step))
        return position

    def moves(self) -> list[Move]:
        return [move for step in self.arrows.split() if isinstance(move := _step(step), Move)]


def _step(text: str) -> Step:
    if text == "deal":
        return "deal"
    columns, _, count = text.partition("x")
    source, target = columns.split("-")
    return Move(int(source) - 1, int(target) - 1, int(count or 1))


def draw(figure: Figure, images: str, language: str) -> str:
    """`images` is the address of `web/img`. The caption says in words what the picture shows."""
    columns, moves = figure.position().columns, figure.moves()
    is_whole = len(columns) == COLUMN_COUNT
    size = "small" if is_whole else "medium"
    top = _MARGIN + _NUMBERS_HEIGHT * is_whole
    parts, bottoms = [], []
    for index, column in enumerate(columns):
        moved = moves[0].count if moves and moves[0].source == index else 0
        cards, height = _column(column, moved, size, escape(images), language)
        number = f'<text x="{_WIDTH / 2}" y="-20">{index + 1}</text>' if is_whole else ""
        parts.append(f'<g transform="translate({_left(index)} {top})">{number}{cards}</g>')
        bottoms.append(top + height)
    bottom = max(bottoms)
    for order in range(len(moves)):
        arrow, lowest = _arrow(moves, order, bottoms)
        parts.append(arrow)
        bottom = max(bottom, lowest)
    box = f"0 0 {_left(len(columns)) - _GAP + _MARGIN} {bottom + _MARGIN}"
    return f'<svg class="{size}" viewBox="{box}" aria-hidden="true">{"".join(parts)}</svg>'


def _left(index: int) -> int:
    return _MARGIN + index * (_WIDTH + _GAP)


def _outline(kind: str, y: int, height: int = _HEIGHT) -> str:
    return f'<rect class="{kind}" y="{y}" width="{_WIDTH}" height="{height}" rx="8"/>'


def _column(column: Column, moved: int, size: str, images: str, language: str) -> tuple[str, int]:
    """Its drawing and its height. The last `moved` cards are marked."""
    if not column.up:
        return _outline("empty", 0), _HEIGHT
    parts, y, step = [], 0, _FACE_UP_STEP[size]
    for _ in column.down:
        parts.append(_outline("face-down", y))
        y += _FACE_DOWN_STEP
    for card in column.up:
        # In Russian the ace, the queen and the jack have letters of their own.
        symbol = f"{size}-{card}{'-ru' if language == 'ru' and card[0] in 'AQJ' else ''}"
        face = f'<use class="suit-{card[1]}" y="{y}" href="{images}/cards.svg#{symbol}"/>'
        parts.append(_outline("face-up", y) + face)
        y += step
    if moved:
        parts.append(_outline("moved", y - moved * step, (moved - 1) * step + _HEIGHT))
    return "".join(parts), y - step + _HEIGHT


def _foot(moves: list[Move], order: int, column: int) -> int:
    """Where an arrow meets a column. Those that share one are spread out so as not to cross."""
    feet = []
    for each, move in enumerate(moves):
        if column in (move.source, move.target):
            leads_right = move.source + move.target > 2 * column
            feet.append((leads_right, -each if leads_right else each, each))
    place = [each for *_, each in sorted(feet)].index(order)
    return _left(column) + _WIDTH * (2 * place + 1) // (2 * len(feet))


def _arrow(moves: list[Move], order: int, bottoms: list[int]) -> tuple[str, int]:
    """It passes below the columns, and each later one passes lower. Also gives its lowest point."""
    move = moves[order]
    first, last = sorted((move.source, move.target))
    y = max(bottoms[first : last + 1]) + 58 * (order + 1)
    side = 1 if move.target > move.source else -1
    start, end = _foot(moves, order, move.source), _foot(moves, order, move.target)
    tip, turn = bottoms[move.target] + 12, 22 * side
    line = (
        f"M{start} {bottoms[move.source] + 12}V{y - 22}q0 22 {turn} 22H{end - turn}"
        f"q{turn} 0 {turn} -22V{tip}m-13 15 13-15 13 15"
    )
    drawing = f'<path class="route" d="{line}"/>'
    if len(moves) == 1:
        return drawing, y
    middle = (start + end) // 2
    label = f'<circle cx="{middle}" cy="{y}" r="25"/>'
    label += f'<text x="{middle}" y="{y + 13}">{order + 1}</text>'
    return f'{drawing}<g class="order">{label}</g>', y + 25
