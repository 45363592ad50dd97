"""Checks that every page about playing together must pass, and ways around those pages."""

import segno
from playwright.sync_api import expect

MARKUP = "<img src=x onerror=alert(1)>"
EMOJI = "🦊🔥 Ёжик в тумане"
RIGHT_TO_LEFT = "مرحبا بالعالم 12"
WIDEST = "W" * 40
AWKWARD_NAMES = [MARKUP, EMOJI, RIGHT_TO_LEFT, WIDEST]

SMALL_PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
DARK = {"color_scheme": "dark"}
RUSSIAN = {"locale": "ru-RU"}

# Text may be cut short by its box, but no box may leave the screen, or the panel that it is in.
_STRAYS = """width => [...document.querySelectorAll("main *, dialog *")]
    .filter((element) => !element.closest(".board, svg, .visually-hidden, .tag"))
    .filter((element) => {
        const box = element.getBoundingClientRect();
        const frame = element.parentElement.closest(".panel, dialog, .tile, .lanes > li");
        const { left, right } = frame?.getBoundingClientRect() ?? { left: 0, right: width };
        return box.width > 0 && (box.left < left - 1 || box.right > right + 1);
    })
    .map((element) => element.outerHTML.slice(0, 120))"""

_MODULES = """(picture) => {
    const side = picture.viewBox.baseVal.width + 2 * picture.viewBox.baseVal.x;
    const isDark = (x, y) => picture.lastChild.isPointInFill(new DOMPoint(x + 0.5, y + 0.5));
    const along = [...Array(side).keys()];
    return along.map((y) => along.map((x) => Number(isDark(x, y))));
}"""


def looks_right(tab):
    """Nothing sticks out, no name became an element, and axe-core finds nothing."""
    assert tab.page.evaluate(_STRAYS, tab.page.viewport_size["width"]) == []
    assert tab.page.locator("img").count() == 0
    tab.audit()


def offered_link(scope):
    """The link that a dialog or a panel offers, which its QR code must spell too."""
    link = scope.get_by_role("textbox").input_value()
    drawn = scope.locator(".qr svg").evaluate(_MODULES)
    assert drawn == [list(row) for row in segno.make_qr(link, error="M").matrix]
    return link


def together(tab, way, label="Together"):
    """From the table to one of the ways of playing with others."""
    tab.page.get_by_role("button", name=label, exact=True).click()
    tab.page.get_by_role("dialog").get_by_role("button", name=way).click()


def rows(tab, selector=".rows"):
    return tab.page.locator(f"{selector} > li")


def says(tab, text):
    """The page shows this, or did in passing. It looks past the invisible marks around a name."""

    def is_said():
        said = tab.page.evaluate("[document.body.innerText, ...heard].join()")
        return text in said.replace("\u2068", "").replace("\u2069", "")

    tab.until(is_said)


def close_dialog(tab):
    tab.page.keyboard.press("Escape")
    expect(tab.page.locator("dialog")).to_have_count(0)


def make_move(tab, command):
    """Play a command as a person would."""
    if command["type"] == "deal":
        tab.page.keyboard.press("Space")
    else:
        tab.drag(command["from"], command["to"], command["count"])
