"""The browser's planner against the server's: `uv run python -m bench.device_hints`. Needs Linux.

The server's planner follows its first hint through the standard deals, which gives its win rate.
Chromium's worker is then asked about every table of each game, and each hint is compared whole.
In the first few games, each hint's CPU time is taken on both sides.
"""

import argparse
import json
import math
import statistics
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from spider_solitaire.bots.significance import wilson_interval
from spider_solitaire.rules import SUIT_COUNTS, is_won, numbered_deal
from spider_solitaire.solver import planner
from tests.e2e.browser import launch_chromium
from tests.support.planner import hinted_game, hints_json, table_json
from tests.support.server import Server

FIRST_DEAL = 1001
LOAD_THE_PLANNER = """async () => {
  const main = document.querySelector("script[type=module]").src;
  window.planner = await import(new URL("planner/client.js", main));
  await planner.loadPlanner();
}"""
# As JSON text, which Playwright passes far more quickly than it does objects.
ASK = """async (tables) => {
  const answers = await Promise.all(JSON.parse(tables).map(planner.planHints));
  return JSON.stringify(answers.map(({ hints }) => hints));
}"""


class Device:
    """The play page, with its planner loaded."""

    def __init__(self, browser, url):
        self.page = browser.new_page()
        self.page.goto(url)
        self.page.locator(".board.playable").wait_for()
        self.page.evaluate(LOAD_THE_PLANNER)
        found = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
        pids = [process["id"] for process in found if process["type"] == "renderer"]
        threads = [thread for pid in pids for thread in Path(f"/proc/{pid}/task").iterdir()]
        self._workers = [t for t in threads if "DedicatedWorker" in (t / "comm").read_text()]
        self._pages = [Path(f"/proc/{pid}/task/{pid}") for pid in pids]

    def hints(self, tables):
        return json.loads(self.page.evaluate(ASK, json.dumps(list(map(table_json, tables)))))

    def timed_hints(self, table):
        """The hints, and the milliseconds of CPU that the worker and the page's thread took."""
        before = cpu_ms(self._workers), cpu_ms(self._pages)
        [hints] = self.hints([table])
        return hints, cpu_ms(self._workers) - before[0], cpu_ms(self._pages) - before[1]


def cpu_ms(threads):
    return sum(int((thread / "schedstat").read_text().split()[0]) for thread in threads) / 1e6


def p99(values):
    return sorted(values)[len(values) * 99 // 100]


def measure(device, suits, first_deal, games, timed_games, deadline):
    """Prints the results at one suit count, and returns how many tables' hints differ."""
    server_ms, worker_ms, page_ms, ends, differing = [], [], [], [], 0

    def plan(table):
        began = time.thread_time()
        advice = planner.plan_advice(table)
        server_ms.append(1000 * (time.thread_time() - began))
        return advice

    for index in range(games):
        played = list(hinted_game(numbered_deal(suits, first_deal + index), plan))
        tables = [table for table, _ in played]
        if index < timed_games:
            found, in_worker, in_page = zip(*map(device.timed_hints, tables), strict=True)
            worker_ms += in_worker
            page_ms += in_page
        else:
            found = device.hints(tables)
        pairs = zip(played, found, strict=True)
        differing += sum(hints != hints_json(table, advice) for (table, advice), hints in pairs)
        ends.append((tables[-1], len(tables) - 1))
        if time.monotonic() > deadline:
            games = len(ends)
            break

    wins = [moves for table, moves in ends if is_won(table)]
    low, high = wilson_interval(len(wins), games)
    print(
        f"{suits} suits, {games} games from deal {first_deal}: "
        f"hints differ on {differing} of {len(server_ms)} tables",
        f"won {len(wins)}, {len(wins) / games:.1%} ({low:.1%} to {high:.1%}), "
        f"in a median of {statistics.median(wins or [0]):.0f} moves; "
        f"{statistics.mean(len(table.home) for table, _ in ends):.2f} sets a game",
        f"a hint on the server: median {statistics.median(server_ms):.1f} ms, "
        f"p99 {p99(server_ms):.0f} ms, slowest {max(server_ms):.0f} ms",
        sep="\n  ",
        flush=True,
    )
    if worker_ms:
        on_server, in_worker = p99(server_ms[: len(worker_ms)]), p99(worker_ms)
        print(
            f"  p99 of the {len(worker_ms)} timed: {in_worker:.0f} ms in the worker "
            f"÷ {on_server:.0f} ms = {in_worker / on_server:.2f} (target 4); "
            f"the page's thread took {p99(page_ms):.1f} ms",
            flush=True,
        )
    return differing


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200, help="at each suit count")
    parser.add_argument("--first-deal", type=int, default=FIRST_DEAL, help="to go on with a run")
    parser.add_argument("--timed", type=int, default=20, help="how many of those games to time")
    parser.add_argument("--suits", type=int, nargs="+", default=SUIT_COUNTS, choices=SUIT_COUNTS)
    parser.add_argument("--minutes", type=float, default=math.inf, help="then sum up what is done")
    options = parser.parse_args()
    deadline = time.monotonic() + 60 * options.minutes
    limits = options.first_deal, options.games, options.timed, deadline
    planner.warm_up()
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder) / "spider.sqlite3") as server,
        sync_playwright() as playwright,
        launch_chromium(playwright) as browser,
    ):
        device = Device(browser, server.url)
        differing = [measure(device, suits, *limits) for suits in options.suits]
    sys.exit(1 if any(differing) else 0)


if __name__ == "__main__":
    main()
