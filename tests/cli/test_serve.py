"""What the operator is told when the server cannot start."""

import socket
import sqlite3
from contextlib import closing

import pytest

from spider_solitaire.storage.migrations import MIGRATIONS, migrate
from spider_solitaire.storage.sqlite import SqliteConnection
from tests.support.server import run_quickly


def complaint(store, port=0, **settings):
    ended = run_quickly("serve", "--port", port, "--store", store, **settings)
    [line] = ended.stderr.splitlines()
    assert (ended.returncode != 0, ended.stdout) == (True, "")
    return line


def test_a_busy_port(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port} is in use" in complaint(tmp_path / "spider.sqlite3", port)


def test_a_store_that_cannot_be_written(tmp_path):
    (tmp_path / "file").touch()
    store = tmp_path / "file" / "spider.sqlite3"
    assert f"cannot write the store {store}" in complaint(store)


def test_a_store_that_another_server_uses(server):
    assert "another server is using" in complaint(server.store)


def test_a_wrong_setting_is_named(tmp_path):
    assert "SPIDER_RATE_LIMITS" in complaint(tmp_path / "spider.sqlite3", rate_limits="maybe")


def write_newer_store(path):
    with closing(SqliteConnection(path)) as sql:
        migrate(sql, str(path))
        sql.execute("UPDATE meta SET value = value + 1 WHERE name = 'schema_version'")


def write_foreign_store(path):
    with closing(sqlite3.connect(path)) as database:
        database.execute("CREATE TABLE recipes (name)")


@pytest.mark.parametrize(
    ("write", "cause"),
    [
        (write_newer_store, f"newer Spider (schema version {len(MIGRATIONS) + 1}"),
        (write_foreign_store, "another program's data"),
        (lambda path: path.write_text("Dear diary, " * 20), "not a database"),
    ],
    ids=["newer", "foreign", "text"],
)
def test_a_store_that_is_not_ours_to_touch_is_named_and_left_alone(tmp_path, write, cause):
    store = tmp_path / "spider.sqlite3"
    write(store)
    before = store.read_bytes()
    line = complaint(store)
    assert (str(store) in line, cause in line, store.read_bytes() == before) == (True, True, True)
