"""Rows of the roles test. tests/roles/tables.py says how to read them."""

NO_SESSION_NEEDED = {"get_daily", "get_leaderboard", "get_daily_marks"}
PATH_VALUES = {"day": "2026-03-01", "suits": 1}
