"""How far a count of wins can be trusted."""

from math import exp, lgamma, log, sqrt

_Z_95 = 1.96


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    """The 95% interval of the win rate."""
    square = _Z_95**2
    centre = wins + square / 2
    spread = _Z_95 * sqrt(wins * (games - wins) / games + square / 4)
    return max(0, (centre - spread) / (games + square)), (centre + spread) / (games + square)


def sign_test(ahead: int, behind: int) -> float:
    """The chance that equal bots split the deals on which they differ at least this unevenly.

    For wins, this is McNemar's exact test.
    """
    deals = ahead + behind
    scale = lgamma(deals + 1) - deals * log(2)
    tail = sum(
        exp(scale - lgamma(count + 1) - lgamma(deals - count + 1))
        for count in range(min(ahead, behind) + 1)
    )
    return min(1, 2 * tail)
