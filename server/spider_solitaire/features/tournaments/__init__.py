"""Tournaments: a host, up to 500 players, and rounds of one secret deal each."""
