"""Finds why a typed position was refused, where the first fault is only a symptom."""

import re

from ...rules import COLUMN_COUNT, SET_SIZE
from ...rules.position import MAX_DEALS
from .faults import BadFile, FileFault
from .pack import PACK_SIZE, UNKNOWN
from .words import BAR, SUIT_SPELLINGS, Line, suited, unknown

_SIGNS_OF_A_GRID = ("ends_face_down", "unknown_face_up", "column_count", "unmarked_face_down")
_COLUMN_NUMBERS = [[str(first + n) for n in range(COLUMN_COUNT)] for first in (0, 1)]
_LONGEST_LABEL_AND_VALUE = 12  # words, which is enough for a suit for each finished set


def deeper_cause(fault: FileFault, lines: list[Line], written: list[str]) -> BadFile | None:
    """`written` has every line of the file as it was, before it was split into `lines`."""
    if (number := _start_of_grid(fault, lines, written)) is not None:
        return BadFile("columns_run_down", number)
    if fault.cause == "not_a_card" and fault.text and re.fullmatch(r"[^\W\d]{2,}:", fault.text):
        return BadFile("unknown_label", fault.line, text=fault.text.removesuffix(":"))
    if fault.cause == "card_total" and fault.found is not None:
        for line in reversed(lines):  # a title is the least likely
            if label := _label_of_missing_cards(line, PACK_SIZE - fault.found):
                return BadFile("unknown_label", line.number, text=label)
    return None


def _start_of_grid(fault: FileFault, lines: list[Line], written: list[str]) -> int | None:
    """Other programs print a table as it looks on the screen, with a card of each column a line."""
    for line in lines:
        has_cards = any(map(suited, line.words))
        if not has_cards and re.findall("[0-9]+", written[line.number - 1]) in _COLUMN_NUMBERS:
            return line.number
    rows = [line for line in lines if not (line.label or line.is_prose)]
    if any(BAR in row.words for row in rows) or len(rows) < 2:
        return None
    lengths = [len(row.words) for row in rows]
    if lengths[0] != COLUMN_COUNT:
        return None
    is_tapered = lengths == sorted(lengths, reverse=True)
    is_heading = fault.line == rows[0].number and all(word.isdigit() for word in rows[0].words)
    is_grid = (is_tapered and fault.cause in _SIGNS_OF_A_GRID) or is_heading
    return rows[0].number if is_grid else None


def _label_of_missing_cards(line: Line, missing: int) -> str | None:
    """The words of a line that was skipped as a remark, if its value explains the missing cards."""
    if line.label or not line.is_prose or len(line.words) > _LONGEST_LABEL_AND_VALUE:
        return None
    words = re.findall(r"[^\s:=]+", " ".join(line.words))
    numbers = [int(word) for word in words if re.fullmatch("[0-9]{1,2}", word)]
    numbers += [len(unknown(word)) for word in words if UNKNOWN in word and unknown(word)]
    suits = [word for word in words if word.upper() in SUIT_SPELLINGS]
    if len(numbers) + bool(suits) != 1:
        return None
    as_home = SET_SIZE * (len(suits) or numbers[0])
    as_stock = [n * COLUMN_COUNT if n <= MAX_DEALS else n for n in numbers]
    # Whole sets may be missing besides the stock, since the home can be left out.
    is_stock = any(0 < cards <= missing and (missing - cards) % SET_SIZE == 0 for cards in as_stock)
    if not (is_stock or 0 < as_home == missing):
        return None
    return " ".join(word for word in words if word.isalpha() and word not in suits) or None
