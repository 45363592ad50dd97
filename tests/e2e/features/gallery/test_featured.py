"""Live now always has a game on its large board."""

import re

import pytest
from playwright.sync_api import expect

from tests.e2e.features.looks import SMALL_PHONE, looks_right
from tests.e2e.features.races.test_races import end_countdown, page_of
from tests.e2e.tab import table_of
from tests.support.races import open_lobby

BOARD = ".featured .board"


@pytest.mark.main_path
def test_the_computer_plays_until_a_person_has_a_game_to_show(start_server, new_tab):
    server = start_server()  # its solver is off, so the device is doing the thinking
    tab = new_tab(server, **SMALL_PHONE).goto("/live")
    featured = tab.page.locator(".featured")
    expect(featured).to_contain_text("Computerdemo")
    tab.press("Resume")  # it begins paused for somebody who has asked for less motion
    expect(featured).to_contain_text(re.compile(r"· [1-9]\d*\smoves?"))
    expect(featured.locator(".purpose")).to_contain_text(re.compile("moves? |deal"))
    looks_right(tab)

    ann = server.player(name="Ann")
    game = ann.new_game(suits=2, number="7", listed=True)
    expect(featured).to_contain_text("Ann")
    state = ann.command(game, "deal")["state"]
    tab.until(lambda: tab.drawn(BOARD) == table_of(state))
    expect(featured.get_by_role("link")).to_have_attribute("href", f"/g/{game}")
    ann.call("PATCH", f"/games/{game}", {"listed": False})
    expect(featured).to_contain_text("Computerdemo")


def test_a_listed_race_is_featured_but_not_for_its_own_racers(new_tab, arena):
    ann, bob = arena.player(name="Ann"), arena.player(name="Bob")
    path = open_lobby(ann, bob, listed=True)
    ann.post(f"{path}/start")
    _, bobs = end_countdown(arena, path)
    bob.command(bobs, "deal")
    link = f".featured a[href='{page_of(path)}']"
    visitor, racer = new_tab(arena).goto("/live"), new_tab(arena, ann).goto("/live")
    expect(visitor.page.locator(link)).to_be_visible()
    expect(visitor.page.locator(".featured")).to_contain_text("Bob")
    expect(racer.page.locator(".featured bdi")).to_be_visible()
    expect(racer.page.locator(link)).to_have_count(0)
    for each in (ann, bob):
        each.post(f"{path}/leave")
