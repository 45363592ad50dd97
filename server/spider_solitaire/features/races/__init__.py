"""Races: one secret deal, a board for each racer, and computers to race against."""
