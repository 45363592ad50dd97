"""The time, in epoch milliseconds, and UTC days as YYYY-MM-DD."""

import time
from datetime import UTC, date, datetime

DAY_MS = 24 * 60 * 60 * 1000


def now_ms() -> int:
    return time.time_ns() // 1_000_000


def day_of(moment: int) -> str:
    return datetime.fromtimestamp(moment // 1000, UTC).date().isoformat()


def end_of(day: str) -> int:
    return ((date.fromisoformat(day) - date(1970, 1, 1)).days + 1) * DAY_MS
