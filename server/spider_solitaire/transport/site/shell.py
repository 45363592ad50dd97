"""The one HTML document from which the web client draws every page."""

import html
from dataclasses import replace
from pathlib import Path
from string import Template

from ..feature import Preview
from .assets import Asset, Assets
from .joining import JOINED
from .layout import SiteLayout
from .previews import site_preview
from .responses import html_asset


class Shell:
    """Fills `web/index.html` with a page's title and the modules that it will need."""

    def __init__(self, root: Path, assets: Assets, layout: SiteLayout) -> None:
        self._template = Template((root / "index.html").read_text(encoding="utf-8"))
        self._assets, self._layout = assets, layout
        self._prefix = html.escape(layout.base) + assets.prefix
        self._site_json = {
            locked: replace(layout, locked=locked).for_script() for locked in (False, True)
        }
        self._preloads: dict[tuple[str, str], str] = {}

    def render(
        self,
        module: str | None,
        language: str,
        preview: Preview,
        origin: str = "",
        address: str = "/",
        *,
        search_links: str = "",
        without_script: str = "",
    ) -> Asset:
        """With no `module`, it is a private server's entry page. The last two are HTML."""
        base = self._layout.base
        if module and (module, language) not in self._preloads:
            self._preloads[module, language] = self._preloads_for(module, language)
        text = self._template.substitute(
            language=language,
            base=html.escape(base),
            assets=self._prefix,
            site=self._site_json[module is None],
            name=html.escape(site_preview(language, self._layout.name).title),
            preloads=self._preloads[module, language] if module else "",
            title=html.escape(preview.title),
            description=html.escape(preview.description),
            url=html.escape(origin + base + address),
            image=html.escape(origin + base + (preview.picture or "/icons/icon-512.png")),
            card="summary_large_image" if preview.picture else "summary",
            search_links=search_links,
            without_script=without_script,
        )
        return html_asset(text)

    def _preloads_for(self, module: str, language: str) -> str:
        """A browser would otherwise discover a page's modules one round trip at a time."""
        assets, layout = self._assets, self._layout
        entries = ["js/main.js", f"js/{module}"]
        if module != layout.pages["/"]:
            entries += [f"js/features/{name}/feature.js" for name in layout.features]
        names = assets.scripts.with_imports(*entries)
        translations = (f"{name.removesuffix('.js')}.{language}.js" for name in names)
        files = [JOINED, *(name for name in names if name not in assets.joined)]
        files += [name for name in translations if name in assets.files]
        return "\n".join(
            f'<link rel="modulepreload" href="{self._prefix}/{name}"'
            f' fetchpriority="{"high" if name == JOINED else "low"}">'
            for name in files
        )
