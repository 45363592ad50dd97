"""The browser's planner gives the server's answers. `bench/device_hints.py` compares many more."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from spider_solitaire.protocol.commands import command_json
from spider_solitaire.rules import numbered_deal, visible
from spider_solitaire.solver.planner import computer_step, plan_advice
from spider_solitaire.solver.planner.value import WEIGHTS_FILE
from tests.solver.planner.games import game, spades
from tests.solver.positions import endgame, wins
from tests.support.cases import action_of
from tests.support.planner import hinted_game, hints_json, table_json
from tests.support.programs import missing


def in_node(name, questions):
    """Each question is a table, and any other arguments."""
    if not shutil.which("node"):
        missing("Node")
    lines = "".join(json.dumps([name, table_json(t), *rest]) + "\n" for t, *rest in questions)
    command = ["node", Path(__file__).with_name("plan_in_node.js"), WEIGHTS_FILE]
    return map(json.loads, subprocess.check_output(command, input=lines, text=True).splitlines())


def compare_hints(advised):
    """Returns the reasons and the kinds of purpose that were met."""
    found, met = in_node("planAdvice", [[table] for table, _ in advised]), set()
    for (table, advice), hints in zip(advised, found, strict=True):
        assert hints == hints_json(table, advice), table
        met |= {each for hint in hints for each in (hint["reason"], hint["purpose"]["kind"])}
    return met


def test_tables_from_games_have_the_same_hints_lines_and_purposes():
    tables = [visible(each) for suits in (1, 2, 4) for each in game(suits, 1)[::7]]
    met = compare_hints([(table, plan_advice(table)) for table in tables])
    assert {"turns_card", "empties_column", "joins_run", "builds", "prepares", "deal"} <= met


@pytest.mark.slow
@pytest.mark.parametrize("suits", [1, 2, 4])
def test_whole_games_have_the_same_hints(suits):
    deals = [numbered_deal(suits, number) for number in range(11, 14)]
    met = compare_hints([each for deal in deals for each in hinted_game(deal)])
    assert {"wins", "collects_set", "fills_column"} <= met


def test_endings_and_dead_ends_have_the_same_hints():
    positions = [endgame(seed, suits=2, sets=2, deals=seed % 2, columns=8) for seed in range(10)]
    positions += [game(4, number, "easy")[-1] for number in range(1, 6)]
    advised = [(table, plan_advice(table)) for table in map(visible, positions)]
    assert not all(advice for _, advice in advised)
    compare_hints(advised)


def test_each_computer_makes_the_same_steps():
    asked = [
        [visible(position), level]
        for level, stride in (("easy", 2), ("medium", 2), ("hard", 10))
        for suits in (1, 2, 4)
        for position in game(suits, 1, level)[::stride]
    ]
    steps = [computer_step(table, level) for table, level in asked]
    assert list(in_node("computerStep", asked)) == [step and command_json(step) for step in steps]


def test_finish_wins_by_the_rules_or_says_that_it_cannot():
    played = [each for suits in (1, 2, 4) for n in (1, 2, 3) for each in game(suits, n, "medium")]
    in_sight = [each for each in played if not (each.stock or any(c.down for c in each.columns))]
    stuck = spades("KKA", "QQA", "JJ3", "TT3", "85", "85", "67", "67", "429", "429")
    *lines, no_line = in_node("planFinish", [[visible(each)] for each in [*in_sight, stuck]])
    for position, line in zip(in_sight, lines, strict=True):
        assert wins(position, map(action_of, line))
    assert max(map(len, lines)) >= 10
    assert no_line is None
