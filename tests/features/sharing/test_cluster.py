"""A player on one node, and their watcher on another."""

from tests.support.api import some_move


def test_a_watcher_learns_who_saw_a_suggestion_and_where_the_owner_went(two_nodes):
    here, there = two_nodes
    owner, guest = here.player(), there.guest()
    game, next_game = owner.new_game(), owner.new_game()
    playing, watching = owner.socket(game), guest.socket(game)
    watching.until_presence(lambda news: news["players"][0]["online"])
    idea = some_move(watching.state, type="suggest")
    assert watching.attempt(idea).get("seen") is True
    playing.until("suggestion")
    playing.send({"type": "mute", "suggestions": True})
    playing.attempt("redo")
    assert watching.attempt(idea)["seen"] is False

    owner.post(f"/games/{game}/next", {"game_id": next_game, "can_follow": True})
    watching.until_presence(lambda news: news.get("moved_on") == {"can_follow": True})
    assert guest.post(f"/games/{game}/follow")["id"] == next_game
