"""A store that fails gives `unavailable`, loses nothing, and needs no restart afterwards."""

import resource
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from tests.support.api import refusal
from tests.support.monitoring import fetch, is_ready, log_records, metrics
from tests.support.postgres import Postgres
from tests.support.server import environment, wait_until


@pytest.fixture(scope="module")
def database(postgres):
    with Postgres("-c fsync=off") as own:
        yield own


def passes_dockers_health_check(server):
    probe = [sys.executable, "-m", "spider_solitaire.probe"]
    return subprocess.run(probe, env=environment(port=server.port)).returncode == 0


def assert_survives(server, outage):
    player = server.player()
    game = player.new_game()
    playing, watching = player.socket(game), server.guest().socket(game)
    playing.command("deal")
    before, retried = playing.state, {"type": "deal", "id": "retried"}

    with outage():
        refused = playing.attempt(retried)
        assert (refused["code"], refused["retry_after"]) == ("unavailable", 1)
        answer = player.request("POST", f"/games/{game}/commands", retried)
        assert (refusal(answer), answer.headers["retry-after"]) == ((503, "unavailable"), "1")
        assert player.refused("POST", "/games", {"suits": 1}) == (503, "unavailable")
        assert server.guest().refused("POST", "/sessions") == (503, "unavailable")
        assert player.state(game) == before
        assert [fetch(server, path).status_code for path in ("/healthz", "/readyz")] == [200, 503]
        assert metrics(server)["spider_store_failing"] == 1
        assert not passes_dockers_health_check(server)

    wait_until(lambda: passes_dockers_health_check(server))
    assert playing.command(retried)["version"] == 2
    assert watching.until_version(2) == playing.state
    assert playing.state["deals_left"] == 3
    # A replay is read from the store, and the diffs that were sent came from memory.
    sent = [message for message in watching.heard if message["type"] == "diff"]
    assert player.get(f"/games/{game}/replay")["diffs"][-1] == sent[-1]
    messages = [record["message"] for record in log_records(server)]
    assert messages.index("the store is failing") < messages.index("the store has recovered")


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
def test_a_full_disk(start_server):
    server = start_server()

    @contextmanager
    def full_disk():
        # The log is still smaller than this. The store's files are not, so they cannot grow.
        pid, limit = server.process.pid, resource.RLIMIT_FSIZE
        usual = resource.prlimit(pid, limit)
        resource.prlimit(pid, limit, (8192, usual[1]))
        yield
        resource.prlimit(pid, limit, usual)

    assert_survives(server, full_disk)


def test_a_dead_database(start_server, database):
    @contextmanager
    def crash():
        database.crash()
        try:
            yield
        finally:
            database.start()

    assert_survives(start_server(database.new_database()), crash)


@pytest.mark.slow
def test_a_database_that_hangs_holds_up_neither_a_probe_nor_a_stop(start_server, database):
    server = start_server(database.new_database())
    player = server.player()
    commands = f"/games/{player.new_game()}/commands"
    with player.socket(player.new_game()) as socket:
        socket.until("snapshot")
        with database.frozen(), ThreadPoolExecutor(2) as threads:
            command = threads.submit(player.request, "POST", commands, {"type": "deal"})
            socket.send({"type": "deal"})
            assert not is_ready(server)
            assert server.stop() == 0  # within ten seconds
            assert refusal(command.result()) == (503, "unavailable")
    assert "Traceback" not in server.log()
