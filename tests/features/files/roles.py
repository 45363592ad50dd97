"""Rows of the roles test. tests/roles/tables.py says how to read them."""

GAME_ROWS = """
                    solo  won   countdown open  blind rival_out raced daily daily_out next_day
get_record          OP    OPWS  -         -     -     -         ORWS  -     -         O
"""
