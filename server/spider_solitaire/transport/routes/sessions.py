"""Becoming a player, coming back as one, and the devices that do."""

from typing import Annotated

from fastapi import APIRouter, Path, Request, Response

from ...core import Core
from ...players.devices import ID_LENGTH, device_name
from ...protocol.players import (
    CurrentSession,
    Devices,
    NewSession,
    RecoveryKey,
    Session,
    SignInPreview,
    SignInSecret,
)
from ..callers import Address, Me, Token, UseCore, identify
from ..cookies import (
    delete_cookies,
    own_cookie,
    set_cookie,
    token_in_cookies,
)
from ..gate import access_cookie
from ..parameters import refuses
from ..proxy_faults import changed_host

router = APIRouter(tags=["players"])


def _device(request: Request) -> str | None:
    return device_name(request.headers.get("user-agent", ""))


async def _sign_up(core: Core, request: Request, body: NewSession) -> Session:
    language = request.headers.get("accept-language", "")
    return await core.players.sign_up(body, language, _device(request))


@router.post(
    "/sessions",
    status_code=201,
    openapi_extra=refuses("forbidden", "not_found", "race_running", "unauthenticated"),
)
async def create_session(
    core: UseCore,
    address: Address,
    token: Token,
    request: Request,
    response: Response,
    body: NewSession | None = None,
) -> Session:
    """Become a new player, or continue as an existing one with a transfer code or a recovery key.

    A browser also gets the token as an HttpOnly cookie, in place of any that it had.
    """
    core.limits.sessions.take(address)
    body = body or NewSession()
    if body.transfer is None and body.recovery is None and not body.merge:
        session = await _sign_up(core, request, body)
    else:
        caller = await identify(request) if body.merge or body.sign_out else None
        merged = caller if body.merge else None
        session = await core.sign_in.open_session(body, merged, address, _device(request))
        if caller is not None and body.sign_out:
            await core.devices.sign_out(caller.id, token)
    set_cookie(request, response, await own_cookie(core.players), session.token)
    return session


@router.post("/access", status_code=204, openapi_extra=refuses("access_required"))
async def enter_server(core: UseCore, request: Request, response: Response) -> None:
    """Check the `X-Access-Code` header. A browser gets a cookie that stands for it from then on.

    A server that is not private lets anyone in.
    """
    if core.settings.access_code:
        set_cookie(request, response, *await access_cookie(core))


@router.get("/sessions/current")
async def get_current_session(
    core: UseCore, request: Request, response: Response
) -> CurrentSession:
    """Who you are, if anybody. It renews a browser's cookie."""
    player, token = await identify(request), await token_in_cookies(core.players, request)
    if player is None:
        return CurrentSession(player=None, ended=token is not None)
    if token is not None:
        core.devices.note_visit(token, request.headers.get("user-agent", ""))
        set_cookie(request, response, await own_cookie(core.players), token)
    player = await core.players.latest(player)
    return CurrentSession(player=player, restricted=await core.players.is_restricted(player.id))


@router.post("/sessions/current", openapi_extra=refuses("forbidden"))
async def ensure_session(
    core: UseCore, address: Address, request: Request, response: Response
) -> CurrentSession:
    """Keep the session that you have, or else become a new player.

    It is for the server's own pages: a new token comes only as an HttpOnly cookie.
    """
    current = await get_current_session(core, request, response)
    if current.player is not None:
        return current
    if refusal := changed_host(request):
        raise refusal
    core.limits.sessions.take(address)
    cookie = await own_cookie(core.players)
    session = await _sign_up(core, request, NewSession())
    set_cookie(request, response, cookie, session.token)
    return CurrentSession(player=session.player, created=True, ended=current.ended)


@router.post("/sessions/preview")
async def preview_sign_in(
    core: UseCore, address: Address, request: Request, body: SignInSecret
) -> SignInPreview:
    """Whom a transfer code or a recovery key would sign in. It uses nothing up."""
    caller = await identify(request)
    core.limits.messages.take(caller.id if caller else address)
    return await core.sign_in.preview(body, caller, address)


@router.post("/me/recovery", status_code=201)
async def create_recovery_key(core: UseCore, me: Me) -> RecoveryKey:
    """Make a lasting key for `POST /sessions`, which works many times. It voids your last."""
    core.limits.messages.take(me.id)
    return await core.sign_in.make_recovery_key(me)


@router.get("/me/devices")
async def list_my_devices(core: UseCore, me: Me, token: Token) -> Devices:
    """The browsers and programs that are signed in as you."""
    core.limits.messages.take(me.id)
    return await core.devices.of_player(me.id, token)


@router.delete("/me/devices", status_code=204)
async def sign_out_other_devices(core: UseCore, me: Me, token: Token) -> None:
    """End every session of yours but this one, and void your transfer code.

    Their sockets close with 4401. Your recovery key still works.
    """
    core.limits.messages.take(me.id)
    await core.devices.sign_out_others(me.id, token)


@router.delete("/me/devices/{device_id}", status_code=204, openapi_extra=refuses("invalid"))
async def sign_out_device(
    core: UseCore,
    me: Me,
    token: Token,
    request: Request,
    response: Response,
    device_id: Annotated[str, Path(pattern=f"^[0-9a-f]{{{ID_LENGTH}}}$")],
) -> None:
    """End one session of yours, which may be this one. Doing it again changes nothing.

    Signing another device out also voids your transfer code. Your recovery key still works.
    """
    core.limits.messages.take(me.id)
    if await core.devices.sign_out(me.id, token, device_id):
        await delete_cookies(core.players, request, response, token)
