"""Measure the hints and the computer racers by playing whole games, with no undo.

    uv run python bench/hints.py
    uv run python bench/hints.py --players easy medium hard --deals 200

Every step goes through the rules, and a repeated position stops the run. See docs/hints.md.
"""

import argparse
import resource
import sys
import time
from collections import Counter
from math import sqrt
from statistics import median, quantiles

from spider_solitaire.features.races.computers import SECONDS_PER_MOVE
from spider_solitaire.rules import SUIT_COUNTS, is_won, numbered_deal, play, visible
from spider_solitaire.solver import planner

PLAYERS = ("hints", *SECONDS_PER_MOVE)
HEADINGS = (
    "Player",
    "Suits",
    "Won",
    "95% interval",
    "Moves in a win",
    "Minutes to win",
    "Median ms",
    "p99 ms",
    "Slowest ms",
)


def next_step(player, table, reasons):
    if player != "hints":
        return planner.computer_step(table, player)
    hints = planner.plan_hints(table)
    reasons.update(hint.reason for hint in hints[:1])
    return hints[0].step if hints else None


def play_out(player, position, milliseconds, reasons):
    """The number of moves in the win, or None for a loss."""
    seen = set()
    while not is_won(position):
        if position in seen:
            sys.exit(f"{player} repeated a position: {position}")
        seen.add(position)
        table, started = visible(position), time.thread_time()
        step = next_step(player, table, reasons)
        milliseconds.append(1000 * (time.thread_time() - started))
        if step is None:
            return None
        position = play(position, step)
    return len(seen)


def wilson_interval(wins, games, z=1.96):
    centre = wins + z * z / 2
    spread = z * sqrt(wins * (games - wins) / games + z * z / 4)
    return (centre - spread) / (games + z * z), (centre + spread) / (games + z * z)


def measure(player, suits, numbers, reasons):
    milliseconds = []
    games = [play_out(player, numbered_deal(suits, n), milliseconds, reasons) for n in numbers]
    wins = [moves for moves in games if moves is not None]
    low, high = wilson_interval(len(wins), len(games))
    pace = SECONDS_PER_MOVE.get(player)
    return (
        player,
        str(suits),
        f"{len(wins)} of {len(games)}, {len(wins) / len(games):.1%}",
        f"{low:.1%} to {high:.1%}",
        f"{median(wins):.0f}" if wins else "",
        f"{median(wins) * pace / 60:.1f}" if wins and pace else "",
        f"{median(milliseconds):.1f}",
        f"{quantiles(milliseconds, n=100, method='inclusive')[-1]:.1f}",
        f"{max(milliseconds):.0f}",
    )


def print_row(cells):
    print(f"| {' | '.join(cells)} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--players", nargs="+", choices=PLAYERS, default=["hints"])
    parser.add_argument("--suits", nargs="+", type=int, choices=SUIT_COUNTS, default=SUIT_COUNTS)
    parser.add_argument("--first", type=int, default=1001, help="the first deal number")
    parser.add_argument("--deals", type=int, default=500, help="how many, for each suit count")
    options = parser.parse_args()
    if min(options.first, options.deals) < 1:
        parser.error("--first and --deals must be at least 1")

    planner.warm_up()
    numbers, reasons = range(options.first, options.first + options.deals), Counter()
    print_row(HEADINGS)
    print_row(["---"] * len(HEADINGS))
    for player in options.players:
        for suits in options.suits:
            print_row(measure(player, suits, numbers, reasons))
    if reasons:
        shares = (f"{name} {count / reasons.total():.0%}" for name, count in reasons.most_common())
        print(f"\nReasons of {reasons.total()} hints: {', '.join(shares)}")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(f"Peak memory: {peak / (2**20 if sys.platform == 'darwin' else 2**10):.0f} MB")


if __name__ == "__main__":
    main()
