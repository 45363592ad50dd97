"""An installed Firefox, driven through Marionette: Playwright drives only its own build."""

import json
import shutil
from contextlib import contextmanager
from pathlib import Path

from tests.e2e.tab import BOARD, PATIENCE, Tab, table_of
from tests.support.postgres import free_port
from tests.support.programs import missing
from tests.support.server import wait_until

_PROBE = Path(__file__).with_name("probe.js").read_text(encoding="utf-8")

_PREFERENCES = {
    "intl.accept_languages": "en-GB",
    "ui.prefersReducedMotion": 1,
    # Firefox calls Mozilla's services in the background. The tests need no names, only loopback.
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "dom.push.connection.enabled": False,
    "app.normandy.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "datareporting.healthreport.uploadEnabled": False,
}

_FIND_BUTTON = """
    const scope = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document;
    return [...scope.querySelectorAll("button:enabled, a")].findLast((button) =>
        button.checkVisibility() && button.innerText.trim().startsWith(arguments[0]));
"""


@contextmanager
def launch_firefox(server, folder, preferences=None):
    program = shutil.which("firefox-esr") or shutil.which("firefox") or missing("Firefox")
    try:
        from marionette_driver.marionette import Marionette
    except ModuleNotFoundError:
        missing("marionette-driver (run `make test-slow`)")
    driver = Marionette(
        bin=program,
        port=free_port(),
        headless=True,
        prefs=_PREFERENCES | (preferences or {}),
        workspace=str(folder),
        gecko_log=str(folder / "firefox.log"),
    )
    try:
        driver.start_session()
        driver.set_window_rect(width=1280, height=800)
        yield FirefoxTab(driver, server)
    except Exception:
        # Pytest keeps the folder, so a failure in CI can be looked at.
        (folder / "failure.png").write_bytes(driver.screenshot(format="binary"))
        raise
    finally:
        profile = driver.instance.profile
        driver.cleanup()
        profile.cleanup()


class FirefoxTab:
    """The few things of `Tab` that the path through the main pages needs."""

    def __init__(self, driver, server):
        self.driver, self.server = driver, server

    def run(self, script, *arguments):
        return self.driver.execute_script(script, arguments, sandbox=None)

    def goto(self, path="/"):
        self.driver.navigate(self.server.url + path)

    def get(self, path):
        """The API's answer to this browser, with whatever cookie it holds."""
        return self.run("return fetch(arguments[0]).then((r) => r.json())", f"/api/v1{path}")

    def post(self, path, body):
        request = {"method": "POST", "headers": {"Content-Type": "application/json"}}
        script = "return fetch(...arguments).then((r) => r.status)"
        assert self.run(script, f"/api/v1{path}", request | {"body": json.dumps(body)}) == 200

    def _probe(self, name):
        return self.run(f"if (!window.probe) {{ {_PROBE} }} return probe.{name}('{BOARD}')")

    def drawn(self):
        return self._probe("drawn")

    def shows(self, state):
        wait_until(lambda: self.drawn() == table_of(state), PATIENCE)

    def sees(self, text):
        wait_until(lambda: text in self.run("return document.body.innerText"), PATIENCE)

    def has(self, selector):
        return self.run("return document.querySelector(arguments[0]) !== null", selector)

    def press(self, name):
        wait_until(lambda: self.run(_FIND_BUTTON, name), PATIENCE).click()

    def make_move(self, command):
        if command["type"] == "deal":
            return self.driver.actions.sequence("key", "keyboard").send_keys(" ").perform()
        piles = self._probe("piles")
        start = Tab.point(self, command["from"], command["count"], piles)
        end = Tab.point(self, command["to"], 1, piles)
        mouse = self.driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        mouse.pointer_move(*map(round, start)).pointer_down()
        return mouse.pointer_move(*map(round, end)).pointer_up().perform()
