"""The recovery key, linked devices, and keeping a browser's games on signing in."""

import sqlite3
from contextlib import closing

import pytest
from websockets.exceptions import ConnectionClosed

from spider_solitaire.client import Client
from spider_solitaire.players.recovery_keys import key_hash
from spider_solitaire.runtime.identifiers import digest
from tests.support.cases import COUNTED_WIN

PHONE = "Mozilla/5.0 (Android 14; Mobile; rv:128.0) Gecko/128.0 Firefox/128.0"


@pytest.fixture(params=["sqlite", "postgres"])
def nodes(request):
    """Two ways in to one store."""
    if request.param == "sqlite":
        return [request.getfixturevalue("server")] * 2
    return request.getfixturevalue("two_nodes")


def key_of(player):
    return player.post("/me/recovery")["key"]


def merge(source, target):
    return source.post("/sessions", {"recovery": key_of(target), "merge": True})


def close_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        socket.until("nothing")
    return closed.value.rcvd.code


def test_a_key_is_reusable_however_typed_stored_as_a_hash_and_voided_by_the_next(server):
    player = server.player()
    old, answer = key_of(player), player.request("POST", "/me/recovery")
    key = answer.json()["key"]
    assert answer.status_code == 201
    for typed in (key, key.lower(), key.replace("-", ""), f" {key.replace('-', ' – ')}\n"):
        assert server.player(recovery=typed).get("/me")["id"] == player.id
    assert server.guest().refused("POST", "/sessions", {"recovery": old}) == (404, "not_found")
    with closing(sqlite3.connect(f"file:{server.store}?mode=ro", uri=True)) as database:
        assert key.replace("-", "") not in "".join(database.iterdump()).replace("-", "")
    player.call("DELETE", "/me")
    assert server.guest().refused("POST", "/sessions", {"recovery": key}) == (404, "not_found")


@pytest.mark.parametrize(
    "typed",
    [
        "авез-кмно-рсту-х0о1-ilАВ-2345",
        "https://cards.example/spider/transfer#key=ABE3-KMH0-PCTY-X001-11AB-2345",
        "Откройте адрес:\r\nhttp://a.example/transfer#key=\r\n\r\nABE3-KMH0-PCTY-X001-11AB-2345\r\n",
        # A text field drops the line ends of a pasted file.
        "Open this address:http://a.example/transfer#key=ABE3-KMH0-PCTY-X001-11AB-2345",
        "My key is «abe3-kmh0-pcty-x001-11ab-2345».",
    ],
)
def test_a_key_is_found_in_its_file_its_link_and_cyrillic_letters(typed):
    assert key_hash(typed) == digest("ABE3KMH0PCTYX00111AB2345")


def test_a_key_of_the_wrong_shape_is_called_that(server):
    guest, key = server.guest(), key_of(server.player())
    for typed in (key[:-1], key + "7", "Ж" + key[1:], ""):
        assert guest.post("/sessions/preview", {"recovery": typed})["not_a_key"]
        assert "not a key" in guest.request("POST", "/sessions", {"recovery": typed}).text
    assert not guest.post("/sessions/preview", {"recovery": "0" * 24})["not_a_key"]


def test_a_preview_tells_whether_the_player_who_is_left_can_be_reached(nodes):
    here, secret = nodes[0].player(), {"recovery": key_of(nodes[0].player())}

    def preview(player):
        answer = player.post("/sessions/preview", secret)
        return answer["can_merge"], answer["can_return"]

    assert preview(here) == (False, False)
    here.post("/tournaments", {"suits": 1, "rounds": 1})
    assert preview(here) == (True, False)
    phone = nodes[0].player(transfer=here.post("/me/transfers")["code"])
    assert preview(here) == (True, True)
    phone.post("/sessions", secret | {"sign_out": True})
    assert (phone.refused("GET", "/me")[0], preview(here)) == (401, (True, False))
    key_of(here)
    assert preview(here) == (True, True)


def test_any_one_device_can_be_signed_out(nodes):
    laptop, stranger = nodes[0].player(), nodes[0].player()
    key = key_of(laptop)
    borrowed, lost = nodes[1].player(recovery=key), nodes[1].player(recovery=key)

    def path_to(device):
        return f"/me/devices/{device.get('/me/devices')['items'][0]['id']}"

    stranger.call("DELETE", path_to(laptop))
    socket, transfer = lost.socket(laptop.new_game()), lost.post("/me/transfers")["code"]
    socket.until("snapshot")
    laptop.call("DELETE", path_to(lost))
    assert close_code(socket) == 4401
    assert laptop.post("/sessions/preview", {"transfer": transfer})["player"] is None
    borrowed.call("DELETE", path_to(borrowed))
    assert [each.refused("GET", "/me")[0] for each in (borrowed, lost)] == [401, 401]
    assert laptop.get("/me/devices")["total"] == 1


@pytest.mark.parametrize(
    "body", [{"merge": True}, {"recovery": "a", "transfer": "b"}, {"recovery": "a", "name": "b"}]
)
def test_a_muddled_sign_in_is_refused(server, body):
    assert server.guest().refused("POST", "/sessions", body) == (422, "invalid")


def test_only_wrong_keys_are_limited(start_server):
    server = start_server(rate_limits="on")
    guest, right = server.guest(), {"recovery": key_of(server.player())}
    for _ in range(15):
        guest.post("/sessions", right)
    for _ in range(15):
        assert guest.post("/sessions/preview", {"recovery": "no guess"})["not_a_key"]
    guesses = ({"recovery": f"{n:024}"} for n in range(20))
    tries = [guest.request("POST", "/sessions/preview", guess) for guess in guesses]
    assert [answer.status_code for answer in tries[:10] + tries[-1:]] == [200] * 10 + [429]
    assert guest.refused("POST", "/sessions", right) == (429, "rate_limited")


def test_other_devices_are_listed_and_signed_out_everywhere(nodes):
    laptop, phone = nodes[0].player(), nodes[1].guest()
    phone.extra_headers["User-Agent"] = PHONE
    phone.sign_up(recovery=key_of(laptop))
    game, transfer = laptop.new_game(), phone.post("/me/transfers")["code"]
    listed = [(each["name"], each["current"]) for each in laptop.get("/me/devices")["items"]]
    assert listed == [(None, True), ("Firefox, Android", False)]
    own, by_header, by_message = (each.socket(game) for each in (laptop, phone, nodes[1].guest()))
    by_header.until("snapshot")
    by_message.send({"type": "auth", "token": phone.token})
    by_message.until("you", lambda message: message["you"]["role"] == "owner")

    laptop.call("DELETE", "/me/devices")
    assert (close_code(by_header), close_code(by_message)) == (4401, 4401)
    assert laptop.via(nodes[1]).get("/me/devices")["total"] == 1
    assert [phone.via(node).refused("GET", "/me")[0] for node in nodes] == [401, 401]
    assert nodes[1].guest().refused("POST", "/sessions", {"transfer": transfer})[0] == 404
    own.command("deal")


def test_merging_keeps_games_seats_and_statistics(nodes):
    here, mine, friend = (nodes[0].player() for _ in range(3))
    secret = {"recovery": key_of(mine)}
    here.new_game()
    assert not here.post("/sessions/preview", secret)["can_merge"]
    here.play(here.new_game(), COUNTED_WIN["moves"])
    mine.command(mine.new_game(), "deal")
    begun, shared = here.new_game(), friend.new_game()
    here.command(begun, "deal")
    here.post(f"/games/{shared}/join", friend.post(f"/games/{shared}/invitation"))
    watcher = nodes[1].guest().socket(begun)
    watcher.until("snapshot")
    assert here.post("/sessions/preview", secret)["can_merge"]

    assert merge(here, mine)["player"]["id"] == mine.id
    assert close_code(watcher) == 1012
    stats = mine.get("/me/stats")["1"]
    assert (stats["played"], stats["won"]) == (3, 1)
    assert stats["fewest_moves"] == len(COUNTED_WIN["moves"])
    assert len(mine.get("/me/games")["items"]) == 5
    for game in (begun, shared):
        mine.via(nodes[1]).command(game, "deal")
    assert here.refused("GET", "/me")[0] == 401


def test_a_programs_results_never_become_a_persons(server):
    body = {"recovery": key_of(server.player()), "merge": True}
    assert server.player(bot=True).refused("POST", "/sessions", body) == (422, "invalid")


def test_the_python_client_recovers_a_player(server):
    with Client(server.url) as first, Client(server.url) as second:
        assert second.current_session().player is None
        key, me = first.create_recovery_key(), first.ensure_session().player
        assert second.preview_recovery(key).player == second.recover(key) == me
        assert first.devices().total == 2
        second.sign_out_other_devices()
        [own] = second.devices().items
        second.sign_out_device(own.id)
        assert second.current_session().player is None
