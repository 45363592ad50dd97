"""A game's clock. Times are epoch milliseconds, handed in by the caller."""

from msgspec import Struct

LONGEST_UNATTENDED_GAP_MS = 5 * 60 * 1000


class Clock(Struct, frozen=True, gc=False):
    """The time that a game has taken, and since when it has been running."""

    elapsed_ms: int = 0
    since: int | None = None  # None while stopped

    def stopped(self, now: int, *, attended: bool = True, downtime_ms: int = 0) -> "Clock":
        """Bank the time since the last reading.

        `attended` says that a player was there throughout; otherwise a long gap is cut short.
        """
        if self.since is None:
            return self
        gap = max(0, now - self.since - downtime_ms)
        return Clock(self.elapsed_ms + (gap if attended else min(gap, LONGEST_UNATTENDED_GAP_MS)))

    def started(self, now: int) -> "Clock":
        return self if self.since is not None else Clock(self.elapsed_ms, now)


def clock_text(milliseconds: int) -> str:
    """As "3:07", or "1:03:07" from an hour on."""
    minutes, seconds = divmod(milliseconds // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
