"""The daily deal's part of the API reference."""

from ...transport.feature import Reference
from ...transport.reference.examples import ANNA, GAME_ID, NO_HELP, NOW

_DAY = "2026-12-23"
_WIN = {"game_id": GAME_ID, "time_ms": 312000, "moves": 118, "hinted": False, "help": NO_HELP}

REFERENCE = Reference(
    {"daily": "One deal for each suit count and day."},
    {
        "Daily": {
            "day": _DAY,
            "today": _DAY,
            "ends_at": 1798070400000,
            "now": NOW,
            "deals": [
                {
                    "suits": 1,
                    "attempt": _WIN
                    | {"status": "won", "place": 1, "too_fast": False, "hidden": False},
                    "unranked": None,
                },
                {"suits": 2, "attempt": None, "unranked": None},
                {"suits": 4, "attempt": None, "unranked": None},
            ],
            "current_streak": 2,
            "best_streak": 3,
            "month_wins": [{"day": _DAY, "suits": 1, "on_the_day": True}],
        },
        "DailyMarks": {
            "players": 14,
            "computers": [
                {"level": "easy", "time_ms": None, "moves": 74, "sets": 3},
                {"level": "medium", "time_ms": 336000, "moves": 120, "sets": 8},
                {"level": "hard", "time_ms": 207000, "moves": 115, "sets": 8},
            ],
        },
        "LeaderboardEntryPage": {
            "items": [{"place": 1, "player": ANNA} | _WIN],
            "next_cursor": None,
        },
    },
    {"day": ("A day in the server's time zone.", _DAY), "suits": ("The number of suits.", 1)},
)
