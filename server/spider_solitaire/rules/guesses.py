"""Cards that were filled in at random, and putting the true ones in their places.

A card's place is its index among the cards of a game's start, in the order of `all_cards`.
"""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from .cards import Card
from .game import Game
from .moves import IllegalMove, Move, Step, is_won, play
from .position import COLUMN_COUNT, Column, InvalidPosition, Position, check_position


class Guesses(NamedTuple):
    """A game's made-up cards, and what its player has since said of them."""

    start: Position  # with every correction so far
    unknown: frozenset[int]  # the places that the game began by guessing
    confirmed: frozenset[int] = frozenset()
    corrections: int = 0

    @property
    def open(self) -> frozenset[int]:
        """The places that still hold a guess."""
        return self.unknown - self.confirmed

    @property
    def unconfirmed(self) -> frozenset[int]:
        """`open`, unless they are all the same card, and so must be right."""
        cards = cards_in_play(self.start)
        return self.open if len({cards[place] for place in self.open}) > 1 else frozenset()


class Whereabouts(NamedTuple):
    """Where the start's cards are now, each by its place."""

    columns: list[list[int]]
    stock: list[int]
    shown: dict[int, int]  # in the order shown, with how many steps had been played by then


def cards_in_play(position: Position) -> list[Card]:
    """By place."""
    cards = [card for down, up in position.columns for card in down + up]
    return cards + [card for deal in position.stock for card in deal]


def with_cards(position: Position, cards: Sequence[Card]) -> Position:
    """A position of the same shape. The inverse of `cards_in_play`."""
    rest = iter(cards)

    def like(pile: Sequence[Card]) -> tuple[Card, ...]:
        return tuple(islice(rest, len(pile)))

    columns = tuple(Column(like(down), like(up)) for down, up in position.columns)
    return replace(position, columns=columns, stock=tuple(map(like, position.stock)))


def hidden_places(position: Position) -> frozenset[int]:
    is_hidden = [flag for down, up in position.columns for flag in [1] * len(down) + [0] * len(up)]
    is_hidden += [1] * COLUMN_COUNT * len(position.stock)
    return frozenset(place for place, flag in enumerate(is_hidden) if flag)


def whereabouts(start: Position, steps: Sequence[Step]) -> Whereabouts:
    places = iter(range(len(cards_in_play(start))))
    columns = [list(islice(places, len(down) + len(up))) for down, up in start.columns]
    stock, position, shown = list(places), start, dict[int, int]()
    for column, (down, _) in zip(columns, start.columns, strict=True):
        shown |= dict.fromkeys(column[len(down) :], 0)
    for played, step in enumerate(steps, start=1):
        position = play(position, step)
        if isinstance(step, Move):
            columns[step.target] += columns[step.source][-step.count :]
        else:
            for column in columns:
                column.append(stock.pop(0))
                shown[column[-1]] = played
        for column, (down, up) in zip(columns, position.columns, strict=True):
            del column[len(down) + len(up) :]  # moved away, or gone home
            if up:
                shown.setdefault(column[len(down)], played)
    return Whereabouts(columns, stock, shown)


def guessed_now(guesses: Guesses, game: Game) -> frozenset[int]:
    """The places of the guesses in a game that would start from this one's position."""
    columns, stock, _ = whereabouts(guesses.start, game.steps())
    places, guessed = (
        [*(place for column in columns for place in column), *stock],
        guesses.unconfirmed,
    )
    return frozenset(new for new, old in enumerate(places) if old in guessed)


def corrected(guesses: Guesses, game: Game, place: int, source: int) -> tuple[Guesses, Game]:
    """Confirm a place with the card from another, which gets this one's card in exchange.

    The moves stand. Of the undone ones, those that the true card rules out cannot be redone.
    """
    start = _swapped(guesses.start, place, source)
    guesses = Guesses(start, guesses.unknown, guesses.confirmed | {place}, guesses.corrections + 1)
    if place == source:
        return guesses, game
    again = Game(start)
    for step in game.steps():
        again = again.act(step)
    ahead, undone = again, game
    with suppress(IllegalMove):
        while undone.future is not None and not is_won(play(ahead.position, undone.future.step)):
            ahead = ahead.act(undone.future.step)
            undone = replace(undone, future=undone.future.rest)
    while ahead.moves > again.moves:
        ahead = ahead.act("undo")
    return guesses, replace(ahead, undos=game.undos)


def sources_of(guesses: Guesses, game: Game, place: int, card: Card) -> Iterator[int]:
    """The guesses that could give this card to a place and leave every move as it was played."""
    cards, steps = cards_in_play(guesses.start), game.steps()
    if cards[place] == card:
        yield place
    shown = whereabouts(guesses.start, steps).shown
    # A hidden one first, so that nothing else on the table changes.
    for source in sorted(guesses.open - {place}, key=lambda each: (each in shown, -each)):
        if cards[source] == card and _keeps_moves(guesses.start, place, source, steps):
            yield source


def places_text(places: Collection[int]) -> str:
    return ",".join(map(str, sorted(places)))


def places_from_text(text: str, start: Position) -> frozenset[int]:
    """The first release did not note which cards it guessed, so any hidden one may be a guess."""
    if text == "hidden":
        return hidden_places(start)
    return frozenset(int(place) for place in text.split(",") if place)


def _swapped(position: Position, first: int, second: int) -> Position:
    cards = cards_in_play(position)
    cards[first], cards[second] = cards[second], cards[first]
    return with_cards(position, cards)


def _keeps_moves(old: Position, place: int, source: int, steps: Sequence[Step]) -> bool:
    new = _swapped(old, place, source)
    try:
        check_position(new)
        for step in steps:
            # A set that went home at another time would have the later moves take other cards.
            if any(len(a.up) != len(b.up) for a, b in zip(old.columns, new.columns, strict=True)):
                return False
            old, new = play(old, step), play(new, step)
    except (IllegalMove, InvalidPosition):
        return False
    return not is_won(new)  # only a move may end a game
