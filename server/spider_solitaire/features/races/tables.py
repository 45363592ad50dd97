"""What becomes of races when their players are deleted, merged or gone."""

from ...players.tables import can_return
from ...storage.lifecycle import Abandoned, InSteps, TableRules, has_row_in
from .merging import merge_races
from .quick import records

TABLES = (
    # The others keep their race, with a nameless rival in it.
    TableRules("races", erase="kept", merge=merge_races),
    TableRules(
        "racers",
        erase=InSteps("race_id"),
        # `merge_races` moves a seat together with its race. A seat is left only if both raced.
        merge="dropped",
        keeps_player=has_row_in("racers"),
        stays_in_merge="EXISTS (SELECT 1 FROM racers"
        " WHERE racers.race_id = games.race_id AND racers.player_id = games.owner_id)",
    ),
    TableRules("race_records", erase="at_once", merge=records.merge),
)

_NEVER_STARTED = "NOT EXISTS (SELECT 1 FROM games WHERE race_id = races.id)"
_NOBODY_LEFT = (
    "NOT EXISTS (SELECT 1 FROM racers"
    f" WHERE race_id = races.id AND {can_return('racers.player_id')})"
)
ABANDONED = [
    Abandoned("races", f"created_at < ? AND finished AND ({_NEVER_STARTED} OR {_NOBODY_LEFT})")
]
