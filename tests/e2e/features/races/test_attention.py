"""A race calls its racers to the start, and keeps the screen on for as long as it lasts."""

from playwright.sync_api import expect

from tests.e2e.features.looks import SMALL_PHONE
from tests.support.races import open_lobby

from .test_races import end_countdown, page_of

# A browser with no screen, speaker or motor, so what the page asks of them is noted.
DEVICE = """
window.device = { locks: 0, tones: 0, buzzes: 0 };
navigator.vibrate = () => ++device.buzzes;
navigator.wakeLock.request = async () => (device.locks++, { release: () => device.locks-- });
const { start } = OscillatorNode.prototype;
OscillatorNode.prototype.start = function (when) { device.tones++; start.call(this, when); };
window.setHidden = (value) => {
  Object.defineProperty(document, "hidden", { value, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
};
"""


def test_a_racer_who_looks_away_is_called_and_the_screen_stays_on_until_the_end(new_tab, arena):
    ann, bob = arena.player(), arena.player()
    path = open_lobby(ann, bob)
    tab = new_tab(arena, bob, **SMALL_PHONE)
    page = tab.page
    page.add_init_script(DEVICE)

    def device_has(**expected):
        tab.until(lambda: expected.items() <= page.evaluate("device").items())

    tab.goto(page_of(path))
    page.get_by_role("heading", level=1).click()
    device_has(locks=1, tones=0, buzzes=0)
    page.evaluate("setHidden(true)")
    ann.post(f"{path}/start")
    device_has(locks=0, tones=2, buzzes=1)
    end_countdown(arena, path)
    device_has(tones=4, buzzes=2)
    expect(page).to_have_title("Go! Race · Spider Solitaire")
    page.evaluate("setHidden(false)")
    expect(page).to_have_title("Race · Spider Solitaire")
    device_has(locks=1)
    for racer in (ann, bob):
        racer.post(f"{path}/resign")
    device_has(locks=0, tones=4)

    watched = ann.new_game()
    tab.open(f"/g/{watched}")
    device_has(locks=1)
    tab.menu("Go to my game")
    device_has(locks=0)


def test_a_wake_lock_that_was_refused_is_asked_for_at_the_next_tap(new_tab, arena):
    tab = new_tab(arena)
    tab.page.add_init_script(
        """window.device = { refusals: 0, locks: 0, tapped: false };
        addEventListener("pointerdown", () => (device.tapped = true));
        navigator.wakeLock.request = async () => {
            if (!device.tapped) throw (device.refusals++, new DOMException("", "NotAllowedError"));
            return device.locks++, { release() {} };
        };"""
    )
    tab.open(f"/g/{arena.player().new_game()}")
    tab.until(lambda: tab.page.evaluate("device.refusals"))
    tab.tap(0)
    tab.until(lambda: tab.page.evaluate("device.locks") == 1)
