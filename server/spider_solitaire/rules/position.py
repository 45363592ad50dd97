"""A position holds every card; a table holds only what a player can see of it."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct

from .cards import RANK_OF, RANKS, SET_SIZE, Card, Suit, SuitCount, card_name, full_pack, run_length

COLUMN_COUNT = 10
MAX_DEALS = 5


class Column(NamedTuple):
    """Cards are listed deepest first."""

    down: tuple[Card, ...]
    up: tuple[Card, ...]


class Position(Struct, frozen=True, gc=False):
    """Where every card is, the hidden ones too."""

    suits: SuitCount
    columns: tuple[Column, ...]
    stock: tuple[tuple[Card, ...], ...]  # the next deal first
    home: tuple[Suit, ...]


class VisibleColumn(NamedTuple):
    """A column whose face-down cards are only counted."""

    down: int
    up: tuple[Card, ...]


class Table(Struct, frozen=True, gc=False):
    """Whatever is computed from a table cannot give a hidden card away."""

    suits: SuitCount
    columns: tuple[VisibleColumn, ...]
    deals_left: int
    home: tuple[Suit, ...]


def visible(position: Position) -> Table:
    columns = tuple([VisibleColumn(len(down), up) for down, up in position.columns])
    return Table(position.suits, columns, len(position.stock), position.home)


class InvalidPosition(ValueError):
    """The cards do not make a Spider position. The message names the cause."""


def all_cards(position: Position) -> Iterator[Card]:
    for column in position.columns:
        yield from column.down
        yield from column.up
    for row in position.stock:
        yield from row
    for suit in position.home:
        yield from (rank + suit for rank in RANKS)


def check_position(position: Position) -> None:
    """Raise `InvalidPosition` unless a game can be played from here. It need not be reachable."""
    if len(position.columns) != COLUMN_COUNT:
        raise InvalidPosition(f"there are {len(position.columns)} columns instead of ten")
    for number, row in enumerate(position.stock, start=1):
        if len(row) != COLUMN_COUNT:
            raise InvalidPosition(f"deal {number} of the stock has {len(row)} cards instead of ten")
    _check_pack(position)
    for number, column in enumerate(position.columns, start=1):
        if column.down and not column.up:
            raise InvalidPosition(f"column {number} ends in a face-down card; turn it up")
        ends = range(SET_SIZE, len(column.up) + 1)
        if any(run_length(column.up[end - SET_SIZE : end]) == SET_SIZE for end in ends):
            raise InvalidPosition(f"column {number} holds a finished set; move it home")


_COUNT_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def _counted(card: Card, count: int) -> str:
    return f"{_COUNT_WORDS[count] if count < len(_COUNT_WORDS) else count} {card_name(card)}"


def _check_pack(position: Position) -> None:
    found, wanted = Counter(all_cards(position)), Counter(full_pack(position.suits))
    if found == wanted:
        return
    if strangers := [card for card in found if card not in RANK_OF]:
        raise InvalidPosition(f"{strangers[0]!r} is not a card")
    extra = [_counted(card, found[card]) for card in list(found - wanted)[:3]]
    short = [
        f"only {_counted(card, found[card])}" if found[card] else _counted(card, 0)
        for card in list(wanted - found)[:3]
    ]
    faults = ", but ".join(", ".join(part) for part in (extra, short) if part)
    copies = _COUNT_WORDS[8 // position.suits]
    raise InvalidPosition(f"{faults}; a {position.suits}-suit game has {copies} of each card")
