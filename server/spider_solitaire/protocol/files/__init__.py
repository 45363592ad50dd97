"""Game files: the JSON record and the plain-text position. See docs/players/game-files.md."""

import codecs

from ...rules import Game, Position
from ...rules.guesses import Guesses, guessed_now
from .faults import BadFile, FileFault, FileProblem
from .pack import GameFile
from .record import FORMAT, VERSION, Record, is_json, notation, read_record, replay, write_record
from .text import read_text, write_text

__all__ = [
    "FORMAT",
    "VERSION",
    "BadFile",
    "FileFault",
    "FileProblem",
    "GameFile",
    "Record",
    "last_game",
    "notation",
    "read_file",
    "read_position",
    "replay",
    "write_record",
    "write_text",
]


def read_file(data: bytes) -> GameFile:
    """Read either format, or raise `BadFile`. Its moves are checked only by `replay`."""
    text = _decoded(data).lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if "\x00" in text:
        raise BadFile("not_text")
    if not text.strip():
        raise BadFile("empty")
    return read_record(text) if is_json(text) else read_text(text)


def read_position(data: bytes) -> Position:
    """The position of the game in a file after its last command. Every card must be known."""
    file = read_file(data)
    if file.guessed:
        raise BadFile("unknown_cards", found=file.guessed)
    return last_game(file)[0].position


def last_game(file: GameFile) -> tuple[Game, frozenset[int]]:
    """The game after a file's last command, and the places of the guesses in its position."""
    game = Game(file.start)
    for _, game in replay(file):  # noqa: B007
        pass
    if not file.guesses:
        return game, frozenset()
    return game, guessed_now(Guesses(file.start, file.guesses), game)


def _decoded(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif data.count(0) * 10 > len(data):
        # UTF-16 with no mark: the zeros are the high halves of spaces, digits and Latin letters.
        encodings = ["utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"]
    else:
        encodings = ["utf-8", "cp1251"]  # what a Russian Windows calls ANSI
    for encoding in encodings:
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    raise BadFile("not_text")
