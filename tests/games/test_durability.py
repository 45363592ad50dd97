import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.cases import COUNTED_WIN
from tests.support.monitoring import metrics
from tests.support.server import wait_until

LINE = COUNTED_WIN["moves"]


def test_all_that_was_acknowledged_survives_kill_9(start_server):
    server = start_server()
    player = server.player(name="Ann")
    won, open_game = player.new_game(), player.new_game()
    player.play(won, LINE)
    for command in ["deal", "deal", "undo"]:
        player.command(open_game, command)
    last = player.command(open_game, {"type": "undo", "id": "last"})
    stats = player.get("/me/stats")
    server.kill()
    server.start()

    assert (player.get("/me")["name"], player.get("/me/stats")) == ("Ann", stats)
    assert player.state(won)["status"] == "won"
    retried = player.command(open_game, {"type": "undo", "id": "last"})
    assert (retried["version"], retried["state"]) == (last["version"], last["state"])
    assert player.play(open_game, ["redo", "redo"])["deals_left"] == 3


def test_a_kill_amid_commands_loses_none_and_a_retry_doubles_none(start_server):
    server = start_server()
    player = server.player()
    game = player.new_game()
    commands = [command | {"id": str(number)} for number, command in enumerate(LINE)]
    socket = player.socket(game)
    for command in commands[:-1]:
        socket.send(command)
    socket.until_version(20)
    server.kill()
    with pytest.raises(ConnectionClosed):
        socket.until("never")
    server.start()

    assert player.get(f"/games/{game}")["version"] >= socket.version
    with player.socket(game) as retry:
        answers = [retry.attempt(command)["type"] for command in commands]
        assert answers == sorted(answers)
        assert set(answers) == {"ack", "diff"}
        assert (retry.state["status"], retry.state["moves"]) == ("won", len(LINE))
    assert player.get("/me/stats")["1"]["won"] == player.get("/me/stats")["1"]["played"] == 1


def test_an_idle_game_leaves_memory_and_comes_back_whole(start_server):
    server = start_server(idle_game_seconds=0.1)
    player = server.player()
    idle, watched = player.new_game(), player.new_game()
    watcher = server.guest().socket(watched)
    watcher.until("snapshot")
    player.command(idle, "deal")
    before = player.command(idle, {"type": "undo", "id": "once"})
    wait_until(lambda: metrics(server)["spider_games"] == 1)

    after = player.command(idle, {"type": "undo", "id": "once"})
    assert (after["version"], after["state"]) == (before["version"], before["state"])
    assert player.command(idle, "redo")["state"]["deals_left"] == 4
    player.command(watched, "deal")
    assert watcher.until("diff")["command"] == {"type": "deal"}
