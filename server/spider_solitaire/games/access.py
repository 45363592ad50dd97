"""Who may see and do what. A mode supplies the facts of a contest; only this module decides."""

from collections.abc import Sequence
from typing import TypeVar

from ..protocol.errors import Refusal
from ..protocol.state import Role, Viewer
from .state.live import LiveGame
from .state.modes import Contest

T = TypeVar("T")


def plays(live: LiveGame, player_id: str | None) -> bool:
    return player_id == live.row.owner_id or player_id in live.timeline.partners


def plays_locally(live: LiveGame, player_id: str | None) -> bool:
    is_alone = player_id == live.row.owner_id and not live.timeline.partners
    return is_alone and live.mode.can_be_local


async def rights(live: LiveGame, player_id: str | None) -> Viewer:
    return rights_in(await _contest(live, player_id), live, player_id)


def rights_in(contest: Contest, live: LiveGame, player_id: str | None) -> Viewer:
    """For many viewers at once, after one call of `Mode.contest` for them all."""
    is_owner, is_player = player_id == live.row.owner_id, plays(live, player_id)
    is_over, mode = live.timeline.is_over, live.mode
    role: Role
    if is_player:
        role = "owner" if is_owner else "partner"
    else:
        role = "rival" if player_id in contest.rivals else "watcher"
    sees_faces = (
        is_player
        or player_id in contest.admitted
        or (contest.faces_public and player_id not in contest.barred)
    )
    return Viewer(
        player_id=player_id,
        role=role,
        blind=not sees_faces,
        can_hint=sees_faces and contest.hints and (is_player or contest.watchers_get_hints),
        can_reveal=sees_faces and not contest.is_on and (is_player or is_over),
        can_suggest=not (is_player or contest.is_on or is_over),
        can_invite=is_owner and not mode.is_contest,
        can_resign=is_owner and mode.is_contest,
        can_list=is_owner and mode.can_be_listed,
        can_play_locally=plays_locally(live, player_id),
    )


def require_player(live: LiveGame, player_id: str | None) -> None:
    if player_id is None:
        raise Refusal("unauthenticated", "Only a player may do this. Send your session's token.")
    if not plays(live, player_id):
        raise Refusal("forbidden", "You are watching this game. Only its players may do this.")


def require_owner(live: LiveGame, player_id: str) -> None:
    if player_id != live.row.owner_id:
        raise Refusal("forbidden", "Only the game's owner may do this.")


def require_inviting(live: LiveGame, player_id: str) -> None:
    require_owner(live, player_id)
    if live.mode.is_contest:
        raise Refusal("forbidden", "A race, a ranked daily attempt or a challenge is played alone.")


def require_resigning(live: LiveGame, player_id: str) -> None:
    require_owner(live, player_id)
    if not live.mode.is_contest:
        raise Refusal("forbidden", "Only a race, a daily attempt or a challenge can be resigned.")


def require_listing(live: LiveGame, player_id: str) -> None:
    require_owner(live, player_id)
    if not live.mode.can_be_listed:
        raise Refusal("forbidden", "A race is listed only as a whole, and a challenge never.")


def require_branching(live: LiveGame, player_id: str) -> None:
    require_owner(live, player_id)
    if not live.mode.can_be_local:
        raise Refusal("forbidden", "Only a solo game can be branched.")


def require_challenging(live: LiveGame, player_id: str) -> None:
    require_owner(live, player_id)
    if not live.mode.is_solo:
        raise Refusal("forbidden", "Only a solo game can become a challenge.")
    if live.timeline.phase != "won":
        raise Refusal("forbidden", "Win this game first, and then challenge others to it.")


def require_following(live: LiveGame, player_id: str | None, *, is_allowed: bool) -> None:
    """For the way to the owner's next game."""
    if not (is_allowed or player_id == live.row.owner_id):
        raise no_way_to_follow()


def no_way_to_follow() -> Refusal:
    return Refusal("forbidden", "The owner has not let anyone follow to another game.")


async def require_hints(live: LiveGame, player_id: str | None) -> None:
    contest = await _contest(live, player_id)
    if not (viewer := rights_in(contest, live, player_id)).can_hint:
        cause = "you may not see these cards" if viewer.blind else contest.why_no_hints
        raise Refusal("forbidden", f"No hints: {cause}.")


async def require_reveal(live: LiveGame, player_id: str | None) -> None:
    contest = await _contest(live, player_id)
    if not rights_in(contest, live, player_id).can_reveal:
        detail = f"This would reveal hidden cards, so it is closed until {contest.closed_until}."
        raise Refusal("forbidden", detail)


async def require_finish(live: LiveGame, player_id: str) -> None:
    require_player(live, player_id)
    if not live.mode.always_offers_finish:
        await require_reveal(live, player_id)


async def require_coach(live: LiveGame, player_id: str | None) -> None:
    contest = await _contest(live, player_id)
    if contest.is_on or rights_in(contest, live, player_id).blind:
        raise Refusal("forbidden", f"The coach is closed until {contest.closed_until}.")


def sees_chance(viewer: Viewer) -> bool:
    """Whoever is still competing is blind to every board but their own."""
    return not (viewer.plays or viewer.blind)


def require_chance(viewer: Viewer) -> None:
    if not sees_chance(viewer):
        raise Refusal("forbidden", "The live chance is only for watchers who may see the cards.")


def require_suggestions(viewer: Viewer) -> None:
    if not viewer.can_suggest:
        raise Refusal("forbidden", "Only a watcher of an open, uncontested game may suggest.")


def require_host(host_id: str | None, player_id: str) -> None:
    if player_id != host_id:
        raise Refusal("forbidden", "Only the host may do this.")


def require_entrant(entrant: T | None) -> T:
    if entrant is None:
        raise Refusal("forbidden", "Only a racer may do this.")
    return entrant


def require_not_removed(removed_ids: Sequence[str], player_id: str) -> None:
    if player_id in removed_ids:
        raise Refusal("forbidden", "The host has removed you from this race. You can watch it.")


async def _contest(live: LiveGame, player_id: str | None) -> Contest:
    return await live.mode.contest(live.row, [player_id] if player_id else [])
