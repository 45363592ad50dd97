"""Fingers, mice and keys, with the faults that players have met in other solitaires."""

import pytest
from playwright.sync_api import expect

from tests.e2e.browser import PHONE
from tests.e2e.positions import MANY_PLACES, MIXED, ONE_MOVE_FROM_A_WIN, STUCK
from tests.e2e.tab import table_of
from tests.support.api import move
from tests.support.cases import COUNTED_WIN, start_of

ANIMATED = {"reduced_motion": "no-preference"}


def marks(tab, kind):
    """The columns that bear a mark."""
    slots = [round(slot["x"]) for slot in tab.piles()["slots"]]
    found = tab.page.locator(f".mark-{kind}").all()
    return sorted(slots.index(round(mark.bounding_box()["x"])) for mark in found)


def key_in_russian(tab, key, code, **modifiers):
    event = {"key": key, "code": code, "bubbles": True, "cancelable": True} | modifiers
    tab.page.locator("body").dispatch_event("keydown", event)


@pytest.mark.shares_page
def test_repeated_taps_walk_every_place_in_order(play):
    tab = play(MANY_PLACES, **PHONE)
    column = 3
    for made, place in enumerate([6, 2, 4, 8, 1, 5, 0, 6], start=1):
        tab.page.touchscreen.tap(*tab.point(column))
        assert tab.agrees(moves=made)["columns"][place]["up"][-1] == "7S"
        column = place


@pytest.mark.shares_page
def test_a_triple_click_makes_one_move_and_loses_no_card(play):
    tab = play(MANY_PLACES, **ANIMATED).online()
    x, y = tab.point(3)
    # Timed by their own stamps, however slowly this machine delivers them.
    devtools = tab.page.context.new_cdp_session(tab.page)
    now = tab.page.evaluate("Date.now() / 1000")
    for i, kind in enumerate(["mousePressed", "mouseReleased"] * 3):
        click = {"button": "left", "clickCount": i // 2 + 1, "timestamp": now + i * 0.06}
        devtools.send("Input.dispatchMouseEvent", {"type": kind, "x": x, "y": y} | click)
    tab.agrees(moves=1)
    assert sum(map(len, tab.piles()["columns"])) + len(tab.piles()["stock"]) == 104


def test_holding_undo_strands_no_card(play):
    tab = play(start_of(COUNTED_WIN), COUNTED_WIN["moves"][:12], **ANIMATED).online()
    start = tab.player.state(tab.player.new_game(**start_of(COUNTED_WIN)))
    tab.page.keyboard.down("Control")
    tab.until(lambda: tab.page.keyboard.down("z") or tab.state()["moves"] == 0)
    tab.page.keyboard.up("z")
    assert table_of(tab.agrees(moves=0)) == table_of(start)


@pytest.mark.shares_page
def test_cards_do_not_move_together_after_an_undo(play):
    tab = play(MIXED, **ANIMATED)
    tab.drag(2, 1)
    tab.press("Undo")
    tab.agrees(moves=0, undos=1)
    tab.drag(1, 3)
    columns = tab.agrees(moves=1)["columns"]
    assert (columns[2]["up"], columns[3]["up"]) == (["8S"], ["TD", "9S"])


@pytest.mark.shares_page
def test_a_drag_marks_the_legal_columns_and_a_near_miss_lands_in_one(play):
    tab = play(MIXED)
    tab.drag(8, 3, 3, drop=False)
    assert marks(tab, "legal") == [0, 2, 6, 7]
    assert marks(tab, "landing") == [2]
    tab.page.mouse.up()
    assert tab.agrees(moves=1)["columns"][2]["up"] == ["8S", "7C", "6C", "5C"]
    assert marks(tab, "legal") == []


@pytest.mark.shares_page
def test_a_wrong_drop_goes_back_with_a_reason_and_escape_cancels(play):
    tab = play(MIXED)
    tab.drag(5, 2)
    tab.sees("A card goes on the next rank up")
    tab.drag(2, 1, drop=False)
    tab.page.keyboard.press("Escape")
    tab.page.mouse.up()
    tab.agrees(moves=0)


@pytest.mark.shares_page
def test_a_finger_drags_without_scrolling_zooming_or_selecting(play):
    tab = play(MIXED, **PHONE)
    devtools = tab.page.context.new_cdp_session(tab.page)
    (x, y), (to_x, to_y) = tab.point(8, 3), tab.point(2)
    path = [(x, y), (x, y + 80), (x - 60, y + 200), (to_x, to_y + 100)]
    for i, (at_x, at_y) in enumerate(path):
        touch = {"type": "touchMove" if i else "touchStart"}
        devtools.send("Input.dispatchTouchEvent", touch | {"touchPoints": [{"x": at_x, "y": at_y}]})
    devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    tab.agrees(moves=1)
    assert tab.page.evaluate("[scrollY, visualViewport.scale, `${getSelection()}`]") == [0, 1, ""]


@pytest.mark.shares_page
def test_a_card_that_cannot_move_shakes(play):
    tab = play(STUCK, **ANIMATED)
    tab.page.evaluate("probe.recordAnimations()")
    tab.tap(0, 2)
    tab.sees("Cards move together only in one suit")
    assert tab.page.evaluate("probe.animated") == [["9S", "translate"], ["8H", "translate"]]
    tab.agrees(moves=0)


def test_a_refused_deal_says_why_and_marks_the_empty_columns(play):
    tab = play(MIXED, [move(2, 1)])
    tab.page.clock.install()
    tab.page.clock.pause_at(tab.page.evaluate("Date.now() / 1000 + 600"))
    tab.tap_stock()
    tab.sees("Fill every empty column before you deal.")
    assert marks(tab, "blocked") == [2, 6]


def test_space_deals_once_even_with_a_button_focused(play):
    tab = play()
    for made, name in enumerate(["Deal", "Undo", "Menu"], start=1):
        tab.button(name).focus()
        tab.page.keyboard.down("Space")
        tab.page.keyboard.down("Space")  # held, so it repeats
        tab.page.keyboard.up("Space")
        tab.agrees(moves=made, undos=0)
    tab.page.keyboard.press("Control+z")
    tab.agrees(moves=2, undos=1)
    expect(tab.page.get_by_role("dialog")).to_have_count(0)


@pytest.mark.shares_page
def test_shortcuts_work_in_a_russian_layout(play):
    tab = play(MIXED, [move(2, 1), move(8, 1, 3)], locale="ru")
    key_in_russian(tab, "я", "KeyZ", ctrlKey=True)
    key_in_russian(tab, "я", "KeyZ", metaKey=True)
    tab.agrees(moves=0)
    key_in_russian(tab, "н", "KeyY", ctrlKey=True)
    tab.agrees(moves=1)
    key_in_russian(tab, "р", "KeyH")
    expect(tab.page.locator(".mark-hint")).to_be_visible()
    key_in_russian(tab, "?", "Digit7", shiftKey=True)
    tab.dialog("Правила и статистика")


@pytest.mark.shares_page
def test_shortcuts_stay_out_of_text_fields(play):
    tab = play(moves=["deal"])
    tab.press("New game")
    tab.page.get_by_text("Deal by number").click()
    field = tab.page.get_by_label("Deal number")
    field.press_sequentially("1 7h?")
    expect(field).to_have_value("1 7h?")
    field.press("Control+z")
    tab.page.keyboard.press("Escape")
    tab.page.keyboard.press("Space")
    tab.agrees(moves=2, undos=0)


@pytest.mark.shares_page
def test_opening_the_help_keeps_the_game(play):
    tab = play(MIXED)
    game = tab.game_id
    tab.drag(2, 1)
    tab.press("Rules and statistics")
    expect(tab.dialog("Rules and statistics").get_by_role("listitem")).to_have_count(10)
    tab.page.keyboard.press("Escape")
    expect(tab.button("Rules and statistics")).to_be_focused()
    tab.drag(8, 1, 3)
    tab.agrees(moves=2)
    assert tab.game_id == game


@pytest.mark.shares_page
def test_a_game_is_won_by_keyboard_with_every_move_announced(play):
    tab = play(ONE_MOVE_FROM_A_WIN)
    keys, heard = tab.page.keyboard, tab.page.get_by_role("log")
    keys.press("Tab")
    first_column = tab.page.get_by_role("group", name="Column 1", exact=True)
    expect(first_column.get_by_role("button", name="four of spades")).to_be_focused()

    keys.type("26")
    expect(heard).to_contain_text("three of spades, run of 3: from column 2 to column 6.")
    keys.press("ArrowDown")
    expect(tab.page.get_by_role("button", name="two of spades, run of 2")).to_be_focused()
    keys.press("Enter")
    expect(heard).to_contain_text("from column 6 to column 7.")
    keys.press("ArrowLeft")
    keys.press("Enter")
    keys.type("71")
    expect(heard).to_contain_text("Set complete: 8 of 8.")
    tab.dialog("You won!")
    expect(tab.button("New game")).to_be_focused()
