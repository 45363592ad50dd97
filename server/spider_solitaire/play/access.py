"""Who may do and see what. Every route and socket asks here, and nowhere else decides."""

from collections.abc import Sequence
from typing import NamedTuple

from ..protocol.errors import Refusal
from ..protocol.state import Role
from ..storage import Store, daily, races
from ..storage.games import GameRow
from .timeline import Timeline
from .wallclock import end_of, now_ms


class Contest(NamedTuple):
    """The race or daily deal that a game is part of, as far as rights depend on it."""

    is_on: bool = False
    rivals: frozenset[str] = frozenset()
    hints: bool = True
    watchers_get_hints: bool = True
    faces_public: bool = True
    # Whatever `faces_public` says, these viewers see no faces, and those do.
    barred: frozenset[str] = frozenset()
    admitted: frozenset[str] = frozenset()


NO_CONTEST = Contest()


class Rights(NamedTuple):
    """The fields of `protocol.state.Viewer`."""

    player_id: str | None
    role: Role
    blind: bool
    can_hint: bool
    can_reveal: bool
    can_suggest: bool

    @property
    def plays(self) -> bool:
        return self.role in ("owner", "partner")


def is_contested(row: GameRow) -> bool:
    return row.race_id is not None or row.ranked


async def contest_of(store: Store, row: GameRow, viewer_ids: Sequence[str]) -> Contest:
    if row.race_id is not None:
        race = await store.read(races.load, row.race_id)
        if race is None:
            return NO_CONTEST
        rivals = frozenset(entrant.player_id for entrant in race.entrants)
        if race.status == "finished":
            return Contest(rivals=rivals)
        playing = await store.read(races.still_playing, race.id)
        return Contest(
            True, rivals, race.hints, faces_public=race.spectators == "open", barred=playing
        )
    if row.ranked and row.day is not None and now_ms() < end_of(row.day):
        finished = await store.read(daily.finished_among, row.day, row.suits, viewer_ids)
        # A hint that a watcher took could be passed on, and would leave the attempt unmarked.
        return Contest(is_on=True, watchers_get_hints=False, faces_public=False, admitted=finished)
    return NO_CONTEST


def plays(row: GameRow, timeline: Timeline, player_id: str | None) -> bool:
    return player_id == row.owner_id or player_id in timeline.partners


def rights_of(row: GameRow, timeline: Timeline, contest: Contest, player_id: str | None) -> Rights:
    is_player = plays(row, timeline, player_id)
    role: Role
    if is_player:
        role = "owner" if player_id == row.owner_id else "partner"
    else:
        role = "rival" if player_id in contest.rivals else "watcher"
    sees_faces = (
        is_player
        or player_id in contest.admitted
        or (contest.faces_public and player_id not in contest.barred)
    )
    return Rights(
        player_id,
        role,
        blind=not sees_faces,
        can_hint=sees_faces and contest.hints and (is_player or contest.watchers_get_hints),
        can_reveal=not contest.is_on and (is_player or timeline.is_over),
        can_suggest=not (is_player or contest.is_on or timeline.is_over),
    )


def require_player(row: GameRow, timeline: Timeline, player_id: str | None) -> None:
    if player_id is None:
        raise Refusal("unauthenticated", "Only a player may do this. Send your session's token.")
    if not plays(row, timeline, player_id):
        raise Refusal("forbidden", "You are watching this game. Only its players may do this.")


def require_owner(row: GameRow, player_id: str) -> None:
    if player_id != row.owner_id:
        raise Refusal("forbidden", "Only the game's owner may do this.")


def require_own_table(row: GameRow, player_id: str) -> None:
    """For sharing a board, which would be outside help in a contest."""
    require_owner(row, player_id)
    if is_contested(row):
        raise Refusal("forbidden", "A race or a ranked daily attempt is played alone.")


def require_hints(row: GameRow, rights: Rights) -> None:
    if rights.can_hint:
        return
    if rights.blind:
        cause = "you may not see these cards"
    elif row.ranked:
        cause = "in today's daily attempt they are only for its player"
    else:
        cause = "they are off in this race"
    raise Refusal("forbidden", f"No hints: {cause}.")


def require_reveal(row: GameRow, rights: Rights) -> None:
    if rights.can_reveal:
        return
    if row.race_id is not None:
        until = "the race ends"
    elif row.ranked and row.day is not None and now_ms() < end_of(row.day):
        until = "the day ends, at midnight UTC"
    else:
        until = "the game ends, unless you play in it"
    raise Refusal("forbidden", f"This would reveal hidden cards, so it is closed until {until}.")


def require_suggestions(rights: Rights) -> None:
    if not rights.can_suggest:
        raise Refusal("forbidden", "Only a watcher of an open, uncontested game may suggest.")
