"""What a solo game costs the server in CPU: `uv run python -m bench.solo_cost`. Needs Linux.

A returning player's Chromium wins a two-suit game with ten hints and Finish, and what it sends is
recorded. A crowd then sends the same, at 500 moves a second in all, and each of them takes one
proven deal. The CPU of the node and its worker is counted until both are at rest again, less what
the node spends in as long a rest. Today's code and the last release's take turns.
"""

import argparse
import asyncio
import json
import math
import statistics
import tempfile
import time
from collections import Counter
from contextlib import AsyncExitStack, ExitStack
from typing import NamedTuple

import httpx
from playwright.sync_api import sync_playwright
from websockets.asyncio.client import connect

from bench.release import LAST_RELEASE, both_servers
from bench.sizing import cpu_seconds, workers_of
from spider_solitaire.protocol.commands import command_json
from spider_solitaire.rules import is_won, numbered_deal
from tests.e2e.browser import DESKTOP, launch_chromium
from tests.e2e.network import ready_for_offline
from tests.e2e.tab import Tab
from tests.support.planner import hinted_game
from tests.support.server import ROOT, await_solver

DEAL = {"suits": 2, "number": "1002"}
GRADES = ("easy", "medium", "hard")
HINTS = 10
MOVES_A_SECOND = 500
ANSWERS = {"move": "diff", "deal": "diff", "helped": "ack"}  # what the browser waits for
REST_SECONDS = 4  # longer than any periodic job's pause before it gives a worker more to do


class Sent(NamedTuple):
    """A request, the opening of a socket ("OPEN") or a message on it ("SEND")."""

    method: str
    url: str
    body: str | None


def commands_until_finish():
    """The planner's moves, up to where every card is in sight."""
    played = list(hinted_game(numbered_deal(DEAL["suits"], int(DEAL["number"]))))
    assert is_won(played[-1][0]), "the planner no longer wins this deal; choose another"
    return [
        command_json(advice[0].step)
        for table, advice in played
        if table.deals_left or any(column.down for column in table.columns)
    ]


def record(browser, server, commands):
    """What the browser sends for one game, and that game's id."""
    player, sent = server.player(), []
    options = DESKTOP | {"reduced_motion": "reduce", "service_workers": "block", "locale": "en"}
    with browser.new_context(**options) as context:
        context.add_init_script(path=ROOT / "tests/e2e/probe.js")
        context.add_cookies([player.cookie | {"url": server.url}])
        tab = ready_for_offline(Tab(context.new_page(), server).open())
        tab.page.wait_for_timeout(1000)

        def note_request(request):
            if request.url.startswith(f"{server.url}/api/"):
                sent.append(Sent(request.method, request.url, request.post_data))

        def note_socket(socket):
            sent.append(Sent("OPEN", socket.url, None))
            socket.on("framesent", lambda frame: sent.append(Sent("SEND", socket.url, frame)))

        tab.page.on("request", note_request)
        tab.page.on("websocket", note_socket)
        tab.open(f"/g/{(game := player.new_game(**DEAL))}").online()
        tab.page.wait_for_timeout(3000)  # a player looks at the cards before asking for a hint
        hinted = {at * len(commands) // HINTS for at in range(HINTS)}
        for at, command in enumerate(commands):
            if at in hinted:
                tab.page.keyboard.press("h")
                tab.page.locator(".mark-hint").first.wait_for()
                tab.page.evaluate("document.querySelector('.toast')?.remove()")
            if command["type"] == "deal":
                tab.page.keyboard.press("Space")
            else:
                tab.drag(command["from"], command["to"], command["count"])
            tab.until(lambda at=at: player.state(game)["moves"] == at + 1)
        tab.press("Finish")
        tab.page.get_by_role("dialog", name="You won!").wait_for()
        tab.page.wait_for_timeout(1000)
    assert player.get(f"/games/{game}/result")["hints"] == HINTS
    return sent, game


async def replay(player, index, sent, recorded_game, pause):
    async with AsyncExitStack() as stack:
        client = httpx.AsyncClient(
            headers=player.headers, timeout=60, trust_env=False, verify=False
        )
        http = await stack.enter_async_context(client)
        api = f"{player.server.url}/api/v1"
        wanted = {"suits": 2, "difficulty": GRADES[index % 3], "count": 1}
        (await http.post(f"{api}/deals", json=wanted)).raise_for_status()
        game = (await http.post(f"{api}/games", json=DEAL)).json()["id"]
        for method, recorded_url, body in sent:
            url = recorded_url.replace(recorded_game, game)
            if method == "OPEN":
                opening = connect(url, additional_headers=player.headers, proxy=None)
                socket = await stack.enter_async_context(opening)
            elif method == "SEND":
                next_at = time.monotonic() + pause
                await socket.send(body)
                if answer_type := ANSWERS.get(json.loads(body)["type"]):
                    while (kind := json.loads(await socket.recv())["type"]) != answer_type:
                        assert kind != "error"
                    await asyncio.sleep(next_at - time.monotonic())
            else:
                answer = await http.request(method, url, json=json.loads(body) if body else None)
                assert answer.raise_for_status().json().get("source") != "simple"
    return game


def await_rest(server):
    """Waits until the worker is idle. Returns the share of a core that the node takes meanwhile."""
    node, workers = [server.process.pid], workers_of(server)
    while True:
        before = cpu_seconds(node), cpu_seconds(workers)
        time.sleep(REST_SECONDS)
        if cpu_seconds(workers) == before[1]:
            return (cpu_seconds(node) - before[0]) / REST_SECONDS


def measure(server, recording, count):
    """The milliseconds that a game costs the node, and the worker."""
    players = [server.player() for _ in range(count)]
    node, workers = [server.process.pid], workers_of(server)

    async def play_all():
        async def play(index, player):
            await asyncio.sleep(index / MOVES_A_SECOND)
            return await replay(player, index, *recording, count / MOVES_A_SECOND)

        return await asyncio.gather(*(play(*each) for each in enumerate(players)))

    idling = await_rest(server)
    before, began = (cpu_seconds(node), cpu_seconds(workers)), time.monotonic()
    games = asyncio.run(play_all())
    await_rest(server)
    on_node = cpu_seconds(node) - before[0] - idling * (time.monotonic() - began)
    on_worker = cpu_seconds(workers) - before[1]
    for player, game in zip(players, games, strict=True):
        assert player.get(f"/games/{game}/result")["hints"] == HINTS
    return 1000 * on_node / count, 1000 * on_worker / count


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=100)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    commands = commands_until_finish()
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        # Enough spare deals that each one taken is replaced.
        servers = both_servers(folder, solver_workers=1, ready_deals=math.ceil(options.players / 3))
        for server in servers.values():
            await_solver(stack.enter_context(server))
        with sync_playwright() as playwright, launch_chromium(playwright) as browser:
            recordings = {name: record(browser, each, commands) for name, each in servers.items()}
        rounds = [
            {name: measure(servers[name], recordings[name], options.players) for name in servers}
            for _ in range(options.rounds)
        ]
    for name, (sent, _) in recordings.items():
        node, worker = (statistics.median(each[name][at] for each in rounds) for at in (0, 1))
        kinds = Counter(f"{method} {url.rpartition('/')[2][:12]}" for method, url, _ in sent)
        print(f"{name}: {node:.0f} ms on the node and {worker:.0f} ms on the worker, for")
        print("  " + ", ".join(f"{count} {kind}" for kind, count in kinds.most_common()))
    ratios = sorted(sum(each["today"]) / sum(each[LAST_RELEASE]) for each in rounds)
    print(
        f"today ÷ {LAST_RELEASE}: {statistics.median(ratios):.3f}, "
        f"from {ratios[0]:.3f} to {ratios[-1]:.3f} (target 0.25)"
    )


if __name__ == "__main__":
    main()
