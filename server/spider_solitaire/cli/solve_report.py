"""What `spider solve` prints: results to standard output, and progress to standard error."""

import json
import statistics
import sys
import time
from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Self

from tqdm import tqdm

from ..protocol.commands import command_json
from ..rules import Move, Position, Step, card_name, play
from ..solver import Verdict
from ..solver.batch import Outcome


class Report:
    """A context manager. A range gets its summary on the way out, even if it was interrupted."""

    def __init__(self, count: int, *, as_json: bool) -> None:
        self._count, self._as_json = count, as_json
        self.shows_moves = as_json or count == 1
        self._verdicts: Counter[Verdict] = Counter()
        self._seconds, self._lengths = array("f"), array("I")
        self._started = time.monotonic()
        self._bar = tqdm(
            desc="Starting the solver",
            total=count,
            unit=" deals",
            leave=False,
            disable=None,  # that is, unless it has a terminal
            smoothing=0,
            miniters=1,
            bar_format="Solving..." if count == 1 else None,
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._bar.close()
        if self._count > 1 and self._verdicts:
            print(self._summary(), file=sys.stderr if self._as_json else sys.stdout, flush=True)

    def add(self, outcome: Outcome) -> None:
        verdict, steps = outcome.solution
        if not self._verdicts:
            self._bar.reset()  # or the workers' start would skew its estimate
        self._verdicts[verdict] += 1
        self._seconds.append(outcome.seconds)
        if verdict == "winnable":
            self._lengths.append(len(steps))
        self._bar.set_description_str(f"{self._verdicts['winnable']:,} winnable", refresh=False)
        self._bar.update()
        if self._as_json:
            self._print(_json_line(outcome))
        elif self._count == 1:
            self._print("\n".join([_headline(outcome), *told(outcome.puzzle.position, steps)]))
        elif verdict != "winnable":
            self._print(_headline(outcome))

    def _print(self, text: str) -> None:
        with self._bar.external_write_mode():
            print_cards(text)

    def _summary(self) -> str:
        verdicts, done = self._verdicts, self._verdicts.total()
        deals = f"{done:,}" if done == self._count else f"Stopped after {done:,} of {self._count:,}"
        lines = [
            f"{deals} deals in {_duration(time.monotonic() - self._started)}: "
            f"{verdicts['winnable']:,} winnable, {verdicts['lost']:,} lost, "
            f"{verdicts['unknown']:,} unknown.",
            f"Time a deal: median {_duration(statistics.median(self._seconds))}, "
            f"longest {_duration(max(self._seconds))}.",
        ]
        if self.shows_moves and self._lengths:
            lines.append(f"Moves a win: median {statistics.median(self._lengths):g}.")
        return "\n".join(lines)


def print_cards(text: str) -> None:
    # A console or a file in a legacy encoding has no suit symbols.
    if not sys.stdout.encoding.lower().startswith("utf"):
        text = text.translate(str.maketrans("♠♥♦♣", "SHDC"))
    print(text, flush=True)


def _json_line(outcome: Outcome) -> str:
    number, (verdict, steps) = outcome.puzzle.number, outcome.solution
    return json.dumps(
        {
            "number": None if number is None else str(number),
            "verdict": verdict,
            "moves": [command_json(step) for step in steps],
        }
    )


def _headline(outcome: Outcome) -> str:
    number, (verdict, steps) = outcome.puzzle.number, outcome.solution
    name = "This position" if number is None else f"Deal {number}"
    if verdict == "lost":
        return f"{name}: lost. Every line of play was tried."
    if verdict == "unknown":
        return f"{name}: unknown after {_duration(outcome.seconds)}. More --seconds may decide it."
    if not steps:
        return f"{name}: already won."
    return f"{name}: winnable in {len(steps)} {'move' if len(steps) == 1 else 'moves'}."


def told(position: Position, steps: Sequence[Step]) -> Iterator[str]:
    for turn, step in enumerate(steps, start=1):
        words = "Deal"
        if isinstance(step, Move):
            cards = position.columns[step.source].up[-step.count :]
            run = "-".join(map(card_name, cards if step.count == 1 else (cards[0], cards[-1])))
            words = f"{run} from column {step.source + 1} to {step.target + 1}"
        home_before, position = len(position.home), play(position, step)
        if len(position.home) > home_before:
            words += f" ({len(position.home)} of 8 sets home)"
        yield f"{turn:4}. {words}"


def _duration(seconds: float) -> str:
    return f"{1000 * seconds:.1f} ms" if seconds < 1 else f"{seconds:,.1f} s"
