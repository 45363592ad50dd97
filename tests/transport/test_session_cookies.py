"""A browser keeps its player: beside another server, through a copy, and from visit to visit."""

import httpx
import pytest

from tests.support.api import LOOPBACK
from tests.support.kept_stores import run_spider
from tests.support.server import Server


@pytest.fixture
def browser():
    """Its cookies, like a browser's, ignore the port."""
    with httpx.Client(**LOOPBACK) as http:
        yield http


def me(browser, server):
    return browser.get(f"{server.url}/api/v1/me").json().get("id")


def sign_up(browser, server, path="/sessions/current"):
    return browser.post(f"{server.url}/api/v1{path}").json()


def test_a_page_is_the_same_with_a_session_and_without(browser, server):
    before = browser.get(server.url).text
    sign_up(browser, server, "/sessions")
    assert browser.get(server.url).text == before


def test_a_pages_sign_up_keeps_a_valid_session_and_shows_no_token(browser, server):
    first, second = sign_up(browser, server), sign_up(browser, server)
    assert first == {"player": second["player"], "created": True, "ended": False}
    assert not second["created"]
    assert sign_up(browser, server, "/sessions")["player"]["id"] != first["player"]["id"]


def test_another_site_cannot_sign_a_browser_up(server):
    elsewhere = {"Origin": "https://elsewhere.example"}
    assert server.guest().refused("POST", "/sessions/current", headers=elsewhere)[0] == 403


@pytest.mark.parametrize("path", ["/sessions", "/sessions/current"])
def test_two_servers_on_one_host_keep_their_players(browser, server, start_server, path):
    servers = [server, start_server()]
    players = [sign_up(browser, each, path)["player"]["id"] for each in servers]
    assert [me(browser, each) for each in servers] == players
    browser.delete(f"{servers[1].url}/api/v1/me")
    assert [me(browser, each) for each in servers] == [players[0], None]


def test_the_released_cookie_of_another_server_is_left_alone(browser, server):
    browser.cookies.set("spider_session", "theirs", "127.0.0.1")
    assert not sign_up(browser, server)["ended"]
    sign_up(browser, server, "/sessions")
    browser.delete(f"{server.url}/api/v1/me")
    assert dict(browser.cookies) == {"spider_session": "theirs"}


def test_a_copied_store_keeps_sessions_and_coexists_with_its_source(browser, tmp_path, postgres):
    store, url = tmp_path / "spider.sqlite3", postgres.new_database()
    with Server(store) as source:
        player = sign_up(browser, source)["player"]["id"]
    run_spider("copy", url, "--store", store)
    with Server(store) as source, Server(url) as copy:
        assert me(browser, copy) == player
        newcomer = sign_up(browser, copy, "/sessions")["player"]["id"]
        assert (me(browser, source), me(browser, copy)) == (player, newcomer)
