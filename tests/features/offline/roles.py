"""Rows of the roles test. tests/roles/tables.py says how to read them."""

GAME_ROWS = """
                    solo  won   countdown open  blind rival_out raced daily daily_out next_day
get_log             OP    OPW   -         -     -     -         ORW   -     -         O
branch_game         O     O     -         -     -     -         -     -     -         -
"""
NO_SESSION_NEEDED = {"take_proven_deals"}
