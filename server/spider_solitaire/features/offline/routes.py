"""Offline play."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query, Response

from ...games import access, help_record
from ...games.starting.deal_pool import DIFFICULTIES
from ...games.state.history import entries_after
from ...games.state.timeline import action_in
from ...protocol.commands import Command, command_of
from ...protocol.errors import Refusal
from ...protocol.games import FullPosition
from ...protocol.offline import DealsWanted, GameLog, ProvenNumber, ProvenNumbers
from ...protocol.state import Snapshot
from ...rules import SUIT_COUNTS, position_from_layout
from ...transport.callers import Me, UseCore
from ...transport.parameters import (
    COUNTS_AS_NEW_GAME,
    Game,
    KeyedId,
    refuses,
    restore_key,
    snapshot_response,
)

router = APIRouter(tags=["offline"])

_VERSIONS_PER_PAGE = 2000


@router.get("/games/{game_id}/log", openapi_extra=refuses("forbidden"))
async def get_log(
    core: UseCore,
    me: Me,
    game: Game,
    cursor: Annotated[
        str, Query(pattern="^[0-9]{1,9}$", description="A version, or the last `next_cursor`.")
    ] = "0",
) -> GameLog:
    """The game's cards and commands, 2,000 versions a page. This reveals hidden cards."""
    core.limits.messages.take(me.id)
    await access.require_reveal(game, me.id)
    if game.timeline.guesses is not None and game.timeline.guesses.corrections:
        raise Refusal("forbidden", "This game's cards were corrected. Export its record instead.")
    since, latest = int(cursor), game.timeline.version
    if since > latest:
        raise Refusal("invalid", f"cursor: the game has no version beyond {latest}.")
    until = min(latest, since + _VERSIONS_PER_PAGE)
    commands: list[Command] = []
    async for entry in entries_after(core.store, game.row.id, since, until):
        if (action := action_in(entry)) is not None:
            own_id = entry.command_id if entry.player_id == me.id else None
            known = {"id": own_id, "elapsed_ms": entry.elapsed_ms}
            commands.append(command_of(action).model_copy(update=known))
    is_owner, root_id = me.id == game.row.owner_id, game.row.branch_of or game.row.id
    record = await core.store.read(help_record.of_game, game.row.id)
    return GameLog(
        version=until,
        position=FullPosition.of(position_from_layout(game.row.layout)),
        commands=commands,
        hinted=record.hints != 0,
        help=record,
        restore_key=await restore_key(core, me.id, game.row.id, root_id) if is_owner else None,
        next_cursor=str(until) if until < latest else None,
    )


@router.post(
    "/games/{game_id}/branch",
    status_code=201,
    response_model=Snapshot,
    dependencies=COUNTS_AS_NEW_GAME,
    openapi_extra=refuses("forbidden"),
)
async def branch_game(core: UseCore, me: Me, keyed_id: KeyedId, game: Game) -> Response:
    """A game with the same cards and no commands, for a line that another device has overtaken.

    In the statistics the two are one game: played once, and won once if either is won. The
    branch begins with the `help` that the game has had.
    """
    branch = await core.creator.once(keyed_id, partial(core.creator.branch, game, me.id))
    return await snapshot_response(core, branch, me.id, 201)


@router.post("/deals", dependencies=COUNTS_AS_NEW_GAME)
async def take_proven_deals(core: UseCore, body: DealsWanted) -> ProvenNumbers:
    """The numbers of proven deals, to start later by `POST /games` with their `proof`."""
    pool = core.deal_pool
    return ProvenNumbers(
        items=[
            ProvenNumber(
                suits=suits,
                number=str(number),
                difficulty=difficulty,
                proof=await pool.proof(suits, number, difficulty),
            )
            for suits in ([body.suits] if body.suits else SUIT_COUNTS)
            for difficulty in ([body.difficulty] if body.difficulty else DIFFICULTIES)
            for number in pool.take_numbers(suits, difficulty, body.count)
        ]
    )
