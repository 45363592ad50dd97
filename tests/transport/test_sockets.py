import random
import socket as sockets
from concurrent.futures import ThreadPoolExecutor

import pytest
from pydantic import TypeAdapter
from websockets.exceptions import ConnectionClosed

from spider_solitaire.protocol.messages import GameServerMessage
from tests.support.api import some_move
from tests.support.server import Server


@pytest.fixture(scope="module", params=["direct writes", "plain ASGI"])
def server(request, server, tmp_path_factory):
    if request.param == "direct writes":
        yield server
    else:
        with Server(tmp_path_factory.mktemp("plain") / "store", direct_writes=False) as plain:
            yield plain


@pytest.fixture
def player(server):
    return server.player()


def shuffle_about(count):
    return ["deal", "undo"] * (count // 2)


def close_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        socket.until("nothing ever")
    return closed.value.rcvd.code


def test_the_diff_acknowledges_the_command_and_reaches_a_watcher(server, player):
    game = player.new_game()
    with player.socket(game) as playing, server.guest().socket(game) as watching:
        assert watching.receive()["you"]["role"] == "watcher"
        command = some_move(playing.receive()["state"], id="a1", version=0)
        diff = playing.command(command)
        assert (diff["version"], diff["by"], diff["command"]) == (1, player.id, command)
        assert watching.until("diff") == diff
        assert watching.state == player.state(game)


def test_every_message_is_exactly_what_the_protocol_describes(server, player):
    game, messages = player.new_game(), TypeAdapter(GameServerMessage)
    with player.socket(game) as socket:
        socket.command(some_move(socket.receive()["state"], id="a"))
        socket.attempt({"type": "deal", "id": "a"})
        socket.attempt("redo")
        socket.send({"type": "visibility", "visible": False})
        socket.send({"type": "auth", "token": player.token})
        socket.send({"type": "react", "reaction": "wow"})
        expected = {"snapshot", "diff", "ack", "error", "you", "reaction", "presence"}
        while not expected <= {message["type"] for message in socket.heard}:
            socket.receive()
    for message in socket.heard:
        assert messages.validate_python(message).model_dump(mode="json") == message


def test_a_watcher_cannot_act(server, player):
    game = player.new_game()
    for watcher, code in [(server.guest(), "unauthenticated"), (server.player(), "forbidden")]:
        with watcher.socket(game) as socket:
            assert socket.attempt("deal")["code"] == code
    assert player.get(f"/games/{game}")["version"] == 0


def test_a_player_may_sign_in_by_message(server, player):
    with server.guest().socket(player.new_game()) as socket:
        socket.send({"type": "auth", "token": "wrong"})
        assert socket.until("error")["code"] == "unauthenticated"
        socket.send({"type": "auth", "token": player.token})
        assert socket.command("deal")["by"] == player.id


def test_a_cookie_counts_only_from_our_own_origin(server, player):
    game, cookie = player.new_game(), {"Cookie": f"spider_session={player.token}"}
    for origin, role in [(server.url, "owner"), ("http://elsewhere.example", "watcher")]:
        with server.guest().socket(game, headers=cookie, origin=origin) as socket:
            assert socket.receive()["you"]["role"] == role


def test_a_repeated_id_is_acknowledged_and_not_applied(player):
    game = player.new_game()
    with player.socket(game) as socket:
        socket.command({"type": "deal", "id": "once", "version": 0})
        socket.command("deal")
        repeat = socket.attempt({"type": "deal", "id": "once", "version": 0})
        assert repeat == {"type": "ack", "id": "once", "version": 1}
        assert player.command(game, {"type": "deal", "id": "once"})["state"]["deals_left"] == 3


def test_of_two_commands_for_one_version_one_wins_and_the_other_is_told(player):
    game = player.new_game()
    with player.socket(game) as first, player.socket(game) as second:
        for version, kind in enumerate(shuffle_about(20)):
            first.send({"type": kind, "version": version, "id": f"first {version}"})
            second.send({"type": kind, "version": version, "id": f"second {version}"})
            answers = first.answer_to(f"first {version}"), second.answer_to(f"second {version}")
            assert sorted(a.get("code", a["type"]) for a in answers) == ["diff", "stale_version"]


def test_watchers_who_join_during_moves_miss_nothing(server, player):
    game, guest = player.new_game(), server.guest()
    with ThreadPoolExecutor(1) as threads:
        playing = threads.submit(player.play, game, shuffle_about(100))
        watchers = [guest.socket(game) for _ in range(15)]
        playing.result()
    final = player.command(game, "deal")
    for watcher in watchers:
        assert watcher.until_version(final["version"]) == final["state"]
    guest.close()


@pytest.mark.parametrize("behind", [0, 3, 200])
def test_since_sends_the_same_diffs_again(server, player, behind):
    game = player.new_game()
    with player.socket(game) as playing:
        diffs = [playing.command(kind) for kind in shuffle_about(210)]
        with server.guest().socket(game, f"?since={210 - behind}") as late:
            diffs.append(playing.command("deal"))
            late.until_version(211)
    assert [m for m in late.heard if m["type"] in ("diff", "snapshot")] == diffs[210 - behind :]


def test_since_too_far_back_or_ahead_sends_a_snapshot(server, player):
    game = player.new_game()
    with player.socket(game) as playing:
        for kind in shuffle_about(1002):
            playing.send({"type": kind})
        playing.until_version(1002)
        for since, first in [(1, "snapshot"), (2, "diff"), (5000, "snapshot")]:
            with server.guest().socket(game, f"?since={since}") as late:
                assert late.receive()["type"] == first


def test_bad_messages_harm_nobody(player):
    game, chance = player.new_game(), random.Random(1)
    whole = '{"type": "deal", "id": "x"}'
    bad = [whole[:cut] for cut in range(len(whole))] + [chance.randbytes(30), b"", "[" * 4000]
    with player.socket(game) as socket:
        for message in bad:
            socket.connection.send(message)
            assert socket.until("error")["code"] == "invalid"
        socket.send({"type": "deal", "id": "big", "padding": "я" * 2100})
        assert socket.answer_to("big")["code"] == "too_large"
        assert socket.command("deal")["version"] == 1


def test_a_huge_message_closes_only_its_own_socket(player):
    game = player.new_game()
    with player.socket(game) as calm, player.socket(game) as loud:
        loud.connection.send("x" * 70_000)
        assert close_code(loud) == 1009
        assert calm.command("deal")["version"] == 1


@pytest.mark.parametrize(
    ("path", "code", "closed"),
    [("/games/none/ws", "not_found", 4404), ("/games/none/ws?since=x", "invalid", 4422)],
)
def test_a_refused_socket_is_told_why_and_closed_with_a_code(player, path, code, closed):
    with player.connect(path) as socket:
        assert socket.receive()["code"] == code
        assert close_code(socket) == closed


def test_the_player_sees_how_many_are_watching(server, player):
    game, fan = player.new_game(), server.player(name="Fan")
    with player.socket(game) as playing:
        with server.guest().socket(game), fan.socket(game), fan.socket(game):
            presence = playing.until_presence(lambda presence: presence["watchers"] == 2)
        assert [watcher["name"] for watcher in presence["named_watchers"]] == ["Fan"]
        assert [(s["player"]["id"], s["online"]) for s in presence["players"]] == [
            (player.id, True)
        ]
        playing.until_presence(lambda presence: presence["watchers"] == 0)


def test_a_connection_cut_in_mid_frame_harms_nobody(player):
    game = player.new_game()
    with player.socket(game) as calm, player.socket(game) as cut:
        cut.connection.socket.sendall(b"\x81\xfe\x01")
        cut.connection.socket.shutdown(sockets.SHUT_RDWR)
        assert calm.command("deal")["version"] == 1
