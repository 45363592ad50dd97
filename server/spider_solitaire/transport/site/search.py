"""What search engines are told. They may list the table and the texts, and nothing else."""

from collections.abc import Sequence
from html import escape

from .assets import Asset


def in_language(path: str, language: str) -> str:
    """English is at the site's root, and each other language under its code."""
    return path if language == "en" else f"/{language}{path}"


def search_links(site_url: str, path: str, language: str, languages: Sequence[str]) -> str:
    """The tags that give a page's own address and those of its translations."""

    def href(code: str) -> str:
        return f'href="{escape(site_url + in_language(path, code))}"'

    return "\n".join(
        [
            f'<link rel="canonical" {href(language)}>',
            *(f'<link rel="alternate" hreflang="{code}" {href(code)}>' for code in languages),
            f'<link rel="alternate" hreflang="x-default" {href("en")}>',
        ]
    )


def sitemap(site_url: str, paths: Sequence[str], languages: Sequence[str]) -> Asset:
    addresses = (site_url + in_language(path, code) for path in paths for code in languages)
    text = (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        '<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n'
        + "".join(f"<url><loc>{escape(address)}</loc></url>\n" for address in addresses)
        + "</urlset>\n"
    )
    return Asset(text.encode(), "application/xml")


def robots(site_url: str, *, is_private: bool) -> Asset:
    """Games and profiles are not named here. A crawler must fetch one to see its `noindex`, and
    would otherwise list the bare address. Some messengers also obey this file for previews."""
    rules = "Disallow: /" if is_private else f"Allow: /\n\nSitemap: {site_url}/sitemap.xml"
    return Asset(f"User-agent: *\n{rules}\n".encode(), "text/plain; charset=utf-8")
