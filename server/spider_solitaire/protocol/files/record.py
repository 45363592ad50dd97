"""The JSON record: a game's cards and every command played on them.

Commands are written short, so that a game at the command limit still fits in a request's body.
"""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Annotated, Any, Final, Literal

from pydantic import ConfigDict, Field, ValidationError
from pydantic_core import from_json, to_json

from ...rules import Action, Game, IllegalMove, Move, numbered_deal
from ...rules.guesses import cards_in_play
from ..base import Output, Suits
from ..games import DealNumber, FullPosition
from ..guesses import Place
from .faults import BadFile, FileCause
from .pack import GameFile, Listing, Pile, assemble
from .words import card_or_suit

FORMAT: Final = "spider-solitaire-record"
VERSION = 1

# The default limit on a request's body, less room for a tool that changes the line ends.
_PORTABLE_BYTES = 1_000_000
_LONGEST_POSITION = 4000  # as JSON; a real one takes under 1,000 bytes
_ITEMS_PER_LINE = 12
_MOVE = re.compile("([1-9]|10)-([1-9]|10)(?:x([1-9][0-9]?))?")
_OPENING = re.compile(r'^[ \t]*\{\s*"', re.MULTILINE)
_STRING = re.compile(r'"(?:[^"\\]|\\.)*"')

_Milliseconds = Annotated[int, Field(ge=0, lt=2**48, strict=False)]


class Record(Output):
    """A whole game, hidden cards included. A reader ignores the fields that it does not know."""

    model_config = ConfigDict(strict=True)

    format: Literal["spider-solitaire-record"]
    version: int = Field(ge=1)
    """Of the format. It rises only if an older reader would misread the file."""
    player: str | None = None
    """The owner's name. An import does not keep it."""
    created_at: int | None = None
    """Epoch milliseconds. An import does not keep it."""
    suits: Suits
    number: DealNumber | None = None
    position: FullPosition
    """Before the first command."""
    guessed: list[Place] | None = Field(
        default=None, max_length=104, fail_fast=True, exclude_if=lambda places: places is None
    )
    """Which cards of `position` are guesses, counting from 0 through the columns, each from its
    deepest card, and then through the stock. Absent unless the game is a `guess`."""
    commands: list[str] = Field(fail_fast=True)
    """`4-8` moves a card from column 4 to column 8, counting from 1; `4-8x2` moves two cards.
    The others are `deal`, `undo` and `redo`."""
    elapsed_ms: _Milliseconds = 0
    """The clock at the last command."""
    times_ms: list[_Milliseconds] = Field(default=[], fail_fast=True)
    """The clock at each command. Empty where it would make the file too large to import."""


def notation(action: Action) -> str:
    if not isinstance(action, Move):
        return action
    return f"{action.source + 1}-{action.target + 1}" + f"x{action.count}" * (action.count > 1)


def write_record(record: Record) -> bytes:
    """JSON with a line for each column and deal, so that a person can read it too."""
    fields = record.model_dump()
    columns, stock, home = (fields["position"][part] for part in ("columns", "stock", "home"))

    def short(value: object) -> str:
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"))

    def wrapped(items: list[Any], per_line: int) -> str:
        starts = range(0, len(items), per_line)
        lines = (short(items[start : start + per_line])[1:-1] for start in starts)
        return "[\n  " + ",\n  ".join(lines) + "\n ]" if items else "[]"

    def document(parts: dict[str, str]) -> bytes:
        lines = (f' "{name}": {parts.get(name) or short(value)}' for name, value in fields.items())
        return ("{\n" + ",\n".join(lines) + "\n}\n").encode()

    parts = {
        "position": f'{{"columns": {wrapped(columns, 1)}, "stock": {wrapped(stock, 1)}, '
        f'"home": {short(home)}}}',
        "commands": wrapped(record.commands, _ITEMS_PER_LINE),
        "times_ms": wrapped(record.times_ms, _ITEMS_PER_LINE),
    }
    whole = document(parts)
    return whole if len(whole) <= _PORTABLE_BYTES else document(parts | {"times_ms": "[]"})


def is_json(text: str) -> bool:
    return _OPENING.search(text) is not None or text.lstrip().startswith("{")


def read_record(text: str) -> GameFile:
    text = _without_wrapping(text)
    record, states_suits = _validated(text)
    if record.times_ms and (
        len(record.times_ms) != len(record.commands) or sorted(record.times_ms) != record.times_ms
    ):
        note = "give one time for each command, in order"
        raise BadFile("bad_field", _line_of(text, "times_ms"), note, text="times_ms")

    given, columns = record.position, _item_lines(text, "columns", "{")
    deals = _item_lines(text, "stock", "[")
    listing = Listing(
        record.suits if states_suits else None,
        [Pile(next(columns, None), c.down + c.up, len(c.down)) for c in given.columns],
        [Pile(next(deals, None), deal) for deal in given.stock],
        Pile(_line_of(text, "home"), given.home),
    )
    start = assemble(listing).start
    if record.number is not None and start != numbered_deal(start.suits, int(record.number)):
        raise BadFile("wrong_number", _line_of(text, "number"), text=record.number)
    elapsed_ms = record.times_ms[-1] if record.times_ms else record.elapsed_ms
    guesses = frozenset(record.guessed or ())
    if max(guesses, default=-1) >= len(cards_in_play(start)):
        note = "the position has no card at that place"
        raise BadFile("bad_field", _line_of(text, "guessed"), note, text="guessed")
    number = None if guesses else record.number
    return GameFile(start, guesses, number, record.commands, record.times_ms, elapsed_ms, text)


def replay(file: GameFile) -> Iterator[tuple[Action, Game]]:
    """Each command, with the game after it. Raises `BadFile` at the first that is not legal."""
    game = Game(file.start)
    for index, word in enumerate(file.commands):
        action = _action(word)
        if action is None:
            line = _command_line(file.text, index)
            raise BadFile("not_a_command", line, command=index + 1, text=word)
        try:
            game = game.act(action)
        except IllegalMove as illegal:
            line, rule = _command_line(file.text, index), illegal.code
            raise BadFile(
                "illegal_command", line, illegal.detail, command=index + 1, text=word, rule=rule
            ) from None
        yield action, game


def _action(word: str) -> Action | None:
    match word := word.strip().lower():
        case "deal" | "undo" | "redo":
            return word
    move = _MOVE.fullmatch(word)
    return Move(int(move[1]) - 1, int(move[2]) - 1, int(move[3] or 1)) if move else None


def _without_wrapping(text: str) -> str:
    """Drop what a chat or an edit by hand adds to JSON, keeping every line in its place."""
    if opening := _OPENING.search(text):
        text = "\n" * text.count("\n", 0, opening.start()) + text[opening.start() :]
    text = re.sub(r"(?m)^[ \t]*(?://|```).*", "", text)
    return re.sub(r",(?=\s*[\]}])", "", text)


def _tidy_cards(value: Any) -> Any:
    """A position with its cards as the API spells them, if they were typed some other way."""
    if isinstance(value, str):
        return card_or_suit(value)
    if isinstance(value, dict):
        return {key: _tidy_cards(each) for key, each in value.items()}
    return list(map(_tidy_cards, value)) if isinstance(value, list) else value


def _validated(text: str) -> tuple[Record, bool]:
    """The record, and whether the file gave its suit count."""
    try:
        fields = from_json(text)
    except ValueError as error:
        note, _, place = str(error).partition(" at line ")
        raise BadFile("not_json", int(place.split()[0]) if place else None, note) from None
    # A position as the API takes it is a record with no commands.
    if "columns" in fields and "format" not in fields:
        stated = {"suits": fields.pop("suits")} if "suits" in fields else {}
        fields = stated | {"position": fields}
    states_suits = "suits" in fields
    if "position" in fields and "format" not in fields:
        fields = {"format": FORMAT, "version": VERSION, "suits": 4, "commands": []} | fields
    if fields.get("format") != FORMAT:
        raise BadFile("not_a_record")
    for name in ("version", "suits"):
        if whole := re.fullmatch(r"([0-9]{1,15})(?:\.0)?", str(fields.get(name))):
            fields[name] = int(whole[1])
    for name in ("player", "created_at"):  # only for whoever reads the file
        fields.pop(name, None)
    if "position" in fields:
        if len(to_json(fields["position"])) > _LONGEST_POSITION:
            raise BadFile("bad_field", _line_of(text, "position"), "far too long", text="position")
        fields["position"] = _tidy_cards(fields["position"])
    if type(version := fields.get("version")) is int and version > VERSION:
        raise BadFile("newer_version", _line_of(text, "version"), found=version, wanted=VERSION)
    if type(fields.get("number")) is int:
        fields["number"] = str(fields["number"])
    try:
        return Record.model_validate(fields), states_suits
    except ValidationError as faults:
        fault = faults.errors()[0]
        path, note = fault["loc"], fault["msg"].removeprefix("Value error, ")
        if path[0] == "position" and fault["type"] == "string_pattern_mismatch":
            cause: FileCause = "not_a_suit" if path[1] == "home" else "not_a_card"
            if "?" not in fault["input"]:  # which only a typed position allows
                raise BadFile(cause, _line_at(text, path), text=fault["input"]) from None
        field = ".".join(map(str, path))
        raise BadFile("bad_field", _line_at(text, path), note, text=field) from None


# Parsers report no places, so the lines of a faulty value are found afterwards by looking.


def _after_key(text: str, key: str) -> int | None:
    found = re.search(rf'"{re.escape(key)}"\s*:\s*', text)
    return found.end() if found else None


def _line_of(text: str, key: str) -> int | None:
    offset = _after_key(text, key)
    return None if offset is None else text.count("\n", 0, offset) + 1


def _item_lines(text: str, key: str, bracket: str) -> Iterator[int]:
    offset = _after_key(text, key)
    while offset is not None and (offset := text.find(bracket, offset + 1)) >= 0:
        yield text.count("\n", 0, offset) + 1


def _command_line(text: str, index: int) -> int | None:
    found = next(
        islice(_STRING.finditer(text, _after_key(text, "commands") or 0), index, None), None
    )
    return text.count("\n", 0, found.start()) + 1 if found else None


def _line_at(text: str, path: tuple[int | str, ...]) -> int | None:
    match path:
        case ("position", "columns" | "stock" as part, int(index), *_) if index < 10:
            lines = _item_lines(text, part, "{" if part == "columns" else "[")
            return next(islice(lines, index, None), None)
        case ("position", str(key), *_) | (str(key), *_):
            return _line_of(text, key)
    return None
