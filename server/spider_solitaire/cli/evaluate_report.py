"""What `spider eval` prints and saves."""

import json
import math
import re
import sys
import time
from bisect import bisect_left
from collections import Counter
from functools import cache
from itertools import accumulate
from pathlib import Path
from typing import Any, Self

from tqdm import tqdm

from ..bots.evaluation import Outcome
from ..bots.significance import sign_test, wilson_interval
from ..protocol import files
from ..protocol.commands import command_json
from ..protocol.games import FullPosition
from ..rules import SETS_TO_WIN, SuitCount, numbered_deal
from .drawing import counted
from .terminal import inert, show

_SIGNIFICANT = 0.05
_FAILURES_SHOWN = 5
_TIME_STEP = 1.02  # times are counted in steps of 2%, so a long run takes no more memory

_command_json = cache(command_json)


class _Tally:
    """One bot's results so far."""

    def __init__(self, name: str) -> None:
        self.name, self.deals, self.sets, self.moves = name, 0, 0, 0
        self._moves_in_wins, self._times = Counter[int](), Counter[int]()
        self._failures, self._examples, self._trace = Counter[str](), list[str](), ""

    @property
    def wins(self) -> int:
        return self._moves_in_wins.total()

    def add(self, outcome: Outcome) -> None:
        self.deals += 1
        self.sets += outcome.sets
        self.moves += len(outcome.steps)
        self._moves_in_wins.update([len(outcome.steps)] * outcome.won)
        self._times.update([round(math.log(t, _TIME_STEP)) for t in outcome.move_seconds if t])
        if outcome.error:
            self._failures[kind := outcome.error.partition(":")[0]] += 1
            self._trace = self._trace or outcome.trace
            if self._failures[kind] == 1 or len(self._examples) < _FAILURES_SHOWN:
                place = f"deal {outcome.number}, move {len(outcome.steps) + 1}"
                self._examples.append(f"    {place}: {inert(outcome.error)}")

    def lines(self) -> list[str]:
        low, high = wilson_interval(self.wins, self.deals)
        moves = f"{self.moves / self.deals:.0f} a deal"
        if self.wins:
            moves += f", {_quantile(self._moves_in_wins, 0.5)} in the median win"
        lines = [
            self.name,
            f"  Won     {self.wins} of {self.deals}, {self.wins / self.deals:.1%} "
            f"(95% interval: {low:.1%} to {high:.1%})",
            f"  Sets    {self.sets / self.deals:.2f} of {SETS_TO_WIN} a deal",
            f"  Moves   {moves}",
        ]
        if self._times:
            median, p99, slowest = (
                _duration(_TIME_STEP ** _quantile(self._times, share)) for share in (0.5, 0.99, 1)
            )
            lines.append(f"  Time    {median} for the median move, p99 {p99}, slowest {slowest}")
        if self._failures:
            kinds = ", ".join(f"{count} {kind}" for kind, count in self._failures.most_common())
            lines += [f"  Failed  {counted(self._failures.total(), 'deal')}: {kinds}"]
            lines += self._examples + [f"    {inert(line)}" for line in self._trace.splitlines()]
        return lines


class Report:
    """A progress bar, and then a summary: of the deals so far, if the run is interrupted."""

    def __init__(
        self,
        bots: list[str],
        suits: SuitCount,
        numbers: range,
        folder: Path | None,
        *,
        as_json: bool,
    ) -> None:
        self._suits, self._numbers, self._folder, self._as_json = suits, numbers, folder, as_json
        self._tallies, self._saved = list(map(_Tally, bots)), 0
        self._win_leads, self._set_leads = Counter[bool](), Counter[bool]()

    def __enter__(self) -> Self:
        total = self._numbers.stop - self._numbers.start
        self._bar = tqdm(total=total, unit="deal", leave=False, disable=None)
        self._started = time.perf_counter()
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        self._bar.close()
        if kind in (None, KeyboardInterrupt) and self._tallies[-1].deals:
            if self._as_json:
                print(self._summary(), file=sys.stderr)
            else:
                show(self._summary())

    def add(self, outcomes: list[Outcome]) -> None:
        for tally, outcome in zip(self._tallies, outcomes, strict=True):
            tally.add(outcome)
            if self._folder and not outcome.won:
                self._save(self._folder, tally.name, outcome)
        first, last = outcomes[0], outcomes[-1]
        if first.won != last.won:
            self._win_leads[first.won] += 1
        if first.sets != last.sets:
            self._set_leads[first.sets > last.sets] += 1
        if self._as_json:
            line = {"number": str(first.number)} | _fields(first)
            if len(outcomes) > 1:
                line["against"] = _fields(last)
            with tqdm.external_write_mode():
                show(json.dumps(line))
        wins = " to ".join(str(tally.wins) for tally in self._tallies)
        self._bar.set_postfix_str(f"won {wins}", refresh=False)
        self._bar.update()

    def _save(self, folder: Path, bot: str, outcome: Outcome) -> None:
        record = files.Record(
            format=files.FORMAT,
            version=files.VERSION,
            player=bot,
            suits=self._suits,
            number=str(outcome.number),
            position=FullPosition.of(numbered_deal(self._suits, outcome.number)),
            commands=list(map(files.notation, outcome.steps)),
        )
        name = "-".join([*re.findall(r"\w+", bot), f"{self._suits}suit", str(outcome.number)])
        (folder / f"{name}.json").write_bytes(files.write_record(record))
        self._saved += 1

    def _summary(self) -> str:
        first, deals = self._numbers.start, self._tallies[-1].deals
        played = f"Deal {first}" if deals == 1 else f"Deals {first} to {first + deals - 1}"
        seconds = time.perf_counter() - self._started
        parts = [[f"{played}, {counted(self._suits, 'suit')}, in {seconds:.1f} s"]]
        parts += [tally.lines() for tally in self._tallies]
        if len(self._tallies) > 1:
            wins = self._verdict("Wins", self._win_leads, "alone won")
            parts.append(wins + self._verdict("Sets", self._set_leads, "got more on"))
        if self._folder:
            parts.append([f"Saved {counted(self._saved, 'lost game')} in {self._folder}"])
        return "\n\n".join(map("\n".join, parts))

    def _verdict(self, measure: str, leads: Counter[bool], did: str) -> list[str]:
        (first, second), ahead, behind = self._tallies, leads[True], leads[False]
        chance = sign_test(ahead, behind)
        verdict = "no real difference is shown, since luck could do this"
        if chance < _SIGNIFICANT:
            verdict = f"{(first if ahead > behind else second).name} is really better"
        p = "p < 0.001" if chance < 0.001 else f"p = {chance:.2g}"
        return [
            f"{measure}: {verdict} ({p}).",
            f"  {first.name} {did} {counted(ahead, 'deal')}, and {second.name} {did} {behind}.",
        ]


def _fields(outcome: Outcome) -> dict[str, Any]:
    moves = list(map(_command_json, outcome.steps))
    error = {"error": outcome.error} if outcome.error else {}
    return {"won": outcome.won, "sets": outcome.sets, "moves": moves} | error


def _quantile(counts: Counter[int], share: float) -> int:
    values = sorted(counts)
    ranks = list(accumulate(counts[value] for value in values))
    return values[bisect_left(ranks, share * ranks[-1])]


def _duration(seconds: float) -> str:
    return f"{seconds:.1f} s" if seconds >= 1 else f"{float(f'{seconds * 1000:.2g}'):g} ms"
