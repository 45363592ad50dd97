"""The game files' part of the API reference."""

from ...protocol.files.faults import BadFile, FileProblem
from ...protocol.files.record import FORMAT, VERSION
from ...protocol.games import FullPosition
from ...transport.feature import Reference
from ...transport.reference.examples import NOW, START
from ...transport.reference.schemas import content_of, example_references

TYPED_POSITION = """\
suits: 2
1: ?x5 | K♠ Q♠ J♥
2: ?x4 | 9♥ 8♥ 7♥ 2♠
3: ?x2 | 10♠ 9♠
4: A♥
5: -
6: ?x3 | 6♠ 5♠ 4♥ Q♥
7: K♥ Q♠ J♠ 10♥ 3♠
8: ?x4 | 7♠ 6♥ 5♥
9: ? | 4♠ 3♥ 2♥ A♠ 8♠
10: ?x2 | J♥ 10♥ 5♠
stock: 4
home: ♠
"""
FILE_BODY = {
    "required": True,
    "description": "The file. What it holds decides its format, whatever the content type says.",
    "content": {
        "text/plain": {"schema": {"type": "string"}, "examples": example_references("Typed")},
        "application/json": content_of("Record"),
        "application/octet-stream": {"schema": {"type": "string", "format": "binary"}},
    },
}

REFERENCE = Reference(
    {"files": "Exporting and importing games, and following one that is played elsewhere."},
    {
        "Record": {
            "format": FORMAT,
            "version": VERSION,
            "player": "Anna",
            "created_at": NOW,
            "suits": 1,
            "number": "4",
            "position": FullPosition.of(START).model_dump(),
            "commands": ["1-7", "7-1x2", "undo", "deal"],
            "elapsed_ms": 7300,
            "times_ms": [0, 2100, 3400, 7300],
        },
        "FileTable": {
            "suits": 1,
            "columns": [{"down": [None] * len(down), "up": list(up)} for down, up in START.columns],
            "stock": [[None] * len(deal) for deal in START.stock],
            "home": [],
            "typed": True,
            "guessed": 94,
        },
        "Correction": {"place": 4, "card": "7H"},
        "GameGuesses": {
            "version": 2,
            "shown": [
                {
                    "place": 4,
                    "card": "7H",
                    "column": 0,
                    "index": 0,
                    "dealt_to": None,
                    "move": 1,
                    "confirmed": True,
                }
            ],
            "hidden": 3,
            "left": ["2S", "2S", "KH"],
        },
        "Typed": TYPED_POSITION,
        "FileProblem": BadFile("not_a_card", 3, text="11♠").problem().model_dump(),
    },
    problems=[FileProblem],
)
