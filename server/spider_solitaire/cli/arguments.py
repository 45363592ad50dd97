"""The options that `spider solve` and `spider eval` share."""

import argparse
import math
import os
import re
import sys

from ..rules import MAX_DEAL_NUMBER

_LONGEST_SECONDS = 1_000_000


def deal_numbers(text: str) -> range:
    match = re.fullmatch(r"\s*([0-9]{1,30})\s*(?:[-–]\s*([0-9]{1,30})\s*)?", text)
    if match is None:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number like 7 or a range like 1-1000")
    first, last = int(match[1]), int(match[2] or match[1])
    if first > last:
        raise argparse.ArgumentTypeError(f"put the lower number first: {last}-{first}")
    if first < 1 or last > MAX_DEAL_NUMBER:
        raise argparse.ArgumentTypeError(f"deal numbers run from 1 to {MAX_DEAL_NUMBER}")
    return range(first, last + 1)


def duration(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 < seconds <= _LONGEST_SECONDS:
        raise argparse.ArgumentTypeError(
            f"{text!r} is not a number above 0 and up to {_LONGEST_SECONDS}, like 10 or 0.5"
        )
    return seconds


def worker_count(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,4}", text) or int(text) == 0:
        raise argparse.ArgumentTypeError(f"{text!r} is not a count like 1 or 8")
    return int(text)


def cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
