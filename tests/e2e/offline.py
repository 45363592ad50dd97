"""What the tests of the service worker share."""

import re
import time

from tests.e2e.tab import PATIENCE

WITH_WORKER = {"service_workers": "allow", "failing_requests": True}
_STAGE = """async (page) => {
    const stored = await caches.match(page, { ignoreVary: true });
    const { installing, waiting } = await navigator.serviceWorker.getRegistration();
    return installing ? "installing" : waiting ? "waiting" : stored ? "active" : "unknown";
}"""


def await_copy(tab):
    """Wait until the service worker has stored the site and taken the page over."""
    tab.until(lambda: tab.page.evaluate("navigator.serviceWorker.controller?.state") == "activated")
    return tab


def await_new_release(tab):
    """Have the page look for a release, as when it comes back into view, until it has the server's.

    A look may join one that began while the server was away, and fail with it. Call this before
    loading a page, since under Playwright a page that loads while the workers change may hang.
    """
    script = tab.page.request.get(f"{tab.server.url}/service-worker.js").text()
    page = re.search(r'"page": "(.+?)"', script)[1]
    deadline = time.monotonic() + 3 * PATIENCE  # a whole release is fetched
    looks_while_waiting = 0
    while (stage := tab.page.evaluate(_STAGE, tab.server.url + page)) != "active":
        assert time.monotonic() < deadline, f"the new release is {stage}"
        if stage == "unknown":
            tab.page.evaluate('document.dispatchEvent(new Event("visibilitychange"))')
        looks_while_waiting += stage == "waiting"
        if looks_while_waiting == 15:  # a moment's wait is usual
            looks_while_waiting = 0
            _stop_workers(tab)
        tab.page.wait_for_timeout(200)
    return await_copy(tab)


def _stop_workers(tab):
    """A new worker takes over once the old one has stopped.

    If a request wakes the old one at that moment, Chromium waits until it is idle again. But it
    does not stop an idle worker that Playwright is attached to, so the test has to.
    """
    devtools = tab.page.context.new_cdp_session(tab.page)
    devtools.send("ServiceWorker.enable")
    devtools.send("ServiceWorker.stopAllWorkers")
    devtools.detach()


def release_of(tab):
    return tab.page.evaluate("window.release ?? 1")
