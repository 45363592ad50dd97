"""The play page does what was asked, and says only what is so."""

import json

from playwright.sync_api import expect

from tests.support.cases import COUNTED_WIN, start_of


def test_start_deals_the_number_that_was_typed(play):
    tab = play()
    first = tab.game_id
    tab.press("New game")
    tab.page.get_by_text("Deal by number").click()
    field = tab.page.get_by_label("Deal number")
    field.fill("61x")
    expect(tab.dialog("New game")).not_to_contain_text("The solver has already won")
    tab.press("Start")
    expect(field).to_have_attribute("aria-invalid", "true")
    field.fill("617")
    tab.press("Start")
    tab.leaves(first).agrees(number="617")


def test_reviewing_a_won_game_does_not_threaten_its_record(play, solver_server):
    tab = play(start_of(COUNTED_WIN), COUNTED_WIN["moves"], on=solver_server)
    tab.dialog("You won!")
    tab.press("Review the game")
    review = tab.page.get_by_role("region", name="Review")
    expect(review).to_contain_text("This result stands")
    expect(review).not_to_contain_text("no record")
    tab.press("Ask the solver")
    tab.sees("The game was winnable after every move.")
    assert tab.state()["assisted"] is False


def test_an_opened_game_is_not_called_newly_dealt(play):
    tab = play(moves=["deal"])
    record = json.dumps(tab.player.get(f"/games/{tab.game_id}/record")).encode()
    tab.menu("Open or save a game", "New game")
    tab.dialog("Open or save a game").locator("[type=file]").set_input_files(
        {"name": "game.json", "mimeType": "application/json", "buffer": record}
    )
    expect(tab.page.locator(".toast")).to_have_text("Game opened.Back to the last one")


def test_save_says_when_the_server_is_out_of_reach(play):
    tab = play(failing_requests=True)
    tab.menu("Open or save a game", "New game")
    dialog = tab.dialog("Open or save a game")
    tab.page.context.set_offline(True)
    dialog.get_by_text("Save to a file").click()
    expect(dialog).to_contain_text("No connection to the server.")
    tab.page.context.set_offline(False)
    with tab.page.expect_download() as download:
        dialog.get_by_text("Save to a file").click()
    record = tab.player.get(f"/games/{tab.game_id}/record")
    assert json.loads(download.value.path().read_bytes()) == record
