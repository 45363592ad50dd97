"""Rows of the roles test. tests/roles/tables.py says how to read them."""

GAME_ROWS = """
                    solo  won   countdown open  blind rival_out raced daily daily_out next_day
get_record          OP    OPWS  -         -     -     -         ORWS  -     -         O
get_guesses         OP    OPWS  -         -     -     -         ORWS  -     -         O
correct_guess       OP    OP    O         O     O     O         O     O     O         O
"""
NO_SESSION_NEEDED = {"preview_import"}
BODIES = {"correct_guess": {"place": 0, "card": "AS"}}
