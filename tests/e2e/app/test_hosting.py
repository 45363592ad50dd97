"""Every hosting option at once, behind the nginx configuration that docs/hosts/proxies.md gives."""

import re
from contextlib import contextmanager
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from spider_solitaire.transport.site.assets import web_root
from spider_solitaire.transport.site.layout import read_layout
from tests.e2e.fit import SMALLEST_PHONE, flaws_at
from tests.e2e.offline import WITH_WORKER, await_copy
from tests.support.cases import COUNTED_WIN, start_of
from tests.support.nginx import nginx
from tests.support.postgres import free_port
from tests.support.server import ROOT

OPTIONS = {"base_path": "/spider", "site_name": "Класс 7Б", "names": "generated"}
SMALL_PHONE = {"viewport": {"width": 320, "height": 568}, "has_touch": True, "is_mobile": True}

# Links, and addresses that a page shows or offers for copying.
ADDRESSES = """() => [
    ...[...document.links].map((link) => link.href),
    ...[...document.querySelectorAll("input, textarea")].map((field) => field.value),
    ...document.body.innerText.split(/\\s/),
].filter((text) => text.includes(location.host))"""


@contextmanager
def behind_nginx(server):
    """Any address outside the base is a 404, and a tab that asks for one fails its test."""
    [location] = re.findall(
        r"```nginx\n(location /spider/[^`]*)```", (ROOT / "docs/hosts/proxies.md").read_text()
    )
    [upgrade] = re.findall(
        r"map \$http_upgrade.*?}", (ROOT / "deploy/nginx.conf").read_text(), re.S
    )
    port, location = free_port(), location.replace(":8000", f":{server.port}")
    site = f"listen 127.0.0.1:{port}; location / {{ return 404; }} {location}"
    text = (
        f"error_log stderr; events {{}}\nhttp {{ access_log off; {upgrade} server {{ {site} }} }}"
    )
    with nginx(text, port):
        yield SimpleNamespace(url=f"http://127.0.0.1:{port}/spider")


def enter(tab, code):
    tab.page.locator("#code").fill(code)
    tab.page.keyboard.press("Enter")
    return tab


@pytest.mark.timeout(600)
def test_a_class_plays_on_a_private_server_under_a_path(new_tab, start_server):
    server = start_server(access_code="Ёлка 42", **OPTIONS)
    with behind_nginx(server) as site:
        host = new_tab(site, locale="ru", **SMALL_PHONE | WITH_WORKER).goto("/")
        enter(host, "сосна").sees("Код не подошёл")
        host.audit()
        assert flaws_at(host, SMALLEST_PHONE) == {}
        enter(host, "ёлка 42").page.locator(".board.playable").wait_for()
        expect(host.page).to_have_title("Класс 7Б")
        host.online().page.keyboard.press("Space")
        host.agrees(moves=1)
        game = host.game_id
        assert {cookie["path"] for cookie in host.page.context.cookies()} == {"/spider"}

        # An invitation lies after the "#", and must outlast the entry page.
        code = host.page.request.post(f"{site.url}/api/v1/games/{game}/invitation").json()["code"]
        friend = new_tab(site, failing_requests=True).goto(f"/g/{game}#invite={code}")
        enter(friend, "Ёлка42").press("Get a name")
        name = friend.page.get_by_label("Your name")
        expect(name).to_have_value(re.compile(r"\w+ \w+"))
        expect(name).not_to_be_editable()
        friend.audit()
        friend.press("Join")
        expect(friend.page.locator("dialog[open]")).to_have_count(0)
        friend.online().page.locator(".board.playable").wait_for()
        friend.page.keyboard.press("Space")
        host.agrees(moves=2)

        friend.goto("/me").press("Another name")
        friend.sees("Name saved.")
        me = friend.page.request.get(f"{site.url}/api/v1/me").json()
        expect(name).to_have_value(me["name"])
        friend.goto("/docs").sees("/api/v1/sessions")

        await_copy(host)
        devtools = host.page.context.new_cdp_session(host.page)
        assert devtools.send("Page.getAppManifest")["manifest"]["startUrl"] == f"{site.url}/"
        server.stop()
        assert host.page.goto(f"{site.url}/me").from_service_worker
        expect(host.page).to_have_title(re.compile("Класс 7Б"))

        # The offline copy opens without the server's entry page, and must ask by itself.
        server.settings["access_code"] = "new"
        server.start()
        enter(host.goto(f"/g/{game}"), "new").page.locator(".board.playable").wait_for()
        assert host.agrees(moves=2)["shared"]


def paths_of_all_pages(player):
    """Each page of web/site.json, for something that exists."""
    won = player.new_game(**start_of(COUNTED_WIN))
    player.play(won, COUNTED_WIN["moves"])
    makers = {
        "game_id": lambda: won,
        "day": lambda: player.get("/daily")["today"],
        "puzzle_id": lambda: player.get("/puzzles/next")["id"],
        "race_id": lambda: player.post("/races", {"suits": 1})["id"],
        "tournament_id": lambda: player.post("/tournaments", {"suits": 1, "rounds": 1})["id"],
        "challenge_id": lambda: player.post(f"/games/{won}/challenge")["id"],
    }
    pages = read_layout(web_root()).pages
    return [re.sub(r"{(\w+)}", lambda name: makers[name[1]](), path) for path in pages]


@pytest.mark.timeout(600)
@pytest.mark.parametrize("is_owner", [True, False], ids=["owner", "guest on a phone"])
def test_every_page_keeps_to_the_options(new_tab, start_server, is_owner):
    server = start_server(access_code="42", admin_token="a-long-enough-secret-word", **OPTIONS)
    owner = server.guest()
    owner.extra_headers = {"X-Access-Code": "42"}
    paths = paths_of_all_pages(owner.sign_up())
    with behind_nginx(server) as site:
        options = {"player": owner} if is_owner else {"locale": "ru", **SMALL_PHONE}
        tab = new_tab(site, failing_requests=True, **options)
        assert tab.page.request.post(f"{site.url}/api/v1/access", headers=owner.extra_headers).ok
        for path in paths:
            page = tab.goto(path).page
            page.locator("#page :is(h1, .board)").first.wait_for(state="attached")
            page.wait_for_load_state("networkidle")
            assert page.locator(".failure, .entry").count() == 0, path
            assert OPTIONS["site_name"] in page.title(), path
            assert page.locator("[autocomplete=nickname]:read-write").count() == 0, path
            base = site.url.removeprefix("http://")
            assert [each for each in page.evaluate(ADDRESSES) if base not in each] == [], path
