"""The solo clock, on a server whose time the tests move."""

import pytest

from tests.support.server import wait_until
from tests.support.time_travel import HOUR, MINUTE, TravellingServer


@pytest.fixture
def player(travelling_server):
    return travelling_server.player()


def minutes(state):
    return state["clock"]["elapsed_ms"] // MINUTE


def is_stopped(state):
    return state["clock"]["since"] is None


def test_it_starts_with_the_first_move(player):
    game = player.new_game()
    with player.socket(game) as socket:
        socket.until("snapshot")
        player.server.travel(HOUR)
        socket.command("deal")
        assert (socket.state["clock"]["elapsed_ms"], is_stopped(socket.state)) == (0, False)


def test_thinking_at_the_table_counts_in_full(player):
    with player.socket(player.new_game()) as socket:
        socket.command("deal")
        player.server.travel(HOUR)
        socket.command("deal")
        assert minutes(socket.state) == 60


def test_without_a_socket_a_gap_counts_for_five_minutes_at_most(player):
    game = player.new_game()
    player.command(game, "deal")
    player.server.travel(2 * MINUTE)
    assert minutes(player.command(game, "deal")["state"]) == 2
    player.server.travel(HOUR)
    assert minutes(player.command(game, "deal")["state"]) == 7


def test_a_hidden_tab_stops_it_and_makes_no_command_stale(player):
    with player.socket(player.new_game()) as socket:
        version = socket.command("deal")["version"]
        player.server.travel(MINUTE)
        socket.send({"type": "visibility", "visible": False})
        assert "command" not in socket.until("diff")
        assert is_stopped(socket.state)
        player.server.travel(HOUR)
        socket.send({"type": "visibility", "visible": True})
        socket.until_state(lambda state: not is_stopped(state))
        socket.command({"type": "deal", "version": version})
        assert minutes(socket.state) == 1


def test_it_stops_with_the_last_of_the_players_sockets_whoever_watches(player):
    game = player.new_game()
    watcher = player.server.guest().socket(game)
    with player.socket(game) as second_tab:
        second_tab.until("snapshot")
        player.play(game, ["deal"])
        player.server.travel(10 * MINUTE)
        second_tab.command("deal")
    watcher.until_state(lambda state: state["moves"] == 2 and is_stopped(state))
    player.server.travel(HOUR)
    assert minutes(player.command(game, "deal")["state"]) == 10


def test_a_hidden_tab_does_not_stop_a_daily_attempt(player):
    today = player.get("/daily")["today"]
    with player.socket(player.post(f"/daily/{today}/1/games")["id"]) as socket:
        socket.command("deal")
        socket.send({"type": "visibility", "visible": False})
        socket.command("undo")
        player.server.travel(10 * MINUTE)
        socket.command("redo")
        assert (socket.version, minutes(socket.state)) == (3, 10)


def test_downtime_never_counts(tmp_path):
    with TravellingServer(tmp_path / "spider.sqlite3") as server:
        player = server.player()
        game = player.new_game()
        player.command(game, "deal")
        server.travel(2 * MINUTE)
        player.command(game, "deal")
        server.kill()
        server.travel(HOUR)
        server.start()
        socket = player.socket(game)
        socket.until("diff")
        assert (minutes(socket.state), is_stopped(socket.state)) == (2, False)
        socket.connection.close()
        assert minutes(wait_until(lambda: is_stopped(state := player.state(game)) and state)) == 2
