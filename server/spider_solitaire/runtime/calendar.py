"""The server's days, as YYYY-MM-DD. They begin at midnight in the operator's time zone.

A day that has begun always ends when it was going to, since the daily deal stays secret until then.
So the store remembers each zone that the days have followed, and a new one applies from the next
day. That day is as much longer or shorter as the zones differ.
"""

import logging
from datetime import date, datetime, time, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from ..storage import Sql, Store
from .background import Background
from .wallclock import DAY_MS, now_ms

logger = logging.getLogger(__name__)


class Period(NamedTuple):
    """A stretch of days that follow one zone."""

    first_day: str
    begins_at: int
    zone: str


def shift_day(day: str, days: int) -> str:
    return (date.fromisoformat(day) + timedelta(days)).isoformat()


class Calendar:
    """Turns moments into days and back. Days before the first period are UTC days."""

    def __init__(self, periods: list[Period] | None = None) -> None:
        self._periods = [Period("", 0, "UTC"), *(periods or [])]

    def today(self) -> str:
        return self.day_of(now_ms())

    def day_of(self, moment: int) -> str:
        period = next(each for each in reversed(self._periods) if each.begins_at <= moment)
        local = datetime.fromtimestamp(moment // 1000, ZoneInfo(period.zone))
        return max(local.date().isoformat(), period.first_day)

    def end_of(self, day: str) -> int:
        period = self._period_of(day)
        midnight = datetime.combine(date.fromisoformat(shift_day(day, 1)), time())
        seconds = midnight.replace(tzinfo=ZoneInfo(period.zone)).timestamp()
        return max(int(seconds) * 1000, period.begins_at)

    def short_days(self) -> set[str]:
        """The days that a change of zone cut short. Zones differ by up to 26 hours, so by two."""
        days = {
            shift_day(period.first_day, later)
            for period in self._periods
            if period.begins_at
            for later in (0, 1)
        }
        return {day for day in days if self.end_of(day) - self.end_of(shift_day(day, -1)) < DAY_MS}

    def _period_of(self, day: str) -> Period:
        return next(each for each in reversed(self._periods) if each.first_day <= day)


class StoredCalendar(Calendar):
    """The calendar of a store, which all of its nodes share."""

    def __init__(self, store: Store, background: Background, zone: str) -> None:
        super().__init__()
        self._store = store
        # Before anything else runs, and not as a background job, whose failure would be ignored.
        self._periods[1:] = store.write_now(adopt_zone, zone, now_ms())
        if (last := self._periods[-1]).begins_at > now_ms():
            logger.info("the time zone will change", extra={"zone": zone, "day": last.first_day})
        if store.shared:
            background.every(60, self._reload)

    async def _reload(self) -> None:
        """Another node may have been started with a new zone."""
        self._periods[1:] = await self._store.read(_periods)


def _periods(sql: Sql) -> list[Period]:
    rows = sql.rows("SELECT first_day, begins_at, zone FROM time_zones ORDER BY first_day")
    return [Period(*row) for row in rows]


def adopt_zone(sql: Sql, zone: str, now: int) -> list[Period]:
    """Follow this zone from the next day on, or at once in a store that nobody has used."""
    sql.lock_schema()  # nodes may start together
    sql.execute("DELETE FROM time_zones WHERE begins_at > ? AND zone <> ?", now, zone)
    periods = _periods(sql)
    if zone == (periods[-1].zone if periods else "UTC"):
        return periods
    if sql.row("SELECT 1 FROM players LIMIT 1") is None:
        sql.execute("DELETE FROM time_zones")
        sql.insert("time_zones", Period("", 0, zone))
    else:
        calendar = Calendar(periods)
        today = calendar.day_of(now)
        sql.insert("time_zones", Period(shift_day(today, 1), calendar.end_of(today), zone))
    return _periods(sql)
