"""Rows of the roles test. tests/roles/tables.py says how to read them."""

from tests.support.api import move

GAME_ROWS = """
                    solo  won   countdown open  blind rival_out raced daily daily_out next_day
faces               OPWS  OPWS  OWS       OWS   O     ORWS      ORWS  OR    OR        ORWS
get_game            OPWS  OPWS  ORWS      ORWS  ORWS  ORWS      ORWS  ORWS  ORWS      ORWS
get_result          OPWS  OPWS  ORWS      ORWS  ORWS  ORWS      ORWS  ORWS  ORWS      ORWS
get_replay          OPWS  OPWS  ORWS      ORWS  ORWS  ORWS      ORWS  ORWS  ORWS      ORWS
restart_game        OP    OPW   -         -     -     -         ORW   -     -         O
fork_game           OP    OPW   -         -     -     -         ORW   -     -         O
send_command        OP    OP    O         O     O     O         O     O     O         O
send_batch          OP    OP    O         O     O     O         O     O     O         O
move                OP    OP    O         O     O     O         O     O     O         O
deal                OP    OP    O         O     O     O         O     O     O         O
undo                OP    OP    O         O     O     O         O     O     O         O
redo                OP    OP    O         O     O     O         O     O     O         O
helped              OP    OP    O         O     O     O         O     O     O         O
suggest             WS    -     -         -     -     -         -     -     -         RWS
react               OPWS  OPWS  ORWS      ORWS  ORWS  ORWS      ORWS  ORWS  ORWS      ORWS
mute                OPWS  OPWS  ORWS      ORWS  ORWS  ORWS      ORWS  ORWS  ORWS      ORWS
visibility          OPWS  OPWS  ORWS      ORWS  ORWS  ORWS      ORWS  ORWS  ORWS      ORWS
auth                OPW   OPW   ORW       ORW   ORW   ORW       ORW   ORW   ORW       ORW
resign_game         -     -     O         O     O     O         O     O     O         O
"""
LAST = {"resign_game"}
BODIES = {
    "send_batch": {"commands": [{"type": "redo"}]},
    "send_command": {"type": "redo"},
    "move": move(0, 0),
    "deal": {"version": 999_999},
    "undo": {"version": 999_999},
    "suggest": move(0, 0) | {"type": "suggest"},
    "helped": {"help": {}},
    "react": {"reaction": "like"},
    "visibility": {"visible": True},
    "auth": lambda scene, client: {"token": client.token or "none"},
}
