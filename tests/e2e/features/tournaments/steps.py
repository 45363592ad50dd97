"""What the tournaments' journeys share."""

from playwright.sync_api import expect

from tests.e2e.browser import PHONE
from tests.e2e.features.looks import AWKWARD_NAMES, RUSSIAN, looks_right
from tests.e2e.fit import SMALLEST_PHONE, flaws_at
from tests.support.races import await_status
from tests.support.time_travel import MINUTE

PROJECTOR = {"viewport": {"width": 1920, "height": 1080}}
RUSSIAN_PHONE = PHONE | RUSSIAN | {"viewport": {"width": 320, "height": 568}}


def fits_a_phone(tab):
    looks_right(tab)
    assert flaws_at(tab, SMALLEST_PHONE, AWKWARD_NAMES) == {}


def fits_the_wall(tab):
    looks_right(tab)
    assert tab.page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    assert flaws_at(tab, [(1920, 1080), (1280, 720), (1024, 768)], AWKWARD_NAMES) == {}


def end_countdown(arena, path):
    await_status(arena.guest(), path, "countdown")
    arena.travel(5 * MINUTE)
    await_status(arena.guest(), path, "running")


def at_table(tab):
    tab.until(tab.drawn)
    expect(tab.page.locator(".countdown")).to_have_count(0)
