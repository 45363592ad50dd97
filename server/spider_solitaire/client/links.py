"""The addresses that people share."""

import re
from dataclasses import dataclass
from urllib.parse import parse_qs, urlsplit

_PLACE = re.compile(
    r"/(?:(?P<game>g|api/v1/games)|(?P<race>r|api/v1/races)|t|api/v1/tournaments)/(?P<id>[^/]+)"
)


@dataclass(frozen=True)
class Link:
    """What a link to a game, a race, a tournament or an invitation names."""

    server: str
    game_id: str | None = None
    race_id: str | None = None
    invitation: str | None = None
    tournament_id: str | None = None


def parse_link(url: str) -> Link:
    """Take apart the address of a server, a game or a contest. Raises `ValueError` for others."""
    url = url.strip()
    try:
        parts = urlsplit(url if "://" in url else f"http://{url}")
        is_web = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_web = False
    if not is_web or re.search(r"[\x00-\x20\x7f]", url):
        raise ValueError(f"{url!r} is not an address such as http://localhost:8000")
    place = _PLACE.search(parts.path)
    prefix = parts.path[: place.start()] if place else parts.path.rstrip("/")
    server = f"{parts.scheme}://{parts.netloc}{prefix.removesuffix('/api/v1')}"
    if place is None:
        return Link(server)
    if place["race"]:
        return Link(server, race_id=place["id"])
    if not place["game"]:
        return Link(server, tournament_id=place["id"])
    codes = parse_qs(parts.fragment).get("invite")
    return Link(server, game_id=place["id"], invitation=codes[0] if codes else None)
