"""The search has its own copy of the rules, and its promise not to loop rests on a few facts."""

import random
from math import prod

import pytest
from msgspec.structs import replace

from spider_solitaire.rules import Move, legal_moves, play, visible
from spider_solitaire.solver.planner import search
from spider_solitaire.solver.planner.columns import encode
from spider_solitaire.solver.planner.features import BLOCKS
from spider_solitaire.solver.planner.memory import new_memory
from spider_solitaire.solver.planner.value import WEIGHTS_FILE, load_weights
from tests.solver.planner.games import game
from tests.solver.positions import endgame

MEMORIES, WEIGHTS = new_memory(), load_weights()


def searched(table, budget, every_move=False):
    memory = MEMORIES[0]
    memory["suits"], memory["deals_left"] = table.suits, table.deals_left
    memory["every_move"] = every_move
    search.search(MEMORIES, WEIGHTS, encode(table), budget)
    return memory


def positions():
    endgames = [endgame(seed, suits=2, sets=2, deals=seed % 2, columns=8) for seed in range(20)]
    return game(1, 1)[::3] + game(2, 1)[::3] + game(4, 1)[::3] + endgames


def decoded(code):
    return Move(int(code) >> 8, int(code) >> 4 & 15, int(code) & 15)


def shape(position):
    return tuple(sorted(visible(position).columns))


def turns_a_card(position, following):
    return [c.down for c in position.columns] != [c.down for c in following.columns]


def test_the_last_resort_tries_every_legal_move_and_knows_where_it_leads():
    for position in positions():
        table = visible(position)
        memory = searched(table, budget=2, every_move=True)
        nodes = memory["nodes"][1 : memory["node_count"]][["key", "move"]].tolist()
        reached = {key: play(position, decoded(code)) for key, code in nodes}
        quiet = {key: p for key, p in reached.items() if not turns_a_card(position, p)}
        legal = [play(position, move) for move in legal_moves(table)]
        expected = {shape(p) for p in legal if not turns_a_card(position, p)}
        assert {shape(p) for p in quiet.values()} == expected - {shape(position)}
        assert (len(quiet) < len(reached)) == any(turns_a_card(position, p) for p in legal)
        for key, following in quiet.items():
            assert searched(visible(following), budget=1)["nodes"][0]["key"] == key


@pytest.mark.parametrize("every_move", [False, True])
@pytest.mark.parametrize("budget", [5, 20, 100, 700])
def test_the_best_worth_rises_with_every_move_whatever_the_budget(budget, every_move):
    steps = 0
    for position in positions():
        memory = searched(visible(position), budget, every_move)
        while memory["goal"] != search.NO_GOAL and memory["goal_first"] != search.NO_MOVE:
            worth, following = int(memory["worth"]), play(position, decoded(memory["goal_first"]))
            if turns_a_card(position, following) or following.home != position.home:
                break
            position, steps = following, steps + 1
            memory = searched(visible(position), budget, every_move)
            assert memory["goal"] != search.NO_GOAL
            assert memory["worth"] > worth
    assert steps >= 20


def test_the_order_of_the_columns_does_not_change_the_best_worth():
    chance = random.Random(1)
    for position in positions():
        table = visible(position)
        shuffled = replace(table, columns=tuple(chance.sample(table.columns, 10)))
        if searched(table, 300)["goal"] != search.NO_GOAL:
            worth = int(MEMORIES[0]["worth"])
            assert searched(shuffled, 300)["worth"] == worth


def test_the_weights_were_fitted_to_these_features():
    lines = [line for line in WEIGHTS_FILE.read_text().splitlines() if not line.startswith("#")]
    expected = [name for name, sizes in BLOCKS for _ in range(prod(sizes))]
    assert [line.partition("[")[0] for line in lines] == expected
