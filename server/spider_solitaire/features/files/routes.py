"""Game files."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Request, Response

from ...games import access
from ...protocol.files import Record
from ...protocol.guesses import Correction, FileTable, GameGuesses
from ...protocol.state import Snapshot
from ...transport.callers import Address, Me, UseCore, ViewerId, use
from ...transport.parameters import (
    COUNTS_AS_NEW_GAME,
    Game,
    KeyedId,
    json_response,
    refuses,
    snapshot_response,
)
from . import corrections
from .reference import FILE_BODY
from .service import GameFiles

router = APIRouter(prefix="/games", tags=["files"])

UseGameFiles = Annotated[GameFiles, use(GameFiles)]


@router.get("/{game_id}/record", response_model=Record, openapi_extra=refuses("forbidden"))
async def get_record(
    core: UseCore, files: UseGameFiles, viewer_id: ViewerId, address: Address, game: Game
) -> Response:
    """The game as a file that any Spider server can import. This reveals hidden cards."""
    core.limits.messages.take(viewer_id or address)
    response = json_response(await files.export(game, viewer_id, address))
    # Not named after the game's id, which is the right to watch it.
    name = f"spider-{game.row.number or game.row.day or game.row.kind}.json"
    response.headers["Content-Disposition"] = f'attachment; filename="{name}"'
    return response


@router.post(
    "/import",
    status_code=201,
    response_model=Snapshot,
    dependencies=COUNTS_AS_NEW_GAME,
    openapi_extra={"requestBody": FILE_BODY, "x-invalid": "FileProblem"},
)
async def import_game(
    core: UseCore,
    files: UseGameFiles,
    me: Me,
    address: Address,
    keyed_id: KeyedId,
    request: Request,
) -> Response:
    """Make a game of your own from a file: a JSON record, or a position typed as plain text.

    The body is the file's bytes as they are. Every command is checked, and the game counts in no
    statistic. If a typed position leaves cards unknown, they are filled in at random, and the
    game's `kind` is `guess` instead of `import`.
    """
    game = await core.creator.once(
        keyed_id, partial(files.import_game, await request.body(), me.id, address)
    )
    return await snapshot_response(core, game, me.id, 201)


@router.post(
    "/import/preview", openapi_extra={"requestBody": FILE_BODY, "x-invalid": "FileProblem"}
)
async def preview_import(
    core: UseCore, files: UseGameFiles, viewer_id: ViewerId, address: Address, request: Request
) -> FileTable:
    """Read a file as an import would, and give its table. It starts no game and stores nothing."""
    core.limits.messages.take(viewer_id or address)
    return await files.table_in(await request.body(), address)


@router.get("/{game_id}/guesses", openapi_extra=refuses("forbidden", "too_large"))
async def get_guesses(
    core: UseCore, viewer_id: ViewerId, address: Address, game: Game
) -> GameGuesses:
    """The guessed cards that have come up, and what the others may be.

    It is open to whoever may export the game. The lists are empty unless its `kind` is `guess`.
    """
    core.limits.commands.take(viewer_id or address)
    await access.require_reveal(game, viewer_id)
    return corrections.describe(game)


@router.post(
    "/{game_id}/guesses",
    openapi_extra=refuses(
        "forbidden",
        "cards_hidden",
        "does_not_fit",
        "game_over",
        "no_copy_left",
        "not_a_guess",
        "stale_version",
        "too_large",
    ),
)
async def correct_guess(core: UseCore, me: Me, game: Game, correction: Correction) -> GameGuesses:
    """Set a turned or dealt guess to the card that your other program showed.

    It changes places with another guess, and never with a known or confirmed card. The moves
    stand, and the change makes one version, whose diff has no command. A repeat changes nothing.
    """
    core.limits.commands.take(me.id)
    await corrections.correct(core.writer, game, me.id, correction)
    return corrections.describe(game)
