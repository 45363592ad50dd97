"""Serves the site under a path. Everything inside sees paths from the site's root."""

from starlette.datastructures import URL, MutableHeaders
from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_BASE = "spider.base_path"


def base_of(scope: Scope) -> str:
    """The path at which browsers see the site, such as "/spider"; empty at the root."""
    return str(scope.get(_BASE, ""))


class UnderBasePath:
    """Takes the base off a path. A probe comes without it, and so may a proxy's request."""

    def __init__(self, app: ASGIApp, base: str) -> None:
        self._app, self._base = app, base

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        path, base = scope["path"], self._base
        if path == base and scope["type"] == "http":
            # The installed app and its service worker cover only what lies below the slash.
            query = scope["query_string"].decode("latin-1")
            moved = RedirectResponse(f"{base}/?{query}".removesuffix("?"))
            return await moved(scope, receive, send)
        # The metrics stay outside, so that a proxy which passes the base does not publish them.
        if path.startswith(f"{base}/") and path.rstrip("/") != f"{base}/metrics":
            scope["path"] = path.removeprefix(base)
        scope[_BASE] = base

        async def send_under_base(message: Message) -> None:
            if message["type"] == "http.response.start" and 300 <= message["status"] < 400:
                headers = MutableHeaders(scope=message)
                if "location" in headers:
                    target = URL(headers["location"])
                    headers["location"] = str(target.replace(path=base + target.path))
            await send(message)

        return await self._app(scope, receive, send_under_base if scope["type"] == "http" else send)
