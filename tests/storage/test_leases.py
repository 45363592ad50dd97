"""Leases, on both databases."""

import time

from spider_solitaire.storage import leases

MINUTE = 60_000


def renew(sql, node, milliseconds=MINUTE, take_all=False):
    return leases.renew(sql, "job", node, milliseconds, take_all=take_all)


def test_a_lease_passes_on_only_when_it_lapses_or_is_released(sql):
    leases.offer(sql, "job", "a")
    assert renew(sql, "one") == {"a"}
    leases.offer(sql, "job", "a")
    assert renew(sql, "two") == set()
    assert renew(sql, "one", milliseconds=-1) == {"a"}
    assert renew(sql, "two") == {"a"}
    leases.release(sql, "job", "one")
    assert renew(sql, "one") == set()
    leases.release(sql, "job", "two")
    assert renew(sql, "one") == {"a"}


def test_a_lone_server_takes_every_lease_of_its_kind_that_is_still_offered(sql):
    for kind, name in (("job", "a"), ("job", "b"), ("other", "b"), ("other", "c")):
        leases.offer(sql, kind, name)
    assert renew(sql, "earlier run") == {"a", "b"}
    leases.withdraw(sql, "job", "b")
    assert renew(sql, "this run", take_all=True) == {"a"}
    assert leases.renew(sql, "other", "third", MINUTE, take_all=False) == {"b", "c"}


def test_a_lease_follows_the_databases_clock_and_not_a_nodes(sql, monkeypatch):
    before = time.time_ns() // 1_000_000
    leases.offer(sql, "job", "a")
    with monkeypatch.context() as patch:
        for node, wrong_seconds, held in (("slow", 0, {"a"}), ("fast", 2**32, set())):
            patch.setattr(time, "time", lambda seconds=wrong_seconds: seconds)
            patch.setattr(time, "time_ns", lambda seconds=wrong_seconds: seconds * 10**9)
            assert renew(sql, node) == held
    [(held_until,)] = sql.rows("SELECT held_until FROM leases")
    # SQLite's clock may be rounded to a second.
    assert before - 1000 <= held_until - MINUTE <= time.time_ns() // 1_000_000 + 1000
