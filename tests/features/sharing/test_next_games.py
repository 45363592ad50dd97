"""Following an owner to their next game."""

import json

from spider_solitaire.client import Client
from tests.support.partners import partner_at


def test_the_next_game_stays_secret_until_its_owner_lets_others_follow(server, owner, game):
    friend, guest, next_game = partner_at(game, owner), server.guest(), owner.new_game()
    watching, follow = guest.socket(game), f"/games/{game}/follow"
    owner.post(f"/games/{game}/next", {"game_id": next_game})
    watching.until_presence(lambda news: news.get("moved_on") == {"can_follow": False})
    assert guest.refused("POST", follow) == friend.refused("POST", follow) == (403, "forbidden")

    owner.post(f"/games/{game}/next", {"game_id": next_game, "can_follow": True})
    watching.until_presence(lambda news: news["moved_on"]["can_follow"])
    arrivals = [client.post(follow) for client in (guest, server.player(), friend)]
    assert [each["you"]["role"] for each in arrivals] == ["watcher", "watcher", "partner"]
    assert {each["id"] for each in arrivals} == {next_game}
    owner.call("DELETE", f"/games/{next_game}/invitation")
    assert friend.post(follow)["you"]["role"] == "watcher"

    owner.call("DELETE", f"/games/{game}/next")
    watching.until_presence(lambda news: "moved_on" not in news)
    assert guest.refused("POST", follow) == (403, "forbidden")
    assert next_game not in json.dumps(watching.heard)


def test_a_latecomer_is_told_that_the_owner_has_gone_on(server, owner, game):
    path = f"/games/{game}/next"
    assert owner.refused("POST", path, {"game_id": server.player().new_game()})[0] == 403
    assert owner.refused("POST", path, {"game_id": game})[0] == 422
    owner.post(path, {"game_id": owner.new_game()})
    news = server.guest().socket(game).until_presence(lambda news: "moved_on" in news)
    assert news["moved_on"] == {"can_follow": False}


def test_the_python_client_checks_an_invitation_and_follows(server):
    with Client(server.url, name="Host") as host, Client(server.url, name="Guest") as guest:
        first, second = (host.create_game(suits=1, number=number) for number in (4, 5))
        watched = guest.get_game(first.id)
        assert watched.check_invitation(first.invite()) == "open"
        first.move_on(second, can_follow=True)
        assert watched.follow_owner().id == second.id
        first.come_back()
        assert server.guest().refused("POST", f"/games/{first.id}/follow") == (403, "forbidden")
