"""Asks the browser's rules about puzzles and mistakes, and checks the answers by the server's."""

import json
import shutil
import subprocess
from collections import Counter
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from spider_solitaire.protocol.commands import command_json
from spider_solitaire.rules import DEAL, IllegalMove, Move, Table, fits, legal_moves, run_length
from spider_solitaire.rules.lines import line_end
from spider_solitaire.rules.puzzles import play_face_up

from .programs import missing


class Mistake(NamedTuple):
    table: Table
    steps: list  # the game from here on
    better: tuple


def table_json(table):
    columns = [column._asdict() for column in table.columns]
    return {"columns": columns, "deals_left": table.deals_left, "home": table.home}


def in_node(questions):
    if not shutil.which("node"):
        missing("Node")
    lines = "".join(json.dumps(question) + "\n" for question in questions)
    script = Path(__file__).with_name("puzzles_in_node.js")
    output = subprocess.check_output(["node", script], input=lines, text=True).splitlines()
    assert len(output) == len(questions)
    return [json.loads(line) for line in output]


def explained(mistakes):
    """What the browser says of each mistake. Fails if any fact in that is untrue."""
    answers = in_node(
        [
            {
                "ask": "explain",
                "table": table_json(table),
                "steps": [command_json(step) for step in steps],
                "better": [command_json(step) for step in better],
            }
            for table, steps, better in mistakes
        ]
    )
    for (table, steps, better), answer in zip(mistakes, answers, strict=True):
        played = steps[: answer["played"]]
        assert DEAL not in played[:-1]
        assert not _uncovered(line_end(table, played[:-1]))
        assert played == steps or played[-1] == DEAL or _uncovered(line_end(table, played))
        for reason in answer["reasons"]:
            assert _is_true(reason, table, played, better), (reason, table, played, better)
    return answers


def _uncovered(table):
    return [at for at, (down, up) in enumerate(table.columns) if down and not up]


def _empty(table):
    return [at for at, (down, up) in enumerate(table.columns) if not down and not up]


def _pairs(table):
    return [(card, parent) for _, up in table.columns for parent, card in pairwise(up)]


def _moves_to_gain(table, columns_of):
    """1 or 2, or None if two moves are not enough."""
    tables = {table}
    for moves in (1, 2):
        tables = {after for each in tables for after in _sequels(each)}
        if any(len(columns_of(each)) > len(columns_of(table)) for each in tables):
            return moves
    return None


def _sequels(table):
    for source, (_, up) in enumerate(table.columns):
        for count in range(1, run_length(up) + 1):
            for target in range(len(table.columns)):
                try:
                    yield play_face_up(table, Move(source, target, count))
                except IllegalMove:
                    continue


def _takers(table, card):
    """The free cards that this one can be moved onto."""
    return {
        table.columns[target].up[-1]
        for source, target, count in legal_moves(table)
        if table.columns[source].up[-count] == card and table.columns[target].up
    }


def _is_true(reason, start, played_line, better_line):
    played, better = line_end(start, played_line), line_end(start, better_line)
    deals = DEAL in (played_line[-1], better_line[-1])
    match reason:
        case {"kind": "set", "ours": ours, "theirs": theirs}:
            sets = [len(end.home) - len(start.home) for end in (better, played)]
            return sets == [ours, theirs] and ours > theirs
        case {"kind": "empty" | "spentColumn" as kind, "ours": ours, "theirs": theirs}:
            is_named_right = (kind == "spentColumn") == (theirs < len(_empty(start)))
            return is_named_right and len(_empty(better)) == ours > theirs == len(_empty(played))
        case {"kind": "turn" | "earlyDeal" as kind, "column": column}:
            is_named_right = (kind == "earlyDeal") == (played_line[-1] == DEAL)
            return is_named_right and column in _uncovered(better) and not _uncovered(played)
        case {"kind": "nextTurn" | "nextEmpty" as kind, "moves": moves}:
            columns_of = _uncovered if kind == "nextTurn" else _empty
            found = [_moves_to_gain(end, columns_of) for end in (better, played)]
            return not deals and found == [moves, None]
        case {"kind": "suit", "more": more, "card": card, "parent": parent}:
            ours, theirs = (
                Counter(pair for pair in _pairs(end) if run_length(pair[::-1]) == 2)
                for end in (better, played)
            )
            return ours.total() - theirs.total() == more > 0 and (card, parent) in ours - theirs
        case {"kind": "lastHidden", "column": column}:
            is_last = column in _uncovered(better) and better.columns[column].down == 1
            return is_last and all(played.columns[at].down > 1 for at in _uncovered(played))
        case {"kind": "parent", "card": card, "parent": parent}:
            is_free = any(up and fits(card, up[-1]) for _, up in played.columns)
            return not deals and parent in _takers(better, card) and not is_free
        case {"kind": "order", "card": card, "parent": parent}:
            lies_there = [(card, parent) in _pairs(table) for table in (start, played, better)]
            return not fits(card, parent) and lies_there == [True, True, False]
    return False
