"""Starting, reading and playing games."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query, Response

from ...protocol.commands import Batch, Command
from ...protocol.errors import RULE_CODES
from ...protocol.games import ForkPoint, GameResult, NewGame, Replay, Restart
from ...protocol.state import Snapshot
from ...runtime.background import best_effort
from ..callers import Address, Me, UseCore, ViewerId
from ..parameters import (
    COUNTS_AS_NEW_GAME,
    Game,
    Key,
    KeyedId,
    json_response,
    refuses,
    snapshot_response,
)

router = APIRouter(prefix="/games", tags=["games"])


@router.post(
    "",
    status_code=201,
    response_model=Snapshot,
    dependencies=COUNTS_AS_NEW_GAME,
    openapi_extra=refuses("not_winnable"),
)
async def create_game(core: UseCore, me: Me, address: Address, key: Key, body: NewGame) -> Response:
    """Start a game from a random deal, a numbered one or a position of your own."""
    deal = partial(core.creator.deal, body, me.id, address, key.branch_of)
    game = await core.creator.once(key.id, deal)
    return await snapshot_response(core, game, me.id, 201)


@router.get("/{game_id}", response_model=Snapshot)
async def get_game(core: UseCore, viewer_id: ViewerId, game: Game) -> Response:
    """The game's current state. Knowing its id is the right to watch it, and only that."""
    return await snapshot_response(core, game, viewer_id)


@router.post(
    "/{game_id}/commands",
    response_model=Snapshot,
    openapi_extra=refuses("forbidden", "stale_version", "not_started", *RULE_CODES),
)
async def send_command(core: UseCore, me: Me, game_id: str, body: Command) -> Response:
    """Move, deal, undo or redo. The answer comes once the command is stored.

    Give the command an `id`, and it is safe to send again after a timeout.
    """
    core.limits.commands.take(me.id)
    game = await core.games.get(game_id)
    await core.commands.play(game, me.id, body)
    return await snapshot_response(core, game, me.id)


@router.post(
    "/{game_id}/batch",
    response_model=Snapshot,
    openapi_extra=refuses("forbidden", "stale_version", "not_started", *RULE_CODES),
)
async def send_batch(core: UseCore, me: Me, game: Game, body: Batch) -> Response:
    """Up to 1,000 commands, stored all together or not at all. Each makes one version.

    A refusal gives the `index` of the command at fault.
    """
    # In a contest, a batch must not be a way round the limit on single commands.
    rate = core.limits.commands if game.mode.is_contest else core.limits.batch_commands
    rate.check(me.id, len(body.commands))
    rate.charge(me.id, max(1, len(body.commands)))
    await core.commands.play_batch(game, me.id, body)
    with best_effort():
        await core.attendance.check(game)
    return await snapshot_response(core, game, me.id)


@router.post("/{game_id}/resign", response_model=Snapshot, openapi_extra=refuses("forbidden"))
async def resign_game(core: UseCore, me: Me, game: Game) -> Response:
    """Give up your board in a race, or your attempt at the daily deal or a challenge."""
    await core.commands.resign(game, me.id)
    return await snapshot_response(core, game, me.id)


@router.get("/{game_id}/result")
async def get_result(core: UseCore, game: Game) -> GameResult:
    """The time and moves so far, and whether a win set a record for the game's owner."""
    return await core.reader.result(game)


@router.get("/{game_id}/replay", response_model=Replay)
async def get_replay(
    core: UseCore,
    viewer_id: ViewerId,
    address: Address,
    game: Game,
    cursor: Annotated[
        str, Query(pattern="^[0-9]{1,9}$", description="A version, or the last `next_cursor`.")
    ] = "0",
) -> Response:
    """The game's history, 1,000 diffs a page. It shows no card that a watcher did not see."""
    core.limits.messages.take(viewer_id or address)
    return json_response(await core.reader.replay(game, viewer_id, int(cursor)))


@router.post(
    "/{game_id}/restart",
    status_code=201,
    response_model=Snapshot,
    dependencies=COUNTS_AS_NEW_GAME,
    openapi_extra=refuses("forbidden"),
)
async def restart_game(
    core: UseCore, me: Me, keyed_id: KeyedId, game: Game, body: Restart | None = None
) -> Response:
    """Play the same deal again, as a new game of your own. This reveals hidden cards."""
    age_ms = body.age_ms if body else 0
    again = await core.creator.once(keyed_id, partial(core.creator.restart, game, me.id, age_ms))
    return await snapshot_response(core, again, me.id, 201)


@router.post(
    "/{game_id}/fork",
    status_code=201,
    response_model=Snapshot,
    dependencies=COUNTS_AS_NEW_GAME,
    openapi_extra=refuses("forbidden", "game_over"),
)
async def fork_game(
    core: UseCore, me: Me, keyed_id: KeyedId, game: Game, body: ForkPoint | None = None
) -> Response:
    """Play on from a version of a game, as a new game of your own. This reveals hidden cards."""
    version = body.version if body else None
    fork = await core.creator.once(keyed_id, partial(core.creator.fork, game, me.id, version))
    return await snapshot_response(core, fork, me.id, 201)
