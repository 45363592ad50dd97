"""The chart of accuracy fills in while its player looks at it."""

import re

import pytest
from playwright.sync_api import expect

from tests.e2e.features.looks import SMALL_PHONE, looks_right


@pytest.mark.main_path
def test_accuracy_appears_while_the_reader_keeps_their_place(new_tab, solver_server):
    player = solver_server.player()
    for number in range(1, 14):
        player.command(player.new_game(suits=1, number=str(number)), "deal")
    tab = new_tab(solver_server, player, **SMALL_PHONE)
    held = []
    tab.page.route("**/me/trend*", lambda route: held.append(route))
    tab.goto("/me").until(lambda: held)
    held.pop().continue_()

    tab.sees("12 games to rate…")
    accuracy = tab.page.get_by_role("slider", name="Accuracy")
    accuracy.press("Home")
    expect(accuracy).to_have_attribute("aria-valuetext", re.compile(": none$"))
    looks_right(tab)

    tab.until(lambda: held)
    tab.page.unroute_all()
    expect(tab.page.get_by_text("to rate…")).to_have_count(0, timeout=30_000)
    expect(accuracy).to_have_attribute("aria-valuetext", re.compile(r": \d+$"))
    expect(accuracy).to_be_focused()
    tab.sees("Over 1 game up to")
