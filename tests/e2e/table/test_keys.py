"""Keys act on what the player sees in focus, in any layout."""

import pytest
from playwright.sync_api import expect

from tests.support.cases import COUNTED_WIN, start_of


@pytest.mark.shares_page
def test_column_numbers_work_after_a_drag_has_turned_a_card(play):
    tab = play({"suits": 1, "number": "346452837"})
    tab.drag(7, 1)
    assert tab.agrees(moves=1)["columns"][7]["up"] == ["JS"]
    tab.page.keyboard.type("85")
    assert tab.agrees(moves=2)["columns"][4]["up"][-1] == "JS"


def test_space_steps_through_a_winning_line(play, solver_server):
    tab = play(start_of(COUNTED_WIN), on=solver_server)
    tab.menu("Can I still win?")
    tab.press("Ask the solver")
    tab.sees("Yes. There is a win from here")
    tab.press("Show me")
    expect(tab.button("Step forward")).to_be_focused()
    tab.page.keyboard.press("Space")
    tab.sees("1 of ")
    tab.agrees(moves=1, deals_left=5)


@pytest.mark.shares_page
def test_space_presses_a_button_reached_by_tab_but_deals_after_a_click(play):
    tab = play(moves=["deal", "deal"])
    tab.button("Redo").focus()
    tab.page.keyboard.press("Shift+Tab")
    expect(tab.button("Undo")).to_be_focused()
    tab.page.keyboard.press("Space")
    tab.agrees(moves=1, undos=1)
    tab.press("Undo")
    tab.page.keyboard.press("Space")
    tab.agrees(moves=1, undos=2)


@pytest.mark.shares_page
def test_shortcuts_work_in_arabic_and_thai_layouts(play):
    tab = play()
    for key, code, shift, shown in [
        ("\N{THAI CHARACTER MAI THO}", "KeyH", False, ".mark-hint"),
        ("\N{ARABIC QUESTION MARK}", "Slash", True, "dialog[open]"),
    ]:
        event = {"key": key, "code": code, "shiftKey": shift, "bubbles": True}
        tab.page.locator("body").dispatch_event("keydown", event)
        expect(tab.page.locator(shown)).to_be_visible()
    tab.dialog("Rules and statistics")
