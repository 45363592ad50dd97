"""Measure the solver: `uv run python bench/solver.py MEASURE`.

Searches are limited and timed in CPU time on one core, so other load changes little.
A measure that has a target exits with 1 if it misses.
"""

import argparse
import asyncio
import gc
import math
import os
import statistics
import sys
import time
from collections import Counter
from itertools import cycle, product
from pathlib import Path

from platformdirs import user_cache_path

from spider_solitaire.rules import DEAL, SUIT_COUNTS, is_won, numbered_deal, play, visible
from spider_solitaire.solver import SolverPool, planner
from spider_solitaire.solver.budget import Budget
from spider_solitaire.solver.deals import grade, hardness
from spider_solitaire.solver.jit import source_digest
from spider_solitaire.solver.review import review
from spider_solitaire.solver.search import decide, solve, warm_up

UNDECIDED = numbered_deal(4, 14934)
BUSY_SECONDS = 20


def cpu_budget(seconds):
    return Budget(seconds, clock=time.process_time)


def timed(search, suits, number, seconds):
    position, started = numbered_deal(suits, number), time.process_time()
    solution = search(position, cpu_budget(seconds))
    return solution, time.process_time() - started


def percentile(values, share):
    return sorted(values)[math.ceil(share * len(values)) - 1]


def spread(seconds):
    return ", ".join(
        f"{name} {1000 * percentile(seconds, share):.1f} ms"
        for name, share in (("median", 0.5), ("p99", 0.99), ("most", 1))
    )


def rate(outcomes):
    """A share of wins, with its 95% Wilson interval."""
    games, wins, z = len(outcomes), sum(outcomes), 1.96
    middle = (wins + z * z / 2) / (games + z * z)
    half = z * math.sqrt(wins * (games - wins) / games + z * z / 4) / (games + z * z)
    return f"{wins / games:.0%} ({middle - half:.0%} to {middle + half:.0%}) of {games}"


def speed(deals=1000):
    """Wins within one second, and the time to a replayed win."""
    met = True
    for suits, share in ((1, 1), (2, 1), (4, 0.997)):
        runs = [timed(decide, suits, number, 1) for number in range(1, deals + 1)]
        won = sum(solution.verdict == "winnable" and took <= 1 for solution, took in runs)
        seconds = [took for _, took in runs]
        print(f"{suits} suits: won {won} of {deals}; {spread(seconds)}")
        met &= won >= share * deals and statistics.median(seconds) <= 0.005
    return met


def journalled_runs(deals):
    """(verdict, seconds) for each deal from 1 up. A change to the solver begins a new journal."""
    path = user_cache_path("spider-solitaire", ensure_exists=True) / f"record-{source_digest()}.txt"
    print(f"The journal is {path}", flush=True)
    with path.open("a+", buffering=1) as journal:
        journal.seek(0)
        runs = {int(n): (verdict, float(took)) for n, verdict, took in map(str.split, journal)}
        # Searches repeat exactly, so putting the slow ones off changes only the order.
        for limit, number in product((3, 60), range(1, deals + 1)):
            verdict, took = runs.get(number, ("unknown", 0))
            if verdict == "unknown" and took < limit:
                (verdict, _), took = timed(decide, 4, number, limit)
                runs[number] = verdict, took
                journal.write(f"{number} {verdict} {took}\n")
                if took > 1:
                    print(f"deal {number}: {verdict} in {took:.1f} s", flush=True)
    return [runs[number] for number in range(1, deals + 1)]


def record(deals=31999):
    """Four-suit deals from 1 up, with a minute for each. It resumes where it was stopped."""
    runs = journalled_runs(deals)
    won = [took for verdict, took in runs if verdict == "winnable"]
    print(f"{sum(took for _, took in runs):.0f} s in all; the wins: {spread(won)}")
    for limit in (0.1, 1, 5, 60):
        print(f"won within {limit} s: {sum(took <= limit for took in won)} of {deals}")
    for number, (verdict, _) in enumerate(runs, start=1):
        if verdict != "winnable":
            print(f"not won: {number}, {verdict}")
    return deals - len(won) <= 9


def lines(deals=200):
    """The length of the line shown to a player, deals included, within one second."""
    medians = {}
    for suits in SUIT_COUNTS:
        runs = [timed(solve, suits, number, 1) for number in range(1, deals + 1)]
        lengths = [len(solution.steps) or math.inf for solution, _ in runs]
        medians[suits] = statistics.median(lengths)
        print(
            f"{suits} suits: median {medians[suits]} moves, p90 {percentile(lengths, 0.9)}; "
            f"{spread([took for _, took in runs])}"
        )
    return medians[4] <= 140


def blind_game(position, level):
    """A computer player's steps, seeing no hidden card and never undoing, and whether it won."""
    steps = []
    while not is_won(position) and (step := planner.computer_step(visible(position), level)):
        position = play(position, step)
        steps.append(step)
    return steps, is_won(position)


def grades(deals=600):
    """How often a player who sees no hidden card wins the deals of each grade."""
    for suits, level in ((1, "easy"), (2, "medium"), (4, "medium")):
        positions = [numbered_deal(suits, number) for number in range(1, deals + 1)]
        started = time.process_time()
        graded = [grade(position) for position in positions]
        took = (time.process_time() - started) / deals
        print(f"{suits} suits, {1000 * took:.1f} ms a grade, against the {level} computer player")
        won = [blind_game(position, level)[1] for position in positions]
        for name in ("easy", "medium", "hard"):
            outcomes = [win for win, found in zip(won, graded, strict=True) if found == name]
            print(f"  {name}: {rate(outcomes)}")
    return True


def thirds(deals=1500):
    """The limits that split deals into three grades. Run it again after changing the beam."""
    for suits in SUIT_COUNTS:
        scores = [hardness(numbered_deal(suits, 400_000 + index)) for index in range(deals)]
        print(f"{suits} suits:", *(round(limit) for limit in statistics.quantiles(scores, n=3)))
    return True


def reviews(deals=10):
    """What three seconds settle of games that the easy computer player lost."""
    for suits in (2, 4):
        verdicts, exact, games = Counter(), 0, 0
        for number in range(1, deals + 1):
            start = numbered_deal(suits, number)
            steps, won = blind_game(start, "easy")
            if not won:
                strip = review(start, steps, cpu_budget(3))
                verdicts.update(strip)
                games, exact = games + 1, exact + ("unknown" not in strip)
        shares = ", ".join(f"{n / verdicts.total():.0%} {name}" for name, n in verdicts.items())
        print(f"{suits} suits: {shares}; {exact} of {games} games with no unknown position")
    return True


def cpu_seconds(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


async def peak_megabytes(deals):
    workers = SolverPool(workers=1, queue_limit=8, memory_mb=400)
    workers.start()
    try:
        await workers.wait_ready()
        [pid] = workers.pids
        print(f"ready after {cpu_seconds(pid):.1f} s")
        for job in (workers.solve(UNDECIDED, 3600), workers.review(UNDECIDED, [DEAL] * 5, 3600)):
            analysis, enough = asyncio.create_task(job), cpu_seconds(pid) + BUSY_SECONDS
            for number in cycle(range(1, deals + 1)):
                await asyncio.sleep(1)
                await workers.hints(visible(numbered_deal(4, number)))
                if analysis.done() or cpu_seconds(pid) > enough:
                    break
            analysis.cancel()
        status = Path(f"/proc/{pid}/status").read_text()
    finally:
        await workers.close()
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6


def memory(deals=100):
    """A worker's peak over 20 s each of a hopeless analysis and review, with hints (Linux)."""
    peak = asyncio.run(peak_megabytes(deals))
    print(f"peak memory: {peak:.0f} MB")
    return peak <= 400


def main():
    measures = {m.__name__: m for m in (speed, record, lines, grades, thirds, reviews, memory)}
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog="\n".join(f"{name:9}{measure.__doc__}" for name, measure in measures.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("measure", choices=measures)
    parser.add_argument("--deals", type=int, help="how many, instead of the measure's own number")
    arguments = parser.parse_args()
    if arguments.measure != "memory":
        warm_up()
        gc.freeze()  # as a worker does
    met = measures[arguments.measure](*[arguments.deals] if arguments.deals else [])
    return 0 if met else "The target is missed."


if __name__ == "__main__":
    sys.exit(main())
