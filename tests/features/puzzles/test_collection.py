"""The puzzles that ship with the server."""

import hashlib
import random
import subprocess
import sys
from collections import Counter
from itertools import product

import pytest

from spider_solitaire.features.puzzles.collection import SHIPPED, entry_for
from spider_solitaire.features.puzzles.judging import solves
from spider_solitaire.features.puzzles.reference import REFERENCE
from spider_solitaire.rules import full_pack
from tests.support.puzzles import commands, fewest_moves, shipped
from tests.support.server import ROOT

# Links and stored attempts name these. More may be added after them, and none may go.
RELEASED = 4078, "663811971dad2b06"


def test_the_set_is_large_varied_and_small_on_disk():
    groups = Counter((each.suits, each.kind) for each in shipped().values())
    lengths = Counter(len(each.solution) for each in shipped().values())
    assert len(shipped()) >= 3000
    assert all(groups[group] >= 150 for group in product((1, 2, 4), ("turn", "empty", "set")))
    assert all(lengths[moves] >= 20 for moves in range(2, 11))
    assert 2 <= min(lengths) <= max(lengths) <= 20
    assert SHIPPED.stat().st_size < 1_000_000


def test_every_solution_is_legal_and_reaches_its_goal():
    packs = {suits: Counter(full_pack(suits)) for suits in (1, 2, 4)}
    for entry in shipped().values():
        assert solves(entry, entry.solution), entry.id
        columns = entry.table.columns
        assert len(columns) == 10
        assert all(up or not down for down, up in columns)
        assert Counter(card for _, up in columns for card in up) <= packs[entry.suits]


def test_an_id_is_made_from_the_table_and_the_goal_and_no_released_one_has_gone():
    for each in shipped().values():
        made = entry_for(
            each.suits, each.kind, each.first_rating, each.table.columns, each.solution
        )
        assert made == each
    count, digest = RELEASED
    assert hashlib.sha256(" ".join(list(shipped())[:count]).encode()).hexdigest()[:16] == digest


@pytest.mark.parametrize(
    ("each_length", "most_tables"), [(2, 3000), pytest.param(6, 20_000, marks=pytest.mark.slow)]
)
def test_a_plain_search_finds_no_shorter_line(each_length, most_tables):
    """A puzzle that is too wide for the plain search is passed over for the next."""
    entries = list(shipped().values())
    random.Random(most_tables).shuffle(entries)
    confirmed = Counter()
    for entry in entries:
        moves = len(entry.solution)
        if moves <= 10 and confirmed[moves] < each_length:
            found = fewest_moves(entry, most_tables)
            assert found in (moves, None), entry.id
            confirmed[moves] += found is not None
    assert confirmed == dict.fromkeys(range(2, 11), each_length)


def test_the_references_example_is_a_real_puzzle(server):
    example = REFERENCE.examples["Puzzle"]
    entry = shipped()[example["id"]]
    assert server.guest().get(f"/puzzles/{entry.id}") | {"rating": example["rating"]} == example
    assert REFERENCE.examples["PuzzleAttempt"]["moves"] == commands(entry.solution)


@pytest.mark.slow
def test_the_tool_makes_the_same_puzzles_from_the_same_seed(tmp_path):
    made = []
    for name in "ab":
        command = [sys.executable, "-m", "tools.puzzles", "--games", "2", "--file", tmp_path / name]
        subprocess.run(command, cwd=ROOT, check=True, capture_output=True)
        made.append((tmp_path / name).read_text().splitlines())
    assert made[0] == made[1]
    assert len(made[0]) > 20
