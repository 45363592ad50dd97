"""A machine's clock that is wrong adds its error to a game's time once at most."""

from tests.support.time_travel import HOUR, MINUTE


def elapsed_ms(snapshot):
    return snapshot["state"]["clock"]["elapsed_ms"]


def test_moves_through_clocks_that_disagree_do_not_add_up_the_difference(travelling_server):
    player = travelling_server.player()
    game = player.new_game()
    player.command(game, "deal")
    for _ in range(10):
        travelling_server.travel(4 * MINUTE)
        player.command(game, "undo")
        travelling_server.travel(-4 * MINUTE)
        last = player.command(game, "redo")
    travelling_server.travel(4 * MINUTE)
    assert elapsed_ms(last) // (4 * MINUTE) == 1


def test_a_clock_stepped_back_and_corrected_adds_nothing(travelling_server):
    player = travelling_server.player()
    with player.socket(player.new_game()) as socket:
        socket.until("snapshot")
        travelling_server.travel(-HOUR)
        socket.command("deal")
        socket.command("undo")
        travelling_server.travel(HOUR)
        socket.command("redo")
        assert socket.state["clock"]["elapsed_ms"] // HOUR == 0
