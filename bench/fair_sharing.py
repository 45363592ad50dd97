"""How long one player's analyses hold up another's review: `uv run python -m bench.fair_sharing`.

The server has one worker. A player asks, from two tabs and without a pause, for the analysis of a
deal that the solver never decides. Another player asks the coach about a game of 118 moves.
"""

import argparse
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor

from bench.release import both_servers
from tests.support.cases import COUNTED_WIN, start_of
from tests.support.server import await_solver, wait_until

TABS = 2  # as many analyses as one player may have at once


def review(server, moves):
    """Plays a game, and returns a function that has it reviewed and says when that ended."""
    player = server.player()
    game = player.new_game(**start_of(COUNTED_WIN))
    player.post(f"/games/{game}/batch", {"commands": COUNTED_WIN["moves"][:moves]})

    def ask():
        began = time.monotonic()
        player.call("GET", f"/games/{game}/coach", timeout=None)
        return began, time.monotonic()

    return ask


def measure(server, moves):
    """The review's seconds alone and beside the analyses, and how many of those it waited for."""
    await_solver(server)
    began, ended = review(server, moves)()
    alone = ended - began

    greedy, ends, done = server.player(), [], threading.Event()
    game = greedy.new_game(suits=4, number="14934")
    greedy.command(game, "deal")

    def keep_asking():
        while not done.is_set():
            assert greedy.post(f"/games/{game}/analysis")["verdict"] == "unknown"
            ends.append(time.monotonic())

    ask = review(server, moves)
    with ThreadPoolExecutor(TABS) as threads:
        tabs = [threads.submit(keep_asking) for _ in range(TABS)]
        try:
            wait_until(lambda: ends)  # the next has just begun, which is the worst moment to come
            began, ended = ask()
        finally:
            done.set()
    for tab in tabs:
        tab.result()
    return alone, ended - began, sum(began < end < ended for end in ends)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=5, help="that an analysis takes")
    parser.add_argument("--moves", type=int, help="review only this many of the game's moves")
    options = parser.parse_args()
    settings = {"solver_workers": 1, "ready_deals": 0, "analysis_seconds": options.seconds}
    with tempfile.TemporaryDirectory() as folder:
        for name, server in both_servers(folder, **settings).items():
            with server:
                alone, beside, waited_for = measure(server, options.moves)
            print(
                f"{name}: a review takes {alone:.1f} s alone and {beside:.1f} s beside the "
                f"analyses, and waits for {waited_for} of them (target 1)",
                flush=True,
            )


if __name__ == "__main__":
    main()
