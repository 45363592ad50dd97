"""The files of `web/`, read once and published under a prefix that is a hash of them all.

Each release therefore has addresses of its own: browsers may keep a file for ever, and a page
can never load a module of another release.
"""

import gzip
import hashlib
import posixpath
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib import resources
from pathlib import Path

import rcssmin
import rjsmin

_MEDIA_TYPES = {
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".txt": "text/plain; charset=utf-8",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".webmanifest": "application/manifest+json",
}
_STATIC_IMPORT = re.compile(rb'^(?:import|export|\})[^"\n(]*"(\.[^"]+\.js)";\r?$', re.MULTILINE)
# The browser's planner reads the very file that the server's does.
_WEIGHTS = "js/planner/weights.txt"
_WEIGHTS_FILE = resources.files("spider_solitaire.solver") / "planner" / "weights.txt"
_MINIFIERS = {".js": rjsmin.jsmin, ".css": rcssmin.cssmin}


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
        self.files: dict[str, Asset] = {}
        self._imports: dict[str, list[bytes]] = {}
        self.files[_WEIGHTS] = weights = Asset(_WEIGHTS_FILE.read_bytes(), _MEDIA_TYPES[".txt"])
        digest = hashlib.sha256(weights.body)
        for path in sorted(root.rglob("*")):
            name = path.relative_to(root).as_posix()
            if path.suffix in _MEDIA_TYPES and not name.startswith("tests/"):
                body = path.read_bytes()
                if path.suffix == ".js":
                    self._imports[name] = _STATIC_IMPORT.findall(body)
                if minify := _MINIFIERS.get(path.suffix):
                    body = minify(body)
                self.files[name] = asset = Asset(body, _MEDIA_TYPES[path.suffix])
                digest.update(name.encode() + hashlib.sha256(asset.body).digest())
        self.release = digest.hexdigest()[:12]
        self.prefix = f"/assets/{self.release}"

    def join(self, name: str, parts: Sequence[str]) -> None:
        """Publish several files as one more."""
        found = [self.files[part] for part in parts]
        self.files[name] = Asset(b"".join(part.body for part in found), found[0].media_type)

    def modules_for(self, *entries: str) -> list[str]:
        """These modules and all that they import statically, which a browser would otherwise
        discover one round trip at a time. Those of earlier entries come first."""
        found: dict[str, None] = {}

        def visit(name: str) -> None:
            if name not in found:
                found[name] = None
                for target in self._imports[name]:
                    visit(posixpath.normpath(posixpath.join(name, "..", target.decode())))

        for entry in entries:
            visit(entry)
        return list(found)
