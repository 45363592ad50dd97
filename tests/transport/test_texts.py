"""The pages that read without a script, and what search engines are told."""

import json
import re
from html import unescape
from urllib.parse import urljoin
from xml.etree import ElementTree

import httpx
import pytest
from fastapi import FastAPI

from spider_solitaire.rules import play
from spider_solitaire.settings import Settings
from spider_solitaire.transport.site import Facts, Site
from spider_solitaire.transport.site.assets import web_root
from spider_solitaire.transport.site.figures import Figure
from tests.support.api import LOOPBACK

NAMES = ["rules", "strategy", "about", "privacy"]
PATHS = [f"{language}/{name}" for language in ("", "/ru") for name in NAMES]
FIGURES = json.loads((web_root() / "texts/figures.json").read_bytes())


def get(server, path, **headers):
    return httpx.get(server.url + path, headers=headers, **LOOPBACK)


def links(page, relation):
    return re.findall(f'<link rel="{relation}"(?: hreflang="(.*?)")? href="(.*?)">', page.text)


async def privacy(**settings):
    """The page in both languages."""
    app = FastAPI()
    app.include_router(Site(facts=Facts.of(Settings(**settings), has_solver=True)).router)
    site = httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://spider.test")
    pages = [(await site.get(path)).text for path in ("/privacy", "/ru/privacy")]
    return " ".join(" ".join(pages).split())


def test_the_sitemap_lists_exactly_the_pages_that_may_be_listed(server):
    assert f"Sitemap: {server.url}/sitemap.xml" in get(server, "/robots.txt").text
    listed = ElementTree.fromstring(get(server, "/sitemap.xml").content).iterfind(".//{*}loc")
    paths = {entry.text.removeprefix(server.url) for entry in listed}
    assert paths == {"/", "/ru/", *PATHS}
    titles = set()
    for path in paths:
        page, bare = get(server, path), path.replace("/ru/", "/")
        english, russian = server.url + bare, f"{server.url}/ru{bare}"
        assert (page.status_code, page.headers.get("x-robots-tag")) == (200, None)
        assert f'<html lang="{"ru" if "/ru/" in path else "en"}">' in page.text
        assert links(page, "canonical") == [("", server.url + path)]
        assert dict(links(page, "alternate")) == {
            "en": english,
            "ru": russian,
            "x-default": english,
        }
        [description] = re.findall('<meta name="description" content="(.*?)">', page.text)
        assert 50 < len(unescape(description)) <= 160
        assert page.text.count("<h1>") == 1
        titles.add(*re.findall("<title>(.*)</title>", page.text))
    assert len(titles) == len(paths)


def test_games_races_and_profiles_stay_out_of_search(server, game):
    for path in (f"/g/{game}", f"/g/{game}/replay", f"/api/v1/games/{game}", "/r/x", "/me"):
        assert get(server, path).headers["x-robots-tag"] == "noindex", path


def test_under_a_path_every_link_and_picture_is_there(start_server):
    server = start_server(base_path="/games/spider")
    targets = set()
    for path in PATHS:
        page = get(server, f"/games/spider{path}")
        found = re.findall('(?:href|src)="(.*?)"', page.text)
        targets |= {urljoin(str(page.url), each).removeprefix(server.url) for each in found}
    files = {path: get(server, path) for path in {each.partition("#")[0] for each in targets}}
    for target in targets:
        path, _, anchor = target.partition("#")
        assert (path.startswith("/games/spider/"), files[path].status_code) == (True, 200), path
        assert not anchor or f'id="{anchor}"' in files[path].text, target


def test_a_private_server_shows_crawlers_nothing(start_server):
    server = start_server(access_code="plum", contact="head@school.example")
    assert get(server, "/robots.txt").text == "User-agent: *\nDisallow: /\n"
    for path in ("/", "/ru/", "/about", "/sitemap.xml", "/nothing"):
        page = get(server, path)
        assert (page.status_code, page.headers["x-robots-tag"]) == (403, "noindex")
        assert "school.example" not in page.text
    inside = get(server, "/about", **{"X-Access-Code": "plum"})
    assert inside.headers["x-robots-tag"] == "noindex"
    assert 'href="mailto:head@school.example"' in inside.text


@pytest.mark.parametrize(
    ("path", "offer", "heading"),
    [
        ("/nothing/here", "", "There is no such page"),
        ("/nothing", "de, en;q=0.5, ru-RU;q=0.8", "Такой страницы нет"),
        ("/ru/nothing", "en", "Такой страницы нет"),
    ],
)
def test_a_wrong_address_gives_a_page_in_the_readers_language(server, path, offer, heading):
    page = get(server, path, **{"Accept-Language": offer})
    assert (page.status_code, f"<h1>{heading}</h1>" in page.text) == (404, True)


def test_the_api_keeps_its_json(server):
    for path, accept in [("/api/v1/nothing", "text/html"), ("/games", "application/json")]:
        assert get(server, path, Accept=accept).json()["code"] == "not_found"


async def test_the_privacy_page_follows_the_settings():
    page = await privacy()
    for words in ("until you delete them", "after 90 days", "about 7 days", "примерно 7 дней"):
        assert words in page
    assert not re.search("moderator|access code|Contact", page)

    page = await privacy(retention_days=401, unplayed_days=0, backups=2, admin_token="x" * 16)
    for words in ("away for 401 days", "не заходите 401 день", "примерно 2 дня", "moderator"):
        assert words in page
    assert not re.search("until you delete them|nobody moved", page)
    assert "makes no backups" in await privacy(store="postgresql:///spider")


async def test_a_contact_stays_text_unless_it_is_an_address():
    page = await privacy(contact="javascript:alert(1)//<b>*{{7*7}}*")
    assert "site: javascript:alert(1)//&lt;b&gt;*{{7*7}}*</p>" in page


@pytest.mark.parametrize("name", FIGURES)
def test_the_moves_in_a_figure_are_legal(name):
    figure = Figure(**FIGURES[name])
    position = figure.position()
    for move in figure.moves():
        position = play(position, move)
    assert len(position.home) == (name == "set")


@pytest.mark.parametrize("name", [*NAMES, "not-found"])
def test_a_translation_has_the_same_parts(name):
    english, russian = ((web_root() / f"texts/{c}/{name}.md").read_text() for c in ("en", "ru"))
    parts = re.compile(r'^#+ |^- |^\||\{%.*?%\}|figure\("\w+"|days\(\w+\)|\]\(.*?\)', re.MULTILINE)
    assert sorted(parts.findall(english)) == sorted(parts.findall(russian))
    assert not re.search("[ \n]—", russian)
