"""Replays, and playing on from an earlier version."""

import jsonpatch

from tests.support.cases import COUNTED_WIN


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
