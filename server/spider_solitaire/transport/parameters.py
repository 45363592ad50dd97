"""Parameters and answers that several groups of routes share."""

import hmac
from enum import IntEnum
from typing import Annotated, Any, NamedTuple

from fastapi import Depends, Header, Query, Request, Response

from ..core import Core
from ..games.state.live import LiveGame
from ..protocol.errors import ErrorCode
from ..runtime.paging import CURSOR_PATTERN
from .callers import Address, Me, UseCore, core_of


async def _game(game_id: str, request: Request) -> LiveGame:
    return await core_of(request).games.latest(game_id)


async def _count_new_game(core: UseCore, address: Address) -> None:
    core.limits.games.take(address)


async def _count_message(core: UseCore, me: Me) -> None:
    core.limits.messages.take(me.id)


async def restore_key(core: Core, owner_id: str, game_id: str, root_id: str) -> str:
    """An idempotency key that gives this id. It is signed, so nobody else can take a lost id.

    `root_id` is the game that this one is a branch of, or else its own id.
    """
    signature = await core.signer.sign("restore key", owner_id, game_id, root_id)
    return f"{game_id}.{root_id}.{signature}"


class _Key(NamedTuple):
    """What an idempotency key says of the thing that it makes."""

    id: str | None = None
    branch_of: str | None = None


async def _read_key(
    core: UseCore,
    me: Me,
    idempotency_key: Annotated[
        str | None,
        Header(
            alias="Idempotency-Key",
            min_length=1,
            max_length=255,
            description="Your own name for this request. A repeat gives what the first one made.",
        ),
    ] = None,
) -> _Key:
    if idempotency_key is None:
        return _Key()
    fresh_id = await core.signer.sign("idempotency key", me.id, idempotency_key)
    match idempotency_key.split("."):
        case [game_id, root_id, signature, *branch_name] if hmac.compare_digest(
            f"{game_id}.{root_id}.{signature}".encode(),
            (await restore_key(core, me.id, game_id, root_id)).encode(),
        ):
            made_id = fresh_id if branch_name else game_id
            return _Key(made_id, None if root_id == made_id else root_id)
    return _Key(fresh_id)


Key = Annotated[_Key, Depends(_read_key)]


async def _keyed_id(key: Key) -> str | None:
    return key.id


# The id that a new game or race must get. It follows from the key, so a repeat cannot make a
# second, on any node, and a game that is made again after a restored backup keeps its link.
KeyedId = Annotated[str | None, Depends(_keyed_id)]
Game = Annotated[LiveGame, Depends(_game)]
Cursor = Annotated[
    str | None, Query(pattern=CURSOR_PATTERN, description="The last page's `next_cursor`.")
]
Limit = Annotated[int, Query(ge=1, le=100, description="How many items a page holds at most.")]
DEFAULT_LIMIT = 20
COUNTS_AS_MESSAGE = [Depends(_count_message)]
COUNTS_AS_NEW_GAME = [Depends(_count_new_game)]


def refuses(*codes: ErrorCode) -> dict[str, Any]:
    """For `openapi_extra`: a route's own refusals. Those of every route need no mention."""
    return {"x-refuses": list(codes)}


def json_response(body: bytes, status: int = 200) -> Response:
    return Response(body, status, media_type="application/json")


async def snapshot_response(
    core: Core, game: LiveGame, viewer_id: str | None, status: int = 200
) -> Response:
    return json_response(await core.reader.snapshot(game, viewer_id), status)


class SuitChoice(IntEnum):
    """A suit count in a path or a query."""

    ONE = 1
    TWO = 2
    FOUR = 4
