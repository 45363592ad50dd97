"""Notices the two mistakes in a proxy's configuration that stop people from playing."""

import logging

from cachetools import TTLCache
from starlette.requests import HTTPConnection

from ..protocol.errors import Refusal
from .cookies import COOKIE_PREFIX, is_same_origin

logger = logging.getLogger(__name__)

# Every request meets such a fault, and the log needs each only now and then.
_recently_logged: TTLCache[str, bool] = TTLCache(maxsize=2, ttl=600)


def _warn(message: str, **facts: str) -> None:
    if message not in _recently_logged:
        _recently_logged[message] = True
        logger.warning(message, extra=facts)


def changed_host(connection: HTTPConnection) -> Refusal | None:
    """For a request that only our own pages make, so that Origin and Host should agree."""
    if is_same_origin(connection):
        return None
    origin, host = (connection.headers.get(name, "")[:200] for name in ("origin", "host"))
    _warn(
        "a browser's Origin differs from Host, so it cannot use its cookie; if this is your own "
        "address, make the proxy pass Host unchanged, with its port",
        origin=origin,
        host=host,
    )
    return Refusal(
        "forbidden",
        f"The page is at {origin}, but Host is {host}, and another site may not use our cookie. "
        "A proxy must pass Host unchanged, with its port. Programs use POST /api/v1/sessions.",
        reason="proxy_host",
    )


def changed_host_of_socket(connection: HTTPConnection) -> Refusal | None:
    """Another site's page may open a socket too, but its browser then sends no cookie of ours."""
    has_cookie = any(name.startswith(COOKIE_PREFIX) for name in connection.cookies)
    return changed_host(connection) if has_cookie else None


def missing_upgrade(connection: HTTPConnection) -> Refusal | None:
    """For a plain request at a socket's address."""
    if "sec-websocket-key" not in connection.headers:
        return None
    _warn(
        "a WebSocket arrived as a plain request; make the proxy pass the Upgrade and Connection "
        "headers, over HTTP/1.1"
    )
    return Refusal("invalid", "A proxy has dropped this WebSocket's Upgrade header.")
