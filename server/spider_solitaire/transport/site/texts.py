"""The pages that read without a script. Each is a Markdown file in `web/texts/LANGUAGE/`.

A file is first a Jinja template, so that it can show figures and follow the server's settings. Its
heading is the page's title, and its first paragraph is the description for search engines.
"""

import hashlib
import json
import re
from dataclasses import asdict, dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from babel.units import format_unit
from jinja2 import Environment, FileSystemLoader, StrictUndefined, select_autoescape
from markdown_it import MarkdownIt
from markupsafe import Markup

from ...settings import Settings
from ...storage import is_postgres
from ...storage.backup_folder import UPGRADE_COPY_DAYS
from .assets import Asset
from .figures import Figure, draw
from .layout import SiteLayout
from .previews import site_preview
from .responses import html_asset
from .search import in_language, search_links

TEXTS = ("rules", "strategy", "about", "privacy")


@dataclass(frozen=True)
class Facts:
    """What the texts say about this server."""

    contact: str = ""
    is_private: bool = False
    has_moderator: bool = False
    has_solver: bool = True
    unplayed_days: int = 0
    retention_days: int = 0
    backups: int = 0
    upgrade_copy_days: int = UPGRADE_COPY_DAYS

    @classmethod
    def of(cls, settings: Settings, *, has_solver: bool) -> "Facts":
        return cls(
            contact=settings.contact,
            is_private=bool(settings.access_code),
            has_moderator=bool(settings.admin_token),
            has_solver=has_solver,
            unplayed_days=settings.unplayed_days,
            retention_days=settings.retention_days,
            backups=0 if is_postgres(settings.store) else settings.backups,
        )


class _Article(NamedTuple):
    title: str
    description: str
    body: Markup


def _contact_link(contact: str) -> str | None:
    """Anything but an email address or a web address is shown as plain text."""
    if re.fullmatch(r"(https?://|mailto:)\S+", contact):
        return contact
    return f"mailto:{contact}" if re.fullmatch(r"[^\s@:/]+@[^\s@:/]+", contact) else None


class Texts:
    """Renders each text when it is first asked for, and puts it in `web/texts/page.html`."""

    def __init__(self, root: Path, layout: SiteLayout, assets_prefix: str, facts: Facts) -> None:
        self._folder, self._layout, self._facts = root / "texts", layout, facts
        self._assets = layout.base + assets_prefix
        self._templates = Environment(
            loader=FileSystemLoader(self._folder),
            autoescape=select_autoescape(["html"]),
            undefined=StrictUndefined,
            trim_blocks=True,
            auto_reload=False,
        )
        self._article, self._read = cache(self._render_article), cache(self._read_json)
        self.languages = [code for code in layout.languages if (self._folder / code).is_dir()]
        self.paths = [in_language(f"/{name}", code) for name in TEXTS for code in self.languages]

    def digest(self) -> bytes:
        """It changes whenever a page would, so that browsers replace their offline copies."""
        files = sorted(path for path in self._folder.rglob("*") if path.is_file())
        sources = b"".join(path.read_bytes() for path in files)
        return hashlib.sha256(sources + repr(self._facts).encode()).digest()

    def page(self, name: str, language: str, origin: str) -> Asset:
        """One of `TEXTS`, or "not-found"."""
        site_url, path = origin + self._layout.base, f"/{name}" if name in TEXTS else "/"
        links = search_links(site_url, path, language, self.languages) if name in TEXTS else ""
        text = self._templates.get_template("page.html").render(
            self._context(language),
            current=name,
            article=self._article(name, language),
            search_links=Markup(links),
            url=site_url + in_language(path, language),
            image=f"{site_url}/icons/icon-512.png",
            translations={
                code: (self._read(f"{code}/frame.json")["language"], self._url(path, code))
                for code in self.languages
                if code != language
            },
        )
        return html_asset(text)

    def without_script(self, language: str) -> str:
        """What a browser with scripts off, or a search engine, finds in place of the table."""
        language = language if language in self.languages else "en"
        return self._templates.get_template("no-script.html").render(self._context(language))

    def _url(self, path: str, language: str) -> str:
        return self._layout.base + in_language(path, language)

    def _context(self, language: str) -> dict[str, Any]:
        return asdict(self._facts) | {
            "language": language,
            "site": site_preview(language, self._layout.name),
            "generated_names": self._layout.generated_names,
            "base": self._layout.base,
            "home": self._url("/", language),
            "assets": self._assets,
            "texts": TEXTS,
            "words": self._read(f"{language}/frame.json"),
            "contact_link": _contact_link(self._facts.contact),
        }

    def _render_article(self, name: str, language: str) -> _Article:
        source = self._templates.get_template(f"{language}/{name}.md").render(
            self._context(language),
            figure=partial(self._figure, language),
            days=partial(format_unit, measurement_unit="duration-day", locale=language),
        )
        markdown = MarkdownIt("commonmark").enable("table")
        tokens = markdown.parse(source)
        title, description, *_ = (token.content for token in tokens if token.type == "inline")
        return _Article(title, description.replace("\n", " "), Markup(markdown.render(source)))

    def _figure(self, language: str, name: str, caption: str) -> Markup:
        figure = Figure(**self._read("figures.json")[name])
        picture = Markup(draw(figure, f"{self._assets}/img", language))
        # The line break ends the HTML block, so that what follows is Markdown again.
        block = Markup("<figure>{}<figcaption>{}</figcaption></figure>\n")
        return block.format(picture, caption.replace("\n", " "))

    def _read_json(self, name: str) -> Any:
        return json.loads((self._folder / name).read_bytes())
