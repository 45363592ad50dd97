"""The service worker keeps one release whole, and leaves everything else to the server."""

import signal

import pytest

from tests.e2e.offline import WITH_WORKER, await_copy, await_new_release, release_of
from tests.support.releases import UpgradableServer

CACHES = "caches.keys().then((names) => names.length)"


@pytest.fixture
def upgradable(tmp_path):
    with UpgradableServer(tmp_path) as server:
        yield server


def forget_downloads(tab):
    """Otherwise the browser's own cache could stand in for the worker's."""
    tab.page.context.new_cdp_session(tab.page).send("Network.clearBrowserCache")


def test_pages_open_with_no_server_and_with_one_that_says_nothing(new_tab, start_server):
    server = start_server()
    tab = await_copy(new_tab(server, locale="ru", **WITH_WORKER).open())
    forget_downloads(tab)
    server.process.send_signal(signal.SIGSTOP)
    assert tab.page.goto(server.url + "/live").from_service_worker
    tab.until(lambda: tab.page.evaluate("document.documentElement.lang") == "ru")
    server.kill()
    tab.goto("/me").sees("Нет связи с сервером.")


def test_the_worker_leaves_the_api_and_the_reference_alone(play, server):
    tab = await_copy(play(**WITH_WORKER))
    game = tab.game_id
    answers = []
    tab.page.on("response", lambda answer: answers.append(answer))
    assert tab.page.reload().from_service_worker
    tab.online().page.keyboard.press("Space")
    tab.agrees(moves=1)
    assert {answer.from_service_worker for answer in answers if "/api/v1/" in answer.url} == {False}

    kept = tab.page.evaluate(
        """async () => {
            const cache = await caches.open((await caches.keys())[0]);
            return (await Promise.all((await cache.matchAll()).map((file) => file.text()))).join();
        }"""
    )
    assert "<!doctype html>" in kept
    assert game not in kept
    assert tab.player.token not in kept
    for path in ("/docs", "/healthz", f"/api/v1/games/{game}", "/no-such-page"):
        assert not tab.page.goto(server.url + path).from_service_worker, path


def test_an_old_page_outlives_an_upgrade_and_the_next_visit_gets_the_new(play, new_tab, upgradable):
    old = await_copy(play(on=upgradable, **WITH_WORKER))
    old.page.evaluate("window.sameDocument = true")
    upgradable.upgrade()
    await_new_release(old)
    new = new_tab(upgradable, beside=old, failing_requests=True).open()
    assert (release_of(old), release_of(new)) == (1, 2)

    forget_downloads(old)
    old.page.evaluate("history.pushState(null, '', '/live'); dispatchEvent(new Event('popstate'))")
    old.page.locator(".hub").wait_for()
    assert old.page.evaluate("window.sameDocument")
    assert new.page.evaluate(CACHES) == 2
    old.page.close()
    new.open().until(lambda: new.page.evaluate(CACHES) == 1)


def test_a_release_that_arrives_in_part_is_not_used(play, upgradable):
    tab = await_copy(play(on=upgradable, **WITH_WORKER))
    tab.page.context.route("**/game/reel.js", lambda route: route.abort())
    upgradable.upgrade()
    outcome = """async () => {
        const { installing } = await (await navigator.serviceWorker.ready).update();
        while (installing.state === "installing")
            await new Promise((resolve) => (installing.onstatechange = resolve));
        return installing.state;
    }"""
    assert tab.page.evaluate(outcome) == "redundant"
    assert release_of(tab.open()) == 1

    tab.page.context.unroute_all()
    assert release_of(await_new_release(tab).open()) == 2


def test_an_emptied_cache_is_filled_again(play):
    tab = await_copy(play(**WITH_WORKER))
    tab.page.evaluate("caches.keys().then(([name]) => caches.delete(name))")
    tab.open().until(lambda: tab.page.evaluate("caches.match('/icons/icon.svg').then(Boolean)"))
