"""What partners and watchers are told of their rights, links, suggestions and the owner."""

import json

import pytest

from spider_solitaire.client import Client
from tests.support.api import some_move
from tests.support.cases import COUNTED_WIN
from tests.support.time_travel import MINUTE, TravellingServer


@pytest.fixture
def owner(server):
    return server.player(name="Ann")


@pytest.fixture
def game(owner):
    return owner.new_game()


def partner_at(game, owner):
    friend = owner.server.player()
    friend.post(f"/games/{game}/join", owner.post(f"/games/{game}/invitation"))
    return friend


def rights_on_return(client, game, since):
    socket = client.socket(game, f"?since={since}")
    socket.attempt("redo")  # it is refused, after all that the socket is sent at first
    return [message["you"] for message in socket.heard if message["type"] == "you"]


def status_of(server, game, invitation):
    return server.guest().post(f"/games/{game}/invitation/check", invitation)["status"]


def test_a_partner_who_was_offline_learns_of_the_withdrawal(owner, game):
    friend = partner_at(game, owner)
    owner.call("DELETE", f"/games/{game}/invitation")
    assert [you["role"] for you in rights_on_return(friend, game, 1)] == ["watcher"]


def test_a_watcher_who_was_offline_at_the_win_learns_their_rights(server, owner, game):
    owner.play(game, COUNTED_WIN["moves"])
    [you] = rights_on_return(server.guest(), game, 0)
    assert (you["can_suggest"], you["can_reveal"]) == (False, True)


def test_a_suggestion_says_whether_anybody_saw_it(server, owner, game):
    watcher, idea = server.guest().socket(game), some_move(owner.state(game), type="suggest")

    def seen_after(message):
        player.send(message)
        player.attempt("redo")
        return watcher.attempt(idea)["seen"]

    assert watcher.attempt(idea).get("seen") is False
    player = owner.socket(game)
    assert seen_after({"type": "mute", "suggestions": True}) is False
    assert seen_after({"type": "mute"}) is True
    assert seen_after({"type": "visibility", "visible": False}) is False


def test_only_withdrawing_kills_a_link(server, owner, game):
    invitations = [owner.post(f"/games/{game}/invitation") for _ in range(2)]
    for invitation in invitations:
        assert server.player().post(f"/games/{game}/join", invitation)["you"]["role"] == "partner"
        assert status_of(server, game, invitation) == "open"
        assert status_of(server, owner.new_game(), invitation) == "withdrawn"
    owner.call("DELETE", f"/games/{game}/invitation")
    late = owner.post(f"/games/{game}/invitation")
    assert [status_of(server, game, each) for each in invitations] == ["withdrawn"] * 2
    owner.play(game, COUNTED_WIN["moves"])
    assert status_of(server, game, late) == "game_over"


def test_a_board_takes_a_hundred_invitations(server, owner, game):
    first, *_ = (owner.post(f"/games/{game}/invitation") for _ in range(100))
    assert owner.refused("POST", f"/games/{game}/invitation") == (413, "too_large")
    assert status_of(server, game, first) == "open"


def test_the_seats_of_deleted_partners_are_free(server, owner, game):
    partners, late = [partner_at(game, owner) for _ in range(7)], server.player()
    invitation, socket = owner.post(f"/games/{game}/invitation"), owner.socket(game)
    socket.until("presence", lambda news: len(news["players"]) == 8)
    assert late.refused("POST", f"/games/{game}/join", invitation) == (409, "board_full")
    for partner in partners:
        partner.call("DELETE", "/me")
    assert late.post(f"/games/{game}/join", invitation)["you"]["role"] == "partner"
    seats = socket.until("presence", lambda news: news["players"][-1]["player"]["id"] == late.id)
    assert len(seats["players"]) == 2


def test_the_next_game_stays_secret_until_its_owner_lets_others_follow(server, owner, game):
    friend, guest, next_game = partner_at(game, owner), server.guest(), owner.new_game()
    watching, follow = guest.socket(game), f"/games/{game}/follow"
    owner.post(f"/games/{game}/next", {"game_id": next_game})
    watching.until("presence", lambda news: news.get("moved_on") == {"can_follow": False})
    assert guest.refused("POST", follow) == friend.refused("POST", follow) == (403, "forbidden")

    owner.post(f"/games/{game}/next", {"game_id": next_game, "can_follow": True})
    watching.until("presence", lambda news: news["moved_on"]["can_follow"])
    arrivals = [client.post(follow) for client in (guest, server.player(), friend)]
    assert [each["you"]["role"] for each in arrivals] == ["watcher", "watcher", "partner"]
    assert {each["id"] for each in arrivals} == {next_game}
    owner.call("DELETE", f"/games/{next_game}/invitation")
    assert friend.post(follow)["you"]["role"] == "watcher"

    owner.call("DELETE", f"/games/{game}/next")
    watching.until("presence", lambda news: "moved_on" not in news)
    assert guest.refused("POST", follow) == (403, "forbidden")
    assert next_game not in json.dumps(watching.heard)


def test_a_latecomer_is_told_that_the_owner_has_gone_on(server, owner, game):
    path = f"/games/{game}/next"
    assert owner.refused("POST", path, {"game_id": server.player().new_game()})[0] == 403
    assert owner.refused("POST", path, {"game_id": game})[0] == 422
    owner.post(path, {"game_id": owner.new_game()})
    news = server.guest().socket(game).until("presence", lambda news: "moved_on" in news)
    assert news["moved_on"] == {"can_follow": False}


@pytest.fixture
def travelling_server(tmp_path):
    with TravellingServer(tmp_path / "spider.sqlite3") as running:
        yield running


def test_a_listed_game_is_live_once_listed_played_or_sat_at(travelling_server):
    owner = travelling_server.player()
    game = owner.new_game()

    def is_live():
        return game in [item["id"] for item in owner.get("/live/games", limit=100)["items"]]

    for revive in (
        lambda: owner.call("PATCH", f"/games/{game}", {"listed": True}),
        lambda: owner.command(game, "deal"),
        lambda: owner.socket(game).attempt("redo"),
    ):
        travelling_server.travel(12 * MINUTE)
        assert not is_live()
        revive()
        assert is_live()


def test_the_python_client_checks_an_invitation_and_follows(server):
    with Client(server.url, name="Host") as host, Client(server.url, name="Guest") as guest:
        first, second = (host.create_game(suits=1, number=number) for number in (4, 5))
        watched = guest.get_game(first.id)
        assert watched.check_invitation(first.invite()) == "open"
        first.move_on(second, can_follow=True)
        assert watched.follow_owner().id == second.id
        first.come_back()
        assert server.guest().refused("POST", f"/games/{first.id}/follow") == (403, "forbidden")
