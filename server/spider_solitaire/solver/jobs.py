"""What a worker can be asked to do. Importing this loads numba."""

from collections.abc import Callable
from typing import Any

from spider_solitaire.solver import planner
from spider_solitaire.solver.deals import try_deal
from spider_solitaire.solver.review import review
from spider_solitaire.solver.search import decide, solve
from spider_solitaire.solver.wire import JobName

# Each is called with its request's arguments and then a budget.
JOBS: dict[JobName, Callable[..., Any]] = {
    "hints": lambda table, _: planner.plan_advice(table),
    "chance": lambda table, _: planner.chance(table),
    "weigh": planner.weigh,
    "compare": planner.compare,
    "computer_step": lambda table, level, _: planner.computer_step(table, level),
    "try_deal": lambda suits, difficulty, secret, _: try_deal(suits, difficulty, secret),
    "solve": solve,
    "decide": decide,
    "review": review,
}
