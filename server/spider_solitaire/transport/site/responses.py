"""How pages and files are sent: their headers, their compression and their language."""

from collections.abc import Container

from fastapi import Request, Response
from werkzeug.http import parse_accept_header

from .assets import Asset

_POLICY = (
    "default-src 'self'; base-uri 'none'; object-src 'none'; form-action 'self'; "
    "frame-ancestors 'self'"
)
PAGE_HEADERS = {
    "Cache-Control": "no-cache, private",
    "Content-Security-Policy": _POLICY,
    # A game's address is the right to watch it.
    "Referrer-Policy": "same-origin",
}
UNLISTED_PAGE_HEADERS = PAGE_HEADERS | {"X-Robots-Tag": "noindex"}
FOR_EVER = {"Cache-Control": "public, max-age=31536000, immutable"}
ASK_EACH_TIME = {"Cache-Control": "no-cache", "Content-Security-Policy": _POLICY}
FOR_A_DAY = {"Cache-Control": "public, max-age=86400"}


def respond(request: Request, asset: Asset, headers: dict[str, str], status: int = 200) -> Response:
    headers = headers | {"Vary": "Accept-Encoding", "X-Content-Type-Options": "nosniff"}
    body, encodings = asset.body, parse_accept_header(request.headers.get("accept-encoding"))
    if asset.media_type != "image/png" and encodings["gzip"]:
        body = asset.gzipped
        headers["Content-Encoding"] = "gzip"
    return Response(body, status, headers, asset.media_type)


def html_asset(text: str) -> Asset:
    return Asset(text.encode(), "text/html; charset=utf-8")


def origin_of(request: Request) -> str:
    return f"{request.url.scheme}://{request.url.netloc}"


def language_of(request: Request, languages: Container[str]) -> str:
    """The one that the address names, or else the first of ours that the browser asks for.

    A messenger does not say what language its user reads, so a shared link may, in `?lang=`.
    """
    offers = parse_accept_header(request.headers.get("accept-language"))
    tags = [
        request.scope["path"].removeprefix("/").partition("/")[0],
        request.query_params.get("lang", ""),
        *(tag for tag, quality in offers if quality),
    ]
    codes = (tag.partition("-")[0].lower() for tag in tags)
    return next((code for code in codes if code in languages), "en")
