"""Rows of the roles test. tests/roles/tables.py says how to read them."""

GAME_ROWS = """
                    solo  won   countdown open  blind rival_out raced daily daily_out next_day
create_invitation   O     O     -         -     -     -         -     -     -         -
join_game           OP    OP    O         O     O     O         O     O     O         O
check_invitation    OPWS  OPWS  ORWS      ORWS  ORWS  ORWS      ORWS  ORWS  ORWS      ORWS
set_next_game       O     O     O         O     O     O         O     O     O         O
clear_next_game     O     O     O         O     O     O         O     O     O         O
follow_owner        -     -     -         -     -     -         -     -     -         -
withdraw_invitation O     O     -         -     -     -         -     -     -         -
"""
LAST = {"withdraw_invitation"}
BODIES = {
    "join_game": {"code": "not-invited"},
    "check_invitation": {"code": "not-invited"},
    "set_next_game": lambda scene, client: {
        "game_id": client.new_game() if client.token else scene.ids["game_id"]
    },
}
