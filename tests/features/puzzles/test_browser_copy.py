"""The browser judges a puzzle as the server does, and says only true things about a mistake."""

import random
from collections import Counter

from spider_solitaire.features.puzzles.judging import solves
from spider_solitaire.protocol.errors import Refusal
from spider_solitaire.rules import DEAL, Move, legal_moves
from spider_solitaire.rules.lines import before_turning, column_to_turn, line_end
from tests.support.puzzles import commands, shipped
from tests.support.reasons import Mistake, explained, in_node, table_json


def wander(table, length, chance):
    """Random moves that a game would allow, which may put a card on an uncovered one."""
    moves = []
    while len(moves) < length and (legal := legal_moves(table)):
        moves.append(chance.choice(legal))
        table = before_turning(table, moves[-1])
    return moves


def verdict(entry, moves):
    try:
        return solves(entry, moves)
    except Refusal as refusal:
        return refusal.code


def test_both_judge_an_attempt_alike():
    chance, attempts = random.Random(1), []
    for entry in chance.sample(list(shipped().values()), 140):
        line = list(entry.solution)
        wild = Move(chance.randrange(10), chance.randrange(10), chance.randint(1, 3))
        shuffled, strolls = chance.sample(line, len(line)), wander(entry.table, len(line), chance)
        attempts += [(entry, moves) for moves in (line, [*line[:-1], wild], shuffled, strolls)]
    in_browser = in_node(
        [
            {"ask": "judge", "table": table_json(e.table), "kind": e.kind, "moves": commands(moves)}
            for e, moves in attempts
        ]
    )
    on_server = [verdict(*each) for each in attempts]
    assert in_browser == on_server
    faults = {"same_column", "not_enough_cards", "not_a_run", "does_not_fit"}
    assert set(on_server) == {True, False, *faults}
    other_lines = [(e, moves) for e, moves in attempts if tuple(moves) != e.solution]
    assert any(verdict(*each) is True for each in other_lines), "any shortest line solves a puzzle"


def test_the_browser_finds_a_solution_by_itself():
    entries = random.Random(2).sample(list(shipped().values()), 140)
    lines = in_node(
        [
            {"ask": "solve", "table": table_json(e.table), "kind": e.kind, "most": len(e.solution)}
            for e in entries
        ]
    )
    for entry, line in zip(entries, lines, strict=True):
        assert solves(entry, [Move(move["from"], move["to"], move["count"]) for move in line])


def test_every_reason_is_true_of_its_two_lines():
    chance = random.Random(3)

    def some_line(table):
        line = []
        for move in wander(table, chance.randint(0, 5), chance):
            line.append(move)
            if column_to_turn(table := before_turning(table, move)) is not None:
                return line
        return line if line and chance.random() < 0.8 else [*line, DEAL]

    mistakes = []
    for entry in chance.sample(list(shipped().values()), 140):
        table = entry.table
        mistakes += [Mistake(table, some_line(table), some_line(table)) for _ in range(3)]
        # In a game, a line stops at the first card that it uncovers.
        ends = range(1, len(entry.solution))
        if all(column_to_turn(line_end(table, entry.solution[:end])) is None for end in ends):
            mistakes.append(Mistake(table, some_line(table), entry.solution))
    kinds = Counter(reason["kind"] for each in explained(mistakes) for reason in each["reasons"])
    assert len(kinds) == 11, kinds
