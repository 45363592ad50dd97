from playwright.sync_api import expect

from tests.e2e.features.looks import (
    DARK,
    SMALL_PHONE,
    WIDEST,
    close_dialog,
    looks_right,
    offered_link,
    says,
)
from tests.e2e.tab import table_of
from tests.support.cases import COUNTED_WIN


def played(player, commands):
    """A game's id, and its table after each number of commands."""
    game_id = player.new_game()
    with player.socket(game_id) as socket:
        tables = [table_of(socket.until_version(0))]
        for command in commands:
            socket.command(command)
            tables.append(table_of(socket.state))
    return game_id, tables


def reaches(tab, step, tables):
    expect(tab.page.get_by_role("slider")).to_have_value(str(step))
    assert tab.until(tab.drawn) == tables[step]


def test_a_replay_steps_scrubs_plays_and_can_be_played_on_from(new_tab, server):
    line = COUNTED_WIN["moves"]
    game_id, tables = played(server.player(name=WIDEST), [line[0], "undo", "redo", *line[1:]])
    last = len(tables) - 1
    tab = new_tab(server, **SMALL_PHONE).open(f"/g/{game_id}")
    tab.press("Replay")
    slider = tab.page.get_by_role("slider")
    reaches(tab, 0, tables)
    for step in (1, 2, 3):
        tab.press("Forward")
        reaches(tab, step, tables)
    tab.press("Back")
    reaches(tab, 2, tables)
    slider.fill("60")
    reaches(tab, 60, tables)
    looks_right(tab)

    tab.page.clock.install()
    tab.page.clock.pause_at(tab.page.evaluate("Date.now()") / 1000 + 3600)
    play = tab.page.get_by_role("button", name="Play", exact=True)
    play.click()
    tab.page.clock.run_for(2500)
    expect(slider).to_have_value("63")
    tab.press("Speed")
    tab.page.clock.run_for(2500)
    expect(slider).to_have_value("69")
    tab.press("Pause")
    tab.page.clock.run_for(2500)
    reaches(tab, 69, tables)
    play.click()
    tab.page.clock.run_for(400 * last)
    reaches(tab, last, tables)
    tab.page.clock.resume()
    tab.press("Play on")
    says(tab, "The game is won here.")

    slider.fill("40")
    tab.press("Share")
    dialog = tab.dialog("Share this replay")
    dialog.get_by_label("Start at this step").check()
    link = offered_link(dialog)
    looks_right(tab)
    close_dialog(tab)

    friend = new_tab(server, **DARK)
    friend.page.goto(link)
    reaches(friend, 40, tables)
    friend.page.keyboard.press("ArrowRight")
    reaches(friend, 41, tables)
    friend.press("Play on")
    expect(friend.button("Undo")).to_be_visible()
    assert friend.game_id != game_id
    assert table_of(friend.agrees()) == tables[41]


def test_a_long_unfinished_game_is_replayed_whole_but_only_its_player_plays_on(new_tab, server):
    first, second = COUNTED_WIN["moves"][:2]
    game_id, tables = played(server.player(), [first, *["undo", "redo"] * 505, second])
    tab = new_tab(server).goto(f"/g/{game_id}/replay#1012")
    reaches(tab, 1012, tables)
    for step in (1001, 1000, 0):
        tab.page.get_by_role("slider").fill(str(step))
        reaches(tab, step, tables)
    tab.press("Play on")
    says(tab, "Only its players can play on")
