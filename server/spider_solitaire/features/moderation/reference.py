"""Moderation's part of the API reference."""

from ...transport.feature import Reference
from ...transport.reference.examples import ANNA, CODE, GAME_ID, NOW

_PLAYER = ANNA | {"made_up_name": False, "public_name": "Anna", "banned": False, "created_at": NOW}
_GAME = {
    "id": GAME_ID,
    "owner": _PLAYER,
    "suits": 1,
    "day": "2026-12-23",
    "time_ms": 41000,
    "moves": 118,
    "listed": False,
    "kept_off": False,
    "has_result": True,
    "struck": False,
}
_REPORT = {
    "id": GAME_ID,
    "kind": "result",
    "player": _PLAYER,
    "reported_name": "Anna",
    "game": _GAME,
    "reporters": 3,
    "reported_at": NOW,
}
_ITEM = {"where": "daily", "players": [_PLAYER], "suits": 1, "game": _GAME, "race_id": None}
_ENTRY = {"id": CODE, "at": NOW, "action": "strike", "player_id": ANNA["id"], "name": "Anna"}
_NOTE = {"note": "Copied the leader's moves"}

REFERENCE = Reference(
    {"admin": "For the operator. Without `SPIDER_ADMIN_TOKEN`, these answer 404."},
    {
        "NewReport": {"player_id": ANNA["id"]},
        "Restrictions": {
            "banned": False,
            "name": "Anna",
            "name_reset": False,
            "public_name": "Anna",
        },
        "Activity": {
            "days": [
                {
                    "day": "2026-12-23",
                    "new_players": 3,
                    "returning_players": 12,
                    "games": 41,
                    "wins": 26,
                }
            ],
            "backup": {"automatic": True, "age_seconds": 5400, "failure": None},
        },
        "ActionNote": _NOTE,
        "ModeratedPlayer": _PLAYER,
        "ModeratedPlayerPage": {"items": [_PLAYER], "next_cursor": None},
        "ModeratedGame": _GAME,
        "ModeratedTournament": {"id": CODE, "name": "Class 7B", "host": _PLAYER},
        "ReportPage": {"items": [_REPORT], "next_cursor": None},
        "PublicNow": {"items": [_ITEM | {"place": 1}]},
        "LogEntryPage": {
            "items": [_ENTRY | {"game_id": GAME_ID, "race_id": None} | _NOTE],
            "next_cursor": None,
        },
    },
    {"report_id": ("The report's `id`.", GAME_ID), "player_id": ("The player's `id`.", ANNA["id"])},
)
