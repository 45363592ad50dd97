"""How strong a player, a computer or a puzzle is, and how a result changes that."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

# On the familiar scale, a lead of 400 points means odds of ten to one.
_POINTS_PER_LOG_ODDS = 400 / math.log(10)
_SETTLED_DEVIATION = 110


class Skill(NamedTuple):
    """An estimate of strength. The defaults are a newcomer's."""

    rating: float = 1500
    deviation: float = 350

    @property
    def is_provisional(self) -> bool:
        return self.deviation > _SETTLED_DEVIATION


_MODEL = PlackettLuce(
    beta=_POINTS_PER_LOG_ODDS / math.sqrt(2),
    # Each result adds this much doubt, so that a rating can follow a player who improves.
    tau=8,
    # The library's default narrows the deviation so slowly that a rating swings for hundreds of
    # results. With 1 it narrows as Glicko's does.
    gamma=lambda *_: 1.0,
)


def after_result(skills: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
    """Everybody's skill after one contest. The lowest place is best, and equal places are a tie."""
    teams = [[_MODEL.rating(float(rating), float(deviation))] for rating, deviation in skills]
    rated = _MODEL.rate(teams, ranks=[float(place) for place in places])
    return [Skill(member.mu, member.sigma) for (member,) in rated]


def opponent_for_chance(skill: Skill, chance: float) -> float:
    """The rating that this skill beats so often. The less is known, the wider the gap must be."""
    spread = math.hypot(_POINTS_PER_LOG_ODDS, skill.deviation)
    return skill.rating - spread * math.log(chance / (1 - chance))


def combined(first: Skill, second: Skill) -> Skill:
    """One estimate from two of the same player. The surer one weighs more."""
    weights = first.deviation**-2, second.deviation**-2
    rating = (first.rating * weights[0] + second.rating * weights[1]) / sum(weights)
    return Skill(rating, min(first.deviation, second.deviation))
