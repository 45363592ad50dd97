"""Every look can be read, and large print fits."""

import io
import json

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.e2e.browser import PHONE
from tests.e2e.features.looks import close_dialog
from tests.e2e.fit import SMALLEST_PHONE, TABLETS, flaws, flaws_at
from tests.e2e.positions import LONG_SEARCH, MIXED, ONE_MOVE_FROM_A_WIN, WIDE_DEAD_END


def index_height(tab):
    return tab.page.locator("[data-card='9S'] .rank").first.bounding_box()["height"]


@pytest.mark.shares_page
@pytest.mark.main_path
def test_large_print_is_one_step_from_the_help(play):
    tab = play(MIXED, **PHONE)
    before = index_height(tab), tab.button("Undo").bounding_box()["width"]
    tab.press("Rules and statistics")
    tab.page.get_by_label("Large print").check()
    close_dialog(tab)
    tab.until(tab.drawn)
    assert index_height(tab) > 1.3 * before[0]
    assert tab.button("Undo").bounding_box()["width"] > 1.2 * before[1]
    numbers = tab.page.locator(".column-number")
    expect(numbers).to_have_text([f"{number}" for number in range(1, 11)])
    assert numbers.nth(6).bounding_box()["x"] == tab.piles()["slots"][6]["x"]


def lightness(tab, x, y):
    return Image.open(io.BytesIO(tab.page.screenshot())).convert("L").getpixel((x, y))


@pytest.mark.slow
@pytest.mark.parametrize("system", ["dark", "light"])
def test_forced_dark_mode_leaves_the_cards_and_qr_codes_white(play, system):
    """With a light system, Chromium forces it even on a page that asks to be left alone."""
    tab = play(MIXED, color_scheme=system)
    devtools = tab.page.context.new_cdp_session(tab.page)
    devtools.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    tab.menu("Settings")
    tab.page.get_by_label("Light").check()
    close_dialog(tab)
    card = tab.piles()["columns"][1][-1]
    assert lightness(tab, card["x"] + card["width"] - 10, card["y"] + 10) > 240
    tab.menu("Let friends watch", "Together")
    code = tab.page.locator(".qr svg").bounding_box()
    assert lightness(tab, code["x"] + code["width"] / 2, code["y"] + 5) > 240


@pytest.mark.slow
@pytest.mark.timeout(300)
@pytest.mark.parametrize(
    "look",
    [
        {"theme": "contrast", "largePrint": True},
        {"theme": "light", "felt": "blue"},
        {"theme": "dark", "felt": "wine"},
        {"theme": "light", "felt": "black"},
    ],
    ids=lambda look: "-".join(map(str, look.values())),
)
def test_the_table_and_its_notices_fit_and_pass_axe_in_each_look(new_tab, server, look):
    player = server.player()
    tab = new_tab(server, player, locale="ru", **PHONE)
    tab.page.add_init_script(f"localStorage['spider.settings'] = {json.dumps(json.dumps(look))}")
    # Colours change no size, so the plain print is measured once.
    sizes = [] if look.get("felt") in ("wine", "black") else SMALLEST_PHONE + TABLETS

    def check(shown):
        expect(tab.page.locator(shown)).to_be_visible()
        tab.audit()
        assert flaws_at(tab, sizes) == {}

    tab.open(f"/g/{player.new_game(**WIDE_DEAD_END)}").press("Сдать")
    check(".notice")
    tab.press("Лента ходов")
    check(".timeline")
    tab.menu("Настройки", "Меню")
    check("dialog.settings")
    tab.open(f"/g/{player.new_game(**MIXED)}")
    expect(tab.button("Лента ходов")).to_be_visible()
    tab.drag(7, 3, 2)
    check(".toast.long-move")


def in_large_print(tab):
    tab.page.add_init_script("""localStorage["spider.settings"] = '{"largePrint": true}'""")
    return tab


@pytest.mark.slow
def test_a_long_search_ends_in_an_offer_that_fits_in_large_print_as_finish_does(new_tab, server):
    player = server.player()
    tab = in_large_print(new_tab(server, player, locale="ru", **PHONE)).resize(320, 568)
    tab.open(f"/g/{player.new_game(**LONG_SEARCH)}")
    expect(tab.button("Лента ходов")).to_be_visible()
    tab.drag(0, 9, 12)
    expect(tab.button("Перенести за")).to_be_visible()
    assert flaws(tab) == []

    tab.open(f"/g/{player.new_game(**ONE_MOVE_FROM_A_WIN)}")
    expect(tab.button("Доиграть")).to_be_visible()
    assert flaws(tab) == []


@pytest.mark.slow
def test_large_print_leaves_a_tournaments_big_screen_as_it_is(new_tab, solver_server):
    tournament = solver_server.player().post("/tournaments", {"suits": 1, "rounds": 1})
    tab = in_large_print(new_tab(solver_server, viewport={"width": 1280, "height": 720}))
    tab.goto(f"/t/{tournament['id']}/screen")
    expect(tab.page.locator(".big-screen")).to_be_visible()
    expect(tab.page.locator("html")).to_have_css("font-size", "16px")
