"""Rates a quick race, in the transaction that finishes it."""

from collections.abc import Collection

from ....contests.paces import is_too_fast
from ....players import queries as player_queries
from ....players import ratings
from ....players.skill import Skill
from ....runtime.wallclock import now_ms
from ....storage import Sql
from ..document import Entrant, RaceDocument
from ..standings import places_in
from . import records

# A computer's rating was measured over many races, so there is little doubt about it.
COMPUTER_DEVIATION = 50


def rate(sql: Sql, race: RaceDocument, mover_ids: Collection[str]) -> None:
    """Rate those who made a move, and note each one's change in the document."""
    kind = ratings.race_kind(race.suits)
    player_queries.lock(sql, sorted(mover_ids))
    scores = [each.final for each in race.entrants if each.final is not None]
    places = places_in(race, scores)
    skills = [_skill_of(sql, each, kind) for each in race.entrants]

    for seat, (entrant, score) in enumerate(zip(race.entrants, scores, strict=True)):
        if entrant.player_id not in mover_ids:
            continue
        field: list[str | Skill] = [*skills]
        field[seat] = entrant.player_id
        own_places = list(places)
        if entrant.has_forfeited(score):
            # Leaving is a loss even to a rival who has left too.
            own_places[seat] = len(places) + 1
        change = ratings.record_result(sql, kind, field, own_places, now_ms())[seat]
        entrant.rating, entrant.rating_change = round(change.before.rating), change.points
        too_fast = score.time_ms is not None and is_too_fast(score.time_ms, score.moves)
        records.add(
            sql,
            entrant.player_id,
            race.suits,
            has_won=own_places[seat] == 1 and own_places.count(1) == 1,
            as_bot=race.for_bots or too_fast,
        )


def _skill_of(sql: Sql, entrant: Entrant, kind: str) -> Skill:
    assert entrant.rating is not None
    if entrant.computer is not None:
        return Skill(entrant.rating, COMPUTER_DEVIATION)
    # A rival who has deleted their data has only the rating that they sat down with.
    standing = ratings.of_player(sql, entrant.player_id).get(kind)
    return standing.skill if standing else Skill(entrant.rating)
