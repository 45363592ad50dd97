"""Who sits in a race and who hosts it. Each function changes the document in place."""

from ...games import access
from ...players.queries import PlayerRow
from ...protocol.errors import Refusal
from ...protocol.races import MAX_RACERS
from ...rules import Level
from ...runtime.identifiers import new_id
from ...runtime.wallclock import now_ms
from .document import Entrant, RaceDocument

# The document is read whole, so it remembers only so many.
_MAX_REMOVED = 100


def seat(race: RaceDocument, entrant: Entrant) -> None:
    access.require_not_removed(race.removed_ids, entrant.player_id)
    if len(race.entrants) >= MAX_RACERS:
        raise Refusal("race_full", f"A race takes {MAX_RACERS} racers at most. You can watch.")
    race.entrants.append(entrant)


def seat_computer(race: RaceDocument, level: Level) -> PlayerRow:
    """Returns the computer's player, which must be stored with the race."""
    computer = PlayerRow(new_id(), f"Computer ({level})", True, now_ms(), now_ms())
    seat(race, Entrant(player_id=computer.id, computer=level))
    return computer


def arrive(race: RaceDocument, entrant: Entrant) -> None:
    """The racer has come to the lobby, and takes over from a host who has not."""
    entrant.awaited = False
    if (host := race.entrant(race.host_id)) and host.awaited:
        race.host_id = entrant.player_id


def take_leave(race: RaceDocument, entrant: Entrant) -> None:
    if race.status == "lobby":
        race.entrants.remove(entrant)
    else:
        entrant.has_left = True
    if race.host_id == entrant.player_id:
        # Somebody who was only invited cannot host, so a rematch that all have left is withdrawn.
        here = (e.player_id for e in race.entrants if not (e.computer or e.has_left or e.awaited))
        race.host_id = next(here, None)
    is_empty = not race.entrants if race.quick else race.host_id is None
    if race.status == "lobby" and is_empty:
        race.status, race.ends_at = "finished", now_ms()


def remove(race: RaceDocument, entrant: Entrant) -> None:
    """A person whom the host removes may not come back."""
    if entrant.computer is None and entrant.player_id != race.host_id:
        race.removed_ids = [*race.removed_ids, entrant.player_id][-_MAX_REMOVED:]
    take_leave(race, entrant)


def free_deleted(lobby: RaceDocument, existing_ids: frozenset[str]) -> None:
    """Free the seats of players who have been deleted."""
    gone = [each for each in lobby.entrants if each.player_id not in existing_ids]
    # The host goes last, so as not to hand over to another who is gone.
    for entrant in sorted(gone, key=lambda each: each.player_id == lobby.host_id):
        take_leave(lobby, entrant)
