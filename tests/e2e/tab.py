"""A browser tab at the table, driven as a player would: by where things are on the screen."""

import json
import time
from pathlib import Path

from playwright.sync_api import expect

from tests.support.programs import missing
from tests.support.server import pauses

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
PATIENCE = 30
BOARD = ".felt .board"


def table_of(state):
    return {key: state[key] for key in ("columns", "deals_left", "home")}


class Tab:
    def __init__(self, page, server):
        self.page, self.server = page, server

    def goto(self, path="/"):
        self.page.goto(self.server.url + path)
        return self

    def open(self, path="/"):
        """Go to a page with a table, and wait until the table is drawn."""
        self.goto(path).until(self.drawn)
        return self

    def until(self, condition):
        """Poll until `condition()` is true, and return what it gave."""
        deadline, pause = time.monotonic() + PATIENCE, pauses()
        while not (result := condition()):
            assert time.monotonic() < deadline, "the condition never came true"
            self.page.wait_for_timeout(1000 * next(pause))
        return result

    def online(self):
        """Wait until the page's socket is open, and has brought its first message."""
        is_open = "wire.sockets.some((s) => s.readyState === 1 && s.hasHeard)"
        self.until(lambda: self.page.evaluate(is_open))
        return self

    def shows_partners(self):
        """Wait for a shared board's strip, which moves the cards down when it appears."""
        expect(self.page.locator(".partners")).to_be_visible()
        self.resize(**self.page.viewport_size)

    def leaves(self, game_id):
        """Wait until the tab has gone on to another game."""
        self.until(lambda: self.game_id != game_id)
        return self

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})
        # The board hears of its new size during a frame.
        frames = "new Promise((r) => requestAnimationFrame(() => requestAnimationFrame(r)))"
        self.page.evaluate(frames)
        return self

    @property
    def shown_id(self):
        """A stand-in while the server does not have the game."""
        return self.page.evaluate(
            "history.state?.game ?? location.pathname.split('/g/')[1]?.split('/')[0]"
        )

    @property
    def game_id(self):
        def known():
            shown = self.shown_id
            return not (shown or "").startswith("local-") and [shown]

        return self.until(known)[0]

    def state(self):
        """The server's state of the game in this tab."""
        answer = self.page.request.get(f"{self.server.url}/api/v1/games/{self.game_id}")
        return answer.json()["state"]

    def _probe(self, name, *arguments):
        # One string crosses from the browser many times faster than a hundred objects.
        call = "async ([name, given]) => JSON.stringify(await probe[name](...given))"
        return json.loads(self.page.evaluate(call, [name, list(arguments)]))

    def drawn(self, board=BOARD):
        return self._probe("drawn", board)

    def piles(self):
        return self._probe("piles", BOARD)

    def shows(self, state):
        self.until(lambda: self.drawn() == table_of(state))

    def agrees(self, **expected):
        """Wait until the server's state has these fields and is what the page draws."""
        seen = {}

        def settled():
            state = seen["state"] = self.state()
            seen["drawn"] = self.drawn()
            return state | expected == state and seen["drawn"] == table_of(state)

        try:
            self.until(settled)
        except AssertionError:
            assert {key: seen["state"][key] for key in expected} == expected
            assert seen["drawn"] == table_of(seen["state"])
            raise
        return seen["state"]

    def point(self, column, count=1, piles=None):
        """A visible point of the card that heads a column's last `count`, or of its empty slot."""
        piles = piles or self.piles()
        pile = piles["columns"][column] or [piles["slots"][column]]
        card = pile[-count]
        visible = card["height"] if count == 1 else pile[1 - count]["y"] - card["y"]
        return card["x"] + card["width"] / 2, card["y"] + visible / 2

    def tap(self, column, count=1):
        self.page.mouse.click(*self.point(column, count))

    def tap_stock(self):
        card = self.piles()["stock"][-1]
        self.page.mouse.click(card["x"] + card["width"] / 2, card["y"] + card["height"] / 2)

    def drag(self, source, target, count=1, drop=True):
        piles = self._probe("settledPiles", BOARD)
        start, end = self.point(source, count, piles), self.point(target, 1, piles)
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end)
        if drop:
            self.page.mouse.up()

    def button(self, name):
        """A button of the open dialog, or of the page if there is none."""
        dialog = self.page.locator("dialog[open]")
        scope = dialog if dialog.count() else self.page
        return scope.get_by_role("button", name=name).last

    def press(self, name):
        self.button(name).click()

    def menu(self, item, menu="Menu"):
        """Press a button of the bar, and then an item in the dialog that it opens."""
        self.page.get_by_role("button", name=menu, exact=True).click()
        self.page.get_by_role("dialog").get_by_role("button", name=item).click()

    def dialog(self, title):
        dialog = self.page.get_by_role("dialog", name=title)
        expect(dialog).to_be_visible()
        return dialog

    def sees(self, text):
        expect(self.page.get_by_text(text).last).to_be_visible()

    def audit(self):
        """Fail on anything that axe-core finds."""
        if not AXE.exists():
            missing("axe-core (run `npm ci`)")
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text(encoding="utf-8"))
        faults = self.page.evaluate(
            """async () => (await axe.run({ resultTypes: ["violations"], preload: false }))
                .violations.map(({ id, nodes }) => [id, nodes.map((node) => node.html)])"""
        )
        assert faults == [], faults
