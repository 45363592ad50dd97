import asyncio
import os
import re
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing
from pathlib import Path

import psycopg
import pytest

from spider_solitaire.cli import main
from spider_solitaire.storage import open_store
from spider_solitaire.storage.postgres_bus import RUNNING_LOCK
from tests.support.kept_stores import KEEP_EVERYTHING, assert_whole, run_spider, unpack
from tests.support.server import ROOT, environment, wait_until


@pytest.fixture
def complaint(capsys):
    def run(*arguments):
        assert main([str(each) for each in arguments]) == 1
        printed = capsys.readouterr()
        assert not printed.out
        [line] = printed.err.splitlines()
        return line

    return run


def test_a_backup_taken_during_play_restores_over_a_crashed_store(
    start_server, tmp_path, complaint
):
    store, kept = unpack(tmp_path / "data")
    server = start_server(store, **KEEP_EVERYTHING)
    player, enough = server.player(), threading.Event()
    game = player.new_game()
    connection = player.socket(game)

    def play_on():
        while not enough.is_set():
            connection.command("deal")
            connection.command("undo")

    playing = threading.Thread(target=play_on)
    playing.start()
    before = wait_until(lambda: connection.version)
    saved = run_spider("backup", tmp_path, env=environment(store=store))
    after = connection.version
    wait_until(lambda: connection.version > after + 5)
    enough.set()
    playing.join()
    [backup] = tmp_path.glob("*spider*")
    assert (saved.returncode, str(backup) in saved.stdout.decode()) == (0, True)
    assert backup.stat().st_mode & 0o077 == 0
    assert "stop it first" in complaint("restore", backup, "--store", store)

    server.kill()  # leaves a write-ahead log that is newer than the backup
    assert run_spider("restore", backup, "--store", store).returncode == 0
    server.start()
    assert_whole(server, kept)
    assert before <= player.get(f"/games/{game}")["version"] <= after + 1
    [replaced] = store.parent.glob("*.replaced-*[0-9]")
    with closing(sqlite3.connect(replaced)) as old:
        latest = old.execute("SELECT max(version) FROM entries WHERE game_id = ?", [game])
        assert latest.fetchone() == (connection.version,)


def test_a_backup_travels_through_a_pipe_to_a_new_machine(tmp_path):
    store, _ = unpack(tmp_path)
    piped = run_spider("backup", "-", "--store", store).stdout
    elsewhere = tmp_path / "new folder/spider.sqlite3"
    assert run_spider("restore", "-", "--store", elsewhere, input=piped).returncode == 0
    with closing(sqlite3.connect(store)) as old, closing(sqlite3.connect(elsewhere)) as new:
        assert list(new.iterdump()) == list(old.iterdump())
    assert not list(tmp_path.rglob("*.partial*"))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda _: b"", "is empty"),
        (lambda _: b"not a database, but long enough to have a header" * 9, "not a database"),
        (lambda whole: whole[: len(whole) // 2], "malformed"),
        (lambda whole: whole[:-8192] + bytes(8192), "malformed"),
    ],
    ids=["empty", "text", "cut short", "zeroed"],
)
def test_a_spoilt_backup_is_refused_and_the_store_is_untouched(tmp_path, complaint, spoil, cause):
    store, _ = unpack(tmp_path)
    whole, backup = store.read_bytes(), tmp_path / "backup"
    backup.write_bytes(spoil(whole))
    assert cause in complaint("restore", backup, "--store", store)
    assert store.read_bytes() == whole
    assert not list(tmp_path.glob("*.partial*"))


def test_a_mistaken_backup_names_its_cause_and_overwrites_nothing(tmp_path, complaint):
    store, _ = unpack(tmp_path)
    assert "exists already" in complaint("backup", store, "--store", store)
    assert "no folder" in complaint("backup", tmp_path / "a/b", "--store", store)
    assert "no store at" in complaint("backup", tmp_path, "--store", tmp_path / "typo")
    assert "pg_dump" in complaint("backup", tmp_path, "--store", "postgresql:///spider")
    assert [path.name for path in tmp_path.iterdir()] == [store.name]


def test_a_copy_needs_stopped_servers_and_an_unused_database(postgres, tmp_path, complaint):
    store, _ = unpack(tmp_path)
    url = postgres.new_database()
    copy = ["copy", url, "--store", store]
    in_use = open_store(str(store))
    assert "stop it first" in complaint(*copy)
    asyncio.run(in_use.close())
    with psycopg.connect(url) as node:
        node.execute("SELECT pg_advisory_xact_lock_shared(%s)", [RUNNING_LOCK])
        assert "stop it first" in complaint(*copy)
    assert b"5 players, 13 games and 2 races" in run_spider(*copy).stdout
    assert "has players already" in complaint(*copy)
    assert "postgresql:// URL" in complaint("copy", store, "--store", store)


def test_the_manuals_lines_never_spoil_the_last_copy(postgres, tmp_path):
    manual = (ROOT / "docs/hosts/backups.md").read_text()
    in_docker, for_postgres = re.findall(r"^\(umask.*", manual, re.MULTILINE)
    url, store = postgres.new_database(), unpack(tmp_path)[0]
    for line, good, copy in [
        (in_docker.replace("docker compose exec -T spider ", ""), store, "spider.sqlite3"),
        (for_postgres, url, "spider.dump"),
    ]:
        for source in (good, f"{good}-missing"):
            path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
            env = environment(store=source) | {"PATH": path}
            done = subprocess.run(line, shell=True, cwd=tmp_path, env=env, capture_output=True)
            assert (done.returncode == 0) == (source == good), done.stderr
            assert (tmp_path / copy).read_bytes().startswith((b"SQLite", b"PGDMP"))
