"""Every view of the play page passes axe-core and is translated; settings persist; it installs."""

import re

import pytest
from playwright.sync_api import expect

from tests.e2e.browser import DESKTOP, PHONE
from tests.e2e.positions import MIXED, ONE_MOVE_FROM_A_WIN, STUCK

ENGLISH = {"locale": "en-GB", "color_scheme": "light"} | DESKTOP
RUSSIAN = {"locale": "ru-RU", "color_scheme": "dark"} | PHONE
EVERY_TEXT = """() => [document.title, document.body.innerText,
    ...[...document.querySelectorAll("*")].flatMap((element) =>
        ["aria-label", "aria-description", "title", "placeholder"].map(
            (name) => element.getAttribute(name) ?? ""))].join(" ")"""
LATIN_BY_DESIGN = {"English", "Ctrl", "Enter", "QR"}

looks = pytest.mark.parametrize("look", [ENGLISH, RUSSIAN], ids=["en-light", "ru-dark-phone"])


def check(tab, look):
    tab.audit()
    text = tab.page.evaluate(EVERY_TEXT)
    if look is RUSSIAN:
        assert set(re.findall("[A-Za-z]{2,}", text)) <= LATIN_BY_DESIGN
    else:
        assert set(re.findall("[А-я]{2,}", text)) <= {"Русский"}


def name(look, english, russian):
    return russian if look is RUSSIAN else english


@looks
def test_the_table_and_its_dialogs(play, look):
    tab = play(MIXED, **look)
    tab.tap_stock()
    expect(tab.page.locator(".toast")).to_be_visible()
    check(tab, look)

    menu = name(look, "Menu", "Меню")
    tab.press(menu)
    expect(tab.page.get_by_role("dialog")).to_be_visible()
    check(tab, look)
    for title, is_on_bar in [
        (name(look, "New game", "Новая игра"), True),
        (name(look, "Rules and statistics", "Правила и статистика"), True),
        (name(look, "Settings", "Настройки"), False),
        (name(look, "Can I still win?", "Ещё можно выиграть?"), False),
    ]:
        tab.page.keyboard.press("Escape")
        tab.press(title) if is_on_bar else tab.menu(title, menu)
        for summary in tab.dialog(title).locator("summary").all():
            summary.click()
        check(tab, look)


@looks
def test_the_endings(play, look):
    tab = play(STUCK, **look)
    expect(tab.page.locator(".notice")).to_be_visible()
    check(tab, look)

    won = tab.player.new_game(**ONE_MOVE_FROM_A_WIN)
    tab.open(f"/g/{won}").tap(1, 3)
    tab.dialog(name(look, "You won!", "Победа!"))
    check(tab, look)


def test_a_watchers_page(play, new_tab, server):
    watcher = new_tab(server, **PHONE).open(f"/g/{play().game_id}")
    watcher.audit()


def test_settings_take_effect_at_once_and_persist(play):
    tab = play(MIXED)
    king = tab.page.locator("[data-card=KH] .index .rank")
    ace = tab.page.locator("[data-card=AS] .index .rank")
    diamond = tab.page.locator("[data-card=TD] .art")
    locked = tab.page.locator("[data-card='9H'] .front")

    def look():
        return [
            ace.get_attribute("d"),
            diamond.evaluate("art => getComputedStyle(art).color"),
            locked.evaluate("front => getComputedStyle(front).backgroundColor"),
            tab.page.locator("html").get_attribute("data-theme"),
            tab.page.title(),
        ]

    before, same_king = look(), king.get_attribute("d")
    tab.menu("Settings")
    expect(tab.page.get_by_label("Sounds")).not_to_be_checked()
    for setting in ("Four-colour suits", "Dim cards", "Dark", "Русский"):
        tab.page.get_by_label(setting).click()
    tab.dialog("Настройки")
    expect(tab.page).to_have_title("Пасьянс «Паук»")
    after = look()
    assert all(old != new for old, new in zip(before, after, strict=True))
    assert king.get_attribute("d") == same_king

    tab.page.reload()
    tab.until(tab.drawn)
    assert look() == after
    tab.menu("Настройки", "Меню")
    tab.page.get_by_label("A K Q J").click()
    assert look()[0] == before[0]


def test_sounds_play_only_once_asked_for(play):
    tab = play()
    tab.page.evaluate(
        """() => {
            window.sounds = 0;
            AudioBufferSourceNode.prototype.start = () => sounds++;
        }"""
    )
    tab.press("Deal")
    tab.agrees(moves=1)
    assert tab.page.evaluate("sounds") == 0
    tab.menu("Settings")
    with tab.page.expect_response("**/sound.js"):
        tab.page.get_by_label("Sounds").click()
    tab.page.keyboard.press("Escape")

    def heard():
        tab.page.keyboard.press("Control+z")
        tab.page.keyboard.press("Control+y")
        return tab.page.evaluate("sounds")

    tab.until(heard)


def test_chromium_reads_the_manifest_of_an_app(play):
    tab = play()
    devtools = tab.page.context.new_cdp_session(tab.page)
    answer = devtools.send("Page.getAppManifest")
    assert answer["errors"] == []
    assert answer["manifest"]["display"] == "kStandalone"
    assert answer["manifest"]["icons"]
