"""Pages that one test hands on to the next, since a page opens twice as fast in a used renderer."""

from contextlib import ExitStack, contextmanager
from functools import partial

from playwright.sync_api import BrowserContext

# These would outlast the test, so a test that calls one must not be marked `shares_page`.
_LASTING = ("add_init_script", "route", "new_page", "emulate_media")


def _refuse(*_, **__):
    raise AssertionError("this would change a shared page for later tests")


def _session_until(sessions, page):
    session = BrowserContext.new_cdp_session(page.context, page)
    sessions.callback(session.detach)
    return session


class SharedPages:
    """Keeps one page for each set of a context's options."""

    def __init__(self):
        self._spare = {}

    @contextmanager
    def borrow(self, server, options, new_context):
        key = repr([server.url, sorted(options.items())])
        page, devtools = self._spare.pop(key, None) or self._open(new_context())
        with ExitStack() as sessions:
            # Ending a DevTools session undoes whatever it has changed.
            page.context.new_cdp_session = partial(_session_until, sessions)
            yield page
        page.mouse.up()
        # Leaving the site would end the renderer, so the page goes to an address with no script.
        page.goto(f"{server.url}/healthz")
        page.evaluate("sessionStorage.clear()")
        devtools.send("Storage.clearDataForOrigin", {"origin": server.url, "storageTypes": "all"})
        devtools.send("Page.resetNavigationHistory")
        page.set_viewport_size(options["viewport"])
        self._spare[key] = page, devtools

    def _open(self, context):
        page = context.new_page()
        devtools = context.new_cdp_session(page)
        for name in _LASTING:
            for owner in (page, context):
                setattr(owner, name, _refuse)
        page.clock.install = _refuse
        return page, devtools
