"""Measure the coach, on deals that played no part in any fit. See docs/internals/coach.md.

    uv run python -m bench.coach calibration
    uv run python -m bench.coach mistakes
    uv run python -m bench.coach accuracy
    uv run python -m bench.coach luck
    uv run python -m bench.coach speed

It runs the service's own `Study`, with the workers' jobs in this process.
"""

import argparse
import asyncio
import random
import time
from itertools import count, islice, product
from math import sqrt
from statistics import fmean, stdev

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
    legal_moves,
    numbered_deal,
    visible,
)
from spider_solitaire.solver import planner
from spider_solitaire.solver.budget import Budget
from spider_solitaire.solver.calibration import chance_of
from spider_solitaire.solver.planner.advice import HARD_SKILL, best_plan, line_of
from spider_solitaire.solver.planner.chances import best_sequel, chances_reached, log_odds
from spider_solitaire.solver.results import Weighing

LEVELS = ("easy", "medium", "hard")
LONG_GAME = 200
BANDS, RESAMPLES = 10, 1000
SHUFFLES_AT_ONCE, MOST_SHUFFLES, CHECKING_SEED, TO_THE_END = 400, 3200, 10**6, 1000


class Workers:
    async def weigh(self, choices):
        return planner.weigh(choices, Budget())

    async def compare(self, table, step, better):
        return planner.compare(table, step, better, Budget())


def random_step(table, dice):
    steps = legal_moves(table) + [DEAL] * can_deal(table)
    return dice.choice(steps) if steps else None


def played(player, suits, number):
    """`careless` is the easy computer with one step in ten at random. `wandering` is the medium
    one with two moves in five at random, which makes for long games.
    """
    game, dice = Game(numbered_deal(suits, number)), random.Random(number)
    level = {"careless": "easy", "wandering": "medium"}.get(player, player)
    while not is_won(game.position):
        table = visible(game.position)
        if player not in LEVELS and game.moves == LONG_GAME:
            break
        if player == "random" or (player == "careless" and dice.random() < 0.1):
            step = random_step(table, dice)
        elif player == "wandering" and dice.random() < 0.4 and (moves := legal_moves(table)):
            step = dice.choice(moves)
        else:
            step = planner.computer_step(table, level)
        if step is None:
            break
        game = game.act(step)
    return game


def studied(suits, number, game, accuracy_only=False):
    async def run():
        study = Study(numbered_deal(suits, number), game, game.moves)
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
        plan = best_plan(table, HARD_SKILL)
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


def gain_to_the_end(table, better, step):
    """On shuffles that the coach did not use, until the difference is three standard errors."""
    lines, gains = (better, best_sequel(table, step)), []
    while len(gains) < MOST_SHUFFLES:
        won, other = (
            chances_reached(table, line, SHUFFLES_AT_ONCE, CHECKING_SEED + len(gains), TO_THE_END)
            for line in lines
        )
        gains += np.subtract(won, other).tolist()
        if abs(fmean(gains)) > 3 * stdev(gains) / sqrt(len(gains)):
            break
    return fmean(gains)


def mistakes(suits, numbers):
    """A tie counts against the coach."""
    gains = []
    for player, number in product(("easy", "careless"), numbers):
        game = played(player, suits, number)
        coaching = studied(suits, number, game).coaching()
        for at, table, step, _ in judgement.decisions_of(
            numbered_deal(suits, number), game.steps()
        ):
            if at in coaching.mistakes:
                better = tuple(map(action_of, coaching.steps[at].better))
                gains.append(gain_to_the_end(table, better, step))
    if gains:
        favoured = sum(gain > 0 for gain in gains)
        low, high = wilson_interval(favoured, len(gains))
        yield (
            f"{favoured} of {len(gains)} favoured, {favoured / len(gains):.0%}",
            f"{low:.0%} to {high:.0%}",
            f"mean gain {100 * fmean(gains):.1f} points",
        )


def mean_of(values, digits):
    return f"{fmean(values):.{digits}f} ± {1.96 * stdev(values) / sqrt(len(values)):.{digits}f}"


def accuracy(suits, numbers):
    for player in ("random", *LEVELS):
        scores = [
            studied(suits, number, played(player, suits, number), True).to_store().accuracy
            for number in numbers
        ]
        yield player, mean_of(scores, 1)


def luck(suits, numbers):
    """The cards favour nobody, so a mean other than zero is choice that was taken for luck."""
    for player in ("easy", "careless"):
        lucks, losses = [], []
        for number in numbers:
            steps = played(player, suits, number).steps()
            decisions = judgement.decisions_of(numbered_deal(suits, number), steps)
            weighings = planner.weigh([(each.table, each.step) for each in decisions], Budget())
            by_key = dict(zip((each.key for each in decisions), weighings, strict=True))
            choices = judgement.choices_of(decisions, judgement.Findings(weighings=by_key))
            losses.append(100 * sum(choice.loss for choice in choices))
            change = chance_of(choices[-1].before) - chance_of(choices[0].before)
            lucks.append(100 * change + losses[-1])
        yield player, f"luck {mean_of(lucks, 1)} points", f"choices -{mean_of(losses, 1)}"


def speed(suits, numbers):
    """Shorter games are passed over, so this reads on past the last of the numbers."""
    games = ((number, played("wandering", suits, number)) for number in count(numbers[0]))
    seconds = []
    for number, game in islice(
        (each for each in games if each[1].moves == LONG_GAME), len(numbers)
    ):
        began = time.process_time()
        studied(suits, number, game).coaching()
        seconds.append(time.process_time() - began)
    yield (
        f"mean {mean_of(seconds, 2)} s of CPU",
        f"slowest {max(seconds):.2f} s",
    )


MEASURES = {
    "calibration": (calibration, 300),
    "mistakes": (mistakes, 8),
    "accuracy": (accuracy, 12),
    "luck": (luck, 60),
    "speed": (speed, 10),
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
