"""Game files: the JSON record and the typed position. See docs/programmers/game-files.md."""

from ...rules import Game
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
    "replay",
    "write_record",
    "write_text",
]


def read_file(data: bytes) -> GameFile:
    """Read either format, or raise `BadFile`. Its moves are checked only by `replay`."""
    if not data:
        raise BadFile("empty")
    # It is imported only now, because that takes a while and most processes never read a file.
    from bs4 import UnicodeDammit

    # Windows-1251 is what a Russian Windows calls ANSI.
    text = UnicodeDammit(data, user_encodings=["utf-8", "cp1251"]).unicode_markup or ""
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if "\x00" in text:
        raise BadFile("not_text")
    if not text.strip():
        raise BadFile("empty")
    return read_record(text) if is_json(text) else read_text(text)


def last_game(file: GameFile) -> tuple[Game, frozenset[int]]:
    """The game after a file's last command, and the places of the guesses in its position."""
    game = Game(file.start)
    for _, game in replay(file):  # noqa: B007
        pass
    if not file.guesses:
        return game, frozenset()
    return game, guessed_now(Guesses(file.start, file.guesses), game)
