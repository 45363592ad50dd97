"""Bad requests: each gets a problem that names the cause, and changes nothing."""

import copy

import pytest

from spider_solitaire.games.starting.deal_pool import shipped_numbers
from tests.support.api import move, refusal
from tests.support.cases import rule_case, start_of


@pytest.fixture(scope="module")
def player(server):
    return server.player()


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (move("3", 1), "from"),
        (move(True, 1), "from"),
        (move(0, 10), "to"),
        (move(-1, 1), "from"),
        (move(0, 1, 0), "count"),
        (move(0, 1, 1.0), "count"),
        (move(0, 1, colour="red"), "colour"),
        ({"type": "move", "source": 0, "target": 1, "count": 1}, "from"),
        ({"type": "deal", "version": "0"}, "version"),
        ({"type": "deal", "version": 2**70}, "version"),
        ({"type": "deal", "id": 7}, "id"),
        ({"type": "deal", "id": "a\0"}, "id"),
        ({"type": "deal", "id": "a" * 129}, "id"),
        ({"type": "cheat"}, "cheat"),
        ({}, "type"),
        ([], "dictionary"),
    ],
)
def test_a_malformed_command_is_invalid(player, command, cause):
    game = player.new_game()
    response = player.request("POST", f"/games/{game}/commands", command)
    assert refusal(response) == (422, "invalid")
    assert cause in response.json()["detail"]
    with player.socket(game) as socket:
        socket.send(command)
        assert socket.until("error")["code"] == "invalid"
    assert player.get(f"/games/{game}")["version"] == 0


@pytest.mark.parametrize(
    "body",
    [b"", b'{"suits": ', b"\xff\xfe\xfd", b"[" * 100_000, b'{"\\ud800": 1}', b"9" * 9000, b"NaN"],
    ids=["empty", "cut", "binary", "deep", "surrogate", "huge number", "nan"],
)
def test_a_body_that_is_not_sensible_json_is_invalid(player, body):
    assert player.refused("POST", "/games", content=body) == (422, "invalid")


def test_a_body_is_read_as_json_whatever_it_is_labelled(player):
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    assert (
        player.call("POST", "/games", content=b'{"suits": 2}', headers=form)["state"]["suits"] == 2
    )


@pytest.mark.parametrize(
    "start",
    [
        {"suits": 3},
        {"suits": True},
        {"suits": "1"},
        {"suits": 1, "number": "0"},
        {"suits": 1, "number": 0},
        {"suits": 1, "number": "1" + "0" * 20},
        {"suits": 1, "number": "7\n"},
        {"suits": 1, "number": "٧"},
        {"suits": 1, "number": "7", "difficulty": "easy"},
        start_of(rule_case("a face-down king")) | {"number": "7"},
        start_of(rule_case("a face-down king")) | {"suits": 4},
    ],
)
def test_a_senseless_new_game_is_invalid(player, start):
    assert player.refused("POST", "/games", start) == (422, "invalid")


def test_a_wrong_position_is_refused_with_the_cards_at_fault(player):
    start = copy.deepcopy(start_of(rule_case("a run moves whole")))
    start["position"]["columns"][0]["up"] = ["7H"]
    detail = player.request("POST", "/games", start).json()["detail"]
    assert "three 7♥, but only one 8♥" in detail


def test_a_random_game_can_be_played_again_by_its_number(player):
    first = player.state(player.new_game(suits=4))
    assert player.state(player.new_game(suits=4, number=first["number"])) == first


@pytest.mark.parametrize("game", ["nothing", "a" * 22, "%00", "a" * 5000, "%27%20OR%201=1"])
def test_an_unknown_game_is_not_found(player, game):
    assert player.refused("GET", f"/games/{game}") == (404, "not_found")
    assert player.refused("GET", f"/races/{game}") == (404, "not_found")


def test_an_unknown_route_or_method_is_a_problem_too(player):
    assert player.refused("GET", "/nothing") == (404, "not_found")
    assert player.refused("PUT", "/games") == (405, "method_not_allowed")


def test_a_version_ahead_of_the_game_is_stale(player):
    command = {"type": "deal", "version": 1}
    game = player.new_game()
    assert player.refused("POST", f"/games/{game}/commands", command) == (409, "stale_version")


def test_without_a_solver_a_winnable_deal_is_a_shipped_one(player):
    snapshot = player.post("/games", {"suits": 1, "difficulty": "hard"})
    assert (snapshot["game"]["winnable"], snapshot["game"]["difficulty"]) == (True, "hard")
    assert int(snapshot["state"]["number"]) in shipped_numbers()[1, "hard"]
    assert player.post("/games", {"suits": 1, "winnable": False})["game"]["winnable"] is False
