"""The races' part of the API reference."""

from ...transport.feature import Reference
from ...transport.reference.examples import ANNA, BOT, NOW

_RACE_ID = "r7Kd0WqZp3VnTb5YcH1mLs"
_RACER = {
    "player": ANNA,
    "computer": None,
    "game_id": None,
    "status": "waiting",
    "online": True,
    "awaited": False,
    "sets": 0,
    "turned": 0,
    "deals_left": 5,
    "moves": 0,
    "time_ms": None,
    "rating": None,
    "rating_change": None,
    "standing": 1,
    "place": None,
}

_RACE = {
    "id": _RACE_ID,
    "status": "lobby",
    "quick": False,
    "racers": [_RACER, _RACER | {"player": BOT}],
    "you": {"game_id": None},
    "removed_ids": [],
    "host_id": ANNA["id"],
    "suits": 1,
    "spectators": "open",
    "hints": False,
    "undo": True,
    "time_limit_ms": 900000,
    "difficulty": None,
    "listed": False,
    "created_at": NOW,
    "starts_at": None,
    "ends_at": None,
    "now": NOW + 9000,
    "deal_hash": None,
    "deal": None,
    "rematch_id": None,
}

_TOP_RACER = {"place": 1, "player": ANNA, "rating": 1740, "races": 14, "wins": 9}

REFERENCE = Reference(
    {"races": "One secret deal, and a board for each racer."},
    {
        "NewRace": {"suits": 1},
        "QuickRace": {"suits": 1},
        "TopRacers": {"items": [_TOP_RACER], "you": _TOP_RACER},
        "RaceChange": {"hints": True},
        "NewComputer": {"level": "easy"},
        "Race": _RACE,
        "RacePage": {"items": [_RACE], "next_cursor": None},
        "RaceUpdate": {"type": "race", "race": _RACE},
    },
    {
        "race_id": ("The race's `id`, which is also the end of its link.", _RACE_ID),
        "player_id": ("A racer's `player.id`.", BOT["id"]),
    },
)
