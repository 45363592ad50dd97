"""Finding deals that are proven winnable, and grading them."""

from spider_solitaire.rules import (
    Difficulty,
    Position,
    SuitCount,
    numbered_deal,
    random_number,
    secret_deal,
)
from spider_solitaire.solver.attempts import run_beam
from spider_solitaire.solver.budget import Budget
from spider_solitaire.solver.layout import layout_of
from spider_solitaire.solver.results import ProvenDeal
from spider_solitaire.solver.search import proven
from spider_solitaire.solver.styles import QUICK

_PLAYERS = 12
_PLAYER_WIDTH = {1: 1, 2: 2, 4: 2}
_GRADE_LIMITS = {1: (145, 630), 2: (740, 1575), 4: (2405, 2705)}
"""The hardness that a third, and two thirds, of deals stay under: `bench/solver.py thirds`."""
_PROOF_WIDTHS = (16, 32, 64, 128)


def hardness(position: Position) -> float:
    """How much a dozen short-sighted searches leave on the table, on average."""
    layout, width, budget = layout_of(position), _PLAYER_WIDTH[position.suits], Budget()
    games = (run_beam(layout, QUICK, width, seed, budget) for seed in range(_PLAYERS))
    return sum(game.shortfall for game in games) / _PLAYERS


def grade(position: Position) -> Difficulty:
    score, (easy, medium) = hardness(position), _GRADE_LIMITS[position.suits]
    return "easy" if score < easy else "medium" if score < medium else "hard"


def try_deal(suits: SuitCount, difficulty: Difficulty | None, secret: bool) -> ProvenDeal | None:
    """Shuffle once. None if that deal has another grade, or is not quickly proven winnable.

    The effort is bounded in positions, a few hundredths of a second at most, and not by a clock.
    """
    number = None if secret else random_number()
    position = secret_deal(suits) if number is None else numbered_deal(suits, number)
    found = grade(position)
    if difficulty not in (None, found):
        return None
    return ProvenDeal(position, number, found) if is_quickly_won(position) else None


def is_quickly_won(position: Position) -> bool:
    layout = layout_of(position)
    for width in _PROOF_WIDTHS:
        if line := run_beam(layout, QUICK, width, width, Budget()).line:
            proven(position, line)
            return True
    return False
