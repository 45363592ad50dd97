"""A player who has visited once plays with no server at all, and finds everything there later."""

import re
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.e2e.browser import DESKTOP, chromium_options
from tests.e2e.network import CLOCK, ready_for_offline
from tests.e2e.offline import await_copy
from tests.e2e.tab import Tab
from tests.support.cases import COUNTED_WIN

MOVES = COUNTED_WIN["moves"]


@pytest.fixture
def launch(browser, tmp_path):
    """Starts a whole browser, each time with the profile that the last one left."""

    @contextmanager
    def launched(server):
        options = chromium_options() | DESKTOP | {"locale": "en-GB", "reduced_motion": "reduce"}
        faults = []
        with browser.browser_type.launch_persistent_context(tmp_path / "profile", **options) as run:
            run.add_init_script(path=Path(__file__).parents[1] / "probe.js")
            run.add_init_script(CLOCK)
            run.on("weberror", lambda fault: faults.append(fault.error.stack))
            yield Tab(run.new_page(), server)
        assert faults == []

    return launched


def start(tab, choose):
    before = tab.shown_id
    tab.press("New game")
    choose(tab.dialog("New game"))
    tab.press("Start")
    tab.until(lambda: tab.shown_id != before and tab.drawn())


def the_known_deal(dialog):
    dialog.get_by_text("Deal by number").click()
    dialog.get_by_label("Deal number").fill(str(COUNTED_WIN["number"]))


def statistics(tab):
    tab.page.keyboard.press("?")
    expect(tab.page.get_by_role("row", name="Played")).to_have_text(re.compile(r"Played1\s*1\s*0"))
    return tab.page.locator(".statistics").inner_text()


@pytest.mark.slow
@pytest.mark.timeout(600)
def test_games_played_with_no_server_are_there_later_and_on_a_second_device(
    launch, new_tab, start_server
):
    server = start_server()
    with launch(server) as tab:
        await_copy(ready_for_offline(tab.open()))
        server.stop()

    with launch(server) as tab:
        tab.open().menu("Settings")
        tab.dialog("Settings").get_by_label("Sounds").check()
        tab.page.keyboard.press("Escape")
        start(tab, the_known_deal)
        for made, command in enumerate(MOVES):
            if command["type"] == "deal":
                tab.page.keyboard.press("Space")
            else:
                tab.drag(command["from"], command["to"], command["count"])
            if made == 0:
                tab.page.evaluate("skipped += 40 * 60_000")
        won_in = tab.dialog("You won!").locator(".tiles b").first.inner_text()
        assert re.fullmatch(r"4\d:\d\d", won_in)
        tab.page.keyboard.press("Escape")
        tab.page.locator(".notice").get_by_role("button", name="Close").click()
        start(tab, lambda dialog: dialog.get_by_label("2 suits").check())
        tab.page.keyboard.press("Space")
        tab.page.evaluate("skipped += 20 * 60_000")
        tab.page.keyboard.press("Space")
        offline = statistics(tab)
        assert won_in in offline

        server.start()
        assert tab.agrees(moves=2, suits=2)["clock"]["elapsed_ms"] // 600_000 == 2
        assert statistics(tab.open()) == offline
        cookies, unfinished = tab.page.context.cookies(), tab.game_id

    second = new_tab(server)
    second.page.context.add_cookies(cookies)
    assert second.open().game_id == unfinished
    second.agrees(moves=2)
    expect(second.page.get_by_role("timer")).to_have_text(re.compile(r"^2\d:\d\d$"))
    assert statistics(second) == offline
    history = second.goto("/me").page.locator(".row-link")
    expect(history).to_contain_text(["2 moves", f"{len(MOVES)} moves"])
    expect(history).to_have_count(2)
    expect(history.last).to_contain_text(won_in)
