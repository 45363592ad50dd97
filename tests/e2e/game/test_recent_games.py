"""Which game is on the table, and which came before it."""

import pytest
from playwright.sync_api import expect

from tests.e2e.network import CLOCK, unreliable


def deal(tab):
    moves = tab.agrees()["moves"]
    tab.press("Deal")
    tab.agrees(moves=moves + 1)
    return tab.game_id


def start_another(tab):
    before = tab.game_id
    tab.press("New game")
    tab.press("Start")
    tab.leaves(before).agrees(moves=0)


def go_to_previous(tab):
    before = tab.game_id
    tab.menu("Back to the previous game")
    return tab.leaves(before).game_id


def test_the_previous_game_is_the_one_with_moves_that_was_just_left(play):
    tab = play(moves=["deal"])
    first = tab.game_id
    start_another(tab)
    start_another(tab)
    assert go_to_previous(tab) == first

    start_another(tab)
    second = deal(tab)
    tab.page.go_back()
    assert tab.leaves(second).game_id == first
    assert go_to_previous(tab) == second

    from_history = tab.player.new_game()
    tab.player.command(from_history, "deal")
    assert go_to_previous(tab.open(f"/g/{from_history}")) == second


@pytest.mark.slow
@pytest.mark.parametrize("date_offset", [0, -3_600_000], ids=["right date", "slow date"])
def test_the_site_reopens_at_the_game_that_was_left_on_the_table(new_tab, server, date_offset):
    player = server.player()
    tab = unreliable(new_tab(server, player), f"{CLOCK} window.dateOffset = {date_offset}")
    first = deal(tab.open(f"/g/{player.new_game()}"))
    start_another(tab)
    deal(tab)
    assert go_to_previous(tab) == first
    again = new_tab(server, beside=tab)
    tab.page.close()
    # The statistics are the last thing that a page asks for on connecting.
    with again.page.expect_request("**/me/stats"):
        again.open()
    assert again.game_id == first
    expect(again.page.get_by_text("other device")).to_have_count(0)


@pytest.mark.slow
def test_a_pause_lasts_through_a_reload_until_it_is_ended(new_tab, server):
    player = server.player()
    tab = unreliable(new_tab(server, player), CLOCK).open(f"/g/{player.new_game()}")
    deal(tab)
    tab.press("Pause")
    tab.dialog("Paused")
    held = []
    tab.page.route("**/play/pause.js", lambda route: held.append(route))
    tab.page.reload(wait_until="commit")
    tab.until(lambda: held)
    expect(tab.page.get_by_role("group", name="Column 10")).to_be_attached()
    assert tab.page.locator("[data-card] .front").count() > 0
    assert tab.page.locator("[data-card] .front:visible").count() == 0
    for route in held:
        route.continue_()
    tab.page.unroute("**/play/pause.js")
    tab.dialog("Paused")
    tab.page.evaluate("skipped += 3_600_000")
    tab.press("Resume")
    expect(tab.page.locator("dialog")).to_have_count(0)
    tab.page.reload()
    deal(tab)
    assert tab.state()["clock"]["elapsed_ms"] < 3_600_000
