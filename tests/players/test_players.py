import re
import sqlite3
from contextlib import closing

import pytest

from tests.support.server import wait_until
from tests.support.time_travel import MINUTE


@pytest.fixture
def player(server):
    return server.player()


def test_a_session_needs_no_body_and_sets_a_private_cookie(server):
    answer = server.guest().request("POST", "/sessions")
    cookie = answer.headers["set-cookie"]
    assert answer.status_code == 201
    assert re.match(f"spider_session_[0-9a-f]+={answer.json()['token']};", cookie)
    assert len(answer.cookies) == 1
    assert "HttpOnly" in cookie
    assert "SameSite=lax" in cookie
    assert "Secure" not in cookie


def test_behind_tls_the_cookie_is_secure(server):
    answer = server.guest().request("POST", "/sessions", headers={"X-Forwarded-Proto": "https"})
    assert "Secure" in answer.headers["set-cookie"]


def test_another_site_can_neither_use_nor_replace_the_cookie(server, player):
    guest, cookie = server.guest(), {"Cookie": f"spider_session={player.token}"}
    elsewhere = {"Origin": "https://elsewhere.example"}
    assert guest.call("GET", "/me", headers=cookie)["id"] == player.id
    assert guest.refused("GET", "/me", headers=cookie | elsewhere) == (401, "unauthenticated")
    assert "set-cookie" not in guest.request("POST", "/sessions", headers=elsewhere).headers


def test_a_wrong_token_is_refused_and_a_stale_cookie_only_watches(server, player):
    guest, path = server.guest(), f"/games/{player.new_game()}"
    wrong = {"Authorization": "Bearer wrong"}
    assert guest.refused("GET", path, headers=wrong) == (401, "unauthenticated")
    stale = {"Cookie": "spider_session=wrong"}
    assert guest.call("GET", path, headers=stale)["you"]["role"] == "watcher"


def test_secrets_are_stored_only_as_hashes(server, player):
    transfer = player.post("/me/transfers")["code"]
    invitation = player.post(f"/games/{player.new_game()}/invitation")["code"]
    with closing(sqlite3.connect(f"file:{server.store}?mode=ro", uri=True)) as database:
        dump = "".join(database.iterdump())
    assert player.id in dump
    assert not [secret for secret in (player.token, transfer, invitation) if secret in dump]


@pytest.mark.parametrize(("language", "is_latin"), [("en-GB,en", True), ("ru-RU,ru", False)])
def test_a_made_up_name_is_in_the_browsers_language(server, language, is_latin):
    session = server.guest().call("POST", "/sessions", headers={"Accept-Language": language})
    assert session["player"]["name"].isascii() == is_latin


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("<img src=x onerror=alert(1)>", "<img src=x onerror=alert(1)>"),
        ("Robert'); DROP TABLE players;--", "Robert'); DROP TABLE players;--"),
        ("👩‍👩‍👧 Ёжик", "👩‍👩‍👧 Ёжик"),
        ("שלום עולם", "שלום עולם"),
        ("  two\r\nlines\t", "two lines"),
        ("a\u202eb", "ab"),
        ("я" * 40, "я" * 40),
    ],
)
def test_a_name_stays_text(server, player, typed, kept):
    game = player.new_game()
    assert player.call("PATCH", "/me", {"name": typed})["name"] == kept
    assert server.guest().get(f"/games/{game}")["game"]["owner"]["name"] == kept


@pytest.mark.parametrize(
    "typed", ["", "   ", "\u200b", "a\x00b", "x" * 41, "x" * 500_000, 7], ids=range(7)
)
def test_an_unusable_name_is_refused_and_the_old_one_stays(server, typed):
    player = server.player(name="Ann")
    assert player.refused("PATCH", "/me", {"name": typed}) == (422, "invalid")
    assert player.get("/me")["name"] == "Ann"


def test_a_transfer_carries_the_player_to_another_device_once(server, player):
    game = player.new_game()
    replaced, code = (player.post("/me/transfers")["code"] for _ in range(2))
    phone = server.player(transfer=code)
    assert (phone.id, phone.command(game, "deal")["version"]) == (player.id, 1)
    assert phone.token != player.token
    assert player.get("/me/stats")["1"]["played"] == 1
    for spent in (replaced, code):
        assert server.guest().refused("POST", "/sessions", {"transfer": spent})[0] == 404


def test_a_transfer_expires(travelling_server):
    code = travelling_server.player().post("/me/transfers")["code"]
    travelling_server.travel(10 * MINUTE)
    assert travelling_server.guest().refused("POST", "/sessions", {"transfer": code})[0] == 404


def test_deleting_my_data_leaves_nothing_of_me(server):
    player = server.player(name="Forget me")
    game = player.new_game()
    watcher = server.guest().socket(game)
    player.command(game, "deal")
    watcher.until_version(1)
    player.call("DELETE", "/me")
    watcher.connection.recv_events_thread.join(60)
    assert watcher.connection.close_code == 4404
    assert player.refused("GET", "/me") == (401, "unauthenticated")
    assert server.guest().refused("GET", f"/games/{game}") == (404, "not_found")
    with closing(sqlite3.connect(f"file:{server.store}?mode=ro", uri=True)) as database:
        wait_until(lambda: not database.execute("SELECT 1 FROM deletions").fetchall())
        dump = "".join(database.iterdump())
    assert not [trace for trace in (player.id, game, "Forget me") if trace in dump]


def test_my_games_are_paged_newest_first_and_new_ones_shift_nothing(player):
    games = [player.new_game() for _ in range(5)]
    player.command(games[0], "deal")
    first = player.get("/me/games", limit=3)
    player.new_game()
    second = player.get("/me/games", limit=3, cursor=first["next_cursor"])
    listed = first["items"] + second["items"]
    assert {item["id"]: item["moves"] for item in listed} == dict.fromkeys(games, 0) | {games[0]: 1}
    times = [item["game"]["created_at"] for item in listed]
    assert (times, second["next_cursor"]) == (sorted(times, reverse=True), None)
    assert player.refused("GET", "/me/games?cursor=nonsense") == (422, "invalid")
