"""Every benchmark still runs to its last line. The runs are tiny, so their figures mean nothing."""

import re
import shlex
import subprocess
import sys

import pytest

from tests.support.server import ROOT, environment

# Each has the benchmark with its arguments, and a pattern for the last figure that it prints.
RUNS = {
    "backup --megabytes 5 --seconds 0.3 --rate 40": r"Ratio of the p99s: \d",
    "bots": r"\| 4 \| \d",
    "calibrate --suits 1 --deals 100": r"1 suits: won \d+ of 100",
    "chaos --sqlite --commands 300": r"violations +0",
    "coach accuracy --suits 1 --deals 2": r"1-suit \|",
    "coach calibration --suits 1 --deals 2": r"1-suit \|",
    "coach luck --suits 1 --deals 2": r"1-suit \|",
    "coach mistakes --suits 1 --deals 2": r"1-suit \|",
    "coach speed --suits 2 --deals 2": r"slowest \d",
    "dead_ends --games 3": r"frame dropped meanwhile: \d",
    "deletion 50": r"50 games: 204 .* 0 refused",
    "device_hints --games 1 --timed 1 --suits 1": r"hints differ on 0 of \d",
    "disk": r"PostgreSQL: -?\d",
    "fair_sharing --seconds 0.5 --moves 10": r"waits for \d",
    "hints_train --output weights.txt": r"won \d",
    "load --scale 0.05 --only Spider fanout moves batches games": r"games, Spider: \w+ -?\d",
    "load --scale 0.05 --only Spider sockets latency solving crowd": r"crowd, Spider: \w+ \d",
    "load --scale 0.05 store long-game soak": r"soak, Spider: \w+ -?\d",
    "long_game --commands 1000 --turns 1": r"ratio \d",
    "offline --runs 1": r"commands synced +median +\d",
    "page_load --runs 1": r"not slowed +median +\d",
    "puzzles next --size 1": r"ms; \d",
    "puzzles ratings --size 1": r"± \d",
    "puzzles reasons --size 1": r"first reasons",
    "quick_races --people 6 --seconds 1": r"Seated twice: 0",
    "race_ratings ladder --suits 1 --deals 2 --out ladder.txt": r"hard",
    "race_ratings players --suits 1 --deals 2 --careers 1": r"outside 35%",
    "sizing --players 2": r"flat out: .* the broker",
    "solo_cost --players 1 --rounds 1": r"today ÷ \w+: \d",
    "solver grades --deals 12": r"hard: \d+% .*\n$",
    "solver lines --deals 1": r"4 suits: median \d",
    "solver memory --deals 1": r"peak memory: \d",
    "solver record --deals 2": r"won within 60 s: 2 of 2",
    "solver reviews --deals 1": r"4 suits: .* games",
    "solver speed --deals 2": r"4 suits: won \d",
    "solver thirds --deals 3": r"4 suits: \d",
    "standard_deals random": r"\| `random` \| \d",
    "tournament 4 --seconds 3": r"cpu_ratio=1",
}
# Run first, with the benchmark as `bench`, for those whose size or output no option sets.
SET_UP = {
    "bots": "bench.DEALS, bench.STEPS = 3, 100",
    "calibrate": "bench.CALIBRATION_FILE = copy(bench.CALIBRATION_FILE)",
    "disk": "bench.WAVES, bench.SETTLING_WAVES, bench.GAMES_PER_WAVE = 2, 1, 4",
    "hints_train": "bench.SCHEDULE = [bench.SCHEDULE[0]._replace(rounds=1, budget=10)]",
    "solver": "bench.BUSY_SECONDS = 1",
    "standard_deals": "bench.GUIDE = copy(bench.GUIDE)",
}
NOT_PROGRAMS = {"hints_selfplay", "release"}
RUNNER = """
import pathlib, shutil, {module} as bench
copy = lambda path: pathlib.Path(shutil.copy(path, ".")).resolve()
{set_up}
bench.main()
"""


def test_every_benchmark_has_a_smoke_run():
    files = {path.stem for path in (ROOT / "bench").glob("*.py")}
    packages = {path.parent.name for path in (ROOT / "bench").glob("*/__main__.py")}
    assert {run.split()[0] for run in RUNS} == (files | packages) - NOT_PROGRAMS


@pytest.mark.slow
@pytest.mark.timeout(600)
@pytest.mark.skipif(sys.platform != "linux", reason="the benchmarks read /proc")
@pytest.mark.parametrize("run", RUNS)
def test_a_benchmark_runs(run, tmp_path):
    name, *arguments = shlex.split(run)
    module = f"bench.{name}.__main__" if (ROOT / "bench" / name).is_dir() else f"bench.{name}"
    program = RUNNER.format(module=module, set_up=SET_UP.get(name, ""))
    ended = subprocess.run(
        [sys.executable, "-c", program, *arguments],
        cwd=tmp_path,
        env=environment() | {"PYTHONPATH": str(ROOT)},
        capture_output=True,
        text=True,
    )
    assert ended.returncode == 0, ended.stderr
    assert "no figures" not in ended.stdout, ended.stderr
    assert re.search(RUNS[run], ended.stdout), ended.stdout
