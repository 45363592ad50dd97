"""The work on one game at one version, cut into jobs that each take a worker only a moment."""

from ...protocol.coach import Coaching
from ...rules import Game, Position
from ...solver import SolverPool
from ...solver.calibration import calibration_version
from . import judgement
from .judgement import Choice, Decision, Findings
from .queries import CoachedGame

MOST_MOVES = 2000
_DECISIONS_PER_JOB = 24
# Findings about undone moves are kept for a redo, until there are this many.
_MOST_WEIGHINGS = 3 * MOST_MOVES
_WEIGHING_PERCENT, _PERCENT_PER_SUSPECT = 60, 5


class Study:
    """What is known about a game's moves, and what to ask next."""

    def __init__(self, start: Position, game: Game, version: int) -> None:
        self._steps, self._version = game.steps(), version
        self._decisions = judgement.decisions_of(start, self._steps)
        self._findings = Findings()

    def adopt(self, stored: CoachedGame | None) -> None:
        """Take over the stored findings, unless another planner made them."""
        if stored is not None and stored.calibration == calibration_version():
            self._findings = Findings.model_validate_json(stored.findings)

    def is_done(self, *, accuracy_only: bool) -> bool:
        return not self._unweighed() and (accuracy_only or self._suspect() is None)

    def is_stored_as(self, stored: CoachedGame | None) -> bool:
        return stored is not None and stored.game_version >= self._version

    def is_rated_in(self, stored: CoachedGame | None) -> bool:
        """An accuracy stays when the calibration changes, so that no game is rated twice."""
        return stored is not None and stored.accuracy is not None and self.is_stored_as(stored)

    async def advance(self, solver: SolverPool, *, accuracy_only: bool) -> None:
        """Run the next job, if one is left."""
        findings = self._findings
        if some := self._unweighed()[:_DECISIONS_PER_JOB]:
            choices = [(decision.table, decision.step) for decision in some]
            weighings = await solver.weigh(choices)
            findings.weighings.update(zip((each.key for each in some), weighings, strict=True))
        elif not accuracy_only and (suspect := self._suspect()):
            _, table, step, key = suspect.decision
            assert step is not None
            findings.gains[key] = await solver.compare(table, step, suspect.line)

    def to_store(self, *, accuracy_only: bool = False) -> CoachedGame:
        findings, keys = self._findings, {decision.key for decision in self._decisions}
        if len(findings.weighings) > _MOST_WEIGHINGS:
            findings.weighings = {k: v for k, v in findings.weighings.items() if k in keys}
            findings.gains = {k: v for k, v in findings.gains.items() if k in keys}
        accuracy = None
        if unweighed := len(self._unweighed()):
            percent = _WEIGHING_PERCENT - _WEIGHING_PERCENT * unweighed // len(self._decisions)
        else:
            accuracy = judgement.accuracy_of(self._choices()) if self._steps else None
            tried = _PERCENT_PER_SUSPECT * len(keys & findings.gains.keys())
            percent = min(99, _WEIGHING_PERCENT + tried) if self._suspect() else 100
        if accuracy_only and not (unweighed or findings.gains):
            # Most games are never reviewed, and their weighings would outweigh their logs.
            findings, percent = Findings(), 0
        return CoachedGame(
            calibration_version(), self._version, percent, accuracy, findings.model_dump_json()
        )

    def coaching(self) -> Coaching:
        return judgement.coaching_of(self._steps, self._choices(), self._findings, self._version)

    def _unweighed(self) -> list[Decision]:
        return [each for each in self._decisions if each.key not in self._findings.weighings]

    def _choices(self) -> list[Choice]:
        return judgement.choices_of(self._decisions, self._findings)

    def _suspect(self) -> Choice | None:
        return judgement.next_suspect(self._choices(), self._findings)
