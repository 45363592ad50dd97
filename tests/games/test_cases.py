"""Every recorded case, through the public API."""

import pytest

from tests.support.cases import DEALS, RULE_CASES, WINS, start_of


@pytest.fixture(scope="module")
def player(server):
    return server.player()


def holds(state, expected):
    return {field: state[field] for field in expected} == expected


@pytest.mark.parametrize("case", RULE_CASES, ids=lambda case: case["name"])
def test_rule(player, case):
    snapshot = player.post("/games", start_of(case))
    game = snapshot["id"]
    assert holds(snapshot["state"], case["state"])
    for step in case["steps"]:
        if "error" in step:
            refused = player.refused("POST", f"/games/{game}/commands", step["command"])
            assert refused == (409, step["error"])
            assert player.get(f"/games/{game}") | {"now": 0} == snapshot | {"now": 0}
        else:
            version, snapshot = snapshot["version"], player.command(game, step["command"])
            assert snapshot["version"] == version + 1
            assert holds(snapshot["state"], step["state"])


@pytest.mark.parametrize("deal", DEALS, ids=lambda deal: f"{deal['suits']}-{deal['number']}")
def test_numbered_deal(player, deal):
    game = player.new_game(suits=deal["suits"], number=deal["number"])
    expected = deal["position"]
    state = player.state(game)
    assert state["number"] == deal["number"]
    assert [column["down"] for column in state["columns"]] == [5] * 4 + [4] * 6
    for row in [[column["up"][0] for column in expected["columns"]], *expected["stock"]]:
        assert [column["up"][-1] for column in state["columns"]] == row
        if state["deals_left"]:
            state = player.command(game, "deal")["state"]


@pytest.mark.parametrize("win", WINS, ids=lambda win: f"{win['suits']}-{len(win['moves'])}")
def test_winning_line(player, win):
    state = player.play(player.new_game(**start_of(win)), win["moves"])
    assert (state["status"], len(state["home"]), state["moves"]) == ("won", 8, len(win["moves"]))
    assert state["clock"]["since"] is None
