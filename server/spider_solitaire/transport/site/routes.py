"""Serves every page from one HTML shell, and the files that the shell names."""

import html
from collections.abc import Awaitable, Callable
from pathlib import Path
from string import Template
from typing import TypeAlias

from fastapi import APIRouter, Request, Response

from ...protocol.errors import Refusal
from ..feature import Preview
from .assets import Asset, Assets, web_root

# Each page's path and the module that draws it. web/js/main.js has the matching list.
PAGES = {
    "/": "js/pages/play/index.js",
    "/g/{game_id}": "js/pages/play/index.js",
    "/g/{game_id}/replay": "js/pages/replay/index.js",
    "/r/{race_id}": "js/pages/race/index.js",
    "/daily": "js/pages/daily/index.js",
    "/daily/{day}": "js/pages/daily/index.js",
    "/live": "js/pages/gallery.js",
    "/me": "js/pages/me/index.js",
    "/transfer": "js/pages/me/transfer.js",
}

# What every page needs. As one file, it leaves more of a browser's six connections to the modules.
_SHELL_STYLES = ("css/tokens.css", "css/base.css", "css/board.css", "css/table.css")

_POLICY = (
    "default-src 'self'; base-uri 'none'; object-src 'none'; form-action 'self'; "
    "frame-ancestors 'self'"
)
_PAGE_HEADERS = {
    "Cache-Control": "no-cache, private",
    "Content-Security-Policy": _POLICY,
    # A game's address is the right to watch it.
    "Referrer-Policy": "same-origin",
}
_FOR_EVER = {"Cache-Control": "public, max-age=31536000, immutable"}
_FOR_A_DAY = {"Cache-Control": "public, max-age=86400"}


Previewer: TypeAlias = Callable[[Request], Awaitable[Preview | None]]

_DEFAULT_PREVIEW = Preview(
    "Spider Solitaire", "Play Spider with one, two or four suits. No account, no advertising."
)


def _accepts_gzip(request: Request) -> bool:
    for offer in request.headers.get("accept-encoding", "").lower().replace(" ", "").split(","):
        coding, _, weight = offer.partition(";q=")
        if coding == "gzip":
            return not weight or weight.strip("0.") != ""
    return False


def respond(request: Request, asset: Asset, headers: dict[str, str]) -> Response:
    headers = headers | {"Vary": "Accept-Encoding", "X-Content-Type-Options": "nosniff"}
    body = asset.body
    if asset.media_type != "image/png" and _accepts_gzip(request):
        body = asset.gzipped
        headers["Content-Encoding"] = "gzip"
    return Response(body, headers=headers, media_type=asset.media_type)


def site_router(previewer: Previewer | None = None, root: Path | None = None) -> APIRouter:
    """The pages and their files. `previewer` may give a page a title and description of its own."""
    root = root or web_root()
    assets = Assets(root)
    assets.join("css/shell.css", _SHELL_STYLES)
    shell = Template((root / "index.html").read_text(encoding="utf-8"))
    router = APIRouter(include_in_schema=False)

    def publish(path: str, endpoint: Callable[..., Awaitable[Response]]) -> None:
        router.add_api_route(path, endpoint, methods=["GET", "HEAD"])

    def page(module: str) -> Callable[[Request], Awaitable[Response]]:
        # The entry's modules ask for the game, and that must not queue behind all the others.
        urgent = assets.modules_for("js/main.js")
        preloads = "\n".join(
            f'<link rel="modulepreload" href="{assets.prefix}/{name}"'
            f' fetchpriority="{"high" if name in urgent else "low"}">'
            for name in assets.modules_for("js/main.js", module)
        )

        async def serve(request: Request) -> Response:
            preview = (previewer and await previewer(request)) or _DEFAULT_PREVIEW
            text = shell.substitute(
                assets=assets.prefix,
                preloads=preloads,
                title=html.escape(preview.title),
                description=html.escape(preview.description),
            )
            document = Asset(text.encode(), "text/html; charset=utf-8")
            return respond(request, document, _PAGE_HEADERS)

        return serve

    def fixed(name: str) -> Callable[[Request], Awaitable[Response]]:
        async def serve(request: Request) -> Response:
            return respond(request, assets.files[name], _FOR_A_DAY)

        return serve

    async def asset(request: Request, release: str, name: str) -> Response:
        if release != assets.release or name not in assets.files:
            raise Refusal("not_found", "This release has no such file. Reload the page.")
        return respond(request, assets.files[name], _FOR_EVER)

    for path, module in PAGES.items():
        publish(path, page(module))
    publish("/assets/{release}/{name:path}", asset)
    # An installed app remembers these addresses, so they stay the same across releases.
    publish("/manifest.webmanifest", fixed("manifest.webmanifest"))
    publish("/favicon.ico", fixed("icons/icon.svg"))
    for name in assets.files:
        if name.startswith("icons/"):
            publish(f"/{name}", fixed(name))
    return router
