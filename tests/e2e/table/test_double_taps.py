"""A double click is one action, and fast play is as many as were meant."""

import pytest
from playwright.sync_api import expect

from tests.e2e.browser import PHONE
from tests.e2e.hand import Hand, centre
from tests.e2e.positions import MANY_PLACES, MIXED

BUTTON_AT = "([x, y]) => document.elementFromPoint(x, y).closest('button').textContent"


def sent(tab):
    """Every command that the taps so far have led to, up to an undo that marks their end."""
    tab.page.keyboard.press("Control+z")
    tab.until(lambda: tab.state()["undos"] == 1)
    return [each["type"] for each in tab.player.get(f"/games/{tab.game_id}/log")["commands"][:-1]]


@pytest.mark.shares_page
@pytest.mark.parametrize("finger", [False, True], ids=["mouse", "finger"])
def test_a_double_tap_on_the_stock_or_on_deal_deals_once(play, finger):
    tab = play(**PHONE if finger else {}).online()
    hand = Hand(tab, finger)
    for point in centre(tab.piles()["stock"][0]), centre(tab.button("Deal").bounding_box()):
        hand.tap(point, after=0.6)
        hand.tap(point, after=0.2, count=2)
    assert sent(tab) == ["deal", "deal"]


@pytest.mark.shares_page
@pytest.mark.parametrize(
    ("after", "drift", "slide"), [(0.32, 0, 0), (0.15, 5, 0), (0.15, 0, 6)], ids=str
)
def test_a_slow_or_drifting_double_click_moves_one_card(play, after, drift, slide):
    tab = play(MIXED).online()
    hand = Hand(tab)
    x, y = tab.point(7)  # 8D, and the 9H beneath it can move too
    hand.tap((x, y - 15), slide=slide)
    hand.tap((x + drift, y - 15), after=after, count=2)
    assert sent(tab) == ["move"]


@pytest.mark.shares_page
def test_fast_play_loses_no_tap(play):
    tab = play(MANY_PLACES, **PHONE).online()
    hand = Hand(tab, finger=True)
    for made, column in enumerate([3, 6, 2, 4], start=1):
        hand.tap(tab.point(column), after=0.1)
        tab.agrees(moves=made)
    assert tab.state()["columns"][8]["up"][-1] == "7S"


@pytest.mark.shares_page
def test_the_card_beneath_moves_when_it_is_meant(play):
    tab = play(MIXED).online()
    hand = Hand(tab)
    x, y = tab.point(7)
    hand.tap((x, y - 15))
    hand.tap((x, y - 15), after=0.5)
    assert sent(tab) == ["move", "move"]


@pytest.mark.shares_page
def test_a_double_click_neither_closes_the_dialog_it_opens_nor_goes_through_one(play):
    tab = play().online()
    hand = Hand(tab)
    menu = centre(tab.button("Menu").bounding_box())
    hand.tap(menu)
    dialog = tab.dialog("Spider")
    hand.tap(menu, after=0.2, count=2)
    expect(dialog).to_be_visible()

    stock = centre(tab.piles()["stock"][0])
    hand.tap(stock, after=1)
    expect(dialog).to_have_count(0)
    hand.tap(stock, after=0.2, count=2)
    hand.tap(stock, after=1)
    assert sent(tab) == ["deal"]


@pytest.mark.shares_page
def test_a_double_tap_on_resume_does_not_press_the_button_under_it(play):
    tab = play(**PHONE).online()
    tab.page.keyboard.press("Space")
    tab.agrees(moves=1)
    x, _ = undo = centre(tab.button("Undo").bounding_box())
    tab.press("Pause")
    tab.dialog("Paused")
    resume = tab.button("Resume").bounding_box()
    both = x, resume["y"] + resume["height"] - 4
    hand = Hand(tab, finger=True)
    hand.tap(both)
    expect(tab.page.locator("dialog")).to_have_count(0)
    assert "Undo" in tab.page.evaluate(BUTTON_AT, both)
    hand.tap(both, after=0.2)
    tab.page.keyboard.press("Space")
    tab.agrees(moves=2, undos=0)
    hand.tap(undo, after=1)
    tab.agrees(moves=1, undos=1)


@pytest.mark.shares_page
def test_a_message_that_appears_under_a_finger_does_not_take_its_second_tap(play):
    tab = play(moves=["deal"], **PHONE).online()
    left = tab.game_id
    tab.press("New game")
    # Wherever the dialog's layout puts Start, the message's button is made to come up under it.
    start = centre(tab.dialog("New game").get_by_role("button", name="Start").bounding_box())
    tab.page.evaluate(
        """([x, y]) => {
            document.adoptedStyleSheets = [new CSSStyleSheet()];
            document.adoptedStyleSheets[0].replaceSync(
                `.toast .link { position: fixed; left: ${x - 30}px; top: ${y - 12}px }`);
        }""",
        start,
    )
    hand = Hand(tab, finger=True)
    hand.tap(start)
    dealt = tab.leaves(left).game_id
    expect(tab.button("Back to the last one")).to_be_visible()
    hand.tap(start, after=0.2)
    assert tab.page.evaluate(BUTTON_AT, start) == "Back to the last one"
    assert tab.game_id == dealt
    hand.tap(start, after=1)
    assert tab.leaves(dealt).game_id == left
