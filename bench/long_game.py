"""What a move costs the page in a short game and in a long one: `uv run python -m bench.long_game`.

Two tabs of headless Chromium take turns, against a real server. The cost is the CPU time of a tab's
main thread from one key press to the next: the rules, the drawing, storing and sending.
"""

import argparse
import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.e2e.browser import PHONE, launch_chromium
from tests.e2e.network import MODULE, ready_for_offline
from tests.e2e.tab import Tab
from tests.support.server import ROOT, Server

SHORT, TARGET_RATIO, MOVES_PER_TURN = 200, 2, 20
PLAY = f"""async ([count, online]) => {{
  const {{ journal, sync }} = await import({MODULE}("game/device.js"));
  const length = () => journal.own()[0].line.length;
  const before = length();
  const deal = {{ key: " ", code: "Space" }};
  const undo = {{ key: "z", code: "KeyZ", ctrlKey: true }};
  for (let made = 0; made < count; made++) {{
    const key = made % 2 ? undo : deal;
    document.body.dispatchEvent(new KeyboardEvent("keydown", {{ ...key, bubbles: true }}));
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    if (online) await sync.start();
    await journal.refresh();
  }}
  if (length() !== before + count || journal.failing) throw new Error("The moves were not stored");
}}"""


def open_game_of(browser, server, commands):
    player = server.player()
    game = player.new_game(suits=1, number="617")
    for start in range(0, commands, 1000):
        batch = [
            {"type": "undo" if n % 2 else "deal", "id": f"c.{n}"}
            for n in range(start, min(commands, start + 1000))
        ]
        player.post(f"/games/{game}/batch", {"commands": batch})
    context = browser.new_context(**PHONE, reduced_motion="reduce", service_workers="block")
    context.add_init_script(path=ROOT / "tests/e2e/probe.js")
    context.add_cookies([player.cookie | {"url": server.url}])
    tab = Tab(context.new_page(), server).open(f"/g/{game}")
    # Only a game that the device holds can be paused.
    tab.button("Pause").wait_for(timeout=300_000)
    ready_for_offline(tab.open(f"/g/{game}").online())
    tab.meter = context.new_cdp_session(tab.page)
    tab.meter.send("Performance.enable")
    return tab


def cost_of_a_move(tab, online):
    def milliseconds():
        metrics = tab.meter.send("Performance.getMetrics")["metrics"]
        return 1000 * next(each["value"] for each in metrics if each["name"] == "ThreadTime")

    before = milliseconds()
    tab.page.evaluate(PLAY, [MOVES_PER_TURN, online])
    return (milliseconds() - before) / MOVES_PER_TURN


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--commands", type=int, default=100_000, help="an even number")
    parser.add_argument("--turns", type=int, default=5)
    options = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder) / "spider.sqlite3", max_commands_per_game=10**6) as server,
        sync_playwright() as playwright,
        launch_chromium(playwright) as browser,
    ):
        tabs = [open_game_of(browser, server, count) for count in (SHORT, options.commands)]
        for name, online in (("Online", True), ("Offline", False)):
            for tab in tabs:
                tab.page.context.set_offline(not online)
            turns = [[cost_of_a_move(tab, online) for tab in tabs] for _ in range(options.turns)]
            short, long = map(statistics.median, zip(*turns, strict=True))
            print(
                f"{name}: {short:.1f} ms a move at {SHORT} commands, {long:.1f} ms at"
                f" {options.commands:,}; ratio {long / short:.2f} (target {TARGET_RATIO} at most)"
            )


if __name__ == "__main__":
    main()
