"""Hints, chances and computer players that see only what the player sees.

`web/js/planner/` is a second copy of the search, file for file. Change both together.
"""

from spider_solitaire.rules import DEAL, numbered_deal, visible

from .advice import computer_step, plan_advice, plan_hints
from .chances import chance, chances_reached, compare, weigh

__all__ = ["chance", "compare", "computer_step", "plan_advice", "plan_hints", "warm_up", "weigh"]


def warm_up() -> None:
    """Compile the kernels, or load them from the cache."""
    table = visible(numbered_deal(1, 1))
    plan_advice(table)
    chances_reached(table, (DEAL,), count=1, seed=0, decisions=1)
