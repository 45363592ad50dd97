"""A program written against a release keeps working. The frozen lists are never edited."""

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

from spider_solitaire.client import Client, Refused
from tests.support.api import LOOPBACK
from tests.support.kept_stores import FIXTURES
from tools.public_surface import surface

SOME_ID = "0" * 22


@pytest.mark.parametrize("release", ["v1", "v2"])
def test_nothing_that_was_released_is_gone(server, release):
    frozen = set((FIXTURES / f"surface-{release}.txt").read_text(encoding="utf-8").splitlines())
    assert len(frozen) > 1000
    assert sorted(frozen - surface(server.url)) == []


def test_the_released_addresses_outside_the_api_answer(server):
    pages = ["/", f"/g/{SOME_ID}", f"/g/{SOME_ID}/replay", f"/r/{SOME_ID}", "/daily"]
    pages += ["/daily/2026-01-01", "/live", "/me", "/transfer", "/docs", "/editor"]
    pages += [f"/g/{SOME_ID}/review", f"/c/{SOME_ID}", "/t", f"/t/{SOME_ID}/screen", "/admin"]
    files = ["/manifest.webmanifest", "/favicon.ico", "/icons/icon.svg", "/icons/icon-192.png"]
    files += ["/icons/icon-512.png", "/healthz", "/readyz", "/metrics"]
    with httpx.Client(base_url=server.url, **LOOPBACK) as http:
        assert [path for path in pages + files if http.get(path).status_code != 200] == []


def close_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        socket.until("nothing")
    return closed.value.rcvd.code


def test_the_released_close_codes_keep_their_meanings(start_server):
    server = start_server(rate_limits="on", address_sockets=1)
    player = server.player()
    game = player.new_game()
    assert close_code(player.socket(game, headers={"Authorization": "Bearer wrong"})) == 4401
    assert close_code(player.socket(SOME_ID)) == 4404
    assert close_code(player.connect(f"/races/{SOME_ID}/ws")) == 4404
    assert close_code(player.socket(game, "?since=soon")) == 4422

    watcher = server.guest().socket(game)
    watcher.until("snapshot")
    assert close_code(player.socket(game)) == 4429
    player.call("DELETE", "/me")
    assert close_code(watcher) == 4404


def test_the_released_cookie_is_a_session(server):
    player = server.player()
    headers = {"Cookie": f"spider_session={player.token}"}
    assert server.guest().call("GET", "/me", headers=headers)["id"] == player.id
    socket = server.guest().socket(player.new_game(), headers=headers)
    assert socket.until("snapshot")["you"]["role"] == "owner"


def test_the_clients_objects_keep_the_attributes_that_no_class_declares(solver_server):
    with Client(solver_server.url) as client:
        assert client.create_race().state.status == "lobby"
        with pytest.raises(Refused) as refused:
            client.get_game(SOME_ID)
    assert (refused.value.status, refused.value.code) == (404, "not_found")
    assert refused.value.detail
