"""Make the shipped puzzles from the computer's games: `uv run python -m tools.puzzles`.

The same seed gives the same file. Puzzles that the file has already are kept, because links and
players' attempts name them. The search is the browser's, so this needs Node.
"""

import argparse
import json
import math
import random
import subprocess
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tqdm import tqdm

from spider_solitaire.features.puzzles.collection import SHIPPED, Entry, entry_for, read_entries
from spider_solitaire.rules import (
    DEAL,
    SUIT_COUNTS,
    Level,
    Move,
    SuitCount,
    Table,
    VisibleColumn,
    numbered_deal,
    play,
    visible,
)
from spider_solitaire.rules.puzzles import GoalKind
from spider_solitaire.solver.planner import computer_step

HEADING = "# Written by tools/puzzles. Each line: id, suits, goal, first rating, table, solution."
# The rarest goal has the first pick of a game's tables.
KINDS: tuple[GoalKind, ...] = ("set", "empty", "turn")
# How many puzzles of each length, for each goal and suit count. Most players want the short ones.
QUOTAS = {2: 60, 3: 110, 4: 110, 5: 100, 6: 80, 7: 60, 8: 45, 9: 30, 10: 20, 11: 10, 12: 10}
# A weaker player leaves more tangled tables, but seldom comes near a set with four suits.
LEVELS: dict[SuitCount, Level] = {1: "medium", 2: "medium", 4: "hard"}
FEWEST_FACE_UP = 16


def stretches_of(suits: SuitCount, number: int) -> list[list[Table]]:
    """The tables of one game at which a card has just been shown, grouped between its deals."""
    position = numbered_deal(suits, number)
    stretches: list[list[Table]] = [[]]
    table = visible(position)
    while step := computer_step(table, LEVELS[suits]):
        position, before = play(position, step), table
        table = visible(position)
        if step == DEAL:
            stretches.append([])
        has_news = step == DEAL or table.home != before.home or _hidden(table) != _hidden(before)
        if has_news and sum(len(column.up) for column in table.columns) >= FEWEST_FACE_UP:
            stretches[-1].append(table)
    return stretches


def _hidden(table: Table) -> int:
    return sum(column.down for column in table.columns)


def first_rating(moves: int, casual_share: float) -> int:
    """Longer is harder, and so is a line that a casual player seldom stumbles on."""
    return round(650 + 70 * moves - 130 * math.log(max(casual_share, 0.004)))


def is_too_plain(moves: int, casual_share: float) -> bool:
    return casual_share > (0.6 if moves == 2 else 0.3)


def puzzles_in(
    finder: "subprocess.Popen[str]", suits: SuitCount, number: int, wanted: dict[str, list[int]]
) -> Iterator[Entry]:
    assert finder.stdin
    assert finder.stdout
    stretches = [
        [[column._asdict() for column in table.columns] for table in tables]
        for tables in stretches_of(suits, number)
    ]
    question = {"seed": number, "suits": suits, "stretches": stretches, "wanted": wanted}
    print(json.dumps(question), file=finder.stdin, flush=True)
    found: list[dict[str, Any]] = json.loads(finder.stdout.readline())
    for each in found:
        solution = tuple(Move(move["from"], move["to"], move["count"]) for move in each["solution"])
        if not is_too_plain(len(solution), each["casual"]):
            columns = tuple(VisibleColumn(c["down"], tuple(c["up"])) for c in each["columns"])
            rating = first_rating(len(solution), each["casual"])
            yield entry_for(suits, each["kind"], rating, columns, solution)


def add_puzzles(entries: dict[str, Entry], seed: int, games: int) -> None:
    """Play up to `games` games at each suit count, and take what the quotas still lack."""
    counts = Counter((each.suits, each.kind, len(each.solution)) for each in entries.values())
    command = ["node", Path(__file__).with_name("find.js")]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as finder:
        for suits in SUIT_COUNTS:
            numbers = random.Random(f"{seed} {suits}")
            for _ in tqdm(range(games), desc=f"{suits}-suit games"):
                lacking = {
                    kind: [n for n, quota in QUOTAS.items() if counts[suits, kind, n] < quota]
                    for kind in KINDS
                }
                if not (wanted := {str(kind): each for kind, each in lacking.items() if each}):
                    break
                for entry in puzzles_in(finder, suits, numbers.randrange(10**8, 10**9), wanted):
                    group = suits, entry.kind, len(entry.solution)
                    if entry.id not in entries and counts[group] < QUOTAS[len(entry.solution)]:
                        entries[entry.id] = entry
                        counts[group] += 1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--games", type=int, default=400, help="the most at each suit count")
    parser.add_argument("--file", type=Path, default=SHIPPED, help="the set to make or add to")
    options = parser.parse_args()
    entries = read_entries(options.file) if options.file.exists() else {}
    add_puzzles(entries, options.seed, options.games)
    lines = [HEADING, *(entry.line() for entry in entries.values()), ""]
    options.file.write_text("\n".join(lines), encoding="ascii", newline="\n")
    print(f"{options.file} has {len(entries)} puzzles")


if __name__ == "__main__":
    main()
