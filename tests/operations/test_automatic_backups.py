"""The copies that a server makes by itself."""

import os
import resource
import shutil
import signal
import sqlite3
import threading
import time
from contextlib import closing
from pathlib import PureWindowsPath

import pytest

from spider_solitaire.storage import CannotOpenStore, open_store
from spider_solitaire.storage.backup_folder import BackupFolder
from spider_solitaire.storage.sqlite import file_uri
from tests.support.kept_stores import KEEP_EVERYTHING, run_spider, unpack
from tests.support.moderation import admin_of
from tests.support.monitoring import metrics
from tests.support.releases import ReleasedServer
from tests.support.server import ROOT, Server, wait_until

DAY = 24 * 60 * 60


@pytest.fixture
def kept(tmp_path):
    return unpack(tmp_path)[0]


@pytest.fixture
def days_pass(monkeypatch):
    def advance(days):
        later = time.time_ns() + int(days * DAY) * 10**9
        monkeypatch.setattr(time, "time_ns", lambda: later)

    return advance


def make_daily(store, keep=7):
    return BackupFolder(store).make_daily(keep, threading.Event())


def files_of(store):
    return sorted((store.parent / "backups").glob("*"))


def fatten(store, megabytes):
    with closing(sqlite3.connect(store)) as sql:
        sql.execute(
            "CREATE TABLE ballast AS WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1"
            f" FROM n WHERE i < {megabytes * 10_000}) SELECT zeroblob(90) FROM n"
        )


def with_free_space(monkeypatch, free):
    usage = shutil.disk_usage(ROOT)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage._replace(free=free()))


@pytest.mark.slow
@pytest.mark.parametrize(("commit", "schema"), [("018d85b", 1), ("8bbaa7f", 2)])
def test_the_copy_from_before_an_upgrade_takes_a_release_back(tmp_path, commit, schema):
    store = tmp_path / "data/spider.sqlite3"
    with ReleasedServer(commit, tmp_path / "release", store) as old:
        player = old.player(name="Ann")
        game = player.new_game()
        player.command(game, "deal")
        old.kill()  # the move is only in the write-ahead log
        with Server(store) as new:
            player.via(new).command(game, "deal")

        [copy] = store.parent.glob(f"backups/spider-upgrade-from-{schema}-*.sqlite3")
        assert run_spider("restore", copy, "--store", store).returncode == 0
        old.start()
        assert player.state(game)["deals_left"] == 4
        player.command(game, "deal")


def test_a_server_copies_its_store_once_a_day_and_says_how_old_the_copy_is(start_server, kept):
    server = start_server(kept, **KEEP_EVERYTHING)
    wait_until(lambda: "backed up the store" in server.log())
    daily, before_upgrade = files_of(kept)
    assert ("-daily-" in daily.name, "-upgrade-from-1-" in before_upgrade.name) == (True, True)
    assert daily.stat().st_mode & 0o077 == 0
    assert 0 <= metrics(server)["spider_backup_age_seconds"] < 100
    backup = admin_of(server).get("/admin/activity")["backup"]
    assert (backup["automatic"], backup["age_seconds"] < 100) == (True, True)
    assert not BackupFolder(kept).is_daily_due()


def test_zero_makes_none(start_server, kept):
    server = start_server(kept, backups=0)
    assert not admin_of(server).get("/admin/activity")["backup"]["automatic"]
    assert not (kept.parent / "backups").exists()


def test_old_copies_go_and_other_files_stay(kept, days_pass):
    folder = BackupFolder(kept)
    folder.make_before_upgrade(1)
    by_hand = folder.path / "kept-2020-01-01-000000.sqlite3"
    of_another_store = folder.path / "other-daily-2020-01-01-000000.sqlite3"
    by_hand.touch()
    of_another_store.touch()
    made = []
    for days, copies in [(0, 2), (1, 3), (28, 3), (2, 2)]:
        days_pass(days)
        assert folder.is_daily_due()
        made.append(make_daily(kept, keep=2))
        assert len(folder.copies()) == copies
    assert files_of(kept) == sorted([by_hand, of_another_store, *made[-2:]])


def test_a_copy_dated_by_a_wrong_clock_neither_stops_nor_outlives_the_others(kept, days_pass):
    days_pass(1000)
    make_daily(kept)
    days_pass(-1000)
    assert BackupFolder(kept).is_daily_due()
    made = make_daily(kept, keep=1)
    assert files_of(kept) == [made]


def test_a_damaged_store_replaces_no_good_copy(kept, days_pass):
    good = make_daily(kept)
    kept.write_bytes(kept.read_bytes()[:-8192] + bytes(8192))
    days_pass(1)
    with pytest.raises(CannotOpenStore, match="malformed"):
        make_daily(kept, keep=1)
    assert files_of(kept) == [good]


def test_on_a_tight_disk_the_oldest_copies_make_room_but_never_the_newest(
    kept, days_pass, monkeypatch
):
    made = [days_pass(1) or make_daily(kept) for _ in range(3)]
    days_pass(1)
    with_free_space(monkeypatch, lambda: 90_000_000)
    with pytest.raises(CannotOpenStore, match="needs 11 MB more free space"):
        make_daily(kept)
    assert files_of(kept) == made
    with_free_space(monkeypatch, lambda: 100_000_000 + kept.stat().st_size)
    newest = make_daily(kept)
    assert files_of(kept) == [*made[1:], newest]


def test_a_copy_is_given_up_when_something_else_fills_the_disk(kept, days_pass, monkeypatch):
    good = make_daily(kept)
    fatten(kept, 3)
    days_pass(1)
    readings = iter([10**9])
    with_free_space(monkeypatch, lambda: next(readings, 10**6))
    with pytest.raises(CannotOpenStore, match="nearly full"):
        make_daily(kept, keep=1)
    assert files_of(kept) == [good]


def test_an_upgrade_waits_until_there_is_room_for_its_copy(kept, monkeypatch):
    with_free_space(monkeypatch, lambda: 10**6)
    with pytest.raises(CannotOpenStore, match=r"not upgraded.*free space; SPIDER_BACKUPS=0"):
        open_store(str(kept), back_up=True)
    with closing(sqlite3.connect(kept)) as sql:
        assert dict(sql.execute("SELECT name, value FROM meta"))["schema_version"] == 1


@pytest.fixture
def copying(start_server, tmp_path):
    """A server that is frozen in mid-copy, a player with a game, and yesterday's copy."""
    server, store = start_server(backups=0), tmp_path / "spider.sqlite3"
    player = server.player()
    game = player.new_game()
    server.stop()
    good = make_daily(store).rename(tmp_path / "backups/spider-daily-2020-01-01-000000.sqlite3")
    fatten(store, 30)
    server.settings["backups"] = 1
    partial = tmp_path / "backups/.spider.sqlite3.partial"

    def is_caught():
        """On a busy machine a copy may be over before the test has seen it."""
        server.start()
        wait_until(lambda: partial.exists() or not good.exists())
        server.process.send_signal(signal.SIGSTOP)
        if partial.exists() and partial.stat().st_size < 20_000_000:
            return True
        server.kill()
        for copy in BackupFolder(store).copies():
            copy.path.replace(good)
        partial.unlink(missing_ok=True)
        return False

    wait_until(is_caught, seconds=60)
    return server, player, game, good


def test_a_disk_that_fills_during_a_copy_costs_no_copy_and_no_move(copying):
    server, player, game, good = copying
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (21_000_000, -1))
    server.process.send_signal(signal.SIGCONT)
    wait_until(lambda: "could not back up the store" in server.log())
    player.command(game, "deal")
    assert list(good.parent.iterdir()) == [good]
    assert "cannot copy" in admin_of(server).get("/admin/activity")["backup"]["failure"]


def test_a_server_killed_in_mid_copy_keeps_the_last_one_and_tidies_up(copying):
    server, player, game, good = copying
    server.kill()
    assert list(good.parent.glob("*.sqlite3")) == [good]
    server.start()
    player.command(game, "deal")
    wait_until(lambda: "backed up the store" in server.log())
    [new] = good.parent.iterdir()
    with closing(sqlite3.connect(new)) as sql:
        assert sql.execute("SELECT id FROM games").fetchall() == [(game,)]


@pytest.mark.skipif(os.name != "posix", reason="it imitates Windows")
def test_sqlite_is_given_a_windows_network_path_whole(tmp_path, monkeypatch):
    """Here the backslashes are only a part of the file's name."""
    monkeypatch.chdir(tmp_path)
    path = PureWindowsPath(r"\\nas\игры\100% #1?.sqlite3")
    sqlite3.connect(file_uri(path), uri=True).close()
    assert [file.name for file in tmp_path.iterdir()] == [str(path)]
