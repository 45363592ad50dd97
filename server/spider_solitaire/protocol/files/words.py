"""The words of a typed position: its labels, its cards, and the prose around them."""

import re
import unicodedata
from typing import NamedTuple

from ...rules import COLUMN_COUNT, RANKS
from .pack import UNKNOWN

# Cyrillic Т is the ace and Latin T the ten. Cyrillic А, С and Н stand for their Latin twins.
RANK_SPELLINGS = (
    {rank: rank for rank in RANKS} | {"10": "T"} | dict(zip("ТАКДВ", "AAKQJ", strict=True))
)
_SPELLINGS = {"S": "S♠♤П", "H": "H♥♡❤ЧН", "D": "D♦♢Б", "C": "C♣♧ТКС"}
SUIT_SPELLINGS = {letter: suit for suit, letters in _SPELLINGS.items() for letter in letters}
BAR, NOTHING = "|", {"-", "–", "—", "EMPTY", "NONE", "ПУСТО", "НЕТ"}

_SYMBOL = "[♠♤♥♡❤♦♢♣♧]"
_RANK, _SUIT = f"({'|'.join(RANK_SPELLINGS)})", f"([{''.join(SUIT_SPELLINGS)}])"
_SIGNS = {*RANK_SPELLINGS, *SUIT_SPELLINGS, *NOTHING, BAR}
_BRACKETS = "<>[](){}"

_WORD = re.compile(rf"\||(?:(?<!{_SYMBOL})\w+ +{_SYMBOL}(?![\w])|[^\s|]+)")
# The rarer labels count only before a value, since a title may begin with such a word.
_VALUE = rf"\s*[:=](?=\s*(?:[0-9]0?|(?:{_SUIT}\s*){{1,8}})$)"
_LABEL = re.compile(
    r"(?P<suits>(?:suits?|маст(?:и|ей|ь))\b\s*[:=]?)"
    rf"|(?P<home>(?:home|дом)\b\s*[:=]?|(?:foundations?|completed|sets|собрано){_VALUE})"
    r"|(?P<stock>(?:stock|deal|запас|сдача)\b(?:\s*[0-9]+\s*:|\s*[:=])?"
    rf"|(?:deals(?: left)?|(?:осталось )?сдач|колода){_VALUE})"
    r"|(?:(?:column|col\.?|c|pile|stack|tableau|столбец|колонка|стопка)\s*)?"
    r"(?P<column>[0-9]{1,2})(?:\s*[:)]|\.(?![0-9]+\b))",
    re.IGNORECASE,
)
_FACE_DOWN = r"(?:hidden|unknown|closed|(?:face[- ]?)?down|закрыт\w*|скрыт\w*)"
_COUNT_IN_WORDS = re.compile(
    rf"^\s*[(\[]?([0-9]{{1,2}}) ?(?:cards? )?{_FACE_DOWN}(?: cards?| карт\w*)?\b[)\]]?(?:\s*\+)?",
    re.IGNORECASE,
)
_COUNT_IN_BRACKETS = re.compile(r"^\s*[(\[]([0-9]{1,2})[)\]]")
# A spreadsheet's separators, quotes, a fence, and the invisible marks that follow an emoji.
_NOISE = str.maketrans(',;"`', "    ", "\ufe0e\ufe0f\u200b\u200e\u200f\ufeff")


class Line(NamedTuple):
    """A typed line, split into its label and its words."""

    number: int
    label: str  # as it was written; empty if there is none
    kind: str | None  # "suits", "home", "stock" or "column"
    column: int | None
    words: list[str]  # after the label. "10 ♠" is one.

    @property
    def lone_number(self) -> int | None:
        """The 5 of "5 | K"."""
        is_lone = self.words[1:2] == [BAR] and re.fullmatch("[0-9]{1,2}", self.words[0])
        return int(self.words[0]) if is_lone else None

    @property
    def is_prose(self) -> bool:
        """Whether it could be a title or a remark, and not a column with a slip in it."""
        if self.label.lower().startswith("deal") and not self.label.lower().startswith("deals"):
            return len(self.words) < COLUMN_COUNT  # "Deal 617" names the game
        if self.label.endswith(":") and self.column in (None, 1):
            return False
        words = [word.strip(_BRACKETS).upper() for word in self.words]
        cards = sum(bool(suited(word)) or word in _SIGNS for word in words)
        # A row of stars or crosses with no card beside it is a rule under a title.
        cards += sum(bool(unknown(word)) and (cards > 0 or UNKNOWN in word) for word in words)
        return cards * 2 <= len(words) and not (BAR in words and suited(words[-1]))

    @property
    def gives_value(self) -> bool:
        """As in "Stock 4 deals", and not in "Home at last"."""
        first = "".join(self.words[:1]).upper()
        is_value = first in _SIGNS or first[:1].isdigit() or set(first) <= set(SUIT_SPELLINGS)
        return bool(self.label) and (is_value or self.label.endswith((":", "=")))


def split_line(number: int, text: str) -> Line:
    text, mark, comment = text.partition("#")
    text = text.translate(_NOISE).strip()
    label = _LABEL.match(text)
    rest, kind = (text[label.end() :], label.lastgroup) if label else (text, None)
    if kind == "column" and not rest and comment.lstrip().startswith("#"):
        rest = mark  # "1: # # K♠" means hidden cards, and is no empty column
    if kind in (None, "column"):
        rest = _COUNT_IN_WORDS.sub(_as_unknown, rest)
        rest = _COUNT_IN_BRACKETS.sub(_as_unknown, rest)
    words = [word.replace(" ", "") for word in _WORD.findall(rest)]
    column = int(label["column"]) if label and kind == "column" else None
    return Line(number, label[0] if label else "", kind, column, words)


def _as_unknown(count: re.Match[str]) -> str:
    return f"{UNKNOWN}x{int(count[1])} " if int(count[1]) else ""


def card_or_suit(word: str) -> str:
    """The API's spelling of one card or suit. Anything else comes back as it was."""
    plain = unicodedata.normalize("NFKC", word).translate(_NOISE).replace(" ", "").upper()
    cards = suited(plain)
    return cards[0] if len(cards) == 1 else SUIT_SPELLINGS.get(plain, word)


def suited(word: str) -> list[str]:
    """The cards of a word such as "10♠", "♠10" or "K♠Q♠"; none if it is anything else."""
    word = word.upper()
    if backwards := re.fullmatch(f"({_SYMBOL}){_RANK}", word):
        word = backwards[2] + backwards[1]
    pairs = re.findall(_RANK + _SUIT, word)
    is_whole = "".join(map("".join, pairs)) == word
    return [RANK_SPELLINGS[rank] + SUIT_SPELLINGS[suit] for rank, suit in pairs] if is_whole else []


def unknown(word: str, *, pairs: bool = True) -> list[str]:
    """The cards of "?", "X", "*", "???", "?x3" or "3x?". Without `pairs`, "??" is one."""
    word = word.upper()
    if counted := re.fullmatch(r"\?[X×Х*]([1-9][0-9]?)|([1-9][0-9]?)[X×Х*]\?", word):
        return [UNKNOWN] * int(counted[1] or counted[2])
    if not re.fullmatch(r"([?XХ*])\1*", word):
        return []
    return [UNKNOWN] * (1 if len(word) == 2 and not pairs else len(word))


def is_doubled(word: str) -> bool:
    return len(word) == 2 and bool(unknown(word))
