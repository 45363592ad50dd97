"""The tournaments' part of the API reference."""

from typing import Any

from ...transport.feature import Reference
from ...transport.reference.examples import ANNA, BOT, GAME_ID, NOW

_ID = "t4Hn8XcV2bQe6RzL0mWd9A"
_SUMMARY: dict[str, Any] = {
    "id": _ID,
    "name": "Friday club",
    "status": "running",
    "round": 1,
    "rounds": 3,
    "host_id": ANNA["id"],
    "code": "40917253",
    "suits": 1,
    "time_limit_ms": 900000,
    "undo": True,
    "hints": False,
    "difficulty": None,
    "created_at": NOW,
    "start_at": None,
    "break_ms": None,
    "starts_at": NOW + 60000,
    "ends_at": NOW + 960000,
    "deal_hash": "5d" * 32,
}
_BOARD = {
    "game_id": GAME_ID,
    "status": "playing",
    "sets": 2,
    "turned": 31,
    "deals_left": 2,
    "moves": 64,
    "points": 231,
    "time_ms": 182000,
}
_STANDING = {
    "player": BOT,
    "place": 1,
    "points": 231,
    "time_ms": 182000,
    "wins": 0,
    "has_left": False,
    "board": _BOARD,
}
_TOURNAMENT = _SUMMARY | {
    "revision": 4,
    "players": 1,
    "playing": 1,
    "standings": [_STANDING],
    "now": NOW + 243000,
    "you": {"game_id": GAME_ID, "standing": _STANDING},
    "removed": False,
    "removed_players": [],
    "has_left": False,
}

REFERENCE = Reference(
    {"tournaments": "Up to 500 players, and one secret deal in each round."},
    {
        "NewTournament": {"suits": 1, "rounds": 3, "name": "Friday club"},
        "TournamentChange": {"undo": False},
        "TournamentSchedule": {"break_ms": 60000},
        "TournamentCode": {"code": "4091 7253"},
        "Tournament": _TOURNAMENT,
        "TournamentSummaryPage": {"items": [_SUMMARY], "next_cursor": None},
        "TournamentRound": {
            "round": 1,
            "suits": 1,
            "starts_at": NOW + 60000,
            "ends_at": NOW + 960000,
            "deal_hash": "5d" * 32,
            "deal": None,
            "results": [{"player": BOT, "place": 1, "board": _BOARD}],
        },
        "ResultsCsv": (
            f"place,name,bot,points,time_ms,wins,player_id\r\n1,Spinner,1,0,0,0,{BOT['id']}\r\n"
        ),
        "TournamentUpdate": {"type": "tournament", "tournament": _TOURNAMENT},
    },
    {
        "tournament_id": ("The tournament's `id`, which is also the end of its link.", _ID),
        "round": ("A round's number, from 1.", 1),
        "player_id": ("A `player.id` from the standings.", BOT["id"]),
    },
)
