"""In a solo game nothing waits for the server, even on a network that passes nothing."""

from copy import deepcopy

import pytest

from tests.e2e.network import disconnect, unreliable
from tests.e2e.positions import MIXED, ONE_MOVE_FROM_A_WIN, STUCK
from tests.e2e.tab import table_of
from tests.support.api import move

_WATCH = """() => {
    const look = () => ({
        table: probe.drawn(".felt .board"),
        said: document.querySelector(".notice p, dialog h2")?.textContent ?? null,
    });
    const watching = new AbortController();
    window.nextFrame = new Promise((resolve) => {
        const seen = ({ key }) =>
            key === "Control" || requestAnimationFrame(() => resolve(look()));
        for (const input of ["pointerup", "keydown"]) addEventListener(input, seen, watching);
    }).finally(() => watching.abort());
}"""
_KEYS = {"deal": "Space", "undo": "Control+z", "redo": "Control+y"}


@pytest.fixture
def next_frames(new_tab, server):
    """Plays commands unheard by the server. Also gives the last frame's notice and state."""

    def play(start, commands):
        player = server.player()
        game, twin = player.new_game(**start), player.new_game(**start)
        tab = unreliable(new_tab(server, player, failing_requests=True)).open(f"/g/{game}").online()
        tab.menu("Settings")  # by now the notices' code has loaded
        tab.dialog("Settings").press("Escape")
        disconnect(tab, "silent")
        for command in commands:
            tab.page.evaluate(_WATCH)
            if isinstance(command, str):
                tab.page.keyboard.press(_KEYS[command])
            else:
                tab.drag(command["from"], command["to"], command["count"])
            frame, state = tab.page.evaluate("nextFrame"), player.command(twin, command)["state"]
            assert frame["table"] == table_of(state), command
        assert player.state(game)["moves"] == 0
        return tab, frame["said"], state

    return play


def test_a_turned_card_an_undo_and_a_redo(next_frames):
    *_, state = next_frames(MIXED, [move(0, 1), "undo", "redo"])
    assert state["turned"] == 1


@pytest.mark.slow
def test_dealt_cards(next_frames):
    next_frames({"suits": 4, "number": "617"}, ["deal", "deal", "undo"])


@pytest.mark.slow
def test_the_stuck_notice(next_frames):
    start = deepcopy(STUCK)
    start["position"]["columns"][0] = {"down": ["9S"], "up": ["8H"]}
    _, said, state = next_frames(start, [move(0, 1)])
    assert (state["status"], said) == ("stuck", "No move can turn a card or finish a set.")


@pytest.mark.slow
def test_the_last_set_and_the_win(next_frames):
    tab, _, state = next_frames(ONE_MOVE_FROM_A_WIN, [move(1, 0, 3)])
    assert state["status"] == "won"
    # Two turns of a timer, far less than any wait for the server.
    tab.page.evaluate("new Promise((resolve) => setTimeout(() => setTimeout(resolve)))")
    assert tab.page.locator("dialog.win").count() == 1
