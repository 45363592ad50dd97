"""What the play page costs a phone: `uv run python -m bench.page_load`.

Chromium visits a real server on loopback. First visits and return visits take turns with the
same visits to the last release.
"""

import argparse
import json
import shutil
import signal
import statistics
import tempfile
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

from bench.release import LAST_RELEASE, both_servers
from tests.e2e.browser import PHONE, chromium_options, launch_chromium
from tests.e2e.network import ready_for_offline
from tests.e2e.offline import await_copy
from tests.e2e.tab import Tab
from tests.e2e.traffic import Traffic
from tests.support import caddy
from tests.support.postgres import free_port
from tests.support.server import ROOT, Server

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


def first_visits(playwright, folder, runs):
    servers = both_servers(folder, trusted_proxies="127.0.0.1")
    with servers["today"] as today, servers[LAST_RELEASE], launch_chromium(playwright) as browser:
        for locale in ("en", "ru"):
            visits = in_turns(servers, runs, lambda s, at=locale: first_visit(browser, s.url, at))
            sizes = [size / 1000 for size, _ in visits["today"]]
            report(f"First load, {locale}", sizes, "KB", 100)
            times = {name: [time for _, time in each] for name, each in visits.items()}
            compare("Playable at 1.6 Mbit/s and 150 ms", times)
        if program := shutil.which("caddy"):
            port = free_port()
            with caddy.running(program, folder, today, free_port(), port):
                behind = [first_visit(browser, f"https://localhost:{port}", "ru") for _ in runs]
            report("The same behind Caddy (HTTP/2)", [time for _, time in behind], "ms", 1500)


@contextmanager
def browser_with(playwright, profile, server, **options):
    """A whole browser, started with whatever `profile` holds."""
    options |= chromium_options() | PHONE
    with playwright.chromium.launch_persistent_context(profile, **options) as context:
        context.add_init_script(path=ROOT / "tests/e2e/probe.js")
        context.add_init_script(WATCH_FOR_TABLE)
        yield Tab(context.pages[0], server)


def return_visits(playwright, folder, runs):
    """Each is made in a newly started browser, which has the offline copy and a game under way."""

    def browser_for(server):
        return browser_with(playwright, folder / f"profile-{server.port}", server)

    def visit(server):
        with browser_for(server) as tab:
            tab.page.wait_for_timeout(1000)  # the browser's own start is not the page's
            tab.page.goto(server.url, wait_until="commit")
            return tab.page.evaluate("playableIn")

    servers = both_servers(folder)
    with servers["today"], servers[LAST_RELEASE]:
        for server in servers.values():
            with browser_for(server) as tab:
                await_copy(ready_for_offline(tab.open())).page.keyboard.press("Space")
                tab.agrees(moves=1)
            server.process.send_signal(signal.SIGSTOP)
        compare("Return visit, server silent", in_turns(servers, runs, visit))
        for server in servers.values():
            server.kill()
        compare("Return visit, server gone", in_turns(servers, runs, visit))


def in_turns(servers, runs, measure):
    """By server. They alternate, so that whatever else the machine does weighs on both alike."""
    rounds = [{name: measure(server) for name, server in servers.items()} for _ in runs]
    return {name: [each[name] for each in rounds] for name in servers}


def compare(name, times):
    today, before = (statistics.median(times[each]) for each in ("today", LAST_RELEASE))
    print(
        f"{name:34} median {today:7.1f} ms ÷ {LAST_RELEASE}'s {before:.1f} = {today / before:.2f}"
        "  target 0.75",
        flush=True,
    )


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


def deals(playwright, folder, runs):
    with Server(folder / "spider.sqlite3") as server, launch_chromium(playwright) as browser:
        # The second figure is for a busy machine, where only CPU time means anything.
        for name, slowdown, clock, target in [
            (f"Longest task of a deal, CPU / {CPU_SLOWDOWN}", CPU_SLOWDOWN, "dur", 50),
            ("The same in CPU time, not slowed", 1, "tdur", 50 / CPU_SLOWDOWN),
        ]:
            games = [longest_tasks(browser, server.url, slowdown, clock) for _ in runs]
            report(name, [task for game in games for task in game], "ms", target)


MEASURES = {"first": first_visits, "return": return_visits, "deal": deals}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--only", nargs="+", choices=MEASURES, default=list(MEASURES))
    options = parser.parse_args()
    with sync_playwright() as playwright:
        for name in options.only:
            with tempfile.TemporaryDirectory() as folder:
                MEASURES[name](playwright, Path(folder), range(options.runs))


if __name__ == "__main__":
    main()
