"""The table fits any window, and moves only for those who want motion."""

import pytest
from playwright.sync_api import expect

from tests.e2e.browser import PHONE
from tests.e2e.positions import MIXED, ONE_MOVE_FROM_A_WIN, TALL
from tests.e2e.traffic import Traffic

SIZES = [(320, 568), (360, 640), (390, 844), (430, 932), (768, 1024), (2160, 3840)]
FIRST_LOAD_BYTES = 100_000

# Whatever lies outside the window or its safe area, overlaps the bar, or is too small to press.
MISFITS = """({ top = 0, right = 0, bottom = 0, left = 0 }) => {
    const box = (element) => element.getBoundingClientRect();
    const all = (selector) => [...document.querySelectorAll(selector)].filter((e) => box(e).width);
    const outside = (b) => b.left < left || b.top < top
        || b.right > innerWidth - right + 0.5 || b.bottom > innerHeight - bottom + 0.5;
    const bar = box(document.querySelector(".controls"));
    const { scrollWidth, scrollHeight } = document.documentElement;
    return [
        ...all(".card, .bar-button, .meter p").filter((e) => outside(box(e))),
        ...all(".card").filter((e) => box(e).bottom > bar.top),
        ...all(".bar-button").filter((e) => Math.min(box(e).width, box(e).height) < 44),
        ...all(".bar-button > span").filter((e) => box(e).width > box(e.parentNode).width),
    ].map((e) => e.className + e.textContent)
        .concat(scrollWidth > innerWidth || scrollHeight > innerHeight ? "scrolls" : []);
}"""


@pytest.mark.shares_page
def test_a_tall_column_and_every_button_stay_on_the_screen(play):
    tab = play(TALL, locale="ru")
    for size in SIZES:
        for width, height in (size, size[::-1]):
            tab.resize(width, height)
            assert tab.page.evaluate(MISFITS, {}) == [], (width, height)
            assert len(tab.piles()["columns"][0]) == 45


@pytest.mark.shares_page
def test_the_table_keeps_clear_of_notches(play):
    tab = play(TALL, **PHONE)
    devtools = tab.page.context.new_cdp_session(tab.page)
    for size, insets in [
        ((390, 844), {"top": 47, "bottom": 34}),
        ((844, 390), {"left": 47, "right": 47, "bottom": 21}),
    ]:
        devtools.send("Emulation.setSafeAreaInsetsOverride", {"insets": insets})
        tab.resize(*size)
        assert tab.page.evaluate(MISFITS, insets) == []


@pytest.mark.shares_page
def test_pressing_a_column_too_thin_to_read_fans_it_out(play):
    tab = play(TALL, **PHONE).resize(320, 568)
    tab.page.touchscreen.tap(*tab.point(0, 20))
    expect(tab.page.locator(".veil")).to_be_visible()
    assert tab.page.evaluate(MISFITS, {}) == []
    strips = tab.page.get_by_role("group", name="Column 1,").get_by_role("button")
    heights = strips.evaluate_all("all => all.map((e) => e.getBoundingClientRect().height)")
    assert len(heights) == 40
    assert min(heights) >= 15

    tab.page.touchscreen.tap(250, 400)
    expect(tab.page.locator(".veil")).to_be_hidden()
    tab.agrees(moves=0)


def test_rotating_on_the_last_move_keeps_the_win(play):
    tab = play(ONE_MOVE_FROM_A_WIN, reduced_motion="no-preference", **PHONE)
    tab.page.touchscreen.tap(*tab.point(1, 3))
    tab.page.set_viewport_size({"width": 700, "height": 360})
    expect(tab.dialog("You won!")).to_be_in_viewport(ratio=1)
    assert tab.state()["status"] == "won"


def test_a_win_is_celebrated_and_a_resize_brings_the_cards_home(play):
    tab = play(ONE_MOVE_FROM_A_WIN, reduced_motion="no-preference", **PHONE)
    # A win that comes before the code for endings has loaded is shown without the dance.
    tab.press("Menu")
    tab.page.get_by_role("button", name="Close").click()
    tab.page.touchscreen.tap(*tab.point(1, 3))
    expect(tab.page.locator(".celebrating")).to_be_attached()
    tab.resize(700, 360).agrees(status="won")


def test_cards_glide_and_turn_unless_motion_is_reduced(play):
    tab = play(MIXED, reduced_motion="no-preference")
    tab.page.evaluate("probe.recordAnimations()")
    tab.tap(0)
    turned = tab.agrees(moves=1)["columns"][0]["up"][0]
    assert {face for face, _ in tab.page.evaluate("probe.animated.splice(0)")} == {"8H", turned}

    tab.page.emulate_media(reduced_motion="reduce")
    tab.press("Undo")
    tab.agrees(moves=0)
    assert tab.page.evaluate("probe.animated") == []


@pytest.mark.parametrize("locale", ["en", "ru"])
def test_the_first_load_is_small(new_tab, server, locale):
    tab = new_tab(server, locale=locale, **PHONE)
    traffic = Traffic(tab.page)
    tab.goto()
    assert 20_000 < traffic.bytes_until_playable() <= FIRST_LOAD_BYTES
