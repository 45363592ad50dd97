"""The plain-text position: what a person can type while looking at a game elsewhere."""

import unicodedata
from itertools import pairwise

from ...rules import (
    COLUMN_COUNT,
    RANKS,
    Position,
    card_name,
)
from .causes import deeper_cause
from .faults import BadFile, FileCause
from .lines import LineReader, Meaning, is_too_mixed
from .pack import UNKNOWN, GameFile, Listing, assemble
from .words import (
    BAR,
    Line,
    is_doubled,
    split_line,
    suited,
    unknown,
)

MAX_CHARACTERS = 5000

_MOST_FACE_DOWN = 5  # in a column of a real deal
_COUNTS_BEYOND_DOUBT = 4


def write_text(position: Position) -> str:
    def names(cards: tuple[str, ...]) -> str:
        return " ".join(map(card_name, cards))

    lines = [f"suits: {position.suits}"]
    has_face_down = any(down for down, _ in position.columns)
    for number, (down, up) in enumerate(position.columns, start=1):
        needs_bar = down or (not has_face_down and is_too_mixed(up, len(position.stock)))
        before = f"{names(down)} | ".lstrip() if needs_bar else ""
        lines.append(f"{number}: {before}{names(up) or '-'}")
    lines += [f"stock: {names(deal)}" for deal in position.stock]
    if position.home:
        lines.append("home: " + " ".join(card_name("A" + suit)[1] for suit in position.home))
    return "\n".join(lines) + "\n"


def read_text(text: str) -> GameFile:
    if len(text) > MAX_CHARACTERS:
        raise BadFile("too_long", found=len(text), wanted=MAX_CHARACTERS)
    written = [unicodedata.normalize("NFKC", line) for line in text.split("\n")]
    lines = [split_line(number, line) for number, line in enumerate(written, start=1)]
    lines = [line for line in lines if line.label or line.words]
    try:
        return _only_meaning(lines)
    except BadFile as refusal:
        raise deeper_cause(refusal.fault, lines, written) or refusal from None


def _only_meaning(lines: list[Line]) -> GameFile:
    """Read the file in each sense that it allows, and refuse to choose between two tables."""
    table = [line for line in lines if not line.is_prose]
    suits = {card[1] for line in table for word in line.words for card in suited(word)}
    counted = [line for line in table if line.lone_number is not None]
    numbers = [line.lone_number or 0 for line in counted]
    _check_not_numbering([line for line in table if not line.label])
    may_be_ranks = not suits and all(2 <= number <= 10 for number in numbers)
    like_counts = not may_be_ranks or (
        max(numbers, default=0) <= _MOST_FACE_DOWN and not _names_hidden_cards(table)
    )
    # The likelier sense of each comes first.
    counts = [like_counts, not like_counts] if numbers and may_be_ranks else [True]
    pairs = _senses_of_doubles(table)

    files: dict[Meaning, tuple[GameFile, Listing]] = {}
    refusals = []
    for meaning in (Meaning(count, pair) for count in counts for pair in pairs):
        try:
            listing = LineReader(suits, meaning).listing(lines)
            files[meaning] = assemble(listing), listing
        except BadFile as refusal:
            refusals.append(refusal)
    if not files:
        # "?? ??" is surely two cards, but beside "???" it was read as four.
        row = next(filter(_has_row_of_doubles, table), None)
        if row and refusals[0].fault.cause == "card_total" and _lengths_of_marks(table) != {2}:
            raise BadFile("one_or_two", row.number, text=next(filter(is_doubled, row.words)))
        raise refusals[0]

    def infers_home(meaning: Meaning) -> bool:
        file, listing = files[meaning]
        return listing.home is None and bool(file.start.home)

    for meaning, (file, listing) in files.items():
        # No slip makes a whole pack of named cards, nor so many low numbers add up to 104.
        is_whole = all(UNKNOWN not in pile.cards for pile in listing.piles())
        adds_up = meaning.counts and like_counts and len(numbers) >= _COUNTS_BEYOND_DOUBT
        if is_whole or (adds_up and len(pairs) == 1 and not infers_home(meaning)):
            return file
    meaning, *others = files
    # One miscount in thirteen looks like sets at home, so those prove no unlikely sense.
    is_unproven = infers_home(meaning)
    if any(each.counts != meaning.counts for each in others) or (
        is_unproven and meaning.counts != counts[0]
    ):
        raise BadFile("count_or_card", counted[0].number, text=str(numbers[0]))
    if others or (is_unproven and meaning.pairs != pairs[0]):
        line, word = next((line, word) for line in table for word in line.words if is_doubled(word))
        raise BadFile("one_or_two", line.number, text=word)
    file, listing = files[meaning]
    sets_inferred = len(file.start.home) if listing.home is None else None
    _check_mixture(table, meaning, may_be_ranks, sets_inferred)
    return file


def _check_not_numbering(rows: list[Line]) -> None:
    """Lines that begin 1 | to 10 |, or (1) to (10), give the columns' numbers, and no counts."""
    firsts = [row.words[0].removeprefix(f"{UNKNOWN}x") for row in rows]
    if firsts[:COLUMN_COUNT] == [str(number + 1) for number in range(COLUMN_COUNT)]:
        raise BadFile("count_or_card", rows[0].number, text="1")


def _check_mixture(
    table: list[Line], meaning: Meaning, may_be_ranks: bool, sets_inferred: int | None
) -> None:
    """A file in several styles may change its sense from line to line. Could that add up too?"""
    styles = set[tuple[bool, ...]]()
    totals = dict[int, Line]()  # each change in the count, and the first line read otherwise
    for line in table:
        doubles, number = sum(map(is_doubled, line.words)), line.lone_number
        change = -doubles if meaning.pairs else doubles
        if number is not None and may_be_ranks and number <= _MOST_FACE_DOWN:
            change = 1 - number if meaning.counts else number - 1
        if line.kind in (None, "column") and (BAR in line.words or any(map(unknown, line.words))):
            styles.add((number is not None, doubles > 0, bool(unknown(line.words[0]))))
        if change:
            more = {total + change: first for total, first in totals.items()}
            totals = {change: line} | more | totals
    for total, line in totals.items():
        sets, odd = divmod(total, len(RANKS))
        adds_up = total == 0 if sets_inferred is None else not odd and sets <= sets_inferred
        if adds_up and len(styles) > 1:
            cause: FileCause = "one_or_two" if line.lone_number is None else "count_or_card"
            raise BadFile(cause, line.number, text=line.words[0])


def _names_hidden_cards(table: list[Line]) -> bool:
    def hidden(line: Line) -> list[str]:
        if line.kind == "stock" and len(line.words) >= COLUMN_COUNT:
            return line.words
        has_cards = BAR in line.words and line.lone_number is None
        return line.words[: line.words.index(BAR)] if has_cards else []

    return any(not unknown(word) for line in table for word in hidden(line))


def _senses_of_doubles(table: list[Line]) -> list[bool]:
    """The values that `Meaning.pairs` may have."""
    lengths = _lengths_of_marks(table)
    if 2 not in lengths or max(lengths) > 2:
        return [True]
    if any(map(_has_row_of_doubles, table)):
        return [False, True]
    return [True] if 1 in lengths else [True, False]


def _lengths_of_marks(table: list[Line]) -> set[int]:
    words = (word for line in table for word in line.words)
    return {len(word) for word in words if unknown(word) and len(set(word)) == 1}


def _has_row_of_doubles(line: Line) -> bool:
    return any(is_doubled(a) and is_doubled(b) for a, b in pairwise(line.words))
