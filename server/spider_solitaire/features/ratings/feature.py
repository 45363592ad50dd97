"""Registers the ratings' routes, and what becomes of a player's ratings."""

from ...core import Core
from ...players import ratings
from ...players.tables import can_return
from ...storage.lifecycle import TableRules, has_row_in
from ...transport.feature import Feature, Reference
from ...transport.reference.examples import NOW
from .routes import router

_NEW = {"rating": 1500, "games": 0, "provisional": True}
_REFERENCE = Reference(
    {},
    {
        "Ratings": {
            "puzzles": {"rating": 1574, "games": 1, "provisional": True},
            "races": {"1": _NEW, "2": _NEW, "4": _NEW},
        },
        "RatingHistory": {
            "puzzles": [{"at": NOW, "rating": 1574}],
            "races": {"1": [], "2": [], "4": []},
        },
    },
)


def build(core: Core) -> list[object]:
    is_rated = f"{has_row_in('ratings')} AND {can_return('players.id')}"
    core.lifecycle.add(
        TableRules("ratings", erase="at_once", merge=ratings.merge, keeps_player=is_rated)
    )
    return []


FEATURE = Feature(build, router, _REFERENCE)
