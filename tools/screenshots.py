"""Take the README's screenshots from a real server: `uv run python -m tools.screenshots`."""

import io
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, Page, sync_playwright

from tests.e2e.browser import launch_chromium
from tests.support.cases import WINS, start_of
from tests.support.races import run_race
from tests.support.secret_deals import winning_line
from tests.support.server import WITH_SOLVER, Server, await_solver, wait_until
from tests.support.time_travel import MINUTE, TravellingServer

FOLDER = Path(__file__).parents[1] / "docs/images"
DESKTOP = {"viewport": {"width": 1440, "height": 900}, "locale": "en-GB"}
PHONE = {
    "viewport": {"width": 390, "height": 700},
    "device_scale_factor": 2,
    "is_mobile": True,
    "has_touch": True,
    "locale": "en-GB",
}


def page_of(browser: Browser, server: Server, player, device: dict) -> Page:
    context = browser.new_context(**device, reduced_motion="reduce")
    context.add_cookies([player.cookie | {"url": server.url}])
    return context.new_page()


def save(page: Page, name: str) -> None:
    """With a palette of 256 colours, which makes the file about a third of the size."""
    page.wait_for_load_state("networkidle")
    picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    picture.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=3).save(FOLDER / name, optimize=True)


def table(browser: Browser, server: Server, name: str, device: dict, win: dict, moves: int) -> None:
    """A recorded game, part of the way through."""
    player = server.player()
    game = player.new_game(**start_of(win))
    player.play(game, win["moves"][:moves])
    page = page_of(browser, server, player, device)
    page.clock.install()
    page.goto(f"{server.url}/g/{game}")
    page.locator(".board.playable").wait_for()
    page.clock.fast_forward(moves * 4000)  # about what those moves take a person
    save(page, name)


def race(browser: Browser, server: TravellingServer) -> None:
    """Three players and a computer some minutes in, as a watcher sees them."""
    await_solver(server)
    racers = [server.player() for _ in range(3)]
    path, boards = run_race(*racers, computers=["medium"], suits=2)
    line = winning_line(server, boards[0])
    for racer, board, share in zip(racers, boards, (0.62, 0.3, 0.78), strict=False):
        racer.connect(f"{path}/ws")
        racer.play(board, line[: int(len(line) * share)])
    wait_until(lambda: racers[0].get(path)["racers"][-1]["moves"] >= 30, seconds=120)
    server.travel(6 * MINUTE)  # about what those moves take a person

    page = page_of(browser, server, server.player(), DESKTOP)
    page.goto(server.url + path.replace("/races/", "/r/"))
    page.locator(".board").nth(len(boards) - 1).wait_for()
    page.wait_for_load_state("networkidle")
    for reaction in ("clap", "fire"):
        server.player().connect(f"{path}/ws").send({"type": "react", "reaction": reaction})
    page.locator(".bubble").nth(1).wait_for()
    save(page, "race.png")


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    settings = WITH_SOLVER | {"computer_speed": 4}
    with (
        tempfile.TemporaryDirectory() as folder,
        TravellingServer(Path(folder) / "spider.sqlite3", **settings) as server,
        sync_playwright() as playwright,
        launch_chromium(playwright) as browser,
    ):
        table(browser, server, "desktop.png", DESKTOP, WINS[7], 50)
        table(browser, server, "phone.png", PHONE, WINS[5], 34)
        race(browser, server)


if __name__ == "__main__":
    main()
