"""Rows of the roles test. tests/roles/tables.py says how to read them."""

GAME_ROWS = """
                    solo  won   countdown open  blind rival_out raced daily daily_out next_day
change_game         O     O     -         -     -     -         -     O     O         O
"""
BODIES = {"change_game": {"listed": False}}
NO_SESSION_NEEDED = {"list_live_games"}
