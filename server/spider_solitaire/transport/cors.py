"""Lets a page on any origin call the API with a bearer token. Never with our cookie."""

from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp, Receive, Scope, Send

# Not the metrics: any site could then read them through the browser of someone on the inside.
_OPEN_TO_ALL = ("/api/", "/openapi.json", "/asyncapi.json")


class CrossOrigin:
    """Middleware that adds CORS headers to the API and its documents, and nothing else."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._open = CORSMiddleware(
            app,
            allow_origins=["*"],
            allow_methods=["GET", "POST", "PATCH", "DELETE"],
            allow_headers=["*"],
            expose_headers=["Retry-After", "Content-Disposition"],
            max_age=7200,
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_open = scope["type"] == "http" and scope["path"].startswith(_OPEN_TO_ALL)
        await (self._open if is_open else self._app)(scope, receive, send)
