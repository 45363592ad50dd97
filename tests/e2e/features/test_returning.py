"""Coming back: to the game played last, to the game just left, and to the same place in a page."""

import re

from playwright.sync_api import expect

from tests.e2e.features.looks import rows
from tests.support.cases import COUNTED_WIN


def test_a_device_resumes_the_game_played_last_on_any_device(new_tab, server):
    player = server.player()
    older, newer = player.new_game(), player.new_game()
    laptop = new_tab(server, player).open(f"/g/{newer}")
    laptop.press("Deal")
    laptop.agrees(moves=1)
    laptop.goto("/healthz")

    player.command(older, "deal")
    player.new_game()
    # The device's own last game opens at once, and gives way when the server has answered.
    assert laptop.open().leaves(newer).game_id == older
    assert new_tab(server, player).open().game_id == older

    # A deal that was chosen after that is the current game, even before its first move.
    laptop.menu("Same deal again", "New game")
    chosen = laptop.leaves(older).game_id
    laptop.agrees(moves=0)
    assert laptop.goto("/healthz").open().game_id == chosen


def test_a_game_undone_to_its_start_is_still_the_previous_game(play):
    tab = play(moves=["deal"])
    older = tab.game_id
    tab.menu("Same deal again", "New game")
    undone = tab.leaves(older).game_id
    tab.agrees(moves=0)
    tab.press("Deal")
    tab.agrees(moves=1)
    tab.press("Undo")
    tab.agrees(moves=0)
    tab.press("New game")
    tab.press("Start")
    newest = tab.leaves(undone).game_id
    tab.agrees(deals_left=5)
    tab.menu("Back to the previous game")
    assert tab.leaves(newest).game_id == undone


def test_playing_on_from_a_replay_leaves_a_way_back(play, solver_server):
    tab = play(moves=["deal"], on=solver_server)
    left = tab.game_id
    tab.menu("Review the game")
    expect(tab.page.get_by_role("slider")).to_be_visible()
    tab.press("Play on")
    fork = tab.leaves(left).game_id
    expect(tab.page.get_by_role("button", name="Undo")).to_be_visible()
    tab.menu("Back to the previous game")
    assert tab.leaves(fork).game_id == left


def test_back_and_a_reload_return_to_the_same_step_of_a_replay(play):
    tab = play(moves=COUNTED_WIN["moves"][:9])
    tab.open(f"/g/{tab.game_id}/replay")
    slider = tab.page.get_by_role("slider")
    slider.fill("7")
    tab.press("Play on")
    expect(slider).to_be_hidden()
    tab.page.go_back()
    expect(slider).to_have_value("7", timeout=5000)
    slider.fill("4")
    tab.page.reload()
    expect(slider).to_have_value("4")


def test_back_returns_to_the_same_place_in_the_history(new_tab, server):
    player = server.player()
    for _ in range(35):
        player.command(player.new_game(), "deal")
    tab = new_tab(server, player).open()
    tab.menu("My games and profile")
    for shown in (30, 35):
        tab.press("Show more")
        expect(rows(tab)).to_have_count(shown)
    link = rows(tab).nth(32).get_by_role("link", name="Replay")
    link.scroll_into_view_if_needed()
    top = tab.page.evaluate("scrollY")
    assert top > 0
    link.click()
    tab.until(tab.drawn)
    tab.page.go_back()
    expect(rows(tab)).to_have_count(35)
    tab.until(lambda: tab.page.evaluate("scrollY") == top)


def test_the_history_has_played_games_in_order_and_a_daily_deals_own_day(new_tab, solver_server):
    player = solver_server.player()
    game = player.new_game()
    daily = player.post("/daily/2026-01-08/1/games")["id"]
    for each in (daily, game):
        player.command(each, "deal")
    player.new_game()
    # West of Greenwich, the day's first moment falls on the day before.
    tab = new_tab(solver_server, player, timezone_id="America/Los_Angeles").goto("/me")
    expect(rows(tab).locator("b")).to_have_text(["Game", re.compile("^Daily deal, Jan 8")])
