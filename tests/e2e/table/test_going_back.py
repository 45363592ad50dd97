"""Going back: a held Undo, the timeline, and the way out of a dead end."""

import pytest
from playwright.sync_api import expect

from tests.e2e.browser import PHONE
from tests.e2e.hand import centre
from tests.e2e.network import disconnect, reconnect, unreliable
from tests.e2e.positions import WIDE_DEAD_END
from tests.e2e.tab import table_of
from tests.support.cases import COUNTED_WIN, start_of
from tests.support.races import run_race

START, MOVES = start_of(COUNTED_WIN), COUNTED_WIN["moves"][:-1]
DEALS = [made for made, command in enumerate(MOVES) if command["type"] == "deal"]
DEAD = "No move can turn a card or finish a set."


def state_after(player, moves):
    game = player.new_game(**START)
    player.play(game, MOVES[:moves])
    return player.state(game)


def open_timeline(tab):
    tab.press("Timeline")
    slider = tab.page.get_by_role("slider", name="Timeline")
    expect(slider).to_be_focused()
    return slider


def hold_timeline_at(tab, move):
    box = tab.page.locator(".landmarks").bounding_box()
    tab.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + 30)
    tab.page.mouse.down()
    tab.page.mouse.move(box["x"] + box["width"] * move / len(MOVES), box["y"] + 30)


@pytest.mark.main_path
def test_the_timeline_shows_any_move_and_plays_on_from_there_offline(new_tab, server):
    player = server.player()
    player.play(game := player.new_game(**START), MOVES)
    tab = unreliable(new_tab(server, player, failing_requests=True)).open(f"/g/{game}").online()
    disconnect(tab)
    slider = open_timeline(tab)
    expect(tab.page.locator(".at-deal")).to_have_count(5)
    expect(tab.page.locator(".at-set")).to_have_count(7)

    earlier = state_after(player, 3)
    hold_timeline_at(tab, 3)
    tab.shows(earlier)
    expect(tab.page.locator(".moves b")).to_have_text(f"{len(MOVES)}")
    tab.page.mouse.up()
    expect(tab.page.locator(".moves b")).to_have_text("3")
    tab.press("Bookmark")

    slider.press("End")
    tab.press("Back to before the deal")
    expect(slider).to_have_value(f"{DEALS[-1]}")
    reconnect(tab)
    state = tab.agrees(moves=DEALS[-1], assisted=False, can_redo=True)
    assert state["undos"] == len(MOVES) - 3 + len(MOVES) - DEALS[-1]

    tab.page.reload()
    open_timeline(tab)
    hold_timeline_at(tab, 3.6)
    tab.page.mouse.up()
    expect(slider).to_have_attribute("aria-valuetext", f"Move 3 of {len(MOVES)}: your bookmark")
    assert table_of(tab.agrees(moves=3)) == table_of(earlier)
    tab.press("Deal")
    expect(slider).to_have_count(0)


@pytest.mark.slow
def test_a_game_on_the_server_has_a_timeline_too(play):
    tab = play(START, [*MOVES, "undo"], shared=True)
    slider = open_timeline(tab)
    expect(slider).to_have_attribute("max", f"{len(MOVES)}")
    tab.page.evaluate("wire.hold()")
    tab.press("Back to before the deal")
    tab.shows(state_after(tab.player, DEALS[-1]))
    tab.page.evaluate("wire.release()")
    tab.agrees(moves=DEALS[-1])


@pytest.mark.slow
def test_holding_undo_repeats_until_it_is_let_go(play):
    tab = play(START, MOVES[:40], **PHONE)
    expect(tab.button("Timeline")).to_be_visible()
    tab.page.clock.install()
    tab.page.clock.pause_at(tab.page.evaluate("Date.now()") / 1000 + 60)
    moves = tab.page.locator(".moves b")
    tab.page.mouse.move(*centre(tab.button("Undo").bounding_box()))
    tab.page.mouse.down()
    left = []
    for _ in range(2):
        tab.page.clock.run_for(1200)
        left.append(int(moves.inner_text()))
    tab.page.mouse.up()
    tab.page.clock.run_for(1200)
    assert left[0] - left[1] > 2 * (40 - left[0]) > 2
    assert int(moves.inner_text()) == left[1]
    tab.press("Redo")
    expect(moves).to_have_text(f"{left[1] + 1}")


@pytest.mark.shares_page
@pytest.mark.main_path
def test_a_wide_dead_end_is_announced_with_the_ways_on(play):
    tab = play(WIDE_DEAD_END, **PHONE)
    tab.press("Deal")
    notice = tab.page.locator(".notice")
    expect(notice).to_contain_text(DEAD)
    assert tab.agrees(moves=1)["status"] == "playing"
    expect(notice.get_by_role("button")).to_have_text(
        ["", "Back to before the deal", "Same deal again", "New game"]
    )
    tab.press("Back to before the deal")
    tab.agrees(moves=0, deals_left=1)
    expect(notice).to_have_count(0)


@pytest.mark.slow
@pytest.mark.parametrize("undo", [True, False])
def test_a_racer_has_a_timeline_unless_the_host_has_turned_undo_off(new_tab, solver_server, undo):
    ann, bob = solver_server.player(), solver_server.player()
    path, boards = run_race(ann, bob, undo=undo)
    ann.play(boards[0], ["deal", "deal"])
    tab = new_tab(solver_server, ann).open(path.replace("/races/", "/r/"))
    opener = tab.page.locator(".timeline-opener")
    expect(opener).to_be_attached()
    expect(opener).to_be_visible(visible=undo)
    if undo:
        open_timeline(tab)
        tab.press("Back to before the deal")
        tab.until(lambda: ann.state(boards[0])["moves"] == 1)
        tab.shows(ann.state(boards[0]))


@pytest.mark.slow
def test_a_server_with_no_solver_offers_the_replay_and_no_review(play):
    tab = play(START, ["deal"])
    tab.menu("Watch the replay")
    expect(tab.page.locator(".scrubber")).to_be_visible()
    expect(tab.page.get_by_role("button", name="Review")).to_have_count(0)


@pytest.mark.slow
def test_the_menu_has_eight_items_at_its_fullest_and_one_opens_the_timeline(play):
    tab = play(START, ["deal"])
    left = tab.game_id
    tab.menu("Same deal again", "New game")
    tab.leaves(left).page.keyboard.press("Space")
    tab.agrees(moves=1)
    tab.press("Menu")
    expect(tab.dialog("Spider").locator(".menu-item")).to_have_count(8)
    tab.press("Go back in this game")
    expect(tab.page.get_by_role("slider", name="Timeline")).to_be_focused()
