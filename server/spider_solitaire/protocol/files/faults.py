"""Why a file was refused: in English, and in parts from which to say it in another language."""

from typing import Annotated, Any, Literal, TypeAlias

from ...rules import RuleCode, card_name
from ..base import EXTENSIBLE, CardCode, Output
from ..errors import Problem, Refusal

FileCause: TypeAlias = Literal[
    "empty",
    "not_text",
    "too_long",
    "not_json",
    "not_a_record",
    "newer_version",
    "bad_field",
    "wrong_number",
    "not_a_command",
    "illegal_command",
    "too_many_commands",
    "not_a_card",
    "not_a_suit",
    "suit_count",
    "repeated_line",
    "no_such_column",
    "missing_column",
    "column_count",
    "misplaced_bar",
    "unknown_face_up",
    "ends_face_down",
    "finished_set",
    "deal_size",
    "card_total",
    "wrong_cards",
    "already_won",
    "count_or_card",
    "one_or_two",
    "unmarked_face_down",
    "columns_run_down",
    "unknown_label",
]

_USE_THE_EDITOR = "For another program's game, tap the table into the browser's board editor"
# Each sentence names the fields of `FileFault` that come with its cause.
_ENGLISH: dict[FileCause, str] = {
    "empty": f"the file holds no game. {_USE_THE_EDITOR}",
    "not_text": "this is not a text file, or it is UTF-16 with no byte order mark; give a game "
    f"record or a typed position, saved as UTF-8. {_USE_THE_EDITOR}",
    "too_long": "a typed position may have {wanted} characters, and this has {found}. "
    + _USE_THE_EDITOR,
    "not_json": "this is not valid JSON ({note})",
    "not_a_record": f"this JSON is not a Spider game record. {_USE_THE_EDITOR}",
    "newer_version": "the record is of version {found}, and this release reads up to {wanted}; "
    "upgrade Spider",
    "bad_field": "the field {text} is wrong ({note})",
    "wrong_number": "these are not the cards of deal {text}; remove the number",
    "not_a_command": 'command {command}, "{text}", is none of 4-8, 4-8x2, deal, undo or redo',
    "illegal_command": 'command {command}, "{text}", cannot be played. {note}',
    "too_many_commands": "a game takes {wanted} commands at most, and this has {found}",
    "not_a_card": '"{text}" is not a card; write a rank and a suit, as in 10♠ or QH, '
    f"or ? for a card that you cannot see. {_USE_THE_EDITOR}",
    "not_a_suit": '"{text}" is not a suit; write ♠ ♥ ♦ ♣ or S H D C, one for each finished set',
    "suit_count": 'a game has 1, 2 or 4 suits, not "{text}"',
    "repeated_line": '"{text}" was given already',
    "no_such_column": "there is no column {column}; they count from 1 to 10",
    "missing_column": 'column {column} is missing; if it is empty, write "{column}: -"',
    "column_count": "there must be ten columns, not {found}; write - for an empty one",
    "misplaced_bar": "a | belongs only in a column, once, after the face-down cards",
    "unknown_face_up": "column {column} has a ? among its face-up cards; list the deepest first",
    "ends_face_down": "column {column} ends in a face-down card; turn it up",
    "finished_set": "column {column} holds a finished set; move it home",
    "deal_size": "each deal of the stock has ten cards, not {found}",
    "card_total": "there are {found} cards instead of {wanted}, counting 13 for each set at home; "
    "check the face-down cards, the stock and the home",
    "wrong_cards": "{note}",
    "already_won": "every set is home already",
    "unknown_label": 'the label "{text}" is not known; write "stock:" for the deals that are left, '
    '"home:" for the finished sets, or a column\'s number',
    "count_or_card": '"{text}" may be a card or a count of face-down cards; '
    "write ?x{text} for a count, or give every card its suit",
    "one_or_two": '"{text}" may be one unknown card or two; write a single ? for each',
    "unmarked_face_down": "which cards are face down? Put a | after them, "
    "or at the start of a column that has none",
    "columns_run_down": "the columns seem to run down the page; write one column on each line, "
    "or tap the table into the browser's board editor",
}
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_QUOTED_CHARACTERS = 40


class CardCount(Output):
    """A card of which a file has too many or too few."""

    card: CardCode
    count: int
    """How many of it the file has."""


class FileFault(Output):
    """Where a file is wrong, and how. The fields that a cause does not use are null or empty."""

    cause: Annotated[FileCause, EXTENSIBLE]
    line: int | None = None
    """From 1. Null when no one line is at fault."""
    text: str | None = None
    """The words at fault, from the file: never treat them as markup."""
    column: int | None = None
    """From 1, as in the file."""
    command: int | None = None
    """Its place among the record's commands, from 1."""
    rule: Annotated[RuleCode, EXTENSIBLE] | None = None
    """The rule that the command breaks."""
    found: int | None = None
    wanted: int | None = None
    """With `wrong_cards`, how many of each card the game has."""
    extra: list[CardCount] = []  # noqa: RUF012
    """Some of the cards that there are too many of."""
    short: list[CardCount] = []  # noqa: RUF012
    """Some of the cards that there are too few of."""


class FileProblem(Problem):
    """A game file was refused."""

    file: FileFault


class BadFile(Refusal):
    """`str()` of it is one English line; `fault` is the same for programs."""

    def __init__(self, cause: FileCause, line: int | None = None, note: str = "", **parts: Any):
        if "text" in parts:
            quoted = parts["text"][:_QUOTED_CHARACTERS]
            parts["text"] = "".join(each if each.isprintable() else "�" for each in quoted)
        self.fault = FileFault(cause=cause, line=line, **parts)
        words = _ENGLISH[cause].format(note=note, **parts).removesuffix(".")
        detail = f"Line {line}: {words}." if line else f"{words[0].upper()}{words[1:]}."
        super().__init__("invalid", detail)

    def problem(self) -> FileProblem:
        return FileProblem(**dict(super().problem()), file=self.fault)


def in_words(number: int) -> str:
    return _NUMBERS[number] if number < len(_NUMBERS) else str(number)


def miscount(extra: list[CardCount], short: list[CardCount]) -> str:
    """Such as "three 7♥, but only one 7♦"."""

    def counted(each: CardCount) -> str:
        return f"{in_words(each.count)} {card_name(each.card)}"

    lacking = [("only " if each.count else "") + counted(each) for each in short]
    return ", but ".join(filter(None, (", ".join(map(counted, extra)), ", ".join(lacking))))
