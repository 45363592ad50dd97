"""Deals a race's boards and begins its countdown."""

from ...games.queries import GameRow
from ...games.starting.creation import new_row
from ...rules import layout_text
from ...runtime.identifiers import new_id
from ...runtime.wallclock import now_ms
from ...solver.results import ProvenDeal
from .document import RaceDocument
from .store import time_limit_ms


def deal(race: RaceDocument, proven: ProvenDeal, countdown_ms: int) -> list[GameRow]:
    """Changes the document in place, and returns the boards to store with it."""
    race.status = "countdown"
    race.salt, race.layout = new_id(), layout_text(proven.position)
    race.starts_at = now_ms() + countdown_ms
    race.ends_at = race.starts_at + time_limit_ms(race)
    boards = []
    for entrant in race.entrants:
        board = new_row(entrant.player_id, "race", proven.position)._replace(
            race_id=race.id,
            computer=entrant.computer,
            no_undo=not race.undo,
            winnable=True,
            difficulty=proven.difficulty,
        )
        entrant.game_id, entrant.awaited = board.id, False
        boards.append(board)
    return boards
