"""What the server assumes of its system. Another system's refusal is imitated on this one."""

import asyncio
import os
import resource
import stat
import subprocess
from contextlib import closing

import httpx
import psycopg
import pytest

from spider_solitaire import server as server_module
from spider_solitaire.storage import EventsMissed, open_store
from spider_solitaire.storage.sqlite import SqliteConnection
from tests.support.monitoring import log_records
from tests.support.server import Server, environment, spider


def mode_of(path):
    return stat.S_IMODE(os.lstat(path).st_mode)


def without(module, *arguments):
    """The command, where a module is not installed."""
    program = (
        f"import sys; sys.modules[{module!r}] = None; "
        "from spider_solitaire.cli import main; sys.exit(main(sys.argv[1:]))"
    )
    return [spider()[0], "-c", program, *map(str, arguments)]


def test_sqlite_asks_macos_to_flush_the_drive(tmp_path):
    with closing(SqliteConnection(tmp_path / "store")) as sql:
        assert sql.rows("PRAGMA fullfsync") == [(1,)]


def test_open_files_are_raised_where_an_infinite_limit_is_refused(monkeypatch):
    limits = [(256, resource.RLIM_INFINITY)]

    def set_as_macos_does(_, wanted):
        if not 0 <= wanted[0] <= 10_240:
            raise ValueError("current limit exceeds maximum limit")
        limits.append(wanted)

    monkeypatch.setattr(resource, "getrlimit", lambda _: limits[-1])
    monkeypatch.setattr(resource, "setrlimit", set_as_macos_does)
    server_module._allow_many_sockets()
    assert limits[-1][0] == 10_240


async def test_the_bus_needs_no_async_connection_which_windows_refuses(postgres, monkeypatch):
    monkeypatch.delattr(psycopg.AsyncConnection, "connect")
    store, connected = open_store(postgres.new_database()), asyncio.Queue()
    store.bus.subscribe(EventsMissed, connected.put_nowait)
    running = asyncio.create_task(store.bus.run())
    assert await connected.get() == EventsMissed()
    running.cancel()
    await asyncio.wait([running])
    await store.close()


async def test_strangers_can_read_neither_the_store_nor_a_redirected_backup(tmp_path):
    path, backup = tmp_path / "store", tmp_path / "backup"
    await open_store(str(path)).close()
    assert mode_of(path) == 0o600

    path.chmod(0o644)  # as the first release made it
    store = open_store(str(path))
    await store.write(lambda sql: sql.execute("UPDATE meta SET value = value"))
    assert {mode_of(f"{path}{suffix}") for suffix in ("", "-wal", "-shm")} == {0o640}
    await store.close()

    with backup.open("wb") as redirected:
        backup.chmod(0o644)
        command = spider("backup", "--store", path, "-")
        subprocess.run(command, stdout=redirected, env=environment(), check=True)
    assert mode_of(backup) == 0o600


def test_without_numba_the_game_is_played_and_the_log_says_what_is_off(tmp_path):
    class WithoutNumba(Server):
        def command(self, *arguments):
            return without("numba", *arguments)

    with WithoutNumba(tmp_path / "store", solver_workers=1) as server:
        player = server.player()
        game = player.new_game(suits=1)
        assert player.command(game, "deal")["version"] == 1
        assert player.get(f"/games/{game}/hint")["source"] == "simple"
        [warning] = [each for each in log_records(server) if each["level"].lower() == "warning"]
        assert "numba is not installed" in warning["message"]
        assert '"solver_off":true' in httpx.get(server.url, trust_env=False).text


@pytest.mark.parametrize(
    ("module", "arguments", "cause"),
    [
        ("numba", ["solve", "--suits", 1, "--number", 1], "numba is not installed"),
        ("psycopg", ["serve", "--port", 0, "--store", "postgresql://127.0.0.1:1/x"], "libpq"),
    ],
)
def test_a_command_that_needs_a_missing_library_names_it(module, arguments, cause):
    done = subprocess.run(
        without(module, *arguments), env=environment(), capture_output=True, text=True, check=False
    )
    assert (done.returncode, cause in done.stderr, "Traceback" in done.stderr) == (1, True, False)
