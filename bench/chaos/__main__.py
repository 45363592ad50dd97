"""`uv run python -m bench.chaos`: the long run. It exits with 1 if a promise was broken."""

import argparse
import tempfile
import time
from collections import Counter
from contextlib import ExitStack

from tests.support.broker import Broker
from tests.support.postgres import Postgres

from .run import Plan, run


def main():
    parser = argparse.ArgumentParser(prog="python -m bench.chaos", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--commands", type=int, default=300_000, help="to be acknowledged")
    parser.add_argument("--sqlite", action="store_true", help="one node, instead of three")
    parser.add_argument("--broker", action="store_true", help="with Redis between the nodes")
    options = parser.parse_args()
    plan = Plan(
        seed=options.seed,
        commands=options.commands,
        nodes=1 if options.sqlite else 3,
        tables=12,
        commands_per_game=500,
        commands_between_faults=1500,
        longest_freeze=12,  # beyond the timeouts of locks, leases and the store
    )
    began = time.monotonic()
    with ExitStack() as running:
        if options.sqlite:
            folder = running.enter_context(tempfile.TemporaryDirectory())
            services = [f"{folder}/spider.sqlite3"]
        else:
            database = running.enter_context(Postgres())
            broker = running.enter_context(Broker()) if options.broker else None
            services = [database.new_database(), database, broker]
        with run(plan, *services) as outcome:
            return report(outcome, time.monotonic() - began)


def report(outcome, seconds):
    found = outcome.violations()
    figures = {
        "seconds": round(seconds),
        "games": len(outcome.games),
        "tournaments": len(outcome.tournaments),
        **outcome.counts,
        "watchers checked": sum(len(seen.watchers_ended_on) for seen, _ in outcome.games),
        **outcome.faults,
        "violations": len(found),
        **Counter(f"  {line.partition(':')[0]}" for line in found),
    }
    for name, figure in figures.items():
        print(f"{name:28}{figure:>9,}")
    for line in found[:20]:
        print(line)
    return 1 if found else 0


if __name__ == "__main__":
    raise SystemExit(main())
