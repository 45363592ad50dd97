"""The routes of the site: the web client's pages and files, the texts, and what crawlers read."""

import hashlib
import json
from collections.abc import Awaitable, Callable, Container
from dataclasses import replace
from pathlib import Path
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
from .responses import (
    ASK_EACH_TIME,
    FOR_A_DAY,
    FOR_EVER,
    PAGE_HEADERS,
    UNLISTED_PAGE_HEADERS,
    language_of,
    origin_of,
    respond,
)
from .search import in_language, robots, search_links, sitemap
from .shell import Shell
from .texts import TEXTS, Facts, Texts
from .worker import worker_script

# What every page needs. As one file, it leaves more of a browser's six connections to the modules.
_SHELL_STYLES = (
    "css/tokens.css",
    "css/base.css",
    "css/board.css",
    "css/table.css",
    "css/large-print.css",
)
# What can appear over a table.
_MENU_STYLES = ("css/menu.css", "css/help.css", "css/notices.css", "css/pause-and-win.css")

_MANIFEST = "manifest.webmanifest"

Previewer: TypeAlias = Callable[[Request], Awaitable[Preview | None]]
_Endpoint: TypeAlias = Callable[[Request], Awaitable[Response]]


class Site:
    """The pages and their files. `previewer` may give a page a title and description of its own.

    `base` is the path at which browsers see the site, such as "/spider". `name` is the operator's
    name for it.
    """

    def __init__(
        self,
        previewer: Previewer | None = None,
        root: Path | None = None,
        base: str = "",
        name: str = "",
        *,
        generated_names: bool = False,
        pages_off: Container[str] = (),
        facts: Facts | None = None,
    ) -> None:
        root, self._facts, self._previewer = root or web_root(), facts or Facts(), previewer
        self._assets = assets = Assets(root)
        assets.join("css/shell.css", _SHELL_STYLES)
        assets.join("css/menus.css", _MENU_STYLES)
        if name:
            assets.files[_MANIFEST] = named_manifest(assets.files[_MANIFEST], name)
        layout = read_layout(root, base)
        pages = {path: module for path, module in layout.pages.items() if path not in pages_off}
        self._layout = replace(
            layout,
            name=name,
            generated_names=generated_names,
            solver_off=not self._facts.has_solver,
            pages=pages,
        )
        self._shell = Shell(root, assets, self._layout)
        self._texts = Texts(root, self._layout, assets.prefix, self._facts)
        self._listed_headers = UNLISTED_PAGE_HEADERS if self._facts.is_private else PAGE_HEADERS

        self.router = APIRouter(include_in_schema=False)
        self.assets_router = APIRouter(include_in_schema=False)
        for path, module in pages.items():
            if path != "/":
                _publish(self.router, path, self._page(module))
        for language in layout.languages:
            _publish(self.router, in_language("/", language), self._table(language))
        for language in self._texts.languages:
            for text in TEXTS:
                _publish(self.router, in_language(f"/{text}", language), self._text(text, language))
        _publish(self.router, "/robots.txt", self._robots)
        _publish(self.router, "/sitemap.xml", self._sitemap)
        self._publish_files()

    def not_found(self, request: Request) -> Response:
        language = language_of(request, self._texts.languages)
        page = self._texts.page("not-found", language, origin_of(request))
        return respond(request, page, UNLISTED_PAGE_HEADERS, 404)

    def _publish_files(self) -> None:
        assets, layout = self._assets, self._layout
        # An installed app remembers these addresses, so they stay the same across releases.
        lasting = [_MANIFEST, *(file for file in assets.files if file.startswith("icons/"))]
        for file in lasting:
            _publish(self.router, f"/{file}", _fixed(assets.files[file], FOR_A_DAY))
        _publish(self.router, "/favicon.ico", _fixed(assets.files["icons/icon.svg"], FOR_A_DAY))

        # The page that the service worker keeps is made without a request, so it is nobody's.
        kept = self._shell.render(layout.pages["/"], "en", site_preview("en", layout.name))
        contents = kept.body + json.dumps(PAGE_HEADERS).encode() + self._texts.digest()
        kept_path = f"{assets.prefix}/page-{hashlib.sha256(contents).hexdigest()[:12]}.html"
        _publish(self.assets_router, kept_path, _fixed(kept, UNLISTED_PAGE_HEADERS))
        script = worker_script(assets, layout, kept_path, lasting, self._texts.paths)
        _publish(self.router, "/service-worker.js", _fixed(script, ASK_EACH_TIME))
        _publish(self.assets_router, "/assets/{release}/{name:path}", self._asset)

    def _table(self, own_language: str) -> _Endpoint:
        """The first page, which has an address in each language and may be listed."""
        layout = self._layout

        async def serve(request: Request) -> Response:
            language, origin = language_of(request, layout.languages), origin_of(request)
            if is_locked_out(request):
                preview = site_preview(language, layout.name, is_private=True)
                entry = self._shell.render(None, language, preview, origin)
                return respond(request, entry, UNLISTED_PAGE_HEADERS, 403)
            document = self._shell.render(
                layout.pages["/"],
                language,
                site_preview(language, layout.name),
                origin,
                _address(request),
                search_links=search_links(
                    origin + layout.base, "/", own_language, layout.languages
                ),
                without_script=self._texts.without_script(language),
            )
            return respond(request, document, self._listed_headers)

        return serve

    def _page(self, module: str) -> _Endpoint:
        async def serve(request: Request) -> Response:
            language = language_of(request, self._layout.languages)
            preview = self._previewer and await self._previewer(request)
            document = self._shell.render(
                module,
                language,
                preview or site_preview(language, self._layout.name),
                origin_of(request),
                _address(request),
                without_script=self._texts.without_script(language),
            )
            return respond(request, document, UNLISTED_PAGE_HEADERS)

        return serve

    def _text(self, name: str, language: str) -> _Endpoint:
        async def serve(request: Request) -> Response:
            page = self._texts.page(name, language, origin_of(request))
            return respond(request, page, self._listed_headers)

        return serve

    async def _robots(self, request: Request) -> Response:
        file = robots(origin_of(request) + self._layout.base, is_private=self._facts.is_private)
        return respond(request, file, ASK_EACH_TIME)

    async def _sitemap(self, request: Request) -> Response:
        paths = ["/", *(f"/{text}" for text in TEXTS)]
        file = sitemap(origin_of(request) + self._layout.base, paths, self._texts.languages)
        return respond(request, file, ASK_EACH_TIME)

    async def _asset(self, request: Request, release: str, name: str) -> Response:
        if release != self._assets.release or name not in self._assets.files:
            raise Refusal("not_found", "This release has no such file. Reload the page.")
        return respond(request, self._assets.files[name], FOR_EVER)


def _publish(router: APIRouter, path: str, endpoint: Callable[..., Awaitable[Response]]) -> None:
    router.add_api_route(path, endpoint, methods=["GET", "HEAD"])


def _fixed(file: Asset, headers: dict[str, str]) -> _Endpoint:
    async def serve(request: Request) -> Response:
        return respond(request, file, headers)

    return serve


def _address(request: Request) -> str:
    path = quote(request.scope["path"])
    return f"{path}?{request.url.query}" if request.url.query else path
