"""`make bench`, or `python -m bench.load [SCENARIO ...]`."""

import argparse
import json
import os
import resource
import signal
import sys
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AsyncExitStack
from statistics import median
from typing import Any, NamedTuple

import httpx
import uvloop

from . import OUT, growth, memory, speed
from .contenders import BoardgameIo, Colyseus, Contender, Floor, PlainSpider, ReleasedSpider, Spider
from .process import GENERATOR_CORE, cores_awake
from .report import Results, write_report
from .sockets import BenchFailure
from .traffic import Figures

Kind = type[Contender]

_EVERYONE = (Spider, Colyseus, BoardgameIo, Floor)
_OPEN_FILES = 11_000


class Scenario(NamedTuple):
    run: Callable[[Sequence[Kind], float], Awaitable[list[Figures]]]
    kinds: Sequence[Kind] = (Spider,)
    in_turns: bool = False  # or else each server runs alone, from start to finish


def _alone(
    measure: Callable[[Any, float], Awaitable[Figures]], *kinds: Kind, **settings: object
) -> Scenario:
    async def run(kinds: Sequence[Kind], scale: float) -> list[Figures]:
        async with kinds[0](**settings) as server:
            return [await measure(server, scale)]

    return Scenario(run, kinds)


def _in_turns(
    measure: Callable[[Contender, float], AsyncIterator[Figures]], *kinds: Kind
) -> Scenario:
    """A virtual machine's speed wanders, so servers whose CPU is compared alternate rounds."""

    async def run(kinds: Sequence[Kind], scale: float) -> list[Figures]:
        async with AsyncExitStack() as stack:
            players = [measure(await stack.enter_async_context(kind()), scale) for kind in kinds]
            rounds = [[await anext(player) for player in players] for _ in range(speed.ROUNDS)]
        return [
            {name: median(figures[name] for figures in own) for name in own[0]}
            for own in zip(*rounds[1:], strict=True)
        ]

    return Scenario(run, kinds, in_turns=True)


def _with_own_store(measure: Callable[[float], Awaitable[Figures]]) -> Scenario:
    async def run(_: Sequence[Kind], scale: float) -> list[Figures]:
        return [await measure(scale)]

    return Scenario(run)


SCENARIOS = {
    "fanout": _in_turns(speed.fanout, *_EVERYONE, PlainSpider, ReleasedSpider),
    "moves": _in_turns(speed.moves, *_EVERYONE, PlainSpider, ReleasedSpider),
    "batches": _in_turns(speed.batches, Spider, Colyseus),
    "latency": _alone(speed.latency, *_EVERYONE),
    "solving": _alone(speed.latency_while_solving, Spider, solver_workers=1),
    "crowd": _alone(speed.crowd, *_EVERYONE),
    "sockets": _alone(memory.idle_sockets, *_EVERYONE, PlainSpider),
    "games": _alone(memory.live_games, Spider),
    "store": _with_own_store(growth.large_store),
    "long-game": _with_own_store(growth.long_game),
    "soak": _alone(memory.soak, Spider),
}


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="python -m bench.load",
        description="Measure Spider beside its rivals. Figures, a table and a chart go to "
        "bench/load/out, where those of scenarios that are not run again are kept.",
    )
    parser.add_argument(
        "scenarios", nargs="*", metavar="SCENARIO", help=f"{', '.join(SCENARIOS)} (default: all)"
    )
    servers = [kind.name for kind in SCENARIOS["moves"].kinds]
    parser.add_argument("--only", action="append", choices=servers, help="run just this server")
    parser.add_argument(
        "--scale", type=float, default=1, help="below 1, a shorter trial whose figures are not kept"
    )
    arguments = parser.parse_args()
    if unknown := set(arguments.scenarios) - SCENARIOS.keys():
        parser.error(f"no scenario is called {min(unknown)}; choose from {', '.join(SCENARIOS)}")
    if not 0.05 <= arguments.scale <= 1:
        parser.error("--scale runs from 0.05 to 1")
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    if most < _OPEN_FILES:
        parser.error(f"the limit on open files is {most}; raise it to {_OPEN_FILES}")
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    os.sched_setaffinity(0, {GENERATOR_CORE})
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that servers are stopped too
    OUT.mkdir(exist_ok=True)
    with cores_awake():
        return _measure(arguments.scenarios or list(SCENARIOS), arguments.only, arguments.scale)


def _measure(scenarios: list[str], only: list[str] | None, scale: float) -> int:
    failed = False
    for name in scenarios:
        scenario = SCENARIOS[name]
        kinds = [kind for kind in scenario.kinds if not only or kind.name in only]
        for group in [kinds] if scenario.in_turns else [[kind] for kind in kinds]:
            try:
                results = uvloop.run(scenario.run(group, scale))
            except (BenchFailure, ExceptionGroup, OSError, httpx.HTTPError) as failure:
                print(f"{name} failed: {failure!r}", file=sys.stderr)
                results, failed = [{} for _ in group], True
            for kind, figures in zip(group, results, strict=True):
                shown = ", ".join(f"{k} {v:.2f}" for k, v in figures.items() if "_at_" not in k)
                print(f"{name}, {kind.name}: {shown or 'no figures'}", flush=True)
                if scale == 1:
                    _keep(name, kind.name, figures)
    if scale == 1:
        print(f"\n{write_report(_kept(), OUT)}")
    return int(failed)


def _kept() -> Results:
    path = OUT / "results.json"
    return json.loads(path.read_text()) if path.exists() else {}


def _keep(scenario: str, server: str, figures: Figures) -> None:
    results = _kept()
    results.setdefault(scenario, {})[server] = figures
    (OUT / "results.json").write_text(json.dumps(results, indent=1))


if __name__ == "__main__":
    sys.exit(main())
