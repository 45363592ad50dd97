"""What this process counts, for Prometheus. No label takes its value from a client."""

import asyncio
import time

import prometheus_client
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

prometheus_client.disable_created_metrics()  # type: ignore[no-untyped-call]

REGISTRY = CollectorRegistry()
ProcessCollector(registry=REGISTRY)

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)
_LAG_PROBE_SECONDS = 0.25

COMMAND_SECONDS = Histogram(
    "spider_command_seconds",
    "From checking a command to having stored it and told its players.",
    buckets=_SECONDS,
    registry=REGISTRY,
)
LOOP_LAG_SECONDS = Histogram(
    "spider_event_loop_lag_seconds",
    "How late a timer fires, and so how long any request waits for its turn.",
    buckets=_SECONDS,
    registry=REGISTRY,
)
REFUSALS = Counter(
    "spider_refusals", "Requests and socket messages refused.", ["code"], registry=REGISTRY
)
GAMES_STARTED = Counter(
    "spider_games_started", "Games that got their first move on this node.", registry=REGISTRY
)
GAMES_WON = Counter("spider_games_won", "Games that were won on this node.", registry=REGISTRY)


def _gauge(name: str, meaning: str) -> Gauge:
    return Gauge(f"spider_{name}", meaning, registry=REGISTRY)


# Set when they are asked for, so they cost nothing in between.
GAMES = _gauge("games", "Games in this node's memory.")
SOCKETS = _gauge("sockets", "Open sockets of games and races.")
RACES = _gauge("races", "Unfinished races that this node drives.")
STORE_QUEUE = _gauge("store_queue", "Reads and writes that wait for the store.")
STORE_FAILING = _gauge("store_failing", "1 from a failure of the store until it takes a write.")
SOLVER_QUEUE = _gauge("solver_queue", "Jobs that wait for a solver worker.")
SOLVER_WORKERS = _gauge("solver_workers", "Solver workers that are ready.")
BACKUP_AGE = _gauge("backup_age_seconds", "Since the last automatic copy; NaN if they are off.")


async def measure_loop_lag() -> None:
    while True:
        due = time.perf_counter() + _LAG_PROBE_SECONDS
        await asyncio.sleep(_LAG_PROBE_SECONDS)
        LOOP_LAG_SECONDS.observe(max(0, time.perf_counter() - due))
