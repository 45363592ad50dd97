"""Fit the hint planner's value network by self-play, from random weights and a fixed seed.

    uv run python -m bench.hints_train

It plays shuffles of its own, never a numbered deal. See docs/internals/hints.md.
"""

import argparse
import time
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import numpy as np

from spider_solitaire.solver.planner.features import BLOCKS, FIRST_OUTPUT, ROWS
from spider_solitaire.solver.planner.memory import UNITS, new_memory
from spider_solitaire.solver.planner.value import ONE, WEIGHTS_FILE

from .hints_selfplay import MOST_DECISIONS, SAMPLE_WIDTH, add_gradient, play_game, set_targets


class Phase(NamedTuple):
    rounds: int
    budget: int  # positions searched for each decision
    rate: float  # of learning
    trace: float  # the lambda of TD(lambda)
    consolation: float  # a lost game scores this much of the share that was done


SCHEDULE = (
    Phase(rounds=30, budget=100, rate=3e-3, trace=0.8, consolation=0.8),
    Phase(rounds=70, budget=200, rate=2e-3, trace=0.7, consolation=0.3),
    Phase(rounds=200, budget=300, rate=1e-3, trace=0.6, consolation=0.2),
    Phase(rounds=250, budget=400, rate=6e-4, trace=0.5, consolation=0.1),
)
SUITS_IN_A_ROUND = (4,) * 150 + (2,) * 85 + (1,) * 15
SAMPLES_KEPT = 600_000
BATCH = 512
USES_OF_A_SAMPLE = 3
WEIGHT_DECAY = 0.05


class Learner:
    """Adam with weight decay. Games are played by a running average, which is less noisy."""

    def __init__(self, chance):
        self.weights = chance.normal(0, 0.02, (ROWS, UNITS)).astype(np.float32)
        self.weights[FIRST_OUTPUT:] *= 3
        self.weights[:, 0] = 0
        self.average = self.weights.copy()
        self._momentum, self._square = np.zeros_like(self.weights), np.zeros_like(self.weights)
        self._steps = 0

    def learn(self, samples, targets, batches, rate):
        for batch in batches:
            gradient = np.zeros_like(self.weights)
            add_gradient(self.weights, samples, targets, batch, gradient)
            self._steps += 1
            self._momentum += 0.1 * (gradient - self._momentum)
            self._square += 0.005 * (gradient * gradient - self._square)
            step = rate * (1 - 0.995**self._steps) ** 0.5
            self.weights -= step * self._momentum / (np.sqrt(self._square) + 0.1)
        self.weights[:, 1:] *= 1 - WEIGHT_DECAY * rate * len(batches)
        self.average += min(1, 300 * rate) * (self.weights - self.average)

    def whole_numbers(self):
        return np.round(self.average * ONE).astype(np.int32)


def play_round(memories, learner, phase, chance, wins):
    """Samples from a round of games, and the value that each should have had."""
    weights, count = learner.whole_numbers(), 0
    samples = np.empty((len(SUITS_IN_A_ROUND) * MOST_DECISIONS, SAMPLE_WIDTH), np.int16)
    outcomes = np.full(len(samples), -1, np.float32)
    for suits in SUITS_IN_A_ROUND:
        pack = np.array([card // 13 % suits << 4 | card % 13 + 1 for card in range(104)], np.uint8)
        memories["suits"] = suits
        made, won, done = play_game(
            memories, weights, chance.permutation(pack), phase.budget, samples[count:]
        )
        count += made
        outcomes[count - 1] = 1 if won else phase.consolation * done
        wins[suits] += won
    targets = np.empty(count, np.float32)
    set_targets(learner.average, samples[:count], outcomes, targets, phase.trace)
    return samples[:count], targets


def train(schedule):
    """Yields the weights after each phase."""
    chance, memories, seen = np.random.default_rng(1), new_memory(), 0
    learner = Learner(chance)
    samples = np.zeros((SAMPLES_KEPT, SAMPLE_WIDTH), np.int16)
    targets = np.zeros(SAMPLES_KEPT, np.float32)
    for phase in schedule:
        wins = Counter()
        for _ in range(phase.rounds):
            new_samples, new_targets = play_round(memories, learner, phase, chance, wins)
            places = (seen + np.arange(len(new_targets))) % SAMPLES_KEPT
            samples[places], targets[places] = new_samples, new_targets
            seen += len(places)
            # The oldest samples come from a much weaker player, so only the last quarter is used.
            recent = min(SAMPLES_KEPT, max(seen // 4, len(places)))
            ages = chance.integers(recent, size=(USES_OF_A_SAMPLE * len(places) // BATCH, BATCH))
            learner.learn(samples, targets, (seen - 1 - ages) % SAMPLES_KEPT, phase.rate)
        shares = (f"{wins[s] / SUITS_IN_A_ROUND.count(s) / phase.rounds:.1%}" for s in (1, 2, 4))
        print(f"{time.process_time():5.0f} s  {phase}  won {', '.join(shares)}", flush=True)
        yield learner.whole_numbers()


def write_weights(path, weights):
    names = [
        f"{name}[{','.join(map(str, index))}]"
        for name, shape in BLOCKS
        for index in np.ndindex(shape)
    ]
    lines = [
        f"# Written by bench/hints_train.py. A line is a feature and its weights, in 1/{ONE}ths.",
        "# The first adds straight to the log-odds of a win; the rest feed the hidden layer.",
        *(f"{name} {' '.join(map(str, row))}" for name, row in zip(names, weights, strict=True)),
    ]
    path.write_text("\n".join(lines) + "\n")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--output", type=Path, default=WEIGHTS_FILE, help="where to write them")
    output = parser.parse_args().output
    for weights in train(SCHEDULE):
        write_weights(output, weights)


if __name__ == "__main__":
    main()
