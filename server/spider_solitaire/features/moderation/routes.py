"""Reports from players, and the routes that take the admin token."""

import hmac
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request

from ...protocol.base import Page
from ...protocol.errors import Refusal
from ...protocol.moderation import (
    ActionNote,
    Activity,
    ActivityDay,
    BackupStatus,
    LogEntry,
    ModeratedGame,
    ModeratedPlayer,
    ModeratedTournament,
    NewReport,
    PublicNow,
    Report,
    Restrictions,
)
from ...runtime.identifiers import digest
from ...transport.callers import Address, Me, UseCore, bearer_token, use
from ...transport.parameters import COUNTS_AS_MESSAGE, DEFAULT_LIMIT, Cursor, Limit, refuses
from . import reports
from .actions import Actions
from .overview import Overview


async def _require_moderation(core: UseCore) -> None:
    if not core.settings.admin_token:
        raise Refusal("not_found", "This server has no moderator: SPIDER_ADMIN_TOKEN is not set.")


async def _require_admin(core: UseCore, address: Address, request: Request) -> None:
    await _require_moderation(core)
    if not (token := bearer_token(request)):
        raise Refusal("unauthenticated", "Send the admin token as `Authorization: Bearer TOKEN`.")
    core.limits.admin_guesses.check(address, 1)
    if not hmac.compare_digest(digest(token), digest(core.settings.admin_token)):
        core.limits.admin_guesses.charge(address, 1)
        if await core.players.by_token(token):
            raise Refusal("forbidden", "This is a player's token, not the admin token.")
        raise Refusal("unauthenticated", "This is not the admin token.")


async def _note(body: ActionNote | None = None) -> str | None:
    return (body.note or "").strip() or None if body else None


router = APIRouter()
_admin = APIRouter(prefix="/admin", tags=["admin"], dependencies=[Depends(_require_admin)])
_FOR_ADMIN: dict[str, Any] = {
    "openapi_extra": refuses("unauthenticated", "forbidden", "not_found")
    | {"security": [{"admin": []}]}
}

UseActions = Annotated[Actions, use(Actions)]
UseOverview = Annotated[Overview, use(Overview)]
Note = Annotated[str | None, Depends(_note)]


@router.post(
    "/reports",
    status_code=204,
    tags=["players"],
    dependencies=[Depends(_require_moderation)],
    openapi_extra=refuses("forbidden", "not_found"),
)
async def create_report(core: UseCore, me: Me, address: Address, body: NewReport) -> None:
    """Ask a moderator to look at a name, a result or a title. Reporting it again counts once.

    Nobody is told who reported. A server with no moderator answers 404.
    """
    core.limits.reports.take(address)
    await core.store.write(reports.add, core.moderation, body, me.id)


@router.get("/me/restrictions", tags=["players"], dependencies=COUNTS_AS_MESSAGE)
async def get_restrictions(overview: UseOverview, me: Me) -> Restrictions:
    """Whether you are banned, and how public lists show your name."""
    return await overview.restrictions(me.id)


@_admin.get("/reports", **_FOR_ADMIN)
async def list_reports(
    overview: UseOverview, cursor: Cursor = None, limit: Limit = DEFAULT_LIMIT
) -> Page[Report]:
    """The names, results and titles with open reports, the last reported first."""
    return await overview.reports(cursor, limit)


@_admin.post("/reports/{report_id}/dismiss", status_code=204, **_FOR_ADMIN)
async def dismiss_report(actions: UseActions, note: Note, report_id: str) -> None:
    """Close the reports of a name, a result or a title, and do nothing else."""
    await actions.dismiss(report_id, note)


@_admin.get("/public", **_FOR_ADMIN)
async def get_public_now(overview: UseOverview) -> PublicNow:
    """Listed games and races, and today's leaderboards, with the names as they were typed."""
    return await overview.public_now()


@_admin.get("/activity", **_FOR_ADMIN)
async def get_activity(
    core: UseCore,
    days: Annotated[int, Query(ge=1, le=366, description="How many, from today back.")] = 30,
) -> Activity:
    """Players, games and wins by day, and the age of the last backup.

    What was played on other nodes is counted within 15 seconds.
    """
    backups, age = core.backups, await core.backups.age_seconds()
    return Activity(
        days=[ActivityDay(**day._asdict()) for day in await core.activity.latest(days)],
        backup=BackupStatus(
            automatic=backups.are_on,
            age_seconds=None if age is None else int(age),
            failure=backups.failure,
        ),
    )


@_admin.get("/log", **_FOR_ADMIN)
async def list_admin_log(
    overview: UseOverview, cursor: Cursor = None, limit: Limit = DEFAULT_LIMIT
) -> Page[LogEntry]:
    """Every action that changed something, the newest first."""
    return await overview.log(cursor, limit)


@_admin.get("/players", **_FOR_ADMIN)
async def find_players(
    overview: UseOverview,
    name: Annotated[
        str,
        Query(
            max_length=100,
            pattern=r"^[^\x00-\x1f]*$",
            description="A part of the name in any case, or the whole id.",
        ),
    ] = "",
    banned: Annotated[bool, Query(description="Only those who are banned.")] = False,
    cursor: Cursor = None,
    limit: Limit = DEFAULT_LIMIT,
) -> Page[ModeratedPlayer]:
    """Players, the newest first."""
    return await overview.find_players(name.strip(), banned, cursor, limit)


@_admin.get("/players/{player_id}", **_FOR_ADMIN)
async def inspect_player(overview: UseOverview, player_id: str) -> ModeratedPlayer:
    """A player, with the name that they typed."""
    return await overview.player(player_id)


@_admin.post("/players/{player_id}/reset-name", **_FOR_ADMIN)
async def reset_name(
    actions: UseActions, overview: UseOverview, note: Note, player_id: str
) -> ModeratedPlayer:
    """Give them a made-up name. They may choose another, but not the one that was removed."""
    await actions.reset_name(player_id, note)
    return await overview.player(player_id)


@_admin.post("/players/{player_id}/ban", **_FOR_ADMIN)
async def ban_player(
    actions: UseActions, overview: UseOverview, note: Note, player_id: str
) -> ModeratedPlayer:
    """Take them out of every public list, and refuse them contests. They can still play alone.

    They leave their races and tournaments. A tournament that they host ends with its round.
    """
    await actions.set_banned(player_id, True, note)
    return await overview.player(player_id)


@_admin.delete("/players/{player_id}/ban", **_FOR_ADMIN)
async def unban_player(
    actions: UseActions, overview: UseOverview, note: Note, player_id: str
) -> ModeratedPlayer:
    """Lift a ban. Their name and their results come back."""
    await actions.set_banned(player_id, False, note)
    return await overview.player(player_id)


@_admin.get("/games/{game_id}", **_FOR_ADMIN)
async def inspect_game(overview: UseOverview, game_id: str) -> ModeratedGame:
    """A game's owner and result. The admin token shows no card."""
    return await overview.game(game_id)


@_admin.post("/games/{game_id}/strike", **_FOR_ADMIN)
async def strike_result(
    actions: UseActions, overview: UseOverview, note: Note, game_id: str
) -> ModeratedGame:
    """Take the game's result off its daily or challenge board. Those below it move up."""
    await actions.set_struck(game_id, True, note)
    return await overview.game(game_id)


@_admin.delete("/games/{game_id}/strike", **_FOR_ADMIN)
async def unstrike_result(
    actions: UseActions, overview: UseOverview, note: Note, game_id: str
) -> ModeratedGame:
    """Put a struck result back."""
    await actions.set_struck(game_id, False, note)
    return await overview.game(game_id)


@_admin.post("/games/{game_id}/unlist", **_FOR_ADMIN)
async def unlist_game(
    actions: UseActions, overview: UseOverview, note: Note, game_id: str
) -> ModeratedGame:
    """Take the game out of the live gallery, and keep it out. Its link still works."""
    await actions.keep_game_off(game_id, True, note)
    return await overview.game(game_id)


@_admin.delete("/games/{game_id}/unlist", **_FOR_ADMIN)
async def allow_game_listing(
    actions: UseActions, overview: UseOverview, note: Note, game_id: str
) -> ModeratedGame:
    """Let its owner list the game again."""
    await actions.keep_game_off(game_id, False, note)
    return await overview.game(game_id)


@_admin.post("/races/{race_id}/unlist", status_code=204, **_FOR_ADMIN)
async def unlist_race(actions: UseActions, note: Note, race_id: str) -> None:
    """Take the race out of the live gallery, and keep it and its rematches out."""
    await actions.keep_race_off(race_id, True, note)


@_admin.delete("/races/{race_id}/unlist", status_code=204, **_FOR_ADMIN)
async def allow_race_listing(actions: UseActions, note: Note, race_id: str) -> None:
    """Let its host list the race again."""
    await actions.keep_race_off(race_id, False, note)


@_admin.get("/tournaments/{tournament_id}", **_FOR_ADMIN)
async def inspect_tournament(overview: UseOverview, tournament_id: str) -> ModeratedTournament:
    """A tournament's host, and the name that they gave it."""
    return await overview.tournament(tournament_id)


@_admin.post("/tournaments/{tournament_id}/remove-title", **_FOR_ADMIN)
async def remove_title(
    actions: UseActions, overview: UseOverview, note: Note, tournament_id: str
) -> ModeratedTournament:
    """Take the tournament's name away for good. Play goes on."""
    await actions.remove_title(tournament_id, note)
    return await overview.tournament(tournament_id)


router.include_router(_admin)
