"""Shared boards, watchers' voices, the gallery and replays."""

import jsonpatch
import pytest

from tests.support.api import move, some_move
from tests.support.cases import COUNTED_WIN
from tests.support.races import open_lobby


@pytest.fixture
def owner(server):
    return server.player(name="Ann")


@pytest.fixture
def game(owner):
    return owner.new_game()


def invite(owner, game, **session):
    friend = owner.server.player(**session)
    friend.post(f"/games/{game}/join", owner.post(f"/games/{game}/invitation"))
    return friend


def test_everyone_sees_who_moved_and_the_later_of_two_is_told(owner, game):
    friend = invite(owner, game, name="Bob")
    ours, theirs = owner.socket(game), friend.socket(game)
    seats = ours.until("presence", lambda m: all(seat["online"] for seat in m["players"]))[
        "players"
    ]
    assert [seat["player"]["name"] for seat in seats] == ["Ann", "Bob"]
    deal = {"type": "deal", "version": ours.version}
    theirs.command(deal)
    assert ours.until("diff")["by"] == friend.id
    assert ours.attempt(deal)["code"] == "stale_version"
    assert [item["id"] for item in friend.get("/me/games")["items"]] == [game]


def test_a_command_id_belongs_to_its_player(owner, game):
    friend = invite(owner, game)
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


def test_a_suggestion_reaches_the_player_ready_to_send(server, owner, game):
    player, watcher = owner.socket(game), server.player(name="Cat").socket(game)
    idea = some_move(player.until("snapshot")["state"])
    watcher.send(move(0, 0) | {"type": "suggest"})
    assert watcher.until("error")["code"] == "same_column"
    watcher.send(idea | {"type": "suggest"})
    suggestion = player.until("suggestion")
    assert (suggestion["by"]["name"], suggestion["command"]) == ("Cat", idea | {"version": 0})
    player.command(suggestion["command"])


def test_a_muted_socket_hears_neither_reactions_nor_suggestions(server, owner, game):
    muted, listening, watcher = owner.socket(game), owner.socket(game), server.guest().socket(game)
    muted.send({"type": "mute", "reactions": True, "suggestions": True})
    muted.command("deal")
    listening.until_version(1)
    watcher.send({"type": "react", "reaction": "clap"})
    watcher.send(some_move(muted.state) | {"type": "suggest"})
    assert listening.until("reaction") == {"type": "reaction", "reaction": "clap", "by": None}
    listening.until("suggestion")
    muted.command("undo")
    assert not {"reaction", "suggestion"} & {message["type"] for message in muted.heard}


def test_a_reaction_is_one_of_a_fixed_set(server, game):
    watcher = server.guest().socket(game)
    watcher.send({"type": "react", "reaction": "<b>hello</b>"})
    assert watcher.until("error")["code"] == "invalid"


def test_the_gallery_shows_only_what_its_owner_listed(server, owner, game):
    def on_show(kind):
        return [item["id"] for item in server.guest().get(f"/live/{kind}", limit=100)["items"]]

    listed = owner.new_game(suits=1, number="4", listed=True)
    private_race, open_race = open_lobby(owner), open_lobby(owner, listed=True)
    assert (listed in on_show("games"), game in on_show("games")) == (True, False)
    races = [f"/races/{race_id}" for race_id in on_show("races")]
    assert (open_race in races, private_race in races) == (True, False)

    owner.call("PATCH", f"/games/{game}", {"listed": True})
    owner.play(listed, COUNTED_WIN["moves"])
    owner.post(f"{open_race}/leave")
    assert (listed in on_show("games"), game in on_show("games")) == (False, True)
    assert open_race.removeprefix("/races/") not in on_show("races")


def test_a_long_replay_is_paged_and_ends_on_the_live_state(server, owner, game):
    socket, watcher = owner.socket(game), server.guest()
    for command in ["deal", "undo"] * 501:
        socket.send({"type": command})
    socket.until_version(1002)
    first = watcher.get(f"/games/{game}/replay")
    second = watcher.get(f"/games/{game}/replay", cursor=first["next_cursor"])
    state = first["state"]
    for diff in first["diffs"] + second["diffs"]:
        state = jsonpatch.apply_patch(state, diff["patch"])
    assert (len(first["diffs"]), second["next_cursor"], state) == (1000, None, socket.state)


def test_playing_on_from_a_version_makes_a_new_game_with_the_same_cards(server, owner, game):
    line, watcher = COUNTED_WIN["moves"], server.player()
    owner.play(game, line)
    fork = watcher.post(f"/games/{game}/fork", {"version": 50})
    assert (fork["game"]["kind"], fork["state"]["moves"], fork["you"]["role"]) == (
        "fork",
        0,
        "owner",
    )
    assert watcher.play(fork["id"], line[50:])["status"] == "won"
    assert watcher.refused("POST", f"/games/{game}/fork") == (409, "game_over")
    assert watcher.refused("POST", f"/games/{game}/fork", {"version": 999}) == (422, "invalid")
    again = watcher.post(f"/games/{game}/restart")
    assert again["state"] == owner.get(f"/games/{game}/replay")["state"]
