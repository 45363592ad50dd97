"""Turns the network's value into the planner's real chance of winning. It needs no kernel."""

import hashlib
import json
from functools import cache
from math import exp
from pathlib import Path

_PLANNER = Path(__file__).with_name("planner")
CALIBRATION_FILE = _PLANNER / "calibration.json"
"""For each suit count, and each number of deals left up to five: a slope and an offset."""

CERTAIN = 1000.0
"""The log-odds of a win that is in sight. Its negative means that no way forward was found."""


def calibrated(value: float, suits: int, deals_left: int) -> float:
    """The planner's log-odds of winning, given the network's."""
    if abs(value) == CERTAIN:
        return value
    slope, offset = _lines()[str(suits)][min(deals_left, 5)]
    return slope * value + offset


def chance_of(log_odds: float) -> float:
    return float(log_odds > 0) if abs(log_odds) > 40 else 1 / (1 + exp(-log_odds))


@cache
def calibration_version() -> str:
    """It changes with the weights or the calibration, and so with any chance."""
    texts = (CALIBRATION_FILE.read_text(), (_PLANNER / "weights.txt").read_text())
    return hashlib.sha256("".join(texts).encode()).hexdigest()[:12]


@cache
def _lines() -> dict[str, list[list[float]]]:
    lines: dict[str, list[list[float]]] = json.loads(CALIBRATION_FILE.read_text())
    return lines
