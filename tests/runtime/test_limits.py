"""Each limit, set low. Buckets here refill so slowly that no test depends on its own speed."""

import pytest

from tests.support.api import refusal
from tests.support.server import Server, await_solver, wait_until

LOW = {
    "rate_limits": "on",
    "commands_per_second": 0.001,
    "command_burst": 5,
    "max_commands_per_game": 3,
    "max_partners": 1,
    "reactions_per_minute": 1,
    "address_sessions_per_minute": 3,
    "address_games_per_minute": 3,
    "address_sockets": 2,
}


@pytest.fixture(scope="module")
def limited(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("limits") / "spider.sqlite3", **LOW) as server:
        yield server


@pytest.fixture
def visitor(limited, request):
    """Makes clients that a proxy reports as coming from an address of this test's own."""

    def make(address=request.node.name):
        client = limited.guest()
        client.extra_headers["X-Forwarded-For"] = address
        return client

    return make


def test_a_players_commands_are_limited_on_http_and_sockets_together(visitor):
    player, neighbour = visitor().sign_up(), visitor().sign_up()
    first, second = player.new_game(), player.new_game()
    player.play(first, ["deal"] * 3)
    player.play(second, ["deal"] * 2)
    answer = player.request("POST", f"/games/{second}/commands", {"type": "deal"})
    assert refusal(answer) == (429, "rate_limited")
    assert int(answer.headers["retry-after"]) > 0
    assert player.state(second)["moves"] == 2
    assert neighbour.command(neighbour.new_game(), "deal")["version"] == 1


def test_a_game_takes_only_so_many_commands(visitor):
    player = visitor().sign_up()
    with player.socket(player.new_game()) as socket:
        answers = [socket.attempt(command) for command in ["deal", "undo", "redo", "undo"]]
    assert [answer.get("code") for answer in answers] == [None, None, None, "too_large"]


def test_a_board_takes_only_so_many_partners(visitor):
    owner, first, second = (visitor().sign_up() for _ in range(3))
    game = owner.new_game()
    invitation = owner.post(f"/games/{game}/invitation")
    first.post(f"/games/{game}/join", invitation)
    assert second.refused("POST", f"/games/{game}/join", invitation) == (409, "board_full")


def test_reactions_are_limited(visitor):
    player = visitor().sign_up()
    socket = player.socket(player.new_game())
    for _ in range(2):
        socket.send({"type": "react", "reaction": "wow"})
    error = socket.until("error")
    assert (error["code"], error["retry_after"] > 0) == ("rate_limited", True)
    assert [message["type"] for message in socket.heard].count("reaction") == 1


def test_an_ipv6_network_is_one_address(visitor):
    for host in range(3):
        visitor(f"2001:db8:0:1::{host}").sign_up()
    assert visitor("2001:db8:0:1::9").refused("POST", "/sessions") == (429, "rate_limited")
    visitor("2001:db8:0:2::9").sign_up()


def test_games_and_races_of_an_address_share_a_limit(visitor):
    player = visitor().sign_up()
    player.post(f"/games/{player.new_game()}/restart")
    player.post("/races", {"suits": 1})
    assert visitor().sign_up().refused("POST", "/games", {"suits": 1}) == (429, "rate_limited")


def test_an_address_holds_only_so_many_sockets_at_once(visitor):
    player = visitor().sign_up()
    game = player.new_game()
    held = [player.socket(game) for _ in range(2)]
    assert [socket.receive()["type"] for socket in held] == ["snapshot"] * 2
    assert player.socket(game).receive()["code"] == "rate_limited"
    held[0].connection.close()
    wait_until(lambda: player.socket(game).receive()["type"] == "snapshot")


def test_past_their_solver_time_a_player_is_refused_analysis_and_gets_simple_hints(start_server):
    server = start_server(rate_limits="on", solver_workers=1, solver_seconds_per_minute=0.0001)
    await_solver(server)
    player, neighbour = server.player(), server.player()
    game = f"/games/{player.new_game()}"
    player.post(f"{game}/analysis")
    assert player.refused("POST", f"{game}/analysis") == (429, "rate_limited")
    assert player.get(f"{game}/hint")["source"] == "simple"
    assert neighbour.get(f"{game}/hint")["source"] == "planner"


@pytest.mark.parametrize("chunked", [False, True])
def test_a_body_over_a_mebibyte_is_too_large(server, chunked):
    body = b" " * (1024 * 1024 + 1)
    content = iter([body]) if chunked else body
    assert server.player().refused("POST", "/games", content=content) == (413, "too_large")


def test_a_class_of_forty_behind_one_address_meets_no_default_limit(start_server):
    server = start_server(rate_limits="on")
    pupils = [server.player() for _ in range(40)]
    games = [[pupil.new_game() for _ in range(3)][-1] for pupil in pupils]
    for pupil, game in zip(pupils, games, strict=True):
        pupil.socket(games[0]).until("snapshot")
        pupil.socket(game).command(pupil.get(f"/games/{game}/hint")["hints"][0]["command"])
    assert {pupil.get("/me/stats")["1"]["played"] for pupil in pupils} == {1}
