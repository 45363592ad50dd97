"""A sequence of mixed suits goes where it is dropped by ordinary moves, and comes back as one."""

import pytest
from playwright.sync_api import expect

from tests.e2e.browser import PHONE
from tests.e2e.positions import MIXED
from tests.e2e.tab import table_of
from tests.e2e.table.test_comfort import choose, touch

RULE = "Cards move together only in one suit"


def ready(tab):
    """The code for long moves comes with the timeline's."""
    expect(tab.button("Timeline")).to_be_visible()
    return tab.agrees()


def moved(before):
    """The 9H and the 8D of column 7 lie on the TD of column 3, and nothing else has changed."""
    columns = [dict(column) for column in before["columns"]]
    columns[3]["up"], columns[7]["up"] = ["TD", "9H", "8D"], []
    return columns


@pytest.mark.shares_page
@pytest.mark.main_path
def test_a_dropped_sequence_is_offered_and_one_undo_takes_it_back(play):
    tab = play(MIXED, **PHONE)
    before = ready(tab)
    tab.drag(7, 3, 2)
    tab.sees(RULE)
    tab.agrees(moves=0)
    tab.press("Do it in 3 moves")
    tab.agrees(moves=3, columns=moved(before))

    tab.page.reload()
    ready(tab)
    tab.press("Undo")
    assert table_of(tab.agrees(moves=0, undos=3)) == table_of(before)
    tab.press("Redo")
    tab.agrees(moves=3)
    tab.press("Undo")
    tab.drag(2, 1)
    tab.press("Undo")
    tab.press("Redo")
    tab.agrees(moves=1)


@pytest.mark.slow
@pytest.mark.parametrize("shared", [False, True], ids=["device", "server"])
def test_by_keys_and_by_two_taps_and_at_once(play, shared):
    tab = play(MIXED, shared=shared, **PHONE)
    before = ready(tab)
    for key in "84":
        tab.page.keyboard.press(key)
    expect(tab.button("Do it in 3 moves")).to_be_focused()
    tab.page.keyboard.press("Enter")
    tab.agrees(moves=3, columns=moved(before))
    expect(tab.button("nine of hearts")).to_be_focused()
    tab.page.keyboard.press("Control+z")
    tab.agrees(moves=0)

    choose(tab, "Selects it", "Move mixed suits without asking")
    touch(tab, *tab.point(7, 2))
    touch(tab, *tab.point(3))
    tab.agrees(moves=3, columns=moved(before))


@pytest.mark.slow
def test_an_input_need_not_wait_for_a_long_move(play):
    tab = play(MIXED)
    before = ready(tab)
    tab.page.clock.install()
    tab.page.clock.pause_at(tab.page.evaluate("Date.now()") / 1000 + 60)
    moves = tab.page.locator(".moves b")

    def begin():
        tab.drag(7, 3, 2)
        tab.press("Do it in 3 moves")
        tab.page.clock.run_for(400)
        expect(moves).to_have_text("2")

    begin()
    tab.press("Undo")
    tab.page.clock.run_for(2000)
    expect(moves).to_have_text("0")
    begin()
    tab.tap(8)
    tab.page.clock.resume()
    tab.agrees(moves=3, columns=moved(before))
