import random
from concurrent.futures import ThreadPoolExecutor
from statistics import fmean, median
from typing import get_args

import pytest
from msgspec.structs import replace

from spider_solitaire.contests.paces import SECONDS_PER_MOVE
from spider_solitaire.rules import (
    DEAL,
    MAX_HINTS,
    Column,
    Hint,
    Level,
    Move,
    Reason,
    fits,
    is_won,
    legal_moves,
    numbered_deal,
    play,
    run_length,
    visible,
)
from spider_solitaire.solver.planner import computer_step, plan_advice, plan_hints
from tests.solver.planner.games import follow, game, spades
from tests.solver.positions import after, endgame, legal_steps, random_steps

LEVELS = get_args(Level)


def hints(position):
    return plan_hints(visible(position))


def progress(position):
    hidden = sum(len(column.down) for column in position.columns)
    return hidden, len(position.stock), len(position.home)


def with_hidden_cards_shuffled(position, seed):
    cards = [card for column in position.columns for card in column.down]
    cards += [card for row in position.stock for card in row]
    random.Random(seed).shuffle(cards)
    columns = [Column(tuple(cards.pop() for _ in down), up) for down, up in position.columns]
    stock = [tuple(cards.pop() for _ in row) for row in position.stock]
    return replace(position, columns=tuple(columns), stock=tuple(stock))


def test_hidden_cards_do_not_change_the_hints():
    for seed, position in enumerate(game(4, 1)[:100:5]):
        twin = with_hidden_cards_shuffled(position, seed)
        assert twin != position
        assert hints(twin) == hints(position)


def test_earlier_and_simultaneous_questions_do_not_change_the_hints():
    positions = game(1, 1)[::6] + game(4, 1)[::6]
    expected = [hints(position) for position in positions]
    for position, answer in reversed(list(zip(positions, expected, strict=True))):
        computer_step(visible(position), "easy")
        assert hints(position) == answer
    with ThreadPoolExecutor(3) as threads:
        assert list(threads.map(hints, positions)) == expected


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("suits", [1, 2, 4])
def test_play_never_repeats_a_position_and_uses_the_whole_stock(suits, level):
    muddled = numbered_deal(suits, 2)
    muddled = after(muddled, random_steps(muddled, seed=suits, length=25))
    assert not game(suits, 1, level)[-1].stock
    assert not follow(muddled, level)[-1].stock


def can_progress(position):
    seen, waiting = {position}, [position]
    while waiting:
        current = waiting.pop()
        if progress(current) != progress(position):
            return True
        following = {play(current, move) for move in legal_moves(visible(current))} - seen
        seen |= following
        waiting += following
    return False


def test_hints_run_out_only_when_no_move_leads_anywhere():
    ends = [
        follow(endgame(seed, suits=4, sets=4, deals=seed % 2), "hard")[-1] for seed in range(12)
    ]
    losses = [end for end in ends if not is_won(end)]
    assert 0 < len(losses) < len(ends)
    assert [hints(end) for end in ends] == [[]] * len(ends)
    assert not any(map(can_progress, losses))


def holds(reason, position, step):
    following = play(position, step)
    if step == DEAL or reason == "deal":
        return step == reason
    source, target = position.columns[step.source], position.columns[step.target]
    left, grown = following.columns[step.source], following.columns[step.target]
    had_parent = len(source.up) > step.count and fits(source.up[-step.count], left.up[-1])
    plain_gains = {
        "collects_set": len(following.home) > len(position.home),
        "turns_card": len(left.down) < len(source.down),
        "empties_column": not left.up and bool(target.up),
        "joins_run": run_length(grown.up) > run_length(source.up),
        "builds": bool(target.up) and not had_parent,
    }
    if reason == "fills_column":
        return not target.up and bool(position.stock)
    return not any(plain_gains.values()) if reason == "prepares" else plain_gains[reason]


def test_every_hint_is_legal_and_does_what_its_reason_says():
    given = set()
    for suits in (1, 2, 4):
        for position in game(suits, 1)[:-1]:
            ideas = hints(position)
            assert 1 <= len(ideas) <= MAX_HINTS
            sources = [step if step == DEAL else step.source for step, _ in ideas]
            assert len(set(sources)) == len(ideas)
            for step, reason in ideas:
                assert step in legal_steps(position)
                assert holds(reason, position, step), (position, step, reason)
                given.add(reason)
    assert given == set(get_args(Reason))


def has_move_that_could_wait(line):
    columns = [{move.source, move.target} for move in line]
    return any(
        columns[at].isdisjoint(set().union(*columns[at + 1 :])) for at in range(len(line) - 1)
    )


def test_a_card_is_turned_before_moves_that_can_wait():
    tables = [visible(play(numbered_deal(4, number), DEAL)) for number in range(1, 61)]
    lines = [plan_advice(table)[0].line for table in tables]
    lines = [line for line in lines if len(line) > 1 and DEAL not in line]
    assert len(lines) >= 40
    # A free join comes first all the same. With one cost for every move, three in ten would wait.
    assert fmean(map(has_move_that_could_wait, lines)) < 0.1


def test_the_last_set_is_collected():
    assert hints(spades("KQJT98", "765432A"))[0] == Hint(Move(1, 0, 7), "collects_set")


def test_a_run_is_split_when_that_finishes_a_set():
    positions = follow(spades("KQJT9876", "98765432A", "KQJT", "5432A"), "hard")
    assert is_won(positions[-1])


def test_fewer_than_ten_cards_are_dealt_on_without_filling_the_columns():
    positions = follow(spades("KQJ", stock="T98765432A"), "hard")
    assert len(positions[1].stock) == 0
    assert is_won(positions[-1])


def test_empty_columns_are_filled_from_a_single_run_before_a_deal():
    start = spades("KQJT98765432", "KQJT", stock="98765432AA")
    assert hints(start)[0].reason == "fills_column"
    assert is_won(follow(start, "hard")[-1])


def test_a_column_of_every_card_does_not_overflow_the_search():
    tall = spades("A23456789TJQK" * 8)
    deep = spades(("A23456789TJQK" * 8)[:-1] + "|K")
    assert hints(deep)[0].reason == "turns_card"
    assert is_won(follow(tall, "medium")[-1])


def win_rate(suits, level, deals):
    return fmean(is_won(game(suits, number, level)[-1]) for number in range(1, deals + 1))


@pytest.mark.slow
@pytest.mark.parametrize("suits", [1, 2, 4])
@pytest.mark.timeout(300)
def test_each_level_wins_clearly_more_than_the_one_below(suits):
    # The deals and the play are fixed, so the rates are too. The true gaps are 11 points or more.
    easy, medium = (win_rate(suits, level, 240) for level in ("easy", "medium"))
    hard = win_rate(suits, "hard", 120)
    assert easy > 0
    assert medium - easy >= 0.05
    assert hard - medium >= 0.05


def test_a_higher_level_finishes_sooner():
    seconds = []
    for level in LEVELS:
        games = [game(1, number, level) for number in range(1, 6)]
        moves = median(len(positions) for positions in games if is_won(positions[-1]))
        seconds.append(moves * SECONDS_PER_MOVE[level])
    assert seconds[0] > seconds[1] > seconds[2]
