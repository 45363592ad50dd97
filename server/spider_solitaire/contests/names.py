"""Tells apart the players of one contest who have the same name."""

from collections import Counter
from collections.abc import Iterable

from ..players.imitations import appearance
from ..protocol.players import Player


def with_distinct_names(players: Iterable[Player]) -> list[Player]:
    """Number the repeats, so that the second Sam is "Sam 2".

    Give the players in joining order: a newcomer then changes nobody else's name.
    """
    taken, holders = set[str](), Counter[str]()
    distinct = []
    for player in players:
        name, typed = player.name, appearance(player.name)
        while name and appearance(name) in taken:  # deleted players are all nameless
            holders[typed] += 1
            name = f"{player.name} {holders[typed] + 1}"
        taken.add(appearance(name))
        distinct.append(player if name == player.name else player.model_copy(update={"name": name}))
    return distinct
