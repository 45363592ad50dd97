"""`GET /me/games?played=true`."""

from tests.support.kept_stores import KEEP_EVERYTHING, moved_to, signed_in, unpack
from tests.support.server import wait_until


def listed(player, **query):
    """Every page's games, in order."""
    page = player.get("/me/games", limit=2, **query)
    rest = page["next_cursor"] and listed(player, **query | {"cursor": page["next_cursor"]})
    return page["items"] + (rest or [])


def played(player):
    items = listed(player, played=True)
    times = [item["played_at"] for item in items]
    assert times == sorted(times, reverse=True)
    return [item["id"] for item in items]


def test_only_played_games_are_listed_and_the_last_played_comes_first(server):
    player = server.player()
    first, second, third, _unplayed = (player.new_game() for _ in range(4))
    by_default = [item["id"] for item in listed(player)]
    assert played(player) == []
    for game in (third, first, second):
        player.command(game, "deal")
    player.command(third, "undo")
    assert played(player) == [third, second, first]
    assert [item["id"] for item in listed(player)] == by_default

    fork = player.post(f"/games/{first}/fork", {})["id"]
    assert played(player) == [fork, third, second, first]


def test_the_order_survives_a_restart_and_a_first_move_survives_a_kill(start_server):
    server = start_server()
    player = server.player()
    first, second, third = (player.new_game() for _ in range(3))
    for game in (first, second, first):
        player.command(game, "deal")
    server.stop()
    server.start()
    player.command(third, "deal")
    server.kill()
    server.start()
    assert played(player) == [third, first, second]


def test_a_move_on_one_node_reorders_the_list_on_another(two_nodes):
    player = two_nodes[0].player()
    first, second = player.new_game(), player.new_game()
    for game in (first, second, first):
        player.command(game, "deal")
    elsewhere = player.via(two_nodes[1])
    assert wait_until(lambda: played(elsewhere) == [first, second], seconds=10)


def test_games_stored_by_the_first_release_are_listed(start_server, store_location, tmp_path):
    store, kept = unpack(tmp_path)
    server = start_server(moved_to(store_location, store), **KEEP_EVERYTHING)
    anna, games = signed_in(server, kept)["anna"], kept["games"]
    assert {games[name] for name in ("unfinished", "fork", "custom", "shared")} <= {*played(anna)}
    for player in signed_in(server, kept).values():
        assert games["unplayed"] not in played(player)
