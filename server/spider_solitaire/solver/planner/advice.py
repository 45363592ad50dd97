"""Turns the search's goals into hints with reasons, and into a computer racer's steps."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, NamedTuple

from spider_solitaire.rules import (
    DEAL,
    SET_SIZE,
    Hint,
    Level,
    Move,
    Reason,
    Step,
    Table,
    fits,
    run_length,
)
from spider_solitaire.rules.lines import Line, before_turning, column_to_turn
from spider_solitaire.solver.results import Advice

from . import search
from .columns import encode
from .lines import goal_line
from .memory import COLUMNS, LARGEST_BUDGET, new_memory
from .value import ONE, Weights, load_weights


class _Skill(NamedTuple):
    budget: int  # positions searched for each step
    last_resort: int  # and searched again before settling for a set, or giving up
    blur: int = 0  # the most that noise adds to a goal's value


class Plan(NamedTuple):
    """The best goal that a search found, and the way to it."""

    steps: Line  # empty only on a table that is won, or has a card waiting to be turned
    goal: int
    value: int  # the network's, of the goal
    is_partial: bool  # only the first step is known

    @property
    def step(self) -> Step:
        return self.steps[0]


HINT_SKILL = _Skill(budget=20_000, last_resort=LARGEST_BUDGET)
HARD_SKILL = _Skill(budget=5000, last_resort=LARGEST_BUDGET)
"""Also the coach's, which weighs every move of every game, and cannot afford a hint's search."""
# Fewer suits forgive more, so it takes a greater handicap to keep the levels apart.
_SKILLS: dict[Level, dict[int, _Skill]] = {
    "easy": {
        1: _Skill(budget=25, last_resort=2000, blur=2 * ONE),
        2: _Skill(budget=30, last_resort=2000, blur=ONE),
        4: _Skill(budget=40, last_resort=2000, blur=ONE // 3),
    },
    "medium": {
        1: _Skill(budget=40, last_resort=8000, blur=2 * ONE),
        2: _Skill(budget=150, last_resort=8000, blur=2 * ONE // 3),
        4: _Skill(budget=150, last_resort=8000),
    },
    "hard": dict.fromkeys((1, 2, 4), HARD_SKILL),
}
_SECOND_THOUGHT_BUDGET = 100
_SECOND_THOUGHTS = 3

_memory_lock = threading.Lock()


def plan_hints(table: Table) -> list[Hint]:
    """Best first, each from a different column. Following the first never repeats a position.

    Empty only when no deal remains and no way forward was found.
    """
    return [Hint(plan.step, reason) for plan, reason in _ideas(table)]


def plan_advice(table: Table) -> list[Advice]:
    """The same hints, each with the line that it opens."""
    return [
        Advice(plan.step, reason, line_of(table, plan, HINT_SKILL))
        for plan, reason in _ideas(table)
    ]


def line_of(table: Table, plan: Plan, skill: _Skill = HARD_SKILL) -> Line:
    """The plan's steps, up to the first that shows a card: there the planner thinks again."""
    line: list[Step] = []
    for step in plan.steps:
        line.append(step)
        if not isinstance(step, Move):
            break
        table = before_turning(table, step)
        if column_to_turn(table) is not None:
            break
    else:
        if plan.is_partial and (rest := best_plan(table, skill)):
            line += line_of(table, rest, skill)
    return tuple(line)


def _ideas(table: Table) -> list[tuple[Plan, Reason]]:
    plan = best_plan(table, HINT_SKILL)
    if plan is None or not plan.steps:
        return []
    ideas, ruled_out = [(plan, _reason(table, plan))], 0
    for _ in range(_SECOND_THOUGHTS):
        ruled_out |= 1 << (plan.step.source if isinstance(plan.step, Move) else COLUMNS)
        plan = search_table(table, _SECOND_THOUGHT_BUDGET, ruled_out=ruled_out)
        if plan is None:
            break
        # With the best move ruled out, a line may open with any idle move just to get back to it.
        if (reason := _reason(table, plan)) != "prepares":
            ideas.append((plan, reason))
    return ideas


def computer_step(table: Table, level: Level) -> Step | None:
    """What a computer racer does next, or None when it gives up. It never repeats a position."""
    plan = best_plan(table, _SKILLS[level][table.suits])
    return plan.step if plan is not None and plan.steps else None


def best_plan(table: Table, skill: _Skill) -> Plan | None:
    # A search that has found a goal finds one again a move later. So play can pass to an earlier
    # search of these three, but never back, and cannot swing between them.
    plan = search_table(table, skill.budget, blur=skill.blur)
    if plan is not None and plan.goal != search.COLLECT:
        return plan
    return search_table(table, skill.last_resort, blur=skill.blur) or search_table(
        table, skill.last_resort, blur=skill.blur, every_move=True
    )


@cache
def _equipment() -> tuple[Any, Weights]:
    return new_memory(), load_weights()


@contextmanager
def borrowed_memory(table: Table) -> Iterator[tuple[Any, Weights]]:
    """The one search memory, set up for a plain search of this table, and the weights."""
    with _memory_lock:
        memories, weights = _equipment()
        memory = memories[0]
        memory["suits"], memory["deals_left"] = table.suits, table.deals_left
        memory["blur"], memory["every_move"], memory["ruled_out"] = 0, False, 0
        yield memories, weights


def search_table(
    table: Table, budget: int, *, blur: int = 0, every_move: bool = False, ruled_out: int = 0
) -> Plan | None:
    cards = encode(table)
    with borrowed_memory(table) as (memories, weights):
        memory = memories[0]
        memory["blur"], memory["every_move"], memory["ruled_out"] = blur, every_move, ruled_out
        search.search(memories, weights, cards, budget)
        goal, first, value = (int(memory[name]) for name in ("goal", "goal_first", "goal_value"))
        if goal == search.NO_GOAL:
            return None
        codes = goal_line(memories).tolist() if first != search.NO_MOVE else []
    # A cheaper way to the goal, with another first move, may have turned up after it was chosen.
    is_partial = first != search.NO_MOVE and codes[:1] != [first]
    steps: list[Step] = [
        Move(code >> 8, code >> 4 & 15, code & 15) for code in ([first] if is_partial else codes)
    ]
    if goal == search.DEAL and not is_partial:
        steps.append(DEAL)
    return Plan(tuple(steps), goal, value, is_partial)


def _reason(table: Table, plan: Plan) -> Reason:
    if not isinstance(plan.step, Move):
        return "deal"
    source, parents = table.columns[plan.step.source], table.columns[plan.step.target].up
    left, moved = source.up[: -plan.step.count], source.up[-plan.step.count :]
    joined = run_length(parents + moved)
    if joined == SET_SIZE:
        return "collects_set"
    if not left:
        return "turns_card" if source.down else "empties_column"
    if joined > run_length(source.up):
        return "joins_run"
    if not parents:
        empty = sum(not column.up for column in table.columns)
        only_fills = DEAL in plan.steps[: empty + 1]
        return "fills_column" if only_fills else "prepares"
    return "prepares" if fits(moved[0], left[-1]) else "builds"
