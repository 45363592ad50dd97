"""An example of every body and message, by its schema's name. Tests hold them to the schemas."""

from typing import Any

from ...protocol.commands import command_json
from ...protocol.errors import ErrorCode
from ...protocol.files import FORMAT, VERSION
from ...protocol.games import FullPosition
from ...rules import Move, Position, numbered_deal, play, ranked_targets, visible
from .schemas import Json

_NOW = 1798000000000
GAME_ID, RACE_ID = "xAOTCQ2LNbyBjAell8FryG", "r7Kd0WqZp3VnTb5YcH1mLs"
_ANNA = {"id": "Evnln3qApnXGwS8fojyxD2", "name": "Anna", "bot": False}
_BOT = {"id": "b4TzQ8uJw2XkN6fRa0GdPe", "name": "Spinner", "bot": True}
PLAYER_ID, DAY = _BOT["id"], "2026-12-23"
_CODE = "Jm5sC9vLh1YtB7eWq3ZnUo"

_START, _STEP = numbered_deal(1, 4), Move(0, 6, 1)
_MOVE = command_json(_STEP)


def _state(position: Position, moves: int) -> Json:
    table = visible(position)
    return {
        "suits": 1,
        "number": "4",
        "columns": [{"down": down, "up": list(up)} for down, up in table.columns],
        "deals_left": 5,
        "home": [],
        "moves": moves,
        "undos": 0,
        "clock": {"elapsed_ms": 0, "since": _NOW if moves else None},
        "status": "playing",
        "can_deal": True,
        "can_undo": moves > 0,
        "can_redo": False,
        "targets": ranked_targets(table),
        "assisted": False,
        "shared": False,
        "turned": moves,
    }


_BEFORE, _AFTER = _state(_START, 0), _state(play(_START, _STEP), 1)
_CHANGES = {f"/columns/{index}": _AFTER["columns"][index] for index in _STEP[:2]} | {
    f"/{field}": _AFTER[field] for field in ("moves", "clock", "can_undo", "targets", "turned")
}
_DIFF = {
    "type": "diff",
    "version": 1,
    "by": _ANNA["id"],
    "command": _MOVE | {"id": "a1"},
    "patch": [{"op": "replace", "path": path, "value": value} for path, value in _CHANGES.items()],
}
_INFO = {
    "kind": "deal",
    "owner": _ANNA,
    "created_at": _NOW,
    "winnable": False,
    "difficulty": None,
    "listed": False,
    "race_id": None,
    "computer": None,
    "day": None,
    "ranked": False,
}
_YOU = {
    "player_id": _ANNA["id"],
    "role": "owner",
    "blind": False,
    "can_hint": True,
    "can_reveal": True,
    "can_suggest": False,
}
_SNAPSHOT = {
    "type": "snapshot",
    "id": GAME_ID,
    "version": 0,
    "now": _NOW,
    "state": _BEFORE,
    "game": _INFO,
    "you": _YOU,
}
_SUMMARY = {
    "id": GAME_ID,
    "game": _INFO,
    "suits": 1,
    "number": "4",
    "status": "playing",
    "moves": 12,
    "sets": 0,
    "elapsed_ms": 41000,
    "updated_at": _NOW + 41000,
    "played_at": _NOW + 41000,
}
_RACER = {
    "player": _ANNA,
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
    "standing": 1,
    "place": None,
}
_RACE = {
    "id": RACE_ID,
    "status": "lobby",
    "racers": [_RACER, _RACER | {"player": _BOT}],
    "you": {"game_id": None},
    "removed_ids": [],
    "host_id": _ANNA["id"],
    "suits": 1,
    "spectators": "open",
    "hints": False,
    "time_limit_ms": 900000,
    "difficulty": None,
    "listed": False,
    "created_at": _NOW,
    "starts_at": None,
    "ends_at": None,
    "now": _NOW + 9000,
    "deal_hash": None,
    "deal": None,
    "rematch_id": None,
}
_WIN = {"game_id": GAME_ID, "time_ms": 312000, "moves": 118, "hinted": False}
_PLAYED = {"played": 9, "won": 6, "current_streak": 2, "best_streak": 3}
_UNPLAYED = dict.fromkeys(_PLAYED, 0) | {"best_time_ms": None, "fewest_moves": None}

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

EXAMPLES: dict[str, Any] = {
    # Sent by a client.
    "NewSession": {"name": "Spinner", "bot": True},
    "PlayerChange": {"name": "Anna"},
    "QrText": {"text": f"https://spider.example/g/{GAME_ID}"},
    "NewGame": {"suits": 1, "number": "4"},
    "GameChange": {"listed": True},
    "ForkPoint": {"version": 0},
    "InvitationCode": {"code": _CODE},
    "NextGame": {"game_id": GAME_ID, "can_follow": True},
    "NewRace": {"suits": 1},
    "RaceChange": {"hints": True},
    "NewComputer": {"level": "easy"},
    "MoveCommand": _MOVE | {"id": "a1"},
    "PlainCommand": {"type": "deal", "id": "a2"},
    "Auth": {"type": "auth", "token": _CODE * 2},
    "Visibility": {"type": "visibility", "visible": False},
    "React": {"type": "react", "reaction": "clap"},
    "Suggest": _MOVE | {"type": "suggest"},
    "Mute": {"type": "mute", "reactions": True},
    # Sent by the server.
    "Session": {"token": _CODE * 2, "player": _BOT},
    "Player": _ANNA,
    "Stats": {
        "1": _PLAYED | {"best_time_ms": 312000, "fewest_moves": 118},
        "2": _UNPLAYED,
        "4": _UNPLAYED,
    },
    "Transfer": {"code": _CODE, "expires_at": _NOW + 600000, "now": _NOW},
    "QrCode": {"rows": ["111111100101101111111", "100000101101001000001"]},
    "Snapshot": _SNAPSHOT,
    "Diff": _DIFF,
    "GameSummaryPage": {"items": [_SUMMARY], "next_cursor": f"{_NOW}.{GAME_ID}"},
    "GameResult": {
        "won": True,
        "time_ms": 312000,
        "moves": 118,
        "counted": True,
        "assisted": False,
        "new_best_time": True,
        "new_fewest_moves": False,
        "hints": 0,
    },
    "Replay": {"version": 0, "state": _BEFORE, "diffs": [_DIFF], "next_cursor": None},
    "Record": {
        "format": FORMAT,
        "version": VERSION,
        "player": "Anna",
        "created_at": _NOW,
        "suits": 1,
        "number": "4",
        "position": FullPosition.of(_START).model_dump(),
        "commands": ["1-7", "7-1x2", "undo", "deal"],
        "elapsed_ms": 7300,
        "times_ms": [0, 2100, 3400, 7300],
    },
    "Hints": {"source": "planner", "hints": [{"command": _MOVE, "reason": "turns_card"}]},
    "Analysis": {"verdict": "winnable", "moves": [_MOVE, {"type": "deal"}]},
    "Review": {"moves": [_MOVE], "verdicts": ["winnable", "winnable"]},
    "Rewind": {"undone": 0, "snapshot": _SNAPSHOT},
    "Invitation": {"code": _CODE},
    "InvitationCheck": {"status": "open"},
    "Race": _RACE,
    "RacePage": {"items": [_RACE], "next_cursor": None},
    "Daily": {
        "day": DAY,
        "today": DAY,
        "ends_at": 1798070400000,
        "now": _NOW,
        "deals": [
            {"suits": 1, "attempt": _WIN | {"status": "won", "place": 1}, "unranked": None},
            {"suits": 2, "attempt": None, "unranked": None},
            {"suits": 4, "attempt": None, "unranked": None},
        ],
        "current_streak": 2,
        "best_streak": 3,
    },
    "LeaderboardEntryPage": {"items": [{"place": 1, "player": _ANNA} | _WIN], "next_cursor": None},
    "Ack": {"type": "ack", "id": "a1", "version": 1},
    "ErrorMessage": {
        "type": "error",
        "id": "a2",
        "code": "empty_column",
        "detail": "Put a card in every empty column before dealing.",
        "retry_after": None,
    },
    "You": {"type": "you", "you": _YOU},
    "Presence": {
        "type": "presence",
        "watchers": 3,
        "named_watchers": [_BOT],
        "players": [{"player": _ANNA, "online": True}],
    },
    "Reaction": {"type": "reaction", "reaction": "clap", "by": _BOT},
    "Suggestion": {"type": "suggestion", "command": _MOVE | {"version": 0}, "by": _BOT},
    "Suggested": {"type": "suggested", "id": "s1", "seen": True},
    "Heartbeat": {"type": "heartbeat", "now": _NOW},
    "RaceUpdate": {"type": "race", "race": _RACE},
}

DETAILS: dict[ErrorCode, str] = {
    "unauthenticated": "This token is not known. POST /api/v1/sessions for one.",
    "forbidden": "You are watching this game. Only its players may do this.",
    "not_found": "There is no such game. Check the link, or start a new one.",
    "stale_version": "The game is at version 13, not 11. Look at it again, then retry.",
    "game_over": "This game is over. Start a new one.",
    "not_started": "The race has not started. Wait for the countdown.",
    "same_column": "Move the cards to a different column.",
    "not_enough_cards": "Column 4 has fewer face-up cards than that: 1. Move fewer.",
    "not_a_run": "Cards move together only when they descend by one in a single suit.",
    "does_not_fit": "5♠ does not go on Q♠. Choose a card one rank higher, or an empty column.",
    "stock_empty": "No deals are left. Make a move, or undo.",
    "empty_column": "Put a card in every empty column before dealing.",
    "nothing_to_undo": "The game is at its start. Make a move first.",
    "nothing_to_redo": "Only an undone move can be redone.",
    "not_winnable": "No win was found. Leave out `winnable` to play anyway.",
    "cards_hidden": "Deal the stock and turn every card first.",
    "board_full": "A board takes 7 partners at most.",
    "race_full": "A race takes 8 racers at most. You can watch.",
    "race_started": "This race has started or ended already. You can watch it.",
    "race_running": "Wait for this race to finish.",
    "not_enough_racers": "Invite a friend, or add a computer, before you start.",
    "too_large": "A request's body may be 1048576 bytes.",
    "invalid": "suits: should be the number 1, 2 or 4.",
    "rate_limited": "Too many commands. Wait 1 s.",
    "unavailable": "The server cannot use its store just now. Try again.",
}
