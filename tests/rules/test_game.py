import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from spider_solitaire.rules import (
    DEAL,
    SUIT_COUNTS,
    Column,
    Game,
    IllegalMove,
    InvalidPosition,
    Move,
    all_cards,
    can_deal,
    check_position,
    full_pack,
    layout_text,
    legal_moves,
    numbered_deal,
    play,
    position_from_layout,
    secret_deal,
    visible,
)
from tests.support.cases import DEALS, RULE_CASES, position_of, rule_case

games = st.builds(numbered_deal, st.sampled_from(SUIT_COUNTS), st.integers(1, 10**20 - 1))


def random_walk(start, seed, length=120):
    """Positions along a random game."""
    chance, position = random.Random(seed), start
    for _ in range(length):
        table = visible(position)
        steps = legal_moves(table) + [DEAL] * can_deal(table)
        if not steps:
            return
        step = chance.choice(steps)
        position = play(position, step)
        yield step, position


@settings(max_examples=30)
@given(games, st.integers())
def test_there_are_always_104_cards(start, seed):
    for _, position in random_walk(start, seed):
        assert Counter(all_cards(position)) == Counter(full_pack(start.suits))


@settings(max_examples=30)
@given(games, st.integers())
def test_undo_restores_every_position_and_redo_returns(start, seed):
    game, positions = Game(start), [start]
    for step, position in random_walk(start, seed):
        game = game.act(step)
        positions.append(position)
    steps = game.steps()
    for expected in reversed(positions[:-1]):
        game = game.act("undo")
        assert game.position == expected
    assert (game.moves, game.undos, game.can_undo) == (0, len(steps), False)
    for expected in positions[1:]:
        game = game.act("redo")
        assert game.position == expected
    assert (game.steps(), game.can_redo) == (steps, False)


@settings(max_examples=10)
@given(games, st.integers())
def test_the_targets_are_exactly_the_moves_that_are_accepted(start, seed):
    for _, position in list(random_walk(start, seed))[::10]:
        accepted = set()
        for move in (Move(a, b, n) for a in range(10) for b in range(10) for n in range(1, 13)):
            try:
                play(position, move)
            except IllegalMove:
                continue
            accepted.add(move)
        assert set(legal_moves(visible(position))) == accepted


def test_secret_deals_differ_and_are_whole():
    first, second = secret_deal(4), secret_deal(4)
    check_position(first)
    assert first != second


def with_column(position, index, down, up):
    columns = list(position.columns)
    columns[index] = Column(tuple(down), tuple(up))
    return replace(position, columns=tuple(columns))


def test_a_wrong_card_is_named_with_the_one_it_displaced():
    position = numbered_deal(4, 1)
    wrong = with_column(position, 0, position.columns[0].down, ["7H"])
    with pytest.raises(InvalidPosition, match="three 7♥, but only one 8♥"):
        check_position(wrong)


def test_an_uncovered_face_down_card_is_refused():
    position = numbered_deal(4, 1)
    down, up = position.columns[2]
    with pytest.raises(InvalidPosition, match="column 3 ends in a face-down card"):
        check_position(with_column(position, 2, down + up, []))


def test_an_uncollected_set_is_refused():
    position = position_of(rule_case("the last set wins"))
    whole = [rank + "S" for rank in "KQJT98765432A"]
    with pytest.raises(InvalidPosition, match="column 1 holds a finished set"):
        check_position(with_column(with_column(position, 0, [], whole), 1, [], []))


@pytest.mark.parametrize("deal", DEALS, ids=lambda deal: f"{deal['suits']}-{deal['number']}")
def test_a_numbered_deal_has_the_recorded_cards_face_down_ones_included(deal):
    assert numbered_deal(deal["suits"], int(deal["number"])) == position_of(deal)


@pytest.mark.parametrize("case", RULE_CASES, ids=lambda case: case["name"])
def test_a_layout_reads_back(case):
    assert position_from_layout(layout_text(position_of(case))) == position_of(case)
