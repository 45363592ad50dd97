"""Inviting partners to a board, and withdrawing the invitation."""

from tests.support.cases import COUNTED_WIN
from tests.support.partners import partner_at


def test_everyone_sees_who_moved_and_the_later_of_two_is_told(owner, game):
    friend = partner_at(game, owner, name="Bob")
    ours, theirs = owner.socket(game), friend.socket(game)
    seats = ours.until_presence(lambda m: all(seat["online"] for seat in m["players"]))["players"]
    assert [seat["player"]["name"] for seat in seats] == ["Ann", "Bob"]
    deal = {"type": "deal", "version": ours.version}
    theirs.command(deal)
    assert ours.until("diff")["by"] == friend.id
    assert ours.attempt(deal)["code"] == "stale_version"
    assert [item["id"] for item in friend.get("/me/games")["items"]] == [game]


def test_a_command_id_belongs_to_its_player(owner, game):
    friend = partner_at(game, owner)
    for player in (owner, friend):
        state = player.command(game, {"type": "deal", "id": "1"})["state"]
    assert state["deals_left"] == 3


def test_the_watch_link_and_a_withdrawn_code_admit_nobody(server, owner, game):
    withdrawn = owner.post(f"/games/{game}/invitation")
    owner.call("DELETE", f"/games/{game}/invitation")
    owner.post(f"/games/{game}/invitation")
    for body in ({"code": game}, withdrawn):
        assert server.player().refused("POST", f"/games/{game}/join", body) == (403, "forbidden")


def test_withdrawing_turns_partners_into_watchers(server, owner, game):
    friend, invitation = server.player(), owner.post(f"/games/{game}/invitation")
    socket = friend.socket(game)
    socket.until("snapshot")
    friend.post(f"/games/{game}/join", invitation)
    assert socket.until("you")["you"]["role"] == "partner"
    socket.command("deal")
    owner.call("DELETE", f"/games/{game}/invitation")
    assert socket.attempt("deal")["code"] == "forbidden"
    assert friend.refused("POST", f"/games/{game}/join", invitation) == (403, "forbidden")
    assert friend.get("/me/games")["items"] == []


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
    socket.until_presence(lambda news: len(news["players"]) == 8)
    assert late.refused("POST", f"/games/{game}/join", invitation) == (409, "board_full")
    for partner in partners:
        partner.call("DELETE", "/me")
    assert late.post(f"/games/{game}/join", invitation)["you"]["role"] == "partner"
    seats = socket.until_presence(lambda news: news["players"][-1]["player"]["id"] == late.id)
    assert len(seats["players"]) == 2
