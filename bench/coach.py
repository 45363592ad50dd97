"""Measure the coach, on deals that played no part in any fit. See docs/coach.md.

    uv run python -m bench.coach calibration
    uv run python -m bench.coach mistakes
    uv run python -m bench.coach accuracy
    uv run python -m bench.coach speed

It runs the service's own `Study`, with the workers' jobs in this process.
"""

import argparse
import asyncio
import random
import time
from math import sqrt
from statistics import fmean, median, stdev

import numpy as np

from spider_solitaire.bots.significance import wilson_interval
from spider_solitaire.features.coach import judgement
from spider_solitaire.features.coach.study import Study
from spider_solitaire.protocol.commands import action_of
from spider_solitaire.rules import (
    DEAL,
    SUIT_COUNTS,
    Game,
    can_deal,
    is_won,
    layout_text,
    legal_moves,
    numbered_deal,
    visible,
)
from spider_solitaire.solver import planner
from spider_solitaire.solver.budget import Budget
from spider_solitaire.solver.planner.advice import HINT_SKILL, best_plan, line_of
from spider_solitaire.solver.planner.chances import best_sequel, chances_reached, log_odds
from spider_solitaire.solver.results import Weighing

LONGEST_RANDOM_GAME = 200
BANDS, RESAMPLES = 10, 1000
CHECKING_SHUFFLES, CHECKING_SEED, TO_THE_END = 300, 10**6, 1000


class Workers:
    async def weigh(self, choices, background):
        return planner.weigh(choices, Budget())

    async def compare(self, table, step, better):
        return planner.compare(table, step, better, Budget())


def random_step(table, dice):
    steps = legal_moves(table) + [DEAL] * can_deal(table)
    return dice.choice(steps) if steps else None


def played(player, suits, number):
    """`careless` is the easy computer, with one step in ten at random."""
    game, dice = Game(numbered_deal(suits, number)), random.Random(number)
    while not is_won(game.position):
        table = visible(game.position)
        if player in ("random", "careless") and game.moves == LONGEST_RANDOM_GAME:
            break
        if player == "random" or (player == "careless" and dice.random() < 0.1):
            step = random_step(table, dice)
        else:
            step = planner.computer_step(table, "easy" if player == "careless" else player)
        if step is None:
            break
        game = game.act(step)
    return game


def studied(suits, number, game, accuracy_only=False):
    async def run():
        study = Study(layout_text(numbered_deal(suits, number)), game, game.moves)
        while not study.is_done(accuracy_only=accuracy_only):
            await study.advance(Workers(), accuracy_only=accuracy_only)
        return study

    return asyncio.run(run())


def chances_of_planner(suits, number):
    """The chances that the coach shows for the planner's game, and whether that was won.

    The planner's own step loses nothing, so the searches that play the game also weigh it.
    """
    start = numbered_deal(suits, number)
    game, weighings = Game(start), []
    while True:
        table = visible(game.position)
        plan = best_plan(table, HINT_SKILL)
        value, line = log_odds(table, plan), line_of(table, plan) if plan else ()
        shows_cards = len(line) == 1 and (line[0] == DEAL or turns_card(game, line[0]))
        weighings.append(Weighing(value, line, value if shows_cards else None))
        if not line:
            break
        game = game.act(line[0])
    decisions = judgement.decisions_of(start, game.steps())
    findings = judgement.Findings(weighings={each.key: weighings[each.at] for each in decisions})
    choices = judgement.choices_of(decisions, findings)
    coaching = judgement.coaching_of(game.steps(), choices, findings, game.moves)
    return [coaching.start_chance, *(step.chance for step in coaching.steps)], is_won(game.position)


def turns_card(game, move):
    def face_down(position):
        return sum(len(column.down) for column in position.columns)

    return face_down(game.act(move).position) < face_down(game.position)


def calibration(suits, numbers):
    totals = np.zeros((len(numbers), 3, BANDS))  # tables, their chances and their wins
    for row, number in zip(totals, numbers, strict=True):
        chances, won = chances_of_planner(suits, number)
        bands = np.minimum((np.array(chances) * BANDS).astype(int), BANDS - 1)
        row[:2] = np.bincount(bands, None, BANDS), np.bincount(bands, chances, BANDS)
        row[2] = row[0] * won
    # A game's tables share one outcome, so the intervals come from resampling whole games.
    picks = np.random.default_rng(0).integers(len(numbers), size=(RESAMPLES, len(numbers)))
    resampled = np.array([totals[pick].sum(0) for pick in picks])
    for band, (tables, shown, wins) in enumerate(totals.sum(0).T):
        if tables:
            counts, chances, won = resampled[resampled[:, 0, band] > 0, :, band].T
            low, high = np.percentile(100 * (won - chances) / counts, [2.5, 97.5])
            games, gap = np.count_nonzero(totals[:, 0, band]), 100 * (wins - shown) / tables
            yield (
                f"{10 * band}% to {10 * band + 10}%",
                f"{games} games",
                f"shown {shown / tables:.1%}, won {wins / tables:.1%}",
                f"{gap:+.1f} points ({low:+.1f} to {high:+.1f})",
                "missed" if abs(gap) > 5 else "met",
            )


def mistakes(suits, numbers):
    """Each is played out to the end of the game, on shuffles that the coach did not use."""
    for player in ("easy", "careless"):
        gains = []
        for number in numbers:
            game = played(player, suits, number)
            coaching, steps = studied(suits, number, game).coaching(), game.steps()
            decisions = judgement.decisions_of(numbered_deal(suits, number), steps)
            for at, table, step, _ in decisions:
                if at in coaching.mistakes:
                    better = tuple(map(action_of, coaching.steps[at].better))
                    won, other = (
                        fmean(
                            chances_reached(
                                table, line, CHECKING_SHUFFLES, CHECKING_SEED, TO_THE_END
                            )
                        )
                        for line in (better, best_sequel(table, step))
                    )
                    gains.append(won - other)
        if gains:
            favoured = sum(gain > 0 for gain in gains)
            low, high = wilson_interval(favoured, len(gains))
            yield (
                player,
                f"{favoured} of {len(gains)} favoured, {favoured / len(gains):.0%}",
                f"{low:.0%} to {high:.0%}",
                f"mean gain {100 * fmean(gains):.1f} points",
            )


def accuracy(suits, numbers):
    for player in ("random", "easy", "medium", "hard"):
        scores = [
            studied(suits, number, played(player, suits, number), True).to_store().accuracy
            for number in numbers
        ]
        yield player, f"{fmean(scores):.1f} ± {1.96 * stdev(scores) / sqrt(len(scores)):.1f}"


def speed(suits, numbers):
    for player in ("careless", "medium"):
        seconds, moves = [], []
        for number in numbers:
            game, began = played(player, suits, number), time.process_time()
            studied(suits, number, game).coaching()
            seconds.append(time.process_time() - began)
            moves.append(game.moves)
        yield (
            player,
            f"{min(moves)} to {max(moves)} moves, median {median(moves):.0f}",
            f"median {median(seconds):.2f} s of CPU",
            f"slowest {max(seconds):.2f} s",
        )


MEASURES = {
    "calibration": (calibration, 300),
    "mistakes": (mistakes, 5),
    "accuracy": (accuracy, 12),
    "speed": (speed, 8),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("measure", choices=MEASURES)
    parser.add_argument("--suits", nargs="+", type=int, choices=SUIT_COUNTS, default=SUIT_COUNTS)
    parser.add_argument("--first", type=int, default=800_001, help="the first deal number")
    parser.add_argument("--deals", type=int, help="how many, for each suit count and player")
    options = parser.parse_args()
    measure, deals = MEASURES[options.measure]
    deals = deals if options.deals is None else options.deals
    if options.first < 1 or deals < 2:
        parser.error("--first must be at least 1, and --deals at least 2")

    planner.warm_up()
    for suits in options.suits:
        for cells in measure(suits, range(options.first, options.first + deals)):
            print(f"{suits}-suit", *cells, sep=" | ", flush=True)


if __name__ == "__main__":
    main()
