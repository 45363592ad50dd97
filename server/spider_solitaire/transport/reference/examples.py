"""An example of each of the core's bodies and messages, by its schema's name. Tests check them."""

from collections.abc import Iterable
from typing import Any

from ...protocol.commands import command_json
from ...protocol.errors import ErrorCode
from ...rules import Move, Position, numbered_deal, ranked_targets, visible
from ...rules.moves import play
from ..feature import Reference
from .schemas import Json

NOW = 1798000000000
GAME_ID = "xAOTCQ2LNbyBjAell8FryG"
ANNA = {"id": "Evnln3qApnXGwS8fojyxD2", "name": "Anna", "bot": False}
BOT = {"id": "b4TzQ8uJw2XkN6fRa0GdPe", "name": "Spinner", "bot": True}
CODE = "Jm5sC9vLh1YtB7eWq3ZnUo"

START, _STEP = numbered_deal(1, 4), Move(0, 6, 1)
MOVE = command_json(_STEP)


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
        "clock": {"elapsed_ms": 0, "since": NOW if moves else None},
        "status": "playing",
        "can_deal": True,
        "can_undo": moves > 0,
        "can_redo": False,
        "targets": ranked_targets(table),
        "assisted": False,
        "shared": False,
        "turned": moves,
    }


_BEFORE, _AFTER = _state(START, 0), _state(play(START, _STEP), 1)
_CHANGES = {f"/columns/{index}": _AFTER["columns"][index] for index in _STEP[:2]} | {
    f"/{field}": _AFTER[field] for field in ("moves", "clock", "can_undo", "targets", "turned")
}
_DIFF = {
    "type": "diff",
    "version": 1,
    "by": ANNA["id"],
    "command": MOVE | {"id": "a1"},
    "patch": [{"op": "replace", "path": path, "value": value} for path, value in _CHANGES.items()],
}
_INFO = {
    "kind": "deal",
    "solo": True,
    "owner": ANNA,
    "created_at": NOW,
    "winnable": False,
    "difficulty": None,
    "listed": False,
    "race_id": None,
    "computer": None,
    "day": None,
    "ranked": False,
    "undo": True,
    "tournament_id": None,
    "challenge_id": None,
}
_YOU = {
    "player_id": ANNA["id"],
    "role": "owner",
    "blind": False,
    "can_hint": True,
    "can_reveal": True,
    "can_suggest": False,
    "can_invite": True,
    "can_resign": False,
    "can_list": True,
    "can_play_locally": True,
}
SNAPSHOT = {
    "type": "snapshot",
    "id": GAME_ID,
    "version": 0,
    "now": NOW,
    "state": _BEFORE,
    "game": _INFO,
    "you": _YOU,
}
NO_HELP = {"hints": 0, "solver": False, "partner": False, "elsewhere": False}
_SUMMARY = {
    "id": GAME_ID,
    "game": _INFO,
    "suits": 1,
    "number": "4",
    "status": "playing",
    "moves": 12,
    "sets": 0,
    "elapsed_ms": 41000,
    "updated_at": NOW + 41000,
    "played_at": NOW + 41000,
    "hints": 0,
    "help": NO_HELP,
    "clean": False,
}
_CLEAN = {"clean_wins": 2, "clean_streak": 1, "best_clean_streak": 1}
_PLAYED = {"played": 9, "won": 6, "current_streak": 2, "best_streak": 3} | _CLEAN
_UNPLAYED: dict[str, object] = dict.fromkeys(_PLAYED, 0) | {
    "best_time_ms": None,
    "fewest_moves": None,
    "assisted_deals": [],
}

_KEY = "7K2M-Q9XD-41TB-HV6R-0ZNC-8WEP"

_PHONE = {
    "id": "3f9c1a7be2d04c58",
    "name": "Firefox, Android",
    "current": True,
    "created_at": NOW,
    "seen_at": NOW,
}

EXAMPLES: dict[str, Any] = {
    # Sent by a client.
    "NewSession": {"name": "Spinner", "bot": True},
    "PlayerChange": {"name": "Anna"},
    "QrText": {"text": f"https://spider.example/g/{GAME_ID}"},
    "NewGame": {"suits": 1, "number": "4"},
    "ForkPoint": {"version": 0},
    "MoveCommand": MOVE | {"id": "a1"},
    "Batch": {"version": 0, "commands": [MOVE | {"id": "a1"}, {"type": "deal", "id": "a2"}]},
    "PlainCommand": {"type": "deal", "id": "a2"},
    "Auth": {"type": "auth", "token": CODE * 2},
    "Visibility": {"type": "visibility", "visible": False},
    "Helped": {"type": "helped", "help": {"hints": 1}, "id": "h1"},
    "React": {"type": "react", "reaction": "clap"},
    "Suggest": MOVE | {"type": "suggest"},
    "Mute": {"type": "mute", "reactions": True},
    # Sent by the server.
    "Session": {"token": CODE * 2, "player": BOT},
    "Player": ANNA,
    "CurrentSession": {"player": ANNA, "created": False, "ended": False},
    "SignInSecret": {"recovery": _KEY},
    "SignInPreview": {"player": ANNA, "can_merge": False, "can_return": False, "not_a_key": False},
    "RecoveryKey": {"key": _KEY},
    "Devices": {"items": [_PHONE], "total": 1, "has_recovery_key": True},
    "Stats": {
        "1": _PLAYED | {"best_time_ms": 312000, "fewest_moves": 118, "assisted_deals": ["617"]},
        "2": _UNPLAYED,
        "4": _UNPLAYED,
    },
    "Transfer": {"code": CODE, "expires_at": NOW + 600000, "now": NOW},
    "QrCode": {"rows": ["111111100101101111111", "100000101101001000001"]},
    "Snapshot": SNAPSHOT,
    "Diff": _DIFF,
    "GameSummaryPage": {"items": [_SUMMARY], "next_cursor": f"{NOW}.{GAME_ID}"},
    "GameResult": {
        "won": True,
        "time_ms": 312000,
        "moves": 118,
        "counted": True,
        "assisted": False,
        "new_best_time": True,
        "new_fewest_moves": False,
        "hints": 0,
        "undos": 0,
        "clean": True,
        "help": NO_HELP,
    },
    "Replay": {"version": 0, "state": _BEFORE, "diffs": [_DIFF], "next_cursor": None},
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
        "named_watchers": [BOT],
        "players": [{"player": ANNA, "online": True}],
    },
    "Reaction": {"type": "reaction", "reaction": "clap", "by": BOT},
    "Suggestion": {"type": "suggestion", "command": MOVE | {"version": 0}, "by": BOT},
    "Suggested": {"type": "suggested", "id": "s1", "seen": True},
    "Moderated": {"type": "moderated", "action": "unlist", "game_id": GAME_ID},
    "Heartbeat": {"type": "heartbeat", "now": NOW},
}

DETAILS: dict[ErrorCode, str] = {
    "unauthenticated": "This token is not known. POST /api/v1/sessions for one.",
    "forbidden": "You are watching this game. Only its players may do this.",
    "access_required": "This server is private. Send its access code in an X-Access-Code header.",
    "not_found": "There is no such game. Check the link, or start a new one.",
    "stale_version": "The game is at version 13, not 11. Look at it again, then retry.",
    "game_over": "This game is over. Start a new one.",
    "not_started": "This game has not started. Wait for the countdown.",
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
    "not_a_guess": "That card was never a guess, so it cannot be changed.",
    "no_copy_left": "No 7♥ is left among the unknown cards.",
    "board_full": "A board takes 7 partners at most.",
    "race_full": "A race takes 8 racers at most. You can watch.",
    "race_started": "This race has started or ended already. You can watch it.",
    "race_running": "Wait for this race to finish.",
    "not_enough_racers": "Invite a friend, or add a computer, before you start.",
    "tournament_full": "A tournament takes 500 players at most. You can watch.",
    "tournament_finished": "This tournament is over. You can see its results.",
    "round_running": "Wait for this round to end.",
    "too_large": "A request's body may be 1048576 bytes.",
    "invalid": "suits: should be the number 1, 2 or 4.",
    "rate_limited": "Too many commands. Wait 1 s.",
    "unavailable": "The server cannot use its store just now. Try again.",
}


def all_examples(references: Iterable[Reference]) -> Json:
    return EXAMPLES | {name: value for each in references for name, value in each.examples.items()}
