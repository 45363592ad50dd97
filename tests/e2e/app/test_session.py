"""Nobody loses their player, and a page whose player has gone says so."""

import time

import pytest
from playwright.sync_api import expect

GONE = "This profile is gone"


def player_of(tab):
    return tab.page.request.get(f"{tab.server.url}/api/v1/me").json()["id"]


def test_a_first_visits_page_shown_again_keeps_the_player(new_tab, server):
    # Chromium allows no socket to loopback from a page that a test has supplied.
    tab = new_tab(server, failing_requests=True)
    stored = tab.page.request.get(server.url).text()
    tab.open().press("Deal")
    tab.agrees(moves=1)
    player, game = player_of(tab), tab.game_id
    tab.goto("/healthz").page.go_back()
    tab.until(tab.drawn)
    assert (player_of(tab), tab.game_id) == (player, game)

    # As after a restart, or from any other cache.
    tab.page.route(f"{server.url}/", lambda r: r.fulfill(body=stored, content_type="text/html"))
    tab.goto("/healthz").open()
    assert (player_of(tab), tab.game_id) == (player, game)


@pytest.mark.parametrize("setup", ["", "delete Navigator.prototype.locks"], ids=["https", "http"])
def test_two_first_tabs_become_one_player(new_tab, server, setup):
    first = new_tab(server)
    tabs, held = [first, new_tab(server, beside=first)], []
    first.page.context.add_init_script(setup)
    first.page.context.route("**/api/v1/sessions**", lambda route: held.append(route))
    for tab in tabs:
        tab.goto().page.wait_for_function(
            "performance.getEntriesByType('resource').some((r) => r.name.endsWith('joined.js'))"
        )
    first.until(lambda: held)
    assert len(held) == 1

    def both_drawn():
        while held:
            held.pop().continue_()
        return all(tab.drawn() for tab in tabs)

    first.until(both_drawn)
    owners = {server.guest().get(f"/games/{tab.game_id}")["game"]["owner"]["id"] for tab in tabs}
    assert owners == {player_of(first)}


@pytest.mark.parametrize("path", ["/", "/g/{game}", "/live"])
def test_any_visit_renews_the_cookie(new_tab, server, path):
    player = server.player()
    tab = new_tab(server, player).goto(path.format(game=player.new_game()))
    next_year = time.time() + 365 * 24 * 60 * 60
    tab.until(lambda: any(cookie["expires"] > next_year for cookie in tab.page.context.cookies()))
    assert player_of(tab) == player.id


def test_saving_the_name_of_a_deleted_player_says_so(new_tab, server):
    player = server.player()
    player.command(player.new_game(), "deal")
    tab = new_tab(server, player).goto("/me")
    expect(tab.page.locator(".row-link")).to_have_count(1)
    player.call("DELETE", "/me")
    tab.press("Save")
    tab.sees(GONE)
    assert tab.page.request.get(f"{server.url}/api/v1/me").status == 401


def test_a_new_player_in_place_of_a_deleted_one_is_announced(new_tab, server):
    player = server.player()
    tab = new_tab(server, player, failing_requests=True).open()
    tab.goto("/healthz")
    player.call("DELETE", "/me")
    tab.open().sees("You now play as a new player")


@pytest.mark.parametrize("name", ["", "\u3164", "\u2800"], ids=["empty", "filler", "braille"])
def test_an_invisible_name_is_refused_with_the_cause(new_tab, server, name):
    player = server.player(name="Ann")
    tab = new_tab(server, player, failing_requests=True).goto("/me")
    tab.page.get_by_label("Your name").fill(name)
    tab.press("Save")
    tab.sees("A name needs at least one visible character.")
    assert player.get("/me")["name"] == "Ann"
