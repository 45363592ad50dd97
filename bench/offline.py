"""How little a solo game depends on the network: `uv run python -m bench.offline`.

Headless Chromium with a phone's touch screen, against a real server with its default limits.
"""

import argparse
import statistics
import tempfile
from pathlib import Path
from types import SimpleNamespace

from playwright.sync_api import sync_playwright

from bench.page_load import browser_with, report
from tests.e2e.network import MODULE, ready_for_offline, stored_copies
from tests.e2e.offline import await_copy
from tests.support.relay import Relay
from tests.support.server import Server

FRAME_MS = 1000 / 60
COMMANDS = 1000
# In this deal, a tap on the first column moves its card and turns the one below.
DEAL = {"suits": 1, "number": "4"}

# From the finger's lifting to the first frame in which a new face has any width, and to the
# server's acknowledgement, which shows that the latency is real.
TIME_THE_TAP = """() => {
  const faces = () => [...document.querySelectorAll("[data-card] > .front")];
  const [before, socket] = [faces(), wire.sockets.at(-1)];
  window.timed = new Promise((resolve) => addEventListener("pointerup", ({ timeStamp }) => {
    const shows = (face) => !before.includes(face) && face.getBoundingClientRect().width > 0.5;
    const face = new Promise((seen) => {
      const look = () =>
        faces().some(shows) ? seen(performance.now() - timeStamp) : requestAnimationFrame(look);
      requestAnimationFrame(look);
    });
    const answer = new Promise((heard) => socket.addEventListener("message", ({ data }) =>
      JSON.parse(data).type === "diff" && heard(performance.now() - timeStamp)));
    resolve(Promise.all([face, answer]));
  }, { once: true, capture: true }));
}"""
DEAL_AND_UNDO = """async (count) => {
  for (let made = 0; made < count; made++) {
    const key = made % 2 ? { key: "z", code: "KeyZ", ctrlKey: true } : { key: " ", code: "Space" };
    document.body.dispatchEvent(new KeyboardEvent("keydown", { ...key, bubbles: true }));
    await new Promise((resolve) => setTimeout(resolve));
  }
}"""
# From the browser's `online` event until the device notes that the server has every command.
TIME_THE_SYNC = f"""async () => {{
  const {{ sync, onDeviceChange }} = await import({MODULE}("game/device.js"));
  addEventListener("online", ({{ timeStamp }}) => (window.onlineAt = timeStamp));
  window.timed = new Promise((resolve) =>
    onDeviceChange(() => sync.waiting().length || resolve(performance.now() - onlineAt)));
}}"""


def open_new_game(tab):
    game = tab.page.request.post(f"{tab.server.url}/api/v1/games", data=DEAL).json()["id"]
    return tab.open(f"/g/{game}").online()


def tap_time(tab, relay, latency):
    """Chromium's own throttling leaves a socket alone, so a relay makes the latency."""
    relay.lag = latency / 2000
    tab.page.evaluate(TIME_THE_TAP)
    tab.page.touchscreen.tap(*tab.point(0))
    face, answer = tab.page.evaluate("timed")
    assert answer >= latency, "the socket was not slowed"
    relay.lag = 0
    tab.page.keyboard.press("Control+z")
    tab.agrees(moves=0)
    tab.page.wait_for_timeout(500)  # longer than a double tap
    return face


def sync_time(tab):
    open_new_game(tab).page.context.set_offline(True)
    tab.page.evaluate(DEAL_AND_UNDO, COMMANDS)
    tab.until(lambda: any(len(c["commands"]) - c["sent"] == COMMANDS for c in stored_copies(tab)))
    tab.page.evaluate(TIME_THE_SYNC)
    tab.page.context.set_offline(False)
    time = tab.page.evaluate("timed")
    tab.agrees(undos=COMMANDS // 2)
    return time


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5)
    runs = parser.parse_args().runs
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder) / "spider.sqlite3", rate_limits="on") as server,
        sync_playwright() as playwright,
    ):
        profile = Path(folder) / "profile"
        with Relay(server.port) as relay:
            relayed = SimpleNamespace(url=relay.instead_of(server.url))
            with browser_with(playwright, profile, relayed) as tab:
                open_new_game(await_copy(ready_for_offline(tab.open()))).page.wait_for_timeout(1000)
                # In turn, so that whatever else the machine does weighs on both alike.
                taps = [tap_time(tab, relay, latency) for latency in (0, 300) * 3 * runs]
            near, far = taps[::2], taps[1::2]
            target = round(statistics.median(near) + FRAME_MS)
            report("Tap to a turned face, no latency", near, "ms", target)
            report("The same at 300 ms", far, "ms", target)
        with browser_with(playwright, profile, server, reduced_motion="reduce") as tab:
            await_copy(ready_for_offline(tab.open()))
            report(f"{COMMANDS} commands synced", [sync_time(tab) for _ in range(runs)], "ms", 1000)


if __name__ == "__main__":
    main()
