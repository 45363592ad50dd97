"""The files of `web/`, read once and published under a prefix that is a hash of them all.

Each release therefore has addresses of its own: browsers may keep a file for ever, and a page
can never load a module of another release.
"""

import gzip
import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cached_property
from importlib import resources
from pathlib import Path

import rcssmin

from .joining import JOINED, Scripts

_MEDIA_TYPES = {
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".txt": "text/plain; charset=utf-8",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".webmanifest": "application/manifest+json",
}
# With all that they import, these are what the first table needs.
_FIRST_TABLE = ("js/main.js", "js/app/play/page.js")
# Workers and text pages need few of those, so each gets a file with its own modules instead.
_STANDALONE = ("js/*worker.js", "js/text-page.js")
# The browser's planner reads the very file that the server's does.
_WEIGHTS = "js/planner/weights.txt"
_WEIGHTS_FILE = resources.files("spider_solitaire.solver") / "planner" / "weights.txt"


@dataclass(frozen=True)
class Asset:
    """A file's bytes and their media type."""

    body: bytes
    media_type: str

    @cached_property
    def gzipped(self) -> bytes:
        return gzip.compress(self.body, mtime=0)


def web_root() -> Path:
    """`web/` lies inside the package in a wheel, and beside `server/` in a checkout."""
    package = Path(__file__).resolve().parents[2]
    for root in (package / "web", package.parents[1] / "web"):
        if (root / "index.html").is_file():
            return root
    raise FileNotFoundError(f"The web client is missing from {package}. Reinstall the package.")


class Assets:
    """Every file of the web client, by its name."""

    def __init__(self, root: Path) -> None:
        bodies = {_WEIGHTS: _WEIGHTS_FILE.read_bytes()}
        sources: dict[str, str] = {}
        for path in sorted(root.rglob("*")):
            name = path.relative_to(root).as_posix()
            if path.suffix not in _MEDIA_TYPES or name.startswith("tests/"):
                continue
            if path.suffix == ".js":
                sources[name] = path.read_text(encoding="utf-8")
            else:
                body = path.read_bytes()
                bodies[name] = rcssmin.cssmin(body) if path.suffix == ".css" else body

        self.scripts = scripts = Scripts(sources)
        self.joined = scripts.with_imports(*_FIRST_TABLE)
        bodies[JOINED] = scripts.joined(self.joined).encode()
        for name in sources:
            if any(fnmatchcase(name, pattern) for pattern in _STANDALONE):
                bodies[name] = scripts.standalone(name).encode()
            else:
                bodies[name] = scripts.beside_joined(name, self.joined).encode()

        self.files: dict[str, Asset] = {}
        digest = hashlib.sha256()
        for name, body in bodies.items():
            self.files[name] = Asset(body, _MEDIA_TYPES[Path(name).suffix])
            digest.update(name.encode() + hashlib.sha256(body).digest())
        self.release = digest.hexdigest()[:12]
        self.prefix = f"/assets/{self.release}"

    def join(self, name: str, parts: Sequence[str]) -> None:
        """Publish several files as one more."""
        found = [self.files[part] for part in parts]
        self.files[name] = Asset(b"".join(part.body for part in found), found[0].media_type)
