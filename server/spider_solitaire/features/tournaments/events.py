"""What happens to tournaments, for `Bus.subscribe`."""

from typing import NamedTuple


class TournamentChanged(NamedTuple):
    """Its document, a seat or a board's row has a new stamp."""

    tournament_id: str
