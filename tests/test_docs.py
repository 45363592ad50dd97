"""Every link in the docs leads somewhere, and every page can be found."""

import re
from urllib.parse import urlsplit

import pytest
from markdown_it import MarkdownIt

from tests.support.server import ROOT

MANUAL = sorted((ROOT / "docs").rglob("*.md"))


def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text("utf-8"))


def links(page):
    for block in tokens(page):
        for token in (block, *(block.children or ())):
            yield from (token.attrs[name] for name in ("href", "src") if name in token.attrs)
            if token.type.startswith("html"):
                yield from re.findall(r'(?:href|src)="(.*?)"', token.content)


def anchors(page):
    """The headings' anchors, as GitHub makes them."""
    blocks = tokens(page)
    titles = (blocks[i + 1].content for i, each in enumerate(blocks) if each.type == "heading_open")
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def broken_links(page):
    def works(url):
        target = page.parent / url.path if url.path else page
        return target.exists() and (not url.fragment or url.fragment in anchors(target))

    return [link for link in links(page) if not (url := urlsplit(link)).scheme and not works(url)]


@pytest.mark.parametrize(
    "page", [*sorted(ROOT.glob("*.md")), *MANUAL], ids=lambda page: str(page.relative_to(ROOT))
)
def test_every_link_and_anchor_works(page):
    assert broken_links(page) == []


def test_a_broken_link_is_noticed(tmp_path):
    page = tmp_path / "page.md"
    page.write_text('# A `b`, c\n\n[1](#a-b-c) [2](page.md#d) ![3](gone.png) <img src="lost.png">')
    assert broken_links(page) == ["page.md#d", "gone.png", "lost.png"]


def test_the_readme_lists_every_page():
    listed = {ROOT / urlsplit(link).path for link in links(ROOT / "README.md")}
    assert set(MANUAL) - listed == set()


def test_the_pages_that_the_code_names_exist():
    sources = [
        ROOT / "docker-compose.yml",
        *(ROOT / "deploy").iterdir(),
        *(ROOT / "web").rglob("*.js"),
        *(
            path
            for folder in ("server", "bench", "tools")
            for path in (ROOT / folder).rglob("*.py")
        ),
    ]
    named = {
        name
        for path in sources
        for name in re.findall(r"docs/[\w/-]+\.md", path.read_text("utf-8"))
    }
    assert named
    assert [name for name in named if not (ROOT / name).exists()] == []
