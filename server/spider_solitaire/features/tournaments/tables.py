"""What becomes of tournaments when their players are deleted, merged or gone."""

from ...players.tables import can_return
from ...storage.lifecycle import Abandoned, TableRules, has_row_in
from .merging import merge_tournaments

# A deleted player's results stay in the standings, without a name. `merge_tournaments` moves the
# seats and the boards too, except where both players took part.
TABLES = (
    TableRules("tournaments", erase="kept", merge=merge_tournaments),
    TableRules(
        "tournament_seats",
        erase="kept",
        merge="dropped",
        # A host who does not play has a seat as well.
        keeps_player=has_row_in("tournament_seats"),
    ),
    TableRules("tournament_boards", erase="kept", merge="dropped"),
)

_IDLE = "changed_at < ? AND NOT EXISTS (SELECT 1 FROM leases WHERE name = tournaments.id)"
_NEVER_STARTED = "NOT EXISTS (SELECT 1 FROM tournament_boards WHERE tournament_id = tournaments.id)"
_NOBODY_LEFT = (
    "NOT EXISTS (SELECT 1 FROM tournament_seats"
    f" WHERE tournament_id = tournaments.id AND {can_return('tournament_seats.player_id')})"
)
ABANDONED = [Abandoned("tournaments", f"{_IDLE} AND ({_NEVER_STARTED} OR {_NOBODY_LEFT})")]
