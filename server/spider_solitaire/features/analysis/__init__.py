"""Hints and the solver's verdicts."""
