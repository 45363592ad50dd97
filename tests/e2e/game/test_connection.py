"""Slow, lost and restarted servers: the table ends up as the server has it, and says so."""

import pytest
from playwright.sync_api import expect

from tests.e2e.positions import MIXED, ONE_MOVE_FROM_A_WIN
from tests.e2e.tab import table_of
from tests.support.api import move
from tests.support.cases import COUNTED_WIN, start_of

# A shared board is played on the server, and a solo game on the device.
either_source = pytest.mark.parametrize(
    "shared", [False, pytest.param(True, marks=pytest.mark.slow)], ids=["solo", "shared"]
)

HIDE = """hidden => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def test_play_goes_on_without_a_reload_after_the_server_is_killed(play, start_server):
    server = start_server()
    tab = play(MIXED, on=server, shared=True, failing_requests=True)
    tab.page.evaluate("window.sameDocument = true")
    tab.drag(8, 2, 3)
    tab.agrees(moves=1)

    server.kill()
    tab.sees("Offline. Reconnecting…")
    tab.drag(0, 1)
    tab.sees("1 move not saved yet.")
    server.start()
    assert tab.agrees(moves=2)["columns"][1]["up"] == ["9S", "8H"]
    expect(tab.page.get_by_text("Offline. Reconnecting…")).to_be_hidden()
    tab.press("Undo")
    tab.agrees(moves=1)
    assert tab.page.evaluate("window.sameDocument")


def test_a_page_that_cannot_load_its_game_tries_again_by_itself(play):
    tab = play(shared=True, failing_requests=True)
    tab.menu("Settings")
    tab.page.route("**/api/**", lambda route: route.abort())
    tab.page.get_by_label("Русский").click()
    tab.page.keyboard.press("Escape")
    tab.sees("Нет связи с сервером.")
    tab.page.unroute("**/api/**")
    tab.page.evaluate("dispatchEvent(new Event('online'))")
    tab.agrees(moves=0)


@pytest.mark.shares_page
@either_source
@pytest.mark.parametrize("gesture", ["tap", "drag"])
def test_a_card_moves_in_the_next_frame_with_no_word_from_the_server(play, gesture, shared):
    tab = play(MIXED, shared=shared).online()
    tab.page.evaluate(
        """() => {
            wire.hold();
            const look = () => probe.drawn(".board").columns[1].up;
            window.nextFrame = new Promise((resolve) =>
                addEventListener("pointerup", () => requestAnimationFrame(() => resolve(look()))));
        }"""
    )
    if gesture == "tap":
        tab.tap(2)
    else:
        tab.drag(2, 1)
    assert tab.page.evaluate("nextFrame") == ["9S", "8S"]


@pytest.mark.shares_page
@either_source
def test_fast_play_loses_no_input(play, shared):
    tab = play(start_of(COUNTED_WIN), shared=shared).online()
    tab.page.evaluate("wire.hold()")
    tab.drag(0, 6)
    for key in ("Space", "Space", "Control+z", "Space", "Space", "Control+z", "Control+y"):
        tab.page.keyboard.press(key)
    tab.page.evaluate("wire.delay = 150; wire.release()")
    tab.agrees(moves=4, undos=2, deals_left=2)


# A solo game's other cases are in web/tests/sync.test.js.
@pytest.mark.parametrize(
    ("lost", "recovery", "shared"),
    [
        ("swallowReceived", "reconnect", False),
        *(
            pytest.param(lost, recovery, True, marks=pytest.mark.slow)
            for lost in ("swallowSent", "swallowReceived")
            for recovery in ("reconnect", "reload")
        ),
    ],
)
def test_a_move_or_its_answer_is_lost_and_it_is_still_made_once(play, lost, recovery, shared):
    tab = play(MIXED, shared=shared).online()
    tab.page.evaluate(f"wire.{lost} = true")
    tab.drag(2, 1)
    tab.until(lambda: tab.page.evaluate("wire.sent.some(({ type }) => type === 'move')"))
    if lost == "swallowReceived":
        tab.until(lambda: tab.state()["moves"] == 1)
    if recovery == "reload":
        tab.page.reload()
        if shared:
            tab.shows_partners()
    else:
        tab.page.evaluate(f"wire.cut(); wire.{lost} = false")
    tab.agrees(moves=1)
    tab.drag(8, 1, 3)
    tab.agrees(moves=2)


@pytest.mark.shares_page
def test_a_shared_board_does_not_keep_a_move_that_the_server_never_got(play):
    tab = play(MIXED, shared=True).online()
    tab.page.evaluate("wire.swallowSent = wire.swallowReceived = true")
    tab.drag(2, 1)
    tab.drag(8, 1, 3)
    assert tab.drawn()["columns"][1]["up"] == ["9S", "8S", "7C", "6C", "5C"]

    elsewhere = tab.player.command(tab.game_id, move(0, 1))["state"]
    tab.page.evaluate("wire.cut(); wire.swallowSent = wire.swallowReceived = false")
    tab.sees("Another move came first, so yours was taken back.")
    assert table_of(tab.agrees(moves=1)) == table_of(elsewhere)


@either_source
def test_a_refusal_by_the_server_rolls_back_and_says_why(play, start_server, shared):
    server = start_server(max_commands_per_game=1)
    tab = play(MIXED, [move(2, 1)], on=server, shared=shared, locale="ru", failing_requests=True)
    tab.drag(8, 1, 3)
    tab.sees("Это больше, чем разрешает сервер.")
    tab.agrees(moves=1)


@pytest.mark.shares_page
@either_source
def test_a_table_whose_player_was_deleted_says_so_and_offers_a_new_game(play, shared):
    tab = play(moves=["deal"], shared=shared, failing_requests=True).online()
    game, drawn = tab.game_id, tab.drawn()
    tab.player.call("DELETE", "/me")
    notice = tab.page.locator(".notice")
    expect(notice).to_contain_text("This profile is gone")
    expect(tab.button("Deal")).to_be_disabled()
    tab.page.keyboard.press("Space")
    assert tab.drawn() == drawn
    expect(tab.page.locator(".connection")).to_be_hidden()
    notice.get_by_role("button", name="New game").click()
    tab.leaves(game).agrees(moves=0)
    tab.press("Deal")
    tab.agrees(moves=1)


@pytest.mark.shares_page
def test_reloading_on_the_last_move_keeps_the_win(play):
    tab = play(ONE_MOVE_FROM_A_WIN).open().online()
    won = tab.game_id
    tab.page.evaluate("wire.swallowSent = true")
    tab.tap(1, 3)
    tab.page.reload()
    tab.dialog("You won!")
    tab.page.reload()
    tab.dialog("You won!")
    assert (tab.game_id, tab.state()["status"]) == (won, "won")


@pytest.mark.shares_page
def test_the_clock_stops_in_a_hidden_tab(play):
    tab = play(MIXED).online()
    tab.drag(2, 1)
    expect(tab.page.get_by_role("timer")).not_to_have_text("0:00")
    tab.page.evaluate(HIDE, True)
    tab.until(lambda: tab.state()["clock"]["since"] is None)

    # Nor does it start again when the hidden tab reconnects.
    tab.page.evaluate("wire.cut(); wire.sent = []")
    tab.until(lambda: tab.page.evaluate("wire.sent.some(({ visible }) => visible === false)"))
    tab.until(lambda: tab.state()["clock"]["since"] is None)
    tab.page.evaluate(HIDE, False)
    tab.until(lambda: tab.state()["clock"]["since"])


def test_a_page_left_open_during_an_upgrade_reloads_rather_than_mix_releases(play):
    tab = play(failing_requests=True)
    tab.menu("Settings")
    sounds = tab.dialog("Settings").get_by_label("Sounds")
    # The module is gone, and so is the release that the page then asks about.
    tab.page.route("**/assets/**/*.js", lambda route: route.fulfill(status=404), times=2)
    with tab.page.expect_navigation():
        sounds.click()
    tab.agrees(moves=0)
