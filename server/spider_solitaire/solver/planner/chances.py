"""The chance of winning from a table, and what one step does to it. No hidden card is used."""

from collections.abc import Sequence
from math import sqrt
from statistics import fmean, stdev

from spider_solitaire.rules import DEAL, Move, Step, Table, is_won
from spider_solitaire.rules.lines import Line, before_turning, column_to_turn, line_end
from spider_solitaire.solver.budget import Budget
from spider_solitaire.solver.calibration import CERTAIN, calibrated, chance_of
from spider_solitaire.solver.results import Gain, Weighing

from . import search
from .advice import HARD_SKILL, HINT_SKILL, Plan, best_plan, borrowed_memory, line_of, search_table
from .columns import encode
from .play_outs import pile_starts, play_out, shuffles
from .value import ONE

_PLAY_OUT_BUDGET = 60
_PLAY_OUT_DECISIONS = 8
_SHUFFLES_AT_ONCE, _MOST_SHUFFLES = 48, 192
_CLEAR_AT = 3.5  # standard errors, after which more shuffles would change nothing


def chance(table: Table) -> float:
    """How often the hard computer wins from tables that look as good as this one."""
    return chance_of(log_odds(table, best_plan(table, HARD_SKILL)))


def value_of_plan(table: Table, plan: Plan | None) -> float:
    """The network's log-odds at the plan's goal, not yet calibrated."""
    while plan is not None and plan.goal == search.COLLECT:
        table = line_end(table, line_of(table, plan))
        plan = best_plan(table, HARD_SKILL)
    if plan is None:
        return CERTAIN if is_won(table) else -CERTAIN
    return CERTAIN if plan.goal == search.WIN else plan.value / ONE


def weigh(choices: Sequence[tuple[Table, Step | None]], budget: Budget) -> list[Weighing]:
    """For each table, the planner's own line, and what is left by a step that shows cards."""
    weighings = []
    for table, step in choices:
        budget.pause()
        plan = best_plan(table, HARD_SKILL)
        line = () if plan is None else line_of(table, plan)
        before = log_odds(table, plan)
        after = None
        if step == DEAL:
            # The smallest search values the table as it stands, and nothing else.
            after = log_odds(table, search_table(table, 2))
        elif step is not None and column_to_turn(left := before_turning(table, step)) is not None:
            after = log_odds(left, best_plan(left, HARD_SKILL))
        weighings.append(Weighing(before, line, after))
    return weighings


def compare(table: Table, step: Step, better: Line, budget: Budget) -> Gain:
    """How much more the line wins than the step, by short play-outs of both on the same cards."""
    if (hint := best_plan(table, HINT_SKILL)) is not None and hint.steps[:1] == (step,):
        return Gain(0.0, 0.0)  # a hint looks further than the coach, so following one is no mistake
    lines, gains = (better, best_sequel(table, step)), list[float]()
    while True:
        budget.pause()
        won, other = (
            chances_reached(table, line, _SHUFFLES_AT_ONCE, len(gains), _PLAY_OUT_DECISIONS)
            for line in lines
        )
        gains += [first - second for first, second in zip(won, other, strict=True)]
        gain = Gain(fmean(gains), stdev(gains) / sqrt(len(gains)))
        if len(gains) >= _MOST_SHUFFLES or abs(gain.mean) >= _CLEAR_AT * gain.error:
            return gain


def best_sequel(table: Table, step: Step) -> Line:
    """The step, and then the planner's own line if no card has been shown yet."""
    if (
        not isinstance(step, Move)
        or column_to_turn(left := before_turning(table, step)) is not None
    ):
        return (step,)
    plan = best_plan(left, HARD_SKILL)
    return (step,) if plan is None else (step, *line_of(left, plan))


def chances_reached(table: Table, line: Line, count: int, seed: int, decisions: int) -> list[float]:
    """The chance reached on each shuffle, after the line and so many decisions more."""
    end = line_end(table, line)
    if end.deals_left == 0 and column_to_turn(end) is None:
        return [chance(end)] * count
    cards, starts, chances = encode(end), pile_starts(table), []
    with borrowed_memory(table) as (memories, weights):
        for shuffle in shuffles(table, count, seed):
            memories[0]["deals_left"] = table.deals_left
            value = play_out(
                memories,
                weights,
                cards,
                line[-1] == DEAL,
                shuffle,
                starts,
                _PLAY_OUT_BUDGET,
                decisions,
            )
            deals_left = int(memories[0]["deals_left"])
            chances.append(chance_of(calibrated(value, table.suits, deals_left)))
    return chances


def log_odds(table: Table, plan: Plan | None) -> float:
    return calibrated(value_of_plan(table, plan), table.suits, table.deals_left)
