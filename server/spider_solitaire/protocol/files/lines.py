"""The lines of a typed position, read into piles of cards."""

import re
from itertools import pairwise
from typing import NamedTuple

from ...rules import (
    COLUMN_COUNT,
    RANKS,
    SETS_TO_WIN,
    SUIT_COUNTS,
    SuitCount,
    fits,
)
from ...rules.position import MAX_DEALS
from .faults import BadFile
from .pack import PACK_SIZE, UNKNOWN, Listing, Pile
from .words import (
    BAR,
    NOTHING,
    RANK_SPELLINGS,
    SUIT_SPELLINGS,
    Line,
    suited,
    unknown,
)


class Meaning(NamedTuple):
    """What a file means by the two things that people write in two senses."""

    counts: bool  # "5 |" is five face-down cards, and not one five
    pairs: bool  # "??" is two cards, and not one


def is_too_mixed(cards: tuple[str, ...] | list[str], deals_left: int) -> bool:
    """Only a deal puts a face-up card on one that it does not fit."""
    misfits = sum(not fits(card, parent) for parent, card in pairwise(cards))
    return misfits > max(0, MAX_DEALS - deals_left)


class LineReader:
    """Lists the piles of one file, in one of its meanings."""

    def __init__(self, suits_written: set[str], meaning: Meaning) -> None:
        self._suits_written, self._meaning = suits_written, meaning
        self._suits: SuitCount | None = None
        self._columns: dict[int, Pile] = {}
        self._unmarked: list[Line] = []  # columns with no sign of a face-down card
        self._numbered = False
        self._stock: list[Pile] = []
        self._home: Pile | None = None
        self._in_stock = False  # a line with no label goes on with the stock

    def listing(self, lines: list[Line]) -> Listing:
        for line in lines:
            if not self._is_remark(line):
                self._read(line)
        if not self._columns:
            raise BadFile("empty")
        for column in range(1, COLUMN_COUNT + 1):
            if column not in self._columns and self._numbered:
                raise BadFile("missing_column", column=column)
        if len(self._columns) != COLUMN_COUNT:
            last = self._columns[min(len(self._columns), COLUMN_COUNT + 1)].line
            raise BadFile("column_count", last, found=len(self._columns))
        self._check_marking()
        columns = [pile for _, pile in sorted(self._columns.items())]
        return Listing(self._suits, columns, self._stock, self._home)

    def _is_remark(self, line: Line) -> bool:
        if not (self._columns or self._stock):
            return line.is_prose
        is_around = not self._columns or len(self._columns) >= COLUMN_COUNT
        return is_around and line.is_prose and not line.gives_value

    def _read(self, line: Line) -> None:
        kind = line.kind or ("stock" if self._in_stock else "column")
        self._in_stock = kind == "stock"
        number, words = line.number, line.words
        if len(words) == 1 and words[0].upper() in NOTHING:
            words = []
        if kind == "column":
            self._read_column(line, words)
        elif BAR in words:
            raise BadFile("misplaced_bar", number)
        elif kind == "stock":
            self._read_stock(number, words)
        elif self._suits if kind == "suits" else self._home:
            raise BadFile("repeated_line", number, text=line.label.rstrip(":= "))
        elif kind == "suits":
            self._read_suits(number, words)
        else:
            self._read_home(number, words)

    def _check_marking(self) -> None:
        """Refuse a file whose face-down cards are named, but not marked with a bar."""
        cases = {
            line.number: "".join(
                "a" if word.islower() else "A" * word.isupper() for word in line.words
            )
            for line in self._unmarked
        }
        suspects = []
        if all(re.fullmatch("(a*A+)?", case) for case in cases.values()):
            suspects = [number for number, case in cases.items() if "a" in case]
        if not suspects and len(self._unmarked) == COLUMN_COUNT:
            piles, deals = self._columns.values(), len(self._stock)
            suspects = [pile.line or 0 for pile in piles if is_too_mixed(pile.cards, deals)]
        if suspects:
            raise BadFile("unmarked_face_down", min(suspects))

    def _read_suits(self, line: int, words: list[str]) -> None:
        self._suits = next((count for count in SUIT_COUNTS if words == [str(count)]), None)
        if self._suits is None:
            raise BadFile("suit_count", line, text=" ".join(words))

    def _read_column(self, source: Line, words: list[str]) -> None:
        line, column = source.number, source.column
        if column is None:
            column = max(self._columns, default=0) + 1
        else:
            self._numbered = True
        if words.count(BAR) > 1:
            raise BadFile("misplaced_bar", line)
        if source.lone_number is not None and self._meaning.counts:
            words = [UNKNOWN] * source.lone_number + words[1:]
        if len(words) == 2 and words[0] == BAR and words[1].upper() in NOTHING:
            words = [BAR]
        cards = self._cards(line, [word for word in words if word != BAR])
        if self._numbered and not 1 <= column <= COLUMN_COUNT:
            raise BadFile("no_such_column", line, column=column)
        if column in self._columns:
            raise BadFile("repeated_line", line, text=f"{column}:")
        if BAR in words:
            face_down = len(self._cards(line, words[: words.index(BAR)]))
        else:
            face_down = next((i for i, card in enumerate(cards) if card != UNKNOWN), len(cards))
            if UNKNOWN not in cards:
                self._unmarked.append(source._replace(words=words))
        self._columns[column] = Pile(line, cards, face_down)

    def _read_stock(self, line: int, words: list[str]) -> None:
        if re.fullmatch(r"[0-9]0?(?: [^\W\d]{4,})*", " ".join(words)):
            # Programs show either the deals that are left or their cards: 3, or 30 cards.
            self._in_stock = False
            cards = [UNKNOWN] * int(words[0][0]) * COLUMN_COUNT
        else:
            cards = self._cards(line, words)
        if len(cards) % COLUMN_COUNT:
            raise BadFile("deal_size", line, found=len(cards))
        starts = range(0, len(cards), COLUMN_COUNT)
        self._stock += [Pile(line, cards[start : start + COLUMN_COUNT]) for start in starts]

    def _read_home(self, line: int, words: list[str]) -> None:
        count = int(words[0]) if re.fullmatch("[0-8]", " ".join(words)) else None
        if count is not None and (count == 0 or len(self._suits_written) <= 1):
            words = [min(self._suits_written, default="S")] * count
        for word in words:
            if not set(word.upper()) <= set(SUIT_SPELLINGS):
                raise BadFile("not_a_suit", line, text=word)
        suits = [SUIT_SPELLINGS[letter] for word in words for letter in word.upper()]
        if len(suits) > SETS_TO_WIN:
            raise BadFile("card_total", line, found=len(suits) * len(RANKS), wanted=PACK_SIZE)
        self._home = Pile(line, suits)

    def _cards(self, line: int, words: list[str]) -> list[str]:
        # The suit may be left out of a one-suit game, but then from every card.
        cards, is_suitless = [], not self._suits_written and self._suits in (None, 1)
        for word in words:
            if is_suitless and word.upper() in RANK_SPELLINGS:
                cards.append(RANK_SPELLINGS[word.upper()] + "S")
            elif some := suited(word) or unknown(word, pairs=self._meaning.pairs):
                cards += some
            else:
                raise BadFile("not_a_card", line, text=word)
        return cards
