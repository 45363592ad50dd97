"""The session cookie. Ports do not separate cookies, so each store names its own."""

from fastapi import Request, Response
from starlette.requests import HTTPConnection

from ..players.service import Players
from .base_path import base_of

# The first release gave every store's cookie this name. Browsers that hold one stay signed in.
COOKIE_PREFIX = "spider_session"
_COOKIE_SECONDS = 400 * 24 * 60 * 60  # the most that browsers allow; each visit renews it
_MOST_COOKIES_TRIED = 8


def is_same_origin(connection: HTTPConnection) -> bool:
    """A browser sends our cookie on behalf of any site, so it counts only from our own pages."""
    origin = connection.headers.get("origin")
    return (
        origin is None
        or origin.partition("://")[2] == connection.headers.get("host")
        or connection.headers.get("sec-fetch-site") == "same-origin"
    )


async def own_cookie(players: Players) -> str:
    return f"{COOKIE_PREFIX}_{await players.store_id():x}"


async def token_in_cookies(players: Players, connection: HTTPConnection) -> str | None:
    """The token in this store's own cookie, valid or not.

    Without that cookie, a token that this store knows is taken from any other: the first
    release's, or that of the store which this one was copied from.
    """
    names = sorted(name for name in connection.cookies if name.startswith(COOKIE_PREFIX))
    if not names or not is_same_origin(connection):
        return None
    if token := connection.cookies.get(await own_cookie(players)):
        return token
    for name in names[:_MOST_COOKIES_TRIED]:
        if await players.by_token(connection.cookies[name]):
            return connection.cookies[name]
    return None


def set_cookie(request: Request, response: Response, name: str, token: str) -> None:
    # Otherwise another site could replace a player's session, and so take their games away.
    if is_same_origin(request):
        secure, base = request.url.scheme == "https", base_of(request.scope)
        response.set_cookie(
            name, token, _COOKIE_SECONDS, path=base or "/", httponly=True, secure=secure
        )
        # One from before the site moved under a path would hide the new one.
        if base and name in request.cookies:
            response.delete_cookie(name, httponly=True)


async def delete_cookies(
    players: Players, request: Request, response: Response, token: str
) -> None:
    """Only those with this token, since any other may hold another server's session."""
    for name in (COOKIE_PREFIX, await own_cookie(players)):
        if request.cookies.get(name) == token:
            response.delete_cookie(name, path=base_of(request.scope) or "/", httponly=True)
