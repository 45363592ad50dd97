"""Measures the computers' race ratings, and how evenly quick races match a lone player.

    uv run python -m bench.race_ratings ladder      # rewrites the ladder of computers
    uv run python -m bench.race_ratings players     # simulates players who climb it

A level plays a deal the same way at any pace. So each plays each deal once, and a race between any
two paces is worked out from those records. `--records FILE` keeps them from one run to the next.
"""

import argparse
import json
import math
import random
from collections.abc import Callable
from itertools import combinations
from pathlib import Path
from statistics import fmean
from typing import NamedTuple, TypeAlias

import numpy as np

from spider_solitaire.features.races.quick import ladder
from spider_solitaire.features.races.quick.ladder import Rival
from spider_solitaire.features.races.quick.rating import COMPUTER_DEVIATION
from spider_solitaire.players.skill import Skill, after_result
from spider_solitaire.rules import (
    SETS_TO_WIN,
    SUIT_COUNTS,
    Level,
    Step,
    SuitCount,
    Table,
    numbered_deal,
    play,
    simple_hints,
    visible,
)

LADDER_FILE = Path(ladder.__file__).with_suffix(".txt")
FIRST_DEAL = 1001
LEVELS: tuple[Level, ...] = ("easy", "medium", "hard")
# From 0.6 to 145 seconds a move, each about a fifth slower than the last.
PACES_MS = [int(round(600 * 100 ** (step / 26), -1)) for step in range(32)]
# A newcomer's rating meets the easy computer at about this pace.
NEWCOMER_PACE_MS = 7000
# The paces at which each level is on the ladder, so that a rival's speed suits its skill.
PACE_RANGES_MS = {"easy": (4000, 150_000), "medium": (2500, 6000), "hard": (600, 4000)}
LEAST_STEP = 15

# Who is simulated: whose moves they make, and the seconds that a move takes them on average.
# "simple" follows the simple hints, which look one move ahead.
PLAYERS = [
    ("simple", 15), ("simple", 8), ("easy", 20), ("easy", 12), ("easy", 6), ("medium", 8),
    ("medium", 4), ("medium", 2.5), ("hard", 6), ("hard", 3), ("hard", 1.5), ("hard", 1),
]  # fmt: skip
# A player's pace differs from race to race by about this share.
PACE_SPREAD = 0.2
SETTLING_RACES, COUNTED_RACES = 10, 20

# The sets at home and the cards turned: at the start, and after each move.
Record: TypeAlias = list[tuple[int, int]]
# By the suit count and the strategy, as in "2 easy": a record for each deal.
Records: TypeAlias = dict[str, list[Record]]


class Entry(NamedTuple):
    """A level at a pace, which has yet to be rated."""

    level: Level
    pace_ms: int


def record_game(suits: SuitCount, number: int, choose: Callable[[Table], Step | None]) -> Record:
    position, record = numbered_deal(suits, number), [(0, 0)]
    hidden = sum(len(column.down) for column in position.columns)
    while len(position.home) < SETS_TO_WIN and (step := choose(visible(position))) is not None:
        position = play(position, step)
        record.append((len(position.home), hidden - sum(len(c.down) for c in position.columns)))
    return record


def simple_player() -> Callable[[Table], Step | None]:
    played: set[tuple[Table, Step]] = set()

    def choose(table: Table) -> Step | None:
        for hint in simple_hints(table):
            if (table, hint.step) not in played:
                played.add((table, hint.step))
                return hint.step
        return None

    return choose


def load_records(suit_counts: list[SuitCount], deals: int, path: Path | None) -> Records:
    records: Records = json.loads(path.read_text()) if path and path.exists() else {}
    for suits in suit_counts:
        for strategy in ("simple", *LEVELS):
            games = records.setdefault(f"{suits} {strategy}", [])
            for number in range(FIRST_DEAL + len(games), FIRST_DEAL + deals):
                games.append(record_game(suits, number, _chooser(strategy)))
            if path:
                path.write_text(json.dumps(records))
    return {name: games[:deals] for name, games in records.items()}


def _chooser(strategy: str) -> Callable[[Table], Step | None]:
    from spider_solitaire.solver.planner import computer_step  # it loads numba

    for level in LEVELS:
        if level == strategy:
            return lambda table: computer_step(table, level)
    return simple_player()


def result(record: Record, pace_ms: float, suits: SuitCount) -> float:
    """Higher is better. As in a race, finishers rank by time, and the rest by sets and cards."""
    limit_ms = ladder.time_limit_ms(suits)
    moves = min(len(record) - 1, int(limit_ms / pace_ms))
    sets, turned = record[moves]
    return 1000 + limit_ms - moves * pace_ms if sets == SETS_TO_WIN else 100 * sets + turned


def fit_ratings(records: Records, suits: SuitCount) -> dict[Entry, float]:
    """The Bradley-Terry ratings that best explain every race between two different levels.

    Two paces of one level make the same moves, so a race between them would say nothing.
    """
    entries = [Entry(level, pace_ms) for level in LEVELS for pace_ms in PACES_MS]
    results = np.array(
        [[result(game, pace, suits) for game in records[f"{suits} {lv}"]] for lv, pace in entries]
    )
    wins = np.zeros((len(entries), len(entries)))
    for a, b in combinations(range(len(entries)), 2):
        if entries[a].level != entries[b].level:
            # A hundredth of a drawn race keeps the rating of one that never wins finite.
            wins[a, b] = (np.sign(results[a] - results[b]).sum() + results.shape[1]) / 2 + 0.005
            wins[b, a] = results.shape[1] + 0.01 - wins[a, b]
    strength = np.ones(len(entries))
    for _ in range(3000):  # Zermelo's iteration
        strength = wins.sum(1) / ((wins + wins.T) / np.add.outer(strength, strength)).sum(1)
    points = dict(zip(entries, 400 * np.log10(strength), strict=True))
    anchor = Entry("easy", min(PACES_MS, key=lambda pace: abs(pace - NEWCOMER_PACE_MS)))
    return {entry: Skill().rating + value - points[anchor] for entry, value in points.items()}


def rungs(ratings: dict[Entry, float]) -> list[Rival]:
    """Level by level and from slow to fast, each one that is clearly stronger than the last."""
    chosen: list[Rival] = []
    for level in LEVELS:
        fastest, slowest = PACE_RANGES_MS[level]
        for pace_ms in reversed([pace for pace in PACES_MS if fastest <= pace <= slowest]):
            rating = round(ratings[Entry(level, pace_ms)])
            if not chosen or rating >= chosen[-1].rating + LEAST_STEP:
                chosen.append(Rival(level, pace_ms, rating))
    return chosen


def ladder_text(records: Records, suit_counts: list[SuitCount], deals: int) -> str:
    lines = [
        f"# Written by bench/race_ratings.py, from {deals} deals for each suit count.",
        "# suits, level, milliseconds a move, rating",
    ]
    for suits in suit_counts:
        rivals = rungs(fit_ratings(records, suits))
        lines += [f"{suits} {level} {pace_ms} {rating}" for level, pace_ms, rating in rivals]
    return "\n".join(lines) + "\n"


def career(
    records: Records, suits: SuitCount, strategy: str, seconds: float, luck: random.Random
) -> tuple[float, float]:
    """A new player's share of wins after the first races, and the rating that they end with."""
    own, skill, scores = records[f"{suits} {strategy}"], Skill(), []
    for _ in range(SETTLING_RACES + COUNTED_RACES):
        rival, deal = ladder.rival_for(suits, round(skill.rating)), luck.randrange(len(own))
        pace_ms = seconds * 1000 * math.exp(luck.gauss(0, PACE_SPREAD))
        # A person does not mirror the computer move for move, so its twin plays another deal.
        mine = result(own[deal - (strategy == rival.level)], pace_ms, suits)
        its = result(records[f"{suits} {rival.level}"][deal], rival.pace_ms, suits)
        places = [1 + (its > mine), 1 + (mine > its)]
        skill = after_result([skill, Skill(rival.rating, COMPUTER_DEVIATION)], places)[0]
        scores.append(mine > its)
    return fmean(scores[SETTLING_RACES:]), skill.rating


def report_players(records: Records, suit_counts: list[SuitCount], careers: int) -> None:
    print(f"Races won of the {COUNTED_RACES} after the first {SETTLING_RACES}, and the last rating")
    print(f"{'moves of':8} {'s a move':>8}" + "".join(f"{f'{n} suits':>16}" for n in suit_counts))
    luck = random.Random(1)
    for strategy, seconds in PLAYERS:
        cells = []
        for suits in suit_counts:
            runs = [career(records, suits, strategy, seconds, luck) for _ in range(careers)]
            share, rating = map(fmean, zip(*runs, strict=True))
            cells.append(f"{share:9.0%}{' ' if 0.35 <= share <= 0.65 else '*'}{rating:6.0f}")
        print(f"{strategy:8} {seconds:8}" + "".join(cells))
    print("* outside 35% to 65%")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("task", choices=["ladder", "players"])
    parser.add_argument("--suits", type=int, nargs="+", choices=SUIT_COUNTS, default=SUIT_COUNTS)
    parser.add_argument("--deals", type=int, default=120)
    parser.add_argument("--careers", type=int, default=50, help="simulated for each player")
    parser.add_argument("--records", type=Path)
    parser.add_argument("--out", type=Path, default=LADDER_FILE, help="where the ladder goes")
    options = parser.parse_args()
    records = load_records(options.suits, options.deals, options.records)
    if options.task == "ladder":
        options.out.write_text(text := ladder_text(records, options.suits, options.deals))
        print(text, end="")
    else:
        report_players(records, options.suits, options.careers)


if __name__ == "__main__":
    main()
