"""A request with an `Idempotency-Key` creates once."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.cluster import cluster
from tests.support.kept_stores import FIXTURES

KEY = {"Idempotency-Key": "first"}


def create(player, path, body=None, headers=KEY, **options):
    return player.call("POST", path, body, headers=headers, **options)["id"]


@pytest.mark.parametrize("way", ["games", "races", "restart", "fork", "branch", "import", "daily"])
def test_a_repeat_gives_what_the_first_made(solver_server, way):
    player = solver_server.player()
    game = player.new_game()
    path = {"import": "/games/import", "daily": "/daily/2026-01-01/1/games"}.get(way)
    options = {"content": (FIXTURES / "position.txt").read_bytes()} if way == "import" else {}
    if way in ("games", "races"):
        path, options = f"/{way}", {"body": {"suits": 1}}
    path = path or f"/games/{game}/{way}"
    first = create(player, path, **options)
    assert create(player, path, **options) == first
    assert create(player, path, headers={"Idempotency-Key": "second"}, **options) != first
    listed = player.get("/me/races" if way == "races" else "/me/games")["items"]
    assert len([each for each in listed if each["id"] != game]) == 2


def test_a_key_belongs_to_its_player_and_its_store(server, solver_server):
    players = server.player(), server.player(), solver_server.player()
    assert len({create(player, "/games", {"suits": 1}) for player in players}) == 3


def test_a_key_holds_across_nodes_at_the_same_moment_and_after_a_restart(postgres):
    with cluster(postgres) as nodes, ThreadPoolExecutor(6) as threads:
        player = nodes[0].player()
        callers = [player.via(node) for node in nodes * 3]
        [game] = set(threads.map(lambda each: create(each, "/games", {"suits": 1}), callers))
        nodes[0].kill()
        nodes[0].start()
        assert create(player, "/games", {"suits": 1}) == game
        assert len(player.get("/me/games")["items"]) == 1
