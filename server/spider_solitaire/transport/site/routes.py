"""Serves every page from one HTML shell, and the files that the shell names."""

import hashlib
import html
import json
from collections.abc import Awaitable, Callable, Container
from dataclasses import replace
from pathlib import Path
from string import Template
from typing import TypeAlias
from urllib.parse import quote

from fastapi import APIRouter, Request, Response

from ...protocol.errors import Refusal
from ..feature import Preview
from ..gate import is_locked_out
from .assets import Asset, Assets, web_root
from .layout import read_layout
from .manifest import named_manifest
from .previews import site_preview
from .worker import worker_script

# What every page needs. As one file, it leaves more of a browser's six connections to the modules.
_SHELL_STYLES = ("css/tokens.css", "css/base.css", "css/board.css", "css/table.css")
# What can appear over a table.
_MENU_STYLES = ("css/menu.css", "css/help.css", "css/notices.css", "css/pause-and-win.css")

_MANIFEST = "manifest.webmanifest"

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
_ASK_EACH_TIME = {"Cache-Control": "no-cache", "Content-Security-Policy": _POLICY}
_FOR_A_DAY = {"Cache-Control": "public, max-age=86400"}


Previewer: TypeAlias = Callable[[Request], Awaitable[Preview | None]]


def _accepts_gzip(request: Request) -> bool:
    for offer in request.headers.get("accept-encoding", "").lower().replace(" ", "").split(","):
        coding, _, weight = offer.partition(";q=")
        if coding == "gzip":
            return not weight or weight.strip("0.") != ""
    return False


def _likely_language(request: Request, languages: list[str]) -> str:
    """The one that the page will choose, unless its player has set another."""
    offers = request.headers.get("accept-language", "").lower().split(",")
    codes = (offer.partition(";")[0].partition("-")[0].strip() for offer in offers)
    return next((code for code in codes if code in languages), "en")


def _address(request: Request) -> str:
    path = quote(request.scope["path"])
    return f"{path}?{request.url.query}" if request.url.query else path


def respond(request: Request, asset: Asset, headers: dict[str, str], status: int = 200) -> Response:
    headers = headers | {"Vary": "Accept-Encoding", "X-Content-Type-Options": "nosniff"}
    body = asset.body
    if asset.media_type != "image/png" and _accepts_gzip(request):
        body = asset.gzipped
        headers["Content-Encoding"] = "gzip"
    return Response(body, status, headers, asset.media_type)


def site_router(
    previewer: Previewer | None = None,
    root: Path | None = None,
    base: str = "",
    name: str = "",
    *,
    generated_names: bool = False,
    pages_off: Container[str] = (),
) -> APIRouter:
    """The pages and their files. `previewer` may give a page a title and description of its own.

    `base` is the path at which browsers see the site, such as "/spider". `name` is the operator's
    name for it.
    """
    root = root or web_root()
    assets = Assets(root)
    assets.join("css/shell.css", _SHELL_STYLES)
    assets.join("css/menus.css", _MENU_STYLES)
    shell = Template((root / "index.html").read_text(encoding="utf-8"))
    layout = replace(read_layout(root, base), name=name, generated_names=generated_names)
    pages = {path: module for path, module in layout.pages.items() if path not in pages_off}
    layout = replace(layout, pages=pages)
    layout_json = layout.for_script()
    if name:
        assets.files[_MANIFEST] = named_manifest(assets.files[_MANIFEST], name)
    prefix = html.escape(base) + assets.prefix
    router = APIRouter(include_in_schema=False)

    def publish(path: str, endpoint: Callable[..., Awaitable[Response]]) -> None:
        router.add_api_route(path, endpoint, methods=["GET", "HEAD"])

    def preloads_for(module: str, language: str) -> str:
        # The entry's modules ask for the game, and that must not queue behind all the others.
        urgent = assets.modules_for("js/main.js")
        entries = ["js/main.js", f"js/{module}"]
        if module != layout.pages["/"]:
            entries += [f"js/features/{name}/feature.js" for name in layout.features]
        names = assets.modules_for(*entries)
        translations = (f"{name.removesuffix('.js')}.{language}.js" for name in names)
        return "\n".join(
            f'<link rel="modulepreload" href="{prefix}/{name}"'
            f' fetchpriority="{"high" if name in urgent else "low"}">'
            for name in names + [name for name in translations if name in assets.files]
        )

    def render(
        preloads: str,
        preview: Preview,
        origin: str = "",
        address: str = "/",
        site: str = layout_json,
    ) -> Asset:
        text = shell.substitute(
            base=html.escape(base),
            assets=prefix,
            site=site,
            name=html.escape(site_preview(None, name).title),
            preloads=preloads,
            title=html.escape(preview.title),
            description=html.escape(preview.description),
            url=html.escape(origin + base + address),
            image=html.escape(origin + base + (preview.picture or "/icons/icon-512.png")),
            card="summary_large_image" if preview.picture else "summary",
        )
        return Asset(text.encode(), "text/html; charset=utf-8")

    def page(module: str) -> Callable[[Request], Awaitable[Response]]:
        preloads = {language: preloads_for(module, language) for language in layout.languages}

        async def serve(request: Request) -> Response:
            origin = f"{request.url.scheme}://{request.url.netloc}"
            if is_locked_out(request):
                preview = site_preview(request, name, is_private=True)
                entry = render("", preview, origin, site=replace(layout, locked=True).for_script())
                return respond(request, entry, _PAGE_HEADERS, 403)
            preview = (previewer and await previewer(request)) or site_preview(request, name)
            language = _likely_language(request, layout.languages)
            document = render(preloads[language], preview, origin, _address(request))
            return respond(request, document, _PAGE_HEADERS)

        return serve

    def fixed(file: Asset, headers: dict[str, str]) -> Callable[[Request], Awaitable[Response]]:
        async def serve(request: Request) -> Response:
            return respond(request, file, headers)

        return serve

    async def asset(request: Request, release: str, name: str) -> Response:
        if release != assets.release or name not in assets.files:
            raise Refusal("not_found", "This release has no such file. Reload the page.")
        return respond(request, assets.files[name], _FOR_EVER)

    for path, module in layout.pages.items():
        publish(path, page(module))
    # An installed app remembers these addresses, so they stay the same across releases.
    lasting = [_MANIFEST, *(file for file in assets.files if file.startswith("icons/"))]
    for file in lasting:
        publish(f"/{file}", fixed(assets.files[file], _FOR_A_DAY))
    publish("/favicon.ico", fixed(assets.files["icons/icon.svg"], _FOR_A_DAY))

    # The page that the service worker keeps is made without a request, so it is nobody's.
    kept = render(preloads_for(layout.pages["/"], "en"), site_preview(None, name))
    digest = hashlib.sha256(kept.body + json.dumps(_PAGE_HEADERS).encode()).hexdigest()[:12]
    kept_path = f"{assets.prefix}/page-{digest}.html"
    publish(kept_path, fixed(kept, _PAGE_HEADERS))
    script = worker_script(assets, layout, kept_path, lasting)
    publish("/service-worker.js", fixed(script, _ASK_EACH_TIME))
    publish("/assets/{release}/{name:path}", asset)
    return router
