"""Fit the chance of winning to the planner's own games, and rewrite calibration.json.

    uv run python -m bench.calibrate

Run it after any change to the planner. `bench.coach` checks the result.
See docs/internals/coach.md.
"""

import argparse
import json
import time

import numpy as np

from spider_solitaire.rules import SUIT_COUNTS, is_won, numbered_deal, play, visible
from spider_solitaire.solver import planner
from spider_solitaire.solver.calibration import CALIBRATION_FILE, CERTAIN
from spider_solitaire.solver.planner.advice import HARD_SKILL, best_plan
from spider_solitaire.solver.planner.chances import value_of_plan

FIRST_DEAL = 700_001
"""Deals from here to 799,999 are kept for this fit."""
STAGES = 6
# How firmly each stage is held to the line that they share. A game's tables are far from
# independent, so this counts for much less than as many games.
STIFFNESS = 300


def samples_of_game(position):
    """The deals left, the network's value and the outcome, for each table in doubt."""
    seen = []
    while not is_won(position):
        table = visible(position)
        if (plan := best_plan(table, HARD_SKILL)) is None:
            break
        if abs(value := value_of_plan(table, plan)) != CERTAIN:
            seen.append((table.deals_left, value))
        position = play(position, plan.step)
    return [(*sample, is_won(position)) for sample in seen]


def fit(samples):
    """Logistic regression by Newton's method: a slope and an offset for each stage."""
    stage, value, won = np.array(samples, float).T
    shared = np.column_stack([value, np.ones_like(value)])
    inputs = np.hstack([shared, *(shared * (stage == each)[:, None] for each in range(STAGES))])
    penalty = np.diag([0, 0] + [STIFFNESS] * (2 * STAGES))
    weights = np.zeros(inputs.shape[1])
    for _ in range(25):
        chance = 1 / (1 + np.exp(-inputs @ weights))
        curvature = (inputs.T * chance * (1 - chance)) @ inputs + penalty
        weights += np.linalg.solve(curvature, inputs.T @ (won - chance) - penalty @ weights)
    return (weights[:2] + weights[2:].reshape(STAGES, 2)).round(3).tolist()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--suits", nargs="+", type=int, choices=SUIT_COUNTS, default=SUIT_COUNTS)
    parser.add_argument("--deals", type=int, default=600, help="how many, for each suit count")
    options = parser.parse_args()
    if not 100 <= options.deals < 100_000:
        parser.error("--deals must be from 100 to 99,999")

    planner.warm_up()
    for suits in options.suits:
        began = time.process_time()
        numbers = range(FIRST_DEAL, FIRST_DEAL + options.deals)
        games = [samples_of_game(numbered_deal(suits, number)) for number in numbers]
        fitted = fit([sample for game in games for sample in game])
        lines = json.loads(CALIBRATION_FILE.read_text()) | {str(suits): fitted}
        rows = ",\n".join(f'  "{key}": {json.dumps(row)}' for key, row in lines.items())
        CALIBRATION_FILE.write_text(f"{{\n{rows}\n}}\n")
        wins, seconds = sum(game[0][-1] for game in games), time.process_time() - began
        print(f"{suits} suits: won {wins} of {len(games)} in {seconds:.0f} s of CPU; {fitted}")


if __name__ == "__main__":
    main()
