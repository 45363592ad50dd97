"""The coach on the replay's page, hints that explain, and the watchers' chance."""

import re

import pytest
from playwright.sync_api import expect

from tests.e2e.features.looks import DARK, SMALL_PHONE, close_dialog, looks_right
from tests.e2e.network import disconnect, reconnect, unreliable
from tests.e2e.tab import table_of
from tests.support.races import run_race


@pytest.mark.main_path
def test_a_game_is_coached_and_a_mistake_tried_again(new_tab, solver_server):
    player = solver_server.player()
    game_id = player.new_game(suits=2, number="1")
    tables = [table_of(player.state(game_id)), table_of(player.command(game_id, "deal")["state"])]
    player.play(game_id, ["undo", "redo", "deal", "deal", "undo"])
    tab = new_tab(solver_server, player, **SMALL_PHONE, **DARK).open(f"/g/{game_id}")
    tab.menu("Review the game")
    graph = tab.page.get_by_role("slider", name="Chance to win")
    expect(graph).to_have_attribute("max", "2")
    coaching = player.get(f"/games/{game_id}/coach")
    worst = coaching["mistakes"][0]
    expect(graph).to_have_value(str(worst))
    expect(tab.page.locator(".coach-figures")).to_contain_text(f"Accuracy {coaching['accuracy']}")
    column = coaching["steps"][worst]["purpose"]["column"] + 1
    expect(tab.page.locator(".mistakes > li").first).to_contain_text(f"a card in column {column} ")
    tab.sees(f"Before move {worst + 1}: ")
    expect(tab.page.locator(".mark-played")).to_have_count(1)
    expect(tab.page.locator(".mark-hint")).to_have_count(1)
    looks_right(tab)

    tab.press("Show the computer’s line")
    tab.until(lambda: tab.drawn() not in (None, tables[worst]))
    graph.press("End")
    shown = round(100 * coaching["steps"][1]["chance"])
    expect(graph).to_have_attribute("aria-valuetext", re.compile(f"Move 2: {shown}% to win"))
    tab.shows(player.state(game_id))
    tab.page.get_by_role("button", name="Review", exact=True).click()
    expect(tab.page.get_by_role("slider", name="Position")).to_have_value("4")
    tab.page.get_by_role("button", name="Review", exact=True).click()
    expect(graph).to_have_value("2")

    tab.press(f"Move {worst + 1} chance")
    tab.press("Try again from here")
    assert table_of(tab.leaves(game_id).agrees(assisted=False)) == tables[worst]


def test_a_hints_line_is_previewed_and_a_watcher_sees_the_chance(play, new_tab, solver_server):
    tab = play({"suits": 2, "number": "1"}, on=solver_server)
    path, player = f"/games/{tab.game_id}", tab.player
    watcher = new_tab(solver_server).open(f"/g/{tab.game_id}")
    while len((hint := player.get(f"{path}/hint")["hints"][0])["line"]) < 2:
        player.command(tab.game_id, hint["command"])
    before = tab.agrees()
    bar = watcher.page.get_by_role("meter", name="Chance to win")
    chance = player.get(f"{path}/coach")["steps"][-1]["chance"]
    expect(bar).to_have_attribute("aria-valuenow", str(round(100 * chance)))
    watcher.audit()
    expect(tab.page.get_by_role("meter")).to_have_count(0)

    tab.press("Hint")
    tab.sees(re.compile(f" moves .* column.{hint['purpose']['column'] + 1}"))
    tab.button("Show").dblclick()
    tab.until(lambda: tab.drawn() not in (None, table_of(before)))
    tab.tap(hint["command"]["to"])
    tab.agrees(moves=before["moves"])
    expect(tab.button("Show")).to_be_visible()


def test_a_hints_message_keeps_off_the_cards_that_it_speaks_of(play, solver_server):
    tab = play({"suits": 2, "number": "1"}, on=solver_server, **SMALL_PHONE).resize(320, 350)
    tab.player.play(tab.game_id, ["deal"] * 5)
    tab.agrees(deals_left=0)
    tab.press("Hint")
    message, card = (
        tab.page.locator(each).last.bounding_box() for each in (".toast", ".mark-hint")
    )
    foot = tab.page.locator(".tray").bounding_box()
    assert card["y"] + card["height"] > foot["y"] + foot["height"] - message["height"]
    assert message["y"] + message["height"] < card["y"]


def test_offline_the_table_stays_and_the_review_later_has_the_unsent_moves(new_tab, solver_server):
    player = solver_server.player()
    player.command(game_id := player.new_game(), "deal")
    tab = unreliable(new_tab(solver_server, player, failing_requests=True)).open(f"/g/{game_id}")
    disconnect(tab.online())
    tab.menu("Review the game")
    expect(tab.page.locator(".toast")).to_contain_text("No connection")
    close_dialog(tab)
    tab.tap_stock()
    expect(tab.page.locator(".meter")).to_contain_text("Moves 2")
    reconnect(tab)
    tab.menu("Review the game")
    expect(tab.page.get_by_role("slider", name="Chance to win")).to_have_attribute("max", "2")


def test_a_races_boards_have_their_chances_and_its_review_waits(new_tab, solver_server):
    race, (board, _) = run_race(solver_server.player(), solver_server.player(), spectators="open")
    tab = new_tab(solver_server).goto(race.replace("/races", "/r"))
    expect(tab.page.get_by_role("meter", name="Chance to win")).to_have_count(2)
    looks_right(tab)
    tab.open(f"/g/{board}/review").sees("The review opens once the race is over.")
