"""Splits each change in the chance of winning into loss and luck. It sees only visible tables."""

import hashlib
from collections.abc import Sequence
from math import exp, inf
from statistics import fmean
from typing import NamedTuple

from pydantic import BaseModel

from ...protocol.coach import CoachedStep, Coaching
from ...protocol.commands import command_of
from ...protocol.games import Purpose
from ...rules import DEAL, Move, Position, Step, Table, play, visible
from ...rules.lines import Line, can_be_played_back
from ...solver.calibration import CERTAIN, calibration_version, chance_of
from ...solver.results import Gain, Weighing

MISTAKES = 3
_MOST_SUSPECTS = 8
_SUSPECT_LOSS = 0.01
_PLAIN_LOSS = 0.04  # enough to show the computer's line with no play-outs
_CONFIRMING_ERRORS = 2
_LEAST_GAIN = 0.01  # in a game that is as good as decided, a worse move is not worth a lesson
_ACCURACY_STEEPNESS = 10  # giving away 7% of the odds at each choice scores half
_WORST_LOSS = 1.0  # in log-odds, so that one blunder does not outweigh a whole game


class Decision(NamedTuple):
    """A step that cannot be played straight back, or with no step, the game's last table."""

    at: int
    table: Table
    step: Step | None
    key: str  # the same whenever the table and the step are


class Findings(BaseModel):
    """What the workers have found about a game's decisions, by their keys."""

    weighings: dict[str, Weighing] = {}
    gains: dict[str, Gain] = {}


class Choice(NamedTuple):
    """A decision, with the log-odds of winning before it and once it is made."""

    decision: Decision
    line: Line
    before: float
    after: float

    @property
    def loss(self) -> float:
        return chance_of(self.before) - chance_of(self.after)

    @property
    def is_early_deal(self) -> bool:
        """The planner would have turned a card first."""
        return self.decision.step == DEAL and self.loss > 0 and self.line[-1] != DEAL


def decisions_of(start: Position, steps: Sequence[Step]) -> list[Decision]:
    """Tables that are joined by reversible moves are equally good, so only the last is weighed."""
    decisions, position = [], start
    for at, step in enumerate([*steps, None]):
        table = visible(position)
        if not (isinstance(step, Move) and can_be_played_back(table, step)):
            key = hashlib.blake2b(repr((table, step)).encode(), digest_size=8).hexdigest()
            decisions.append(Decision(at, table, step, key))
        if step is not None:
            position = play(position, step)
    return decisions


def choices_of(decisions: Sequence[Decision], findings: Findings) -> list[Choice]:
    """Every decision must have been weighed."""
    weighings = [findings.weighings[decision.key] for decision in decisions]
    # A table is worth at least what the player went on to reach from it with no card shown.
    worths: list[tuple[float, float]] = []
    ahead = -inf
    for weighing in reversed(weighings):
        left = ahead if weighing.after is None else weighing.after
        ahead = max(weighing.before, left)
        worths.append((ahead, left))

    choices, kept = [], -inf
    for decision, weighing, (worth, left) in zip(decisions, weighings, worths[::-1], strict=True):
        before = max(worth, kept)
        # The planner may pass over a slightly better goal for a nearer one, and that is no loss.
        is_worse = decision.step not in (None, *weighing.line[:1]) and left < weighing.before
        after = left if is_worse else before
        choices.append(Choice(decision, weighing.line, before, after))
        kept = after if weighing.after is None else -inf
    return choices


def accuracy_of(choices: Sequence[Choice]) -> int:
    """In odds, not in chances, or bad play would cost nothing once the game is nearly lost."""
    losses = [
        min(_WORST_LOSS, choice.before - choice.after)
        for choice in choices[:-1]
        if choice.before > -CERTAIN
    ]
    return round(100 * exp(-_ACCURACY_STEEPNESS * fmean(losses or [0])))


def next_suspect(choices: Sequence[Choice], findings: Findings) -> Choice | None:
    """The next loss to put to play-outs, until enough are confirmed."""
    confirmed = 0
    for choice in _suspects(choices):
        if (gain := findings.gains.get(choice.decision.key)) is None:
            return choice
        confirmed += _is_mistake(gain)
        if confirmed == MISTAKES:
            break
    return None


def coaching_of(
    steps: Sequence[Step], choices: Sequence[Choice], findings: Findings, version: int
) -> Coaching:
    mistakes, suspect = list[int](), set[int]()
    for choice in _suspects(choices):
        if len(mistakes) == MISTAKES:
            break
        if _is_mistake(gain := findings.gains[choice.decision.key]):
            mistakes.append(choice.decision.at)
        elif not _confirms(gain):
            suspect.add(choice.decision.at)

    coached: list[CoachedStep] = []
    made = 0  # how many of the choices
    start = chance = _shown(choices[0].before)
    for at, step in enumerate(steps):
        choice, previous, kept = choices[made], chance, chance
        better: Line = ()
        if choice.decision.at == at:
            made += 1
            kept, chance = _shown(choice.after), _shown(choices[made].before)
            is_plain = choice.loss >= _PLAIN_LOSS or choice.is_early_deal
            if at in mistakes or (is_plain and at not in suspect):
                better = choice.line
        coached.append(
            CoachedStep(
                command=command_of(step),
                chance=chance,
                loss=round(previous - kept, 6),
                luck=round(chance - kept, 6),
                better=[command_of(each) for each in better],
                purpose=Purpose.of(choice.decision.table, better) if better else None,
            )
        )
    return Coaching(
        version=version,
        calibration=calibration_version(),
        start_chance=start,
        accuracy=accuracy_of(choices),
        steps=coached,
        mistakes=mistakes,
    )


def _shown(log_odds: float) -> float:
    return round(chance_of(log_odds), 6)


def _suspects(choices: Sequence[Choice]) -> list[Choice]:
    losing = [each for each in choices if each.loss >= _SUSPECT_LOSS or each.is_early_deal]
    return sorted(losing, key=lambda choice: -choice.loss)[:_MOST_SUSPECTS]


def _is_mistake(gain: Gain) -> bool:
    return _confirms(gain) and gain.mean >= _LEAST_GAIN


def _confirms(gain: Gain) -> bool:
    return gain.mean > _CONFIRMING_ERRORS * gain.error
