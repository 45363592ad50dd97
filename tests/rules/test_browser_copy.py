"""The browser's copy of the rules agrees with the server's, state by state."""

import json
import random
import shutil
import subprocess
from collections import Counter
from pathlib import Path

import pytest

from spider_solitaire.games.starting.creation import new_row
from spider_solitaire.games.state.encoding import state_of
from spider_solitaire.games.state.timeline import advance, beginning
from spider_solitaire.games.state.views import view_of
from spider_solitaire.protocol.commands import command_json
from spider_solitaire.protocol.games import FullPosition
from spider_solitaire.rules import (
    MAX_DEAL_NUMBER,
    Game,
    IllegalMove,
    Move,
    legal_moves,
    numbered_deal,
    simple_hints,
    visible,
)
from tests.support.cases import DEALS, RULE_CASES, WINS, action_of, position_of, start_of
from tests.support.programs import missing
from tests.support.rows import an_entry

NOT_FROM_THE_RULES = ("suits", "number", "clock", "assisted", "shared")


def in_node(games):
    if not shutil.which("node"):
        missing("Node")
    lines = "".join(json.dumps({"commands": []} | game) + "\n" for game in games)
    script = Path(__file__).with_name("play_in_node.js")
    output = subprocess.check_output(["node", script], input=lines, text=True).splitlines()
    assert len(output) == len(games)
    return map(json.loads, output)


def in_python(game):
    row = new_row("player", "deal", position_of(game))
    timeline = beginning(row, "playing")

    def seen():
        state = state_of(view_of(row, timeline), blind=False)
        state = {field: value for field, value in state.items() if field not in NOT_FROM_THE_RULES}
        return json.loads(json.dumps(state))

    yield seen()
    for command in game["commands"]:
        try:
            played = timeline.game.act(action_of(command))
            timeline = advance(timeline, an_entry(timeline.version + 1), played)
            yield seen()
        except IllegalMove as illegal:
            yield illegal.code


def compare(games):
    """Counts the statuses and refusals that were met."""
    met = Counter()
    for game, played in zip(games, in_node(games), strict=True):
        pairs = zip(played["results"], in_python(game), strict=True)
        for step, (found, expected) in enumerate(pairs):
            assert found == expected, (game.get("number"), step)
            met[expected if isinstance(expected, str) else expected["status"]] += 1
    return met


def seeded_game(seed):
    """Mostly sensible moves, so that it gets to sets and dead ends, among undos and mistakes."""
    chance = random.Random(seed)
    suits, number = chance.choice((1, 2, 4)), chance.randrange(1, 10 ** chance.randint(2, 20))
    game, commands = Game(numbered_deal(suits, number)), []
    for _ in range(120):
        table, roll = visible(game.position), chance.random()
        if roll < 0.15:
            action = chance.choice(("undo", "undo", "redo", "deal"))
        elif roll < 0.2:
            action = Move(chance.randrange(10), chance.randrange(10), chance.randint(1, 3))
        elif roll < 0.3:
            action = chance.choice(legal_moves(table) or ["deal"])
        else:
            action = next((hint.step for hint in simple_hints(table)), "undo")
        commands.append(command_json(action))
        try:
            game = game.act(action)
        except IllegalMove:
            continue
    return {"suits": suits, "number": str(number), "commands": commands}


def test_every_recorded_deal_number_gives_its_layout():
    games = [{"suits": deal["suits"], "number": deal["number"]} for deal in DEALS]
    assert [each["start"] for each in in_node(games)] == [deal["position"] for deal in DEALS]


def test_numbers_at_the_edges_of_each_generator_and_word_give_the_same_layout():
    numbers = [1, 31999, 32000, 2**32 - 1, 2**32, 2**53 + 1, 2**64 - 1, 2**64, MAX_DEAL_NUMBER]
    found = in_node([{"suits": 4, "number": str(number)} for number in numbers])
    expected = [FullPosition.of(numbered_deal(4, number)).model_dump() for number in numbers]
    assert [each["start"] for each in found] == expected


def test_every_recorded_case_and_win_goes_the_same_way():
    cases = [start_of(c) | {"commands": [s["command"] for s in c["steps"]]} for c in RULE_CASES]
    wins = [start_of(win) | {"commands": [*win["moves"], {"type": "undo"}]} for win in WINS]
    met = compare(cases + wins)
    assert met["won"] >= len(WINS)
    assert {"stuck", "game_over", "empty_column", "not_a_run"} <= met.keys()


@pytest.mark.parametrize("games", [30, pytest.param(1000, marks=pytest.mark.slow)])
@pytest.mark.timeout(1200)
def test_seeded_games_with_undo_agree_in_every_state(games):
    met = compare([seeded_game(seed) for seed in range(games)])
    assert {"playing", "stuck", "does_not_fit", "nothing_to_redo"} <= met.keys()
