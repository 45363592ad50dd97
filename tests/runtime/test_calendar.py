from contextlib import closing
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spider_solitaire.features.daily.service import streaks
from spider_solitaire.runtime.calendar import Calendar, adopt_zone, shift_day
from spider_solitaire.storage.sqlite import SqliteConnection
from tests.support.rows import NOW
from tests.support.time_travel import DAY, HOUR

# The two extremes, half hours, and a zone that skips midnight when its summer time begins.
ZONES = ["UTC", "Etc/GMT+12", "Pacific/Kiritimati", "Asia/Kolkata", "America/Santiago"]


def test_a_store_that_nobody_has_used_takes_its_zone_at_once(store):
    calendar = Calendar(store.write_now(adopt_zone, "Asia/Tokyo", NOW))
    assert calendar.end_of("2027-03-01") == Calendar().end_of("2027-03-01") - 9 * HOUR
    assert not calendar.short_days()


def test_a_change_that_is_taken_back_on_the_same_day_leaves_no_trace(sql):
    with sql.transaction():
        assert len(adopt_zone(sql, "Asia/Tokyo", NOW)) == 1
        assert adopt_zone(sql, "UTC", NOW + HOUR) == []


@pytest.mark.parametrize(("day", "hours"), [("2027-03-28", 23), ("2027-10-31", 25)])
def test_summer_time_moves_midnight(store, day, hours):
    calendar = Calendar(store.write_now(adopt_zone, "Europe/Berlin", NOW))
    assert calendar.end_of(day) - calendar.end_of(shift_day(day, -1)) == hours * HOUR


@settings(max_examples=60)
@given(
    changes=st.lists(st.tuples(st.sampled_from(ZONES), st.integers(1, 80)), min_size=1, max_size=5),
    hour_of_play=st.integers(0, 23),
)
def test_no_change_of_zone_moves_a_day_that_has_begun_or_ends_a_streak(
    tmp_path_factory, changes, hour_of_play
):
    with closing(SqliteConnection(tmp_path_factory.mktemp("zones") / "store")) as sql:
        sql.execute("PRAGMA synchronous = OFF")
        sql.execute("CREATE TABLE players AS SELECT 'ann' AS id")
        sql.execute("CREATE TABLE time_zones (first_day TEXT PRIMARY KEY, begins_at, zone)")
        now, calendar = NOW, Calendar()
        for zone, hours_later in changes:
            now += hours_later * HOUR
            before, calendar = calendar, Calendar(adopt_zone(sql, zone, now))
            for moment in range(NOW, now + 1, HOUR):
                day = before.day_of(moment)
                assert (calendar.day_of(moment), calendar.end_of(day)) == (day, before.end_of(day))

    moments = range(NOW, now + 4 * DAY, HOUR // 2)
    for earlier, later in pairwise(moments):
        day = calendar.day_of(earlier)
        assert (calendar.day_of(later) > day) == (later >= calendar.end_of(day))
    habit = moments[2 * hour_of_play :: 48]
    won = sorted({calendar.day_of(moment) for moment in habit})
    assert streaks(won, won[-1], calendar.short_days()) == (len(won), len(won))
