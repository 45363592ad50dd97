"""Steps a second on one core, for `spider eval random` and for the Gymnasium environment.

    uv run python -m bench.bots

It counts CPU time, start-up included for the command, and exits with 1 if either is too slow.
A bot of your own also pays for a `State` and for the check of its answer, so that is shown too.
"""

import json
import os
import random
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import gymnasium

LEAST_STEPS_A_SECOND = 20_000
DEALS, STEPS = 1500, 50_000
OWN_BOT = """
import random

def choose(state):
    commands = [
        {"type": "move", "from": source, "to": target, "count": count}
        for source, by_count in enumerate(state.targets) if any(by_count)
        for count, targets in enumerate(by_count, start=1)
        for target in targets
    ] + [{"type": "deal"}] * state.can_deal
    return random.choice(commands) if commands and state.moves < 500 else None
"""


def children_seconds():
    times = os.times()
    return times.children_user + times.children_system


def eval_rate(bot, suits, deals):
    command = [sys.executable, "-m", "spider_solitaire", "eval", bot, "--workers", "1"]
    command += ["--suits", str(suits), "--number", f"1-{deals}", "--json"]
    started = children_seconds()
    output = subprocess.run(command, capture_output=True, check=True).stdout
    seconds = children_seconds() - started
    return sum(len(json.loads(line)["moves"]) for line in output.splitlines()) / seconds


def environment_rate(suits):
    """With `make`'s wrappers, the resets and the choice of a random legal action."""
    env, chooser = gymnasium.make("spider_solitaire.env:Spider-v0", suits=suits), random.Random(1)
    _, info = env.reset(seed=1)
    started = time.process_time()
    for _ in range(STEPS):
        legal = info["action_mask"].view(bool).nonzero()[0]
        _, _, terminated, truncated, info = env.step(legal[chooser.randrange(len(legal))])
        if terminated or truncated:
            _, info = env.reset()
    return STEPS / (time.process_time() - started)


def own_bot_rate(suits):
    with TemporaryDirectory() as folder:
        (file := Path(folder, "own.py")).write_text(OWN_BOT)
        return eval_rate(f"{file}:choose", suits, DEALS // 3)


def main():
    print("| Suits | `spider eval random` | The environment | Your own random bot |")
    print("|---|---|---|---|")
    rates = []
    for suits in (1, 2, 4):
        rates += [eval_rate("random", suits, DEALS), environment_rate(suits)]
        cells = (f"{round(rate, -2):,.0f}" for rate in (*rates[-2:], own_bot_rate(suits)))
        print(f"| {suits} | {' | '.join(cells)} |", flush=True)
    return int(min(rates) < LEAST_STEPS_A_SECOND)


if __name__ == "__main__":
    sys.exit(main())
