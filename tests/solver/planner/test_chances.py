"""The calibrated chance, the planner's whole lines, and play-outs."""

from collections import Counter
from functools import reduce

import pytest

from spider_solitaire.rules import DEAL, Move, is_won, numbered_deal, play, visible
from spider_solitaire.rules import position_from_layout as from_layout
from spider_solitaire.rules.lines import Purpose, before_turning, column_to_turn, purpose_of
from spider_solitaire.solver import planner
from spider_solitaire.solver.budget import Budget
from spider_solitaire.solver.planner.columns import CODES
from spider_solitaire.solver.planner.play_outs import shuffles
from tests.solver.planner.games import game

LAST_SET = "1;|KSQSJSTS9S8S7S,|6S5S4S,|3S2SAS,|,|,|,|,|,|,|;;SSSSSSS"


def hidden_cards(position):
    return [
        card for pile in (*(c.down for c in position.columns), *position.stock) for card in pile
    ]


def test_more_suits_give_a_smaller_chance():
    one, two, four = (planner.chance(visible(numbered_deal(suits, 5))) for suits in (1, 2, 4))
    assert 1 > one > two > four > 0


def test_a_win_in_sight_is_certain_and_a_dead_end_hopeless():
    position = from_layout(LAST_SET)
    [advice, *_] = planner.plan_advice(visible(position))
    assert purpose_of(visible(position), advice.line) == Purpose("wins", 2)
    assert planner.chance(visible(position)) == 1
    assert planner.chance(visible(reduce(play, advice.line, position))) == 1
    position = reduce(play, [DEAL] * 5, numbered_deal(4, 1))
    while step := planner.computer_step(visible(position), "hard"):
        position = play(position, step)
    assert planner.chance(visible(position)) == 0


@pytest.mark.parametrize(("suits", "number"), [(1, 3), (4, 2)])
def test_every_hint_opens_a_legal_line_that_does_what_it_says(suits, number):
    position, longest = numbered_deal(suits, number), 0
    while advice := planner.plan_advice(table := visible(position)):
        for step, _, line in advice:
            assert line[0] == step
            last = reduce(play, line[:-1], position)
            assert len(hidden_cards(last)) == len(hidden_cards(position))
            end, purpose = play(last, line[-1]), purpose_of(table, line)
            assert purpose.moves == sum(isinstance(each, Move) for each in line)
            if purpose.kind == "turns_card":
                assert len(end.columns[purpose.column].down) < table.columns[purpose.column].down
            elif purpose.kind == "empties_column":
                assert table.columns[purpose.column].up
                assert not end.columns[purpose.column].up or line[-1] == DEAL
            elif purpose.kind in ("collects_set", "wins"):
                assert len(end.home) > len(table.home)
                assert is_won(end) == (purpose.kind == "wins")
        best = advice[0].line
        if table.deals_left and best[-1] != DEAL:
            uncovered = reduce(before_turning, best, table)
            assert column_to_turn(uncovered) is not None
        longest = max(longest, len(best))
        position = reduce(play, best, position)
    assert longest > 3


def test_play_outs_use_each_unseen_card_once_and_find_an_early_deal_costly():
    position = numbered_deal(2, 1)
    table = visible(position)
    first, second = shuffles(table, 2, seed=0).tolist()
    assert first != second
    assert Counter(first) == Counter(CODES[card] for card in hidden_cards(position))
    [weighing] = planner.weigh([(table, DEAL)], Budget())
    assert weighing.after < weighing.before
    gain = planner.compare(table, DEAL, weighing.line, Budget())
    assert gain.mean > 3 * gain.error > 0
    assert planner.compare(table, DEAL, (DEAL,), Budget()) == (0, 0)


def test_following_a_hint_is_no_mistake_where_the_coach_would_play_otherwise():
    for position in game(4, 1)[:-1]:
        table = visible(position)
        hinted = planner.plan_hints(table)[0].step
        [weighing] = planner.weigh([(table, hinted)], Budget())
        if weighing.line[0] != hinted:
            assert planner.compare(table, hinted, weighing.line, Budget()) == (0, 0)
            return
    pytest.fail("the hint and the coach never differed")
