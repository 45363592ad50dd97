"""Watchers' suggestions and reactions."""

from tests.support.api import move, some_move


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
