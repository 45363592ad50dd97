"""What the play page costs a phone: `uv run python -m bench.page_load`.

Every run is a first visit, in a new Chromium profile, to a real server on loopback.
"""

import argparse
import json
import shutil
import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.e2e.browser import PHONE, launch_chromium
from tests.e2e.traffic import Traffic
from tests.support import caddy
from tests.support.postgres import free_port
from tests.support.server import Server

SLOW_NETWORK = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 1_600_000 / 8,
    "uploadThroughput": 750_000 / 8,
}
CPU_SLOWDOWN = 4

# Resolves in the frame after the one that shows a table which takes input.
WATCH_FOR_TABLE = """
window.playableIn = new Promise((resolve) => {
  const look = () => document.querySelector(".board.playable")
    ? requestAnimationFrame(() => resolve(performance.now()))
    : requestAnimationFrame(look);
  look();
});
"""
AT_REST = "() => !document.getAnimations().length"
DEALT = "moves => document.querySelector('.meter').textContent.endsWith(moves)"


def first_visit(browser, url, locale):
    """The bytes and the milliseconds to a playable table."""
    with browser.new_context(**PHONE, locale=locale, ignore_https_errors=True) as context:
        context.add_init_script(WATCH_FOR_TABLE)
        page = context.new_page()
        traffic = Traffic(page)
        traffic.devtools.send("Network.emulateNetworkConditions", SLOW_NETWORK)
        page.goto(url, wait_until="commit")
        playable = page.evaluate("playableIn")
        return traffic.bytes_until_playable(), playable


def report_first_visits(browser, server, folder, runs):
    for locale in ("en", "ru"):
        visits = [first_visit(browser, server.url, locale) for _ in runs]
        report(f"First load, {locale}", [size / 1000 for size, _ in visits], "KB", 100)
        report("Playable at 1.6 Mbit/s and 150 ms", [time for _, time in visits], "ms", 1500)
    if program := shutil.which("caddy"):
        port = free_port()
        with caddy.running(program, folder, server, free_port(), port):
            visits = [first_visit(browser, f"https://localhost:{port}", "ru") for _ in runs]
        report("The same behind Caddy (HTTP/2)", [time for _, time in visits], "ms", 1500)


def longest_tasks(browser, url, slowdown, clock):
    """The longest main-thread task of each of a game's five deals, in milliseconds.

    `clock` is a field of Chromium's trace: "dur" for wall time, "tdur" for the thread's CPU time.
    """
    with browser.new_context(**PHONE, device_scale_factor=3) as context:
        context.add_init_script("localStorage['spider.settings'] = '{\"suits\": 4}'")
        page = context.new_page()
        traffic = Traffic(page)
        page.goto(url)
        traffic.settled_bytes()
        stock = page.locator(".slot-stock").bounding_box()
        traffic.devtools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
        longest = []
        for deal in range(1, 6):
            browser.start_tracing(page=page, categories=["toplevel"])
            page.touchscreen.tap(stock["x"] + 10, stock["y"] + 10)
            page.wait_for_timeout(1500)
            trace = json.loads(browser.stop_tracing())["traceEvents"]
            assert page.evaluate(DEALT, str(deal)), "the deal was not made"
            assert page.evaluate(AT_REST), "the deal outlasted its trace"
            longest.append(longest_task(trace, clock))
        return longest


def longest_task(trace, clock):
    pages = {(e["pid"], e["tid"]) for e in trace if e["args"].get("name") == "CrRendererMain"}
    tasks = [e for e in trace if (e["pid"], e["tid"]) in pages and "RunTask" in e["name"]]
    return max(task.get(clock, 0) for task in tasks) / 1000


def report(name, values, unit, target):
    median, worst = statistics.median(values), max(values)
    print(
        f"{name:34} median {median:7.1f}  worst {worst:7.1f}  target {target:5} {unit}", flush=True
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5)
    runs = range(parser.parse_args().runs)
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder) / "spider.sqlite3", trusted_proxies="127.0.0.1") as server,
        sync_playwright() as playwright,
        launch_chromium(playwright) as browser,
    ):
        report_first_visits(browser, server, Path(folder), runs)
        # The second figure is for a busy machine, where only CPU time means anything.
        for name, slowdown, clock, target in [
            (f"Longest task of a deal, CPU / {CPU_SLOWDOWN}", CPU_SLOWDOWN, "dur", 50),
            ("The same in CPU time, not slowed", 1, "tdur", 50 / CPU_SLOWDOWN),
        ]:
            games = [longest_tasks(browser, server.url, slowdown, clock) for _ in runs]
            report(name, [task for game in games for task in game], "ms", target)


if __name__ == "__main__":
    main()
