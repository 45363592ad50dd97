"""What a worker's troubles do to a real server, and the server's to its worker."""

import os
import signal
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

import httpx

from tests.solver.processes import children, is_running, on_linux
from tests.support.api import LOOPBACK, refusal
from tests.support.server import await_solver, wait_until

pytestmark = on_linux


def analyse_for_ever(player):
    game = player.new_game(suits=4, number="14934")
    return player.request("POST", f"/games/{game}/analysis")


def await_queue(server, length):
    metrics = f"{server.url}/metrics"
    wait_until(lambda: f"solver_queue {length}.0" in httpx.get(metrics, **LOOPBACK).text)


def test_play_goes_on_whatever_a_worker_does_and_no_worker_outlives_the_server(start_server):
    server = start_server(solver_workers=1, ready_deals=0, analysis_seconds=1000)
    player = server.player()
    game = player.new_game()

    def play_on(hint_source):
        player.command(game, "deal")
        assert player.get(f"/games/{game}/hint")["source"] == hint_source

    [first] = wait_until(lambda: children(server.process.pid))
    os.kill(first, signal.SIGSTOP)  # as if it were compiling for ever
    try:
        play_on("simple")
    finally:
        os.kill(first, signal.SIGCONT)
    await_solver(server)

    with ThreadPoolExecutor() as threads:
        try:
            analyses = [threads.submit(analyse_for_ever, server.player()) for _ in range(2)]
            await_queue(server, 1)
            play_on("planner")

            os.kill(first, signal.SIGKILL)
            assert refusal(next(as_completed(analyses)).result()) == (503, "unavailable")
            player.command(game, "deal")
            await_queue(server, 0)
            play_on("planner")
            [second] = children(server.process.pid)
            assert "llvmlite" in Path(f"/proc/{second}/maps").read_text()
            assert "llvmlite" not in Path(f"/proc/{server.process.pid}/maps").read_text()
        finally:
            server.kill()
    wait_until(lambda: not is_running(second))
