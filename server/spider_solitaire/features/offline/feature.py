"""Registers the routes for offline play, which need no service of their own."""

from ...protocol.games import FullPosition
from ...transport.feature import Feature, Reference
from ...transport.reference.examples import MOVE, NO_HELP, START
from .routes import router

_REFERENCE = Reference(
    {"offline": "Playing solo games on the device, and sending them later."},
    {
        "GameLog": {
            "version": 1,
            "position": FullPosition.of(START).model_dump(),
            "commands": [MOVE | {"id": "a1", "elapsed_ms": 0}],
            "hinted": False,
            "help": NO_HELP,
            "restore_key": "3kTMd0bQx7VhYp2LzR9aWc.3kTMd0bQx7VhYp2LzR9aWc.Jq5sN8uEf1GoXi6KvB4tHy",
            "next_cursor": None,
        },
        "Restart": {"age_ms": 60_000},
        "DealsWanted": {"suits": 1, "difficulty": "easy", "count": 1},
        "ProvenNumbers": {
            "items": [
                {"suits": 1, "number": "346452837", "difficulty": "easy", "proof": "q3ZnUoJm5s"}
            ]
        },
    },
)

FEATURE = Feature(lambda _: [], router, _REFERENCE)
