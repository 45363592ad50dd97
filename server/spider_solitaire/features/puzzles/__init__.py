"""Puzzles: tables from real games, each with a goal to reach in the fewest moves."""
