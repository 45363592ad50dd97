"""However a client's bytes are cut into frames and reads, they mean the same."""

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode

from tests.support.server import Server


@pytest.fixture(scope="module", params=["direct writes", "plain ASGI"])
def player(request, server, tmp_path_factory):
    if request.param == "direct writes":
        yield server.player()
    else:
        with Server(tmp_path_factory.mktemp("plain") / "store", direct_writes=False) as plain:
            yield plain.player()


def frame(payload, opcode=Opcode.TEXT, *, fin=True, mask=True):
    return Frame(opcode, payload, fin).serialize(mask=mask)


def send_as_one_read(player, socket, data):
    socket.connection.socket.sendall(data)
    player.get("/me")  # once this is answered, the server has read those bytes too


def test_a_frame_may_arrive_in_pieces_and_a_message_in_fragments(player):
    deal = frame(b'{"type":"deal"}')
    fragments = [
        frame(b'{"type":', fin=False),
        frame(b"", Opcode.PING),
        frame(b'"deal"}', Opcode.CONT),
    ]
    for reads in ([deal[:1], deal[1:]], [deal[:9], deal[9:]], fragments):
        with player.socket(player.new_game()) as socket:
            for data in [deal, *reads, deal]:
                send_as_one_read(player, socket, data)
            assert socket.until_version(3)["deals_left"] == 2


def test_the_rest_of_a_frame_is_not_taken_for_a_frame(player):
    with player.socket(player.new_game()) as socket:
        inner = frame(b'{"type":"deal"}')
        send_as_one_read(player, socket, bytes([0x82, 0x80 | len(inner), 0, 0, 0, 0]))
        send_as_one_read(player, socket, inner)
        assert "binary" in socket.until("error")["detail"]
        assert socket.command("deal")["version"] == 1


def test_pipelined_commands_are_applied_in_order_among_other_frames(player):
    noise = frame(b'{"type":"mute"}') + frame(b"", Opcode.PONG) * 50
    commands = [
        frame(b'{"type":"%s","version":%d}' % (kind, version))
        for version, kind in enumerate([b"deal", b"undo"] * 30)
    ]
    with player.socket(player.new_game()) as socket:
        socket.connection.socket.sendall(noise.join(commands))
        assert socket.until_version(60)["undos"] == 30
        assert socket.command("deal")["version"] == 61


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (frame(b'{"type":"deal"}', mask=False), 1002),
        (frame(b'{"type":', fin=False) + frame(b'{"type":"deal"}'), 1002),
    ],
    ids=["unmasked", "inside another message"],
)
def test_a_frame_against_the_protocol_closes_the_socket(player, data, code):
    game = player.new_game()
    with player.socket(game) as socket:
        socket.receive()
        socket.connection.socket.sendall(data)
        with pytest.raises(ConnectionClosed) as closed:
            socket.until("diff")
    assert closed.value.rcvd.code == code
    assert player.get(f"/games/{game}")["version"] == 0
