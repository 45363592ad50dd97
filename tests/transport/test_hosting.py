"""The site's name and its path. tests/e2e/app/test_hosting.py has them behind nginx."""

import html

import httpx
import pytest
from pydantic import ValidationError

from spider_solitaire.client import Client
from spider_solitaire.settings import Settings
from tests.support.api import LOOPBACK
from tests.support.server import Server

NAME = '7«Б» & "</script>$title'
BASE = "/games/spider"


@pytest.fixture(scope="module")
def hosted(tmp_path_factory):
    store = tmp_path_factory.mktemp("hosted") / "spider.sqlite3"
    with Server(store, site_name=NAME, base_path="games/spider/") as server:
        yield server


@pytest.fixture
def http(hosted):
    with httpx.Client(base_url=hosted.url, **LOOPBACK) as client:
        yield client


def test_the_name_stays_text_in_the_page_and_the_manifest(http):
    page = http.get(f"{BASE}/me", headers={"Accept-Language": "ru"}).text
    assert f"<title>{html.escape(NAME)}</title>" in page
    assert page.count("</script>") == http.get("/me").text.count("<script ")
    manifest = http.get(f"{BASE}/manifest.webmanifest").json()
    assert (manifest["name"], manifest["short_name"]) == (NAME, NAME)
    assert "name_localized" not in manifest


@pytest.mark.parametrize("prefix", [BASE, ""], ids=["whole path", "base taken off by a proxy"])
def test_addresses_are_under_the_base(hosted, http, prefix):
    page = http.get(f"{prefix}/daily?lang=ru").text
    assert f'"og:url" content="{hosted.url}{BASE}/daily?lang=ru"' in page
    assert f'"og:image" content="{hosted.url}{BASE}/icons/icon-512.png"' in page
    assert http.get(f"{prefix}/me/").headers["location"] == f"{hosted.url}{BASE}/me"
    assert http.get(f"{prefix}/openapi.json").json()["servers"] == [{"url": BASE}]
    assert http.get(f"{prefix}/asyncapi.json").json()["servers"]["spider"]["pathname"] == BASE
    assert http.get(f"{prefix}/readyz").status_code == 200


def test_the_base_gains_its_slash_and_has_no_metrics(http):
    assert http.get(f"{BASE}?lang=ru").headers["location"] == f"{BASE}/?lang=ru"
    assert [http.get(path).status_code for path in ("/metrics", f"{BASE}/metrics")] == [200, 404]


def test_the_cookie_is_the_bases_and_replaces_one_from_the_root(http):
    api = f"{BASE}/api/v1"
    first = http.post(f"{api}/sessions/current").json()["player"]
    [cookie] = http.cookies.jar
    assert cookie.path == BASE
    http.cookies.clear()
    http.cookies.set(cookie.name, cookie.value, cookie.domain, "/")
    assert http.get(f"{api}/me").json() == first
    assert [each.path for each in http.cookies.jar] == [BASE]
    http.delete(f"{api}/me")
    assert not http.cookies


def test_the_python_client_plays_under_the_base(hosted):
    with Client(hosted.url + BASE) as client:
        game = client.create_game(1, number=4)
        assert game.url == f"{hosted.url}{BASE}/g/{game.id}"
        assert game.deal().deals_left == 4


@pytest.mark.parametrize(
    "setting",
    [
        {"base_path": "https://example.org/spider"},
        {"base_path": "/a/../b"},
        {"base_path": "/паук"},
        {"access_code": "  "},
        {"site_name": "a\x1b"},
        {"names": "random"},
    ],
)
def test_a_wrong_option_is_refused(setting):
    with pytest.raises(ValidationError, match=next(iter(setting))):
        Settings(**setting)
