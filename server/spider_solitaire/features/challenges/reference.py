"""The challenges' part of the API reference."""

from ...transport.feature import Reference
from ...transport.reference.examples import ANNA, NO_HELP, NOW

_ID = "7hQm2VxKc9TzLw4RbN8pYd"
_WIN = {
    "player": ANNA,
    "is_challenger": True,
    "status": "won",
    "place": 1,
    "time_ms": 312000,
    "moves": 118,
    "sets": 8,
    "helped": False,
    "help": NO_HELP,
    "too_fast": False,
    "game_id": None,
}
_CHALLENGE = {
    "id": _ID,
    "suits": 1,
    "difficulty": "easy",
    "created_at": NOW,
    "players": 1,
    "challenger": _WIN,
    "you": None,
}

REFERENCE = Reference(
    {"challenges": "A won deal, for friends to play whenever they like."},
    {
        "Challenge": _CHALLENGE,
        "ChallengePage": {"items": [_CHALLENGE], "next_cursor": None},
        "ChallengeResultPage": {"items": [_WIN], "next_cursor": None},
        "Ghost": {
            "steps": [
                {"elapsed_ms": 0, "sets": 0, "turned": 0, "deals_left": 5},
                {"elapsed_ms": 2400, "sets": 0, "turned": 1, "deals_left": 5},
                {"elapsed_ms": 312000, "sets": 8, "turned": 44, "deals_left": 0},
            ]
        },
    },
    {"challenge_id": ("A challenge's id.", _ID)},
)
