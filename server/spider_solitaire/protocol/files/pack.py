"""From the cards that a file lists to a position: count them, and fill in the unknown ones."""

import random
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...rules import (
    COLUMN_COUNT,
    RANKS,
    SET_SIZE,
    SETS_TO_WIN,
    SUIT_COUNTS,
    SUITS,
    Card,
    Column,
    Position,
    Suit,
    SuitCount,
    run_length,
)
from .faults import BadFile, CardCount, in_words, miscount

UNKNOWN = "?"
PACK_SIZE = SET_SIZE * SETS_TO_WIN
_CARDS_NAMED = 3


class GameFile(NamedTuple):
    """What a file holds, whatever its format: a start, and any commands played from it."""

    start: Position
    guesses: frozenset[int] = frozenset()  # the places of the cards that it left to chance
    number: str | None = None
    commands: Sequence[str] = ()
    times_ms: Sequence[int] = ()  # the clock after each command, if the file says
    elapsed_ms: int = 0
    text: str = ""  # to find the line of a command

    @property
    def guessed(self) -> int:
        return len(self.guesses)


class Pile(NamedTuple):
    """A column, a deal of the stock, or the suits at home."""

    line: int | None
    cards: list[str]
    face_down: int = 0


class Listing(NamedTuple):
    """What a file says. Where it is silent on the suit count or the home, the cards tell."""

    suits: SuitCount | None
    columns: list[Pile]
    stock: list[Pile]
    home: Pile | None

    def piles(self) -> Iterator[Pile]:
        yield from self.columns
        yield from self.stock
        if self.home is not None:
            yield Pile(self.home.line, [rank + suit for suit in self.home.cards for rank in RANKS])


def assemble(listing: Listing) -> GameFile:
    _check_shape(listing)
    found = _count(listing)
    suits = _suits_in_play(found, listing.suits)
    if listing.home is None:
        listing = listing._replace(home=Pile(None, _sets_gone(found, suits)))
        found = _count(listing)
    assert listing.home is not None
    unseen = _check_pack(listing, found, suits)
    if len(listing.home.cards) == SETS_TO_WIN:
        raise BadFile("already_won", listing.home.line)

    # Another program may deal a one-suit game in hearts, say. Ours is in spades.
    renamed = dict(zip(suits, SUITS, strict=False))
    unseen = sorted(card[0] + renamed[card[1]] for card in unseen)
    listed = [card for pile in (*listing.columns, *listing.stock) for card in pile.cards]
    places = [place for place, card in enumerate(listed) if card == UNKNOWN]
    guesses = frozenset(places if len(set(unseen)) > 1 else ())
    # Seeded, so that one position gives one game however it was typed.
    random.Random("".join(unseen)).shuffle(unseen)

    def filled(cards: list[str]) -> tuple[Card, ...]:
        return tuple(
            sys.intern(unseen.pop() if card == UNKNOWN else card[0] + renamed[card[1]])
            for card in cards
        )

    position = Position(
        SUIT_COUNTS[SUIT_COUNTS.index(len(suits))],
        tuple(Column(filled(cards[:n]), filled(cards[n:])) for _, cards, n in listing.columns),
        tuple(filled(deal.cards) for deal in listing.stock),
        tuple(renamed[suit] for suit in listing.home.cards),
    )
    return GameFile(position, guesses)


def _check_shape(listing: Listing) -> None:
    for number, (line, cards, face_down) in enumerate(listing.columns, start=1):
        up = cards[face_down:]
        if cards and not up:
            raise BadFile("ends_face_down", line, column=number)
        if UNKNOWN in up:
            raise BadFile("unknown_face_up", line, column=number)
        starts = range(len(up) - SET_SIZE + 1)
        if any(run_length(up[start : start + SET_SIZE]) == SET_SIZE for start in starts):
            raise BadFile("finished_set", line, column=number)
    for deal in listing.stock:
        if len(deal.cards) != COLUMN_COUNT:
            raise BadFile("deal_size", deal.line, found=len(deal.cards))


def _count(listing: Listing) -> Counter[str]:
    return Counter(card for pile in listing.piles() for card in pile.cards)


def _pack_of(suits: Sequence[Suit]) -> Counter[Card]:
    return Counter({rank + suit: SETS_TO_WIN // len(suits) for suit in suits for rank in RANKS})


def _suits_in_play(found: Counter[str], stated: SuitCount | None) -> list[Suit]:
    """The pack that the cards fit best, so that one mistyped suit is reported as just that."""
    seen = Counter(card[1] for card in found.elements() if card != UNKNOWN)
    commonest = sorted(SUITS, key=lambda suit: -seen[suit])

    def choice(count: int) -> list[Suit]:
        chosen = commonest[:count]
        strangers = [suit for suit in chosen if suit not in SUITS[:count]]
        return [suit if suit in chosen else strangers.pop() for suit in SUITS[:count]]

    choices = [choice(count) for count in ([stated] if stated else SUIT_COUNTS)]
    return min(choices, key=lambda suits: (found - _pack_of(suits)).total())


def _sets_gone(found: Counter[str], suits: list[Suit]) -> list[Suit]:
    """The home, where the cards leave no doubt about it."""
    sets, odd = divmod(PACK_SIZE - found.total(), SET_SIZE)
    absent = _pack_of(suits) - found
    possible = [suit for suit in suits for _ in range(min(absent[rank + suit] for rank in RANKS))]
    is_plain = len(possible) == sets or len(set(possible)) == 1
    return possible[:sets] if sets > 0 and not odd and is_plain else []


def _check_pack(listing: Listing, found: Counter[str], suits: list[Suit]) -> list[Card]:
    """Returns the cards that the unknown ones must be."""
    total, known, pack = found.total(), found.copy(), _pack_of(suits)
    unknown = known.pop(UNKNOWN, 0)
    surplus, lack = known - pack, pack - known
    if not surplus and total == PACK_SIZE:
        return list(lack.elements())
    if abs(total - PACK_SIZE) > _CARDS_NAMED or (unknown and not surplus):
        raise BadFile("card_total", found=total, wanted=PACK_SIZE)

    def some(cards: Counter[str]) -> list[CardCount]:
        return [CardCount(card=card, count=known[card]) for card in list(cards)[:_CARDS_NAMED]]

    extra, short = some(surplus), [] if unknown else some(lack)
    copies = SETS_TO_WIN // len(suits)
    note = f"{miscount(extra, short)}; a {len(suits)}-suit game has {in_words(copies)} of each card"
    holders = [pile.line for pile in listing.piles() if extra and extra[0].card in pile.cards]
    lines = sorted(set(filter(None, holders)))
    if len(lines) > 1:
        note += f". Check lines {', '.join(map(str, lines))}"
    line = lines[-1] if lines else None
    raise BadFile("wrong_cards", line, note, extra=extra, short=short, wanted=copies)
