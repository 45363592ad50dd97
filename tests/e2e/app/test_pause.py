"""A solo game can be paused: its clock stands, here and on the server, and its cards are hidden."""

from playwright.sync_api import expect

from tests.e2e.network import CLOCK, unreliable
from tests.e2e.positions import MIXED


def test_pause_and_every_dialog_stop_the_clock_and_hide_the_cards(new_tab, server):
    player = server.player()
    tab = unreliable(new_tab(server, player), CLOCK).open(f"/g/{player.new_game(**MIXED)}").online()
    faces, timer = tab.page.locator("[data-card] .front:visible"), tab.page.get_by_role("timer")
    tab.drag(2, 1)
    tab.agrees(moves=1)
    shown = faces.count()

    for hour, pause in enumerate(
        [
            lambda: tab.press("Pause"),
            lambda: tab.page.keyboard.press("p"),
            lambda: tab.press("Menu"),
        ],
        start=1,
    ):
        tab.page.evaluate("skipped += 3_600_000")
        pause()
        expect(faces).to_have_count(0)
        tab.until(lambda: tab.state()["clock"]["since"] is None)
        tab.page.evaluate("skipped += 1_800_000")
        tab.page.keyboard.press("Control+z")
        tab.page.keyboard.press("p" if hour == 2 else "Escape")
        expect(faces).to_have_count(shown)
        expect(timer).to_contain_text(f"{hour}:0")
        tab.until(lambda: tab.state()["clock"]["since"])

    tab.press("Pause")
    expect(tab.dialog("Paused")).to_contain_text("Time 3:0")
    tab.audit()
    tab.press("Resume")
    tab.press("Undo")
    assert tab.agrees(moves=0, undos=1)["clock"]["elapsed_ms"] // 600_000 == 3 * 6


def test_a_board_with_the_servers_clock_has_no_pause(play):
    tab = play(MIXED, shared=True)
    tab.drag(2, 1)
    tab.press("Menu")
    tab.dialog("Spider")
    expect(tab.page.get_by_role("button", name="Pause")).to_be_hidden()
    expect(tab.page.locator("[data-card] .front").first).to_be_visible()
    tab.until(lambda: tab.state()["clock"]["since"])


def test_a_pause_counts_a_move_that_is_made_elsewhere(play):
    tab = play().online()
    tab.press("Pause")
    expect(tab.dialog("Paused")).to_contain_text("Moves 0")
    tab.player.command(tab.game_id, "deal")
    expect(tab.dialog("Paused")).to_contain_text("Moves 1")


def test_space_deals_after_a_pause_that_was_clicked(play):
    tab = play()
    tab.press("Pause")
    tab.dialog("Paused")
    tab.press("Resume")
    expect(tab.button("Pause")).to_be_focused()
    tab.page.keyboard.press("Space")
    tab.agrees(deals_left=4)
