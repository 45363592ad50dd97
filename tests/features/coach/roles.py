"""Rows of the roles test. tests/roles/tables.py says how to read them."""

GAME_ROWS = """
                    solo  won   countdown open  blind rival_out raced daily daily_out next_day
coach_game          OPWS  OPWS  -         -     -     -         ORWS  -     -         ORWS
get_coach_progress  OPWS  OPWS  -         -     -     -         ORWS  -     -         ORWS
watch_chance        WS    WS    WS        WS    -     RWS       RWS   R     R         RWS
"""
