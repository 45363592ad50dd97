"""Rows of the roles test. tests/roles/tables.py says how to read them."""

GAME_ROWS = """
                    solo  won   countdown open  blind rival_out raced daily daily_out next_day
get_hint            OPWS  OPWS  -         -     O     -         ORWS  O     O         ORWS
review_game         OP    OPW   -         -     -     -         ORW   -     -         O
analyse_game        OP    OP    -         -     -     -         O     -     -         O
rewind_game         OP    OP    -         -     -     -         O     -     -         O
get_finish          OP    OP    -         -     -     -         O     -     -         O
"""
