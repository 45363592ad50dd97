from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import Error, expect, sync_playwright

pytest.register_assert_rewrite("tests.e2e.tab")

from tests.e2e.browser import DESKTOP, launch_chromium  # noqa: E402
from tests.e2e.shared_pages import SharedPages  # noqa: E402
from tests.e2e.tab import PATIENCE, Tab  # noqa: E402
from tests.support.partners import partner_at  # noqa: E402
from tests.support.programs import missing  # noqa: E402

expect.set_options(timeout=PATIENCE * 1000)
# Leaves out the offer of the lessons and the help of the first games. A blank page has no storage.
NO_BEGINNER = "try { localStorage['spider.beginner'] = false } catch {}"
# These make a request to another host fail. Failures cost less to listen for than all requests.
NO_OTHER_HOSTS = ("--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
# The other workers keep the cores busy, so handing work to another thread only adds to it.
FEWER_THREADS = ("--in-process-gpu", "--js-flags=--single-threaded")


# Playwright keeps an event loop running, which other packages' async tests must not meet.
@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        try:
            chromium = launch_chromium(playwright, *NO_OTHER_HOSTS, *FEWER_THREADS)
        except Error as error:
            missing(f"Chromium ({error.message.splitlines()[0]})")
        yield chromium
        chromium.close()


@pytest.fixture(scope="package")
def shared_pages(browser):
    return SharedPages()


@contextmanager
def _faults_noted(page, server, faults, failing_requests):
    def logged(message):
        network = message.text.startswith(("Failed to load resource", "WebSocket connection"))
        if message.type == "error" and not (network and failing_requests):
            faults.append(f"{message.text} at {message.location['url']}")

    def failed(request):
        if not request.url.startswith(server.url):
            faults.append(request.url)

    listeners = {"console": logged, "requestfailed": failed}
    listeners["pageerror"] = lambda error: faults.append(error.stack)
    for event, listener in listeners.items():
        page.on(event, listener)
    yield
    for event, listener in listeners.items():
        page.remove_listener(event, listener)


@pytest.fixture
def new_tab(browser, shared_pages, request):
    """Opens a blank tab in a browser of its own, or `beside` another tab.

    The test fails if any tab throws, logs an error or asks another host. Chromium logs every
    failed request itself, so a test that causes some says `failing_requests=True`.
    """
    faults, listening, tabs = [], ExitStack(), ExitStack()
    shares_page = request.node.get_closest_marker("shares_page")

    def own_page(server, beginner, options):
        defaults = DESKTOP | {"locale": "en-GB", "reduced_motion": "reduce"}
        # A worker's cache would cost each test a download, and hide requests from `route`.
        options = defaults | {"service_workers": "block"} | options

        def new_context():
            context = browser.new_context(**options)
            context.add_init_script(path=Path(__file__).with_name("probe.js"))
            if not beginner:
                context.add_init_script(NO_BEGINNER)
            return context

        if shares_page and not beginner:
            return tabs.enter_context(shared_pages.borrow(server, options, new_context))
        return tabs.enter_context(new_context()).new_page()

    def open_tab(
        server, player=None, beside=None, failing_requests=False, beginner=False, **options
    ):
        page = beside.page.context.new_page() if beside else own_page(server, beginner, options)
        if player:
            page.context.add_cookies([player.cookie | {"url": server.url}])
        listening.enter_context(_faults_noted(page, server, faults, failing_requests))
        return Tab(page, server)

    with listening, tabs:
        yield open_tab
    assert faults == []


@pytest.fixture
def play(new_tab, server):
    """Opens a new game as its owner. `start` is a body for `POST /games`.

    A `shared` one has a partner, so it is played on the server and not on the device.
    """

    def start_game(start=None, moves=(), on=server, shared=False, **options):
        player = on.player()
        game_id = player.new_game(**start or {})
        if moves:
            player.play(game_id, moves)
        if shared:
            partner_at(game_id, player)
        tab = new_tab(on, player, **options).open(f"/g/{game_id}")
        if shared:
            tab.shows_partners()
        tab.player = player
        return tab

    return start_game
