"""Rows of the roles test. tests/roles/tables.py says how to read them."""

from spider_solitaire.features.puzzles.collection import read_entries

NO_SESSION_NEEDED = {"list_puzzles", "get_next_puzzle", "get_daily_puzzle", "get_puzzle"}
PATH_VALUES = {"puzzle_id": next(iter(read_entries()))}
