"""The settings that change how the table is played, and what a phone's table offers the thumb."""

import pytest
from playwright.sync_api import expect

from tests.e2e.browser import PHONE
from tests.e2e.features.looks import close_dialog
from tests.e2e.positions import MIXED, ONE_MOVE_FROM_A_WIN


def choose(tab, *labels):
    tab.menu("Settings")
    dialog = tab.dialog("Settings")
    dialog.get_by_label("Play", exact=True).check()
    for label in labels:
        dialog.get_by_label(label, exact=True).click()
    close_dialog(tab)


def touch(tab, x, y):
    """After a key, so that it is never taken for the second half of a double tap."""
    tab.page.keyboard.press("Shift")
    tab.page.touchscreen.tap(x, y)


def touch_below(tab, column):
    touch(tab, tab.point(column)[0], 560)


@pytest.mark.shares_page
def test_a_touch_below_a_column_plays_it_and_a_card_can_be_chosen_before_its_place(play):
    tab = play(MIXED, **PHONE)
    tab.page.mouse.click(tab.point(8)[0], 560)
    touch_below(tab, 8)
    assert tab.agrees(moves=1)["columns"][0]["up"] == ["8H", "7C", "6C", "5C"]
    tab.press("Undo")

    choose(tab, "Selects it")
    picked, legal = (tab.page.locator(f".mark-{kind}") for kind in ("picked", "legal"))
    targets = tab.agrees(moves=0)["targets"]
    touch(tab, *tab.point(8, 3))
    expect(legal).to_have_count(len(targets[8][2]))
    touch(tab, *tab.point(8, 3))
    expect(picked).to_have_count(0)

    # A card that cannot take the selected one is selected in its place.
    touch(tab, *tab.point(4))
    touch(tab, *tab.point(9))
    expect(legal).to_have_count(len(targets[9][0]))
    touch_below(tab, 6)
    assert tab.agrees(moves=1)["columns"][6]["up"] == ["7H"]
    expect(picked).to_have_count(0)

    tab.page.keyboard.press("Shift")
    tab.tap(8, 3)
    tab.player.command(tab.game_id, {"type": "move", "from": 8, "to": 0, "count": 3})
    tab.agrees(moves=2)
    expect(picked).to_have_count(0)

    tab.page.get_by_role("button", name="seven of hearts").focus()
    for key in ["Enter", *["ArrowLeft"] * 4, "Enter"]:
        tab.page.keyboard.press(key)
    assert tab.agrees(moves=3)["columns"][2]["up"] == ["8S", "7H"]


@pytest.mark.shares_page
def test_new_game_is_at_hand_and_the_left_hand_and_a_hidden_clock_are_remembered(play):
    tab = play(**PHONE).resize(320, 568)

    def bar():
        names = ["New game", "Undo", "Redo", "Hint", "Deal"]
        return sorted(names, key=lambda name: tab.button(name).bounding_box()["x"])

    assert bar() == ["New game", "Undo", "Redo", "Hint", "Deal"]
    choose(tab, "Left-handed layout", "Show the clock")
    assert max(card["x"] for card in tab.piles()["stock"]) < 40
    tab.page.reload()
    tab.until(tab.drawn)
    assert bar() == ["Deal", "Hint", "Undo", "Redo", "New game"]
    expect(tab.page.get_by_role("timer")).to_be_hidden()
    tab.page.touchscreen.tap(15, tab.piles()["stock"][0]["y"] + 15)
    tab.agrees(deals_left=4)


@pytest.mark.slow
def test_cards_fly_at_the_chosen_speed_and_end_with_one_side_up(play):
    tab = play(reduced_motion="no-preference")
    tab.page.evaluate(
        """() => {
            const { animate } = Element.prototype;
            Element.prototype.animate = function (frames, timing) {
                window.longest = Math.max(window.longest, timing.duration ?? timing);
                return animate.call(this, frames, timing);
            };
        }"""
    )
    longest = {}
    for speed in ("Slow", "Normal", "Fast", "Off"):
        choose(tab, speed)
        tab.page.evaluate("window.longest = 0")
        tab.press("Deal")
        tab.agrees(moves=1)
        expect(tab.page.locator(".front:visible .index")).to_have_count(20)
        expect(tab.page.locator(".back:visible")).to_have_count(84)
        expect(tab.page.locator("button.spot")).to_have_count(20)
        tab.press("Undo")
        tab.agrees(moves=0)
        expect(tab.page.locator(".front:visible")).to_have_count(10)
        longest[speed] = tab.page.evaluate("window.longest")
    assert longest["Slow"] > longest["Normal"] > longest["Fast"] > longest["Off"] == 0


@pytest.mark.slow
def test_a_phone_vibrates_only_if_asked_to(play):
    tab = play(ONE_MOVE_FROM_A_WIN, **PHONE)
    tab.page.evaluate("window.felt = []; navigator.vibrate = (pattern) => felt.push(pattern); 0")
    tab.drag(1, 5)
    tab.press("Undo")
    tab.agrees(undos=1)
    assert tab.page.evaluate("felt") == []
    with tab.page.expect_response("**/haptics.js"):
        choose(tab, "Vibration")
    touch(tab, *tab.point(1, 3))
    tab.dialog("You won!")
    assert [len(pattern) for pattern in tab.page.evaluate("felt")] == [1, 5]
