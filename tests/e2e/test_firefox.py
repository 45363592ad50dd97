"""A short path through the main pages in Firefox."""

import pytest

from tests.e2e.firefox import launch_firefox
from tests.support.cases import COUNTED_WIN
from tests.support.races import await_status
from tests.support.secret_deals import winning_line
from tests.support.server import WITH_SOLVER, await_solver, wait_until

pytestmark = [pytest.mark.slow, pytest.mark.timeout(600)]


def agrees(tab, game_id, **expected):
    """Wait until the server's state has these fields and is what the page draws."""

    def reached():
        state = tab.get(f"/games/{game_id}")["state"]
        return state | expected == state and state

    tab.shows(wait_until(reached))


def game_on_the_table(tab):
    tab.sees("Deal")
    return wait_until(lambda: tab.run("return history.state?.game"))


def play_through(tab, game_id, line, made=0):
    for moves, command in enumerate(line, start=made):
        agrees(tab, game_id, moves=moves)
        tab.make_move(command)


def test_a_newcomer_goes_back_reloads_wins_races_and_loses_the_connection(
    start_server, server, tmp_path
):
    home = start_server(**WITH_SOLVER)
    await_solver(home)
    with launch_firefox(home, tmp_path) as tab:
        tab.goto()
        first = game_on_the_table(tab)
        tab.press("Deal")
        agrees(tab, first, moves=1)
        player = tab.get("/me")["id"]

        # Firefox keeps no page in memory that listens for `unload`. It then loads the first
        # visit's HTML from its cache, as it does when it restores tabs.
        tab.run("addEventListener('unload', () => {})")
        tab.driver.navigate(f"{server.url}/healthz")
        tab.driver.go_back()
        agrees(tab, first, moves=1)
        assert tab.get("/me")["id"] == player
        tab.press("Undo")
        agrees(tab, first, moves=0)

        tab.driver.refresh()
        agrees(tab, first, moves=0)
        assert (game_on_the_table(tab), tab.get("/me")["id"]) == (first, player)

        # A game begun and won by hand, with the server killed on the way.
        tab.press("New game")
        wait_until(lambda: tab.has("dialog summary"))
        tab.driver.find_element("css selector", "dialog summary").click()
        number = tab.driver.find_element("css selector", "dialog input[type=text]")
        number.send_keys(COUNTED_WIN["number"])
        tab.press("Play")
        game_id = wait_until(lambda: (now := game_on_the_table(tab)) != first and now)
        line = COUNTED_WIN["moves"]
        agrees(tab, game_id, moves=0)
        home.kill()
        tab.sees("Offline")
        before = tab.drawn()
        tab.make_move(line[0])
        wait_until(lambda: tab.drawn() != before)
        home.start()
        play_through(tab, game_id, line[1:4], made=1)
        agrees(tab, game_id, moves=4)
        for command in line[4:-3]:
            tab.post(f"/games/{game_id}/commands", command)
        play_through(tab, game_id, line[-3:], made=len(line) - 3)
        tab.sees("You won!")
        agrees(tab, game_id, status="won", moves=len(line))

        await_solver(home)
        host = home.player(name="Maya")
        race_id = host.post("/races", {"suits": 1})["id"]
        tab.goto(f"/r/{race_id}")
        tab.press("Join")
        wait_until(lambda: len(host.get(f"/races/{race_id}")["racers"]) == 2)
        host.post(f"/races/{race_id}/start")
        board = await_status(host, f"/races/{race_id}", "running")["racers"][1]["game_id"]
        wait_until(lambda: tab.has(".board.playable") and not tab.has(".countdown"))
        play_through(tab, board, winning_line(home, board)[:3])
        agrees(tab, board, moves=3)
        host.post(f"/races/{race_id}/resign")
        tab.press("Race")
        tab.press("Resign")
        tab.sees("Resign from the race?")
        tab.press("Resign")
        tab.sees("Results")
        assert tab.get("/me")["id"] == player


def test_with_cookies_blocked_a_game_can_be_watched_and_play_says_what_it_needs(server, tmp_path):
    player = server.player()
    game = player.new_game()
    with launch_firefox(server, tmp_path, {"network.cookie.cookieBehavior": 2}) as tab:
        tab.goto(f"/g/{game}")
        tab.shows(player.state(game))
        tab.shows(player.command(game, "deal")["state"])
        tab.goto()
        tab.sees("To play, allow cookies for this site.")
