"""How soon the table says that a game is over: `uv run python -m bench.dead_ends`.

The dead ends are where the easy computer gave up. Each is reached in headless Chromium, with a
phone's screen, by one jump along the timeline. It exits with 1 if fewer than 95% are announced
within a second.
"""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from spider_solitaire.bots.builtin import BUILT_IN
from spider_solitaire.bots.playthrough import Playthrough
from spider_solitaire.protocol.commands import command_json
from spider_solitaire.rules import numbered_deal
from tests.e2e.browser import PHONE, launch_chromium
from tests.support.server import ROOT, Server

FIRST_DEAL = 600_000
MOST_TABLES = 100_000
# Two frames at 60 a second, with a little room for the timer.
DROPPED_FRAME_MS = 30

COUNT_TABLES = f"""
import {{ readFileSync }} from "node:fs";
import {{ searchForDeadEnd }} from "{(ROOT / "web/js/rules/dead-end.js").as_uri()}";
const tables = JSON.parse(readFileSync(0));
console.log(JSON.stringify(tables.map((table) => searchForDeadEnd(table, {MOST_TABLES}))));
"""
# From the key that makes the moves until the notice, with the longest wait for a frame meanwhile.
# The first two frames draw the jump itself, so they are left out.
TIME_THE_NOTICE = """() => {
  window.timed = new Promise((resolve) => addEventListener("keydown", ({ timeStamp }) => {
    const frames = [];
    requestAnimationFrame(function look() {
      frames.push(performance.now());
      const waited = frames.at(-1) - timeStamp;
      if (!document.querySelector(".notice") && waited < 5000) return requestAnimationFrame(look);
      resolve([waited, Math.max(0, ...frames.slice(3).map((at, i) => at - frames[i + 2]))]);
    });
  }, { once: true, capture: true }));
}"""


def lost_games(count):
    """Each as its start, its commands and its last table."""
    bot = BUILT_IN["easy"]()
    for number in range(FIRST_DEAL, FIRST_DEAL + count):
        suits = (1, 2, 4)[number % 3]
        game, commands = Playthrough(numbered_deal(suits, number)), []
        while game.status == "playing" and (step := bot.step(game.table, game.targets, game.moves)):
            game.play(step)
            commands.append(command_json(step))
        if game.status != "won":
            table = game.state().model_dump(include={"columns", "deals_left", "home"})
            yield {"suits": suits, "number": str(number)}, commands, table


def dead_ends(count):
    games = list(lost_games(count))
    answer = subprocess.run(
        ["node", "--input-type=module", "--eval", COUNT_TABLES],
        input=json.dumps([table for *_, table in games]),
        capture_output=True,
        text=True,
        check=True,
    )
    verdicts = zip(games, json.loads(answer.stdout), strict=True)
    return [(*game[:2], found["tables"]) for game, found in verdicts if found["isDead"]]


def time_the_notice(page, server, player, start, commands):
    game = player.new_game(**start)
    since_the_deal = commands[::-1].index({"type": "deal"}) + 1
    player.post(
        f"/games/{game}/batch", {"commands": commands + [{"type": "undo"}] * since_the_deal}
    )
    with page.expect_worker():
        page.goto(f"{server.url}/g/{game}")
    page.get_by_role("button", name="Timeline").click()
    page.get_by_role("slider").wait_for()
    page.wait_for_load_state("networkidle")
    page.evaluate(TIME_THE_NOTICE)
    page.keyboard.press("End")
    return page.evaluate("timed")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=150, help="how many the computer plays")
    parser.add_argument("--least-tables", type=int, default=0, help="leave out smaller dead ends")
    arguments = parser.parse_args()
    cases = [case for case in dead_ends(arguments.games) if case[2] >= arguments.least_tables]
    if not cases:
        parser.error("none of these games reached such a dead end; try more --games")
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder) / "spider.sqlite3") as server,
        sync_playwright() as playwright,
    ):
        player = server.player()
        options = PHONE | {"locale": "en", "reduced_motion": "reduce", "service_workers": "block"}
        context = launch_chromium(playwright).new_context(**options)
        context.add_cookies([player.cookie | {"url": server.url}])
        page = context.new_page()
        timings = [time_the_notice(page, server, player, *case[:2]) for case in cases]
    waits, gaps = zip(*timings, strict=True)
    in_time = sum(wait <= 1000 for wait in waits)
    print(f"{len(cases)} dead ends, of up to {max(tables for *_, tables in cases):,} tables")
    print(f"Announced within a second: {in_time}")
    print(f"Wait: median {statistics.median(waits):.0f} ms, worst {max(waits):.0f} ms")
    print(f"With a frame dropped meanwhile: {sum(gap > DROPPED_FRAME_MS for gap in gaps)}")
    sys.exit(in_time < 0.95 * len(cases))


if __name__ == "__main__":
    main()
