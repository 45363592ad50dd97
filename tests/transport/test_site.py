import re
import shutil
from functools import cache

import httpx
import pytest
import rjsmin
from fastapi import FastAPI

from spider_solitaire.protocol.errors import Refusal
from spider_solitaire.transport.site import Preview, Site
from spider_solitaire.transport.site.assets import Assets, web_root
from spider_solitaire.transport.site.layout import read_layout

PAGES = read_layout(web_root()).pages


@cache
def app_of(**options):
    site, app = Site(**options), FastAPI()
    app.include_router(site.assets_router)
    app.include_router(site.router)
    return app


def visitor(**options):
    transport = httpx.ASGITransport(app_of(**options))
    return httpx.AsyncClient(transport=transport, base_url="http://spider.test")


def files_named_by(page):
    return re.findall(r'(?:href|src)="(/[^"]+)"', page.text)


@pytest.mark.parametrize("path", [re.sub(r"\{.*?\}", "x", path) for path in PAGES])
async def test_a_page_is_never_reused_and_names_only_files_that_exist(path):
    site = visitor()
    page = await site.get(path)
    assert "no-cache" in page.headers["cache-control"]
    assert page.headers["content-security-policy"].startswith("default-src 'self';")
    assert "unsafe" not in page.headers["content-security-policy"]
    for address in files_named_by(page):
        assert (await site.get(address)).status_code == 200, address


async def test_files_are_kept_for_ever_and_compressed_for_those_who_ask():
    site = visitor()
    address = f"{Assets(web_root()).prefix}/old-browser.js"
    packed = await site.get(address, headers={"Accept-Encoding": "br, GZIP;q=0.5"})
    assert packed.headers["content-encoding"] == "gzip"
    assert "immutable" in packed.headers["cache-control"]
    assert packed.content == rjsmin.jsmin((web_root() / "old-browser.js").read_bytes())
    for refusal in ("identity", "gzip;q=0", "gzip; q=0.000"):
        plain = await site.get(address, headers={"Accept-Encoding": refusal})
        assert "content-encoding" not in plain.headers
        assert plain.content == packed.content


async def test_an_upgrade_changes_every_address_and_serves_none_of_the_old(tmp_path):
    upgraded = shutil.copytree(web_root(), tmp_path / "web")
    (upgraded / "js/table/sound.js").write_text("export const changed = true;")
    old, new = visitor(), visitor(root=upgraded)
    old_files = [name for name in files_named_by(await old.get("/")) if "/assets/" in name]
    assert old_files
    assert not set(old_files) & set(files_named_by(await new.get("/")))
    with pytest.raises(Refusal, match="Reload"):
        await new.get(old_files[0])


@pytest.mark.parametrize("name", ["tests/support.js", "index.html", "%2e%2e/pyproject.toml"])
async def test_nothing_else_is_served(name):
    with pytest.raises(Refusal):
        await visitor().get(f"{Assets(web_root()).prefix}/{name}")


@pytest.mark.parametrize(
    ("offer", "russian"),
    [("ru-RU,ru;q=0.9", True), ("de, RU;q=0.5", True), ("en-GB,ru;q=0.5", False), ("", False)],
)
async def test_only_the_language_that_a_browser_asks_for_is_preloaded(offer, russian):
    page = await visitor().get("/", headers={"Accept-Language": offer})
    assert ("i18n/table.ru.js" in page.text) == russian


async def test_a_page_names_its_files_under_the_sites_base():
    page = await visitor(base="/spider").get("/me")
    assert {address.split("/")[1] for address in files_named_by(page)} == {"spider"}
    assert '"base":"/spider"' in page.text


def test_every_folder_of_a_feature_is_registered():
    folders = {path.parent.name for path in web_root().glob("js/features/*/*.js")}
    assert folders == set(read_layout(web_root()).features)


async def test_a_preview_stays_text():
    async def previewer(request):
        return Preview('"><script>$assets', request.path_params["game_id"])

    page = await visitor(previewer=previewer).get("/g/<b>")
    assert "<title>&quot;&gt;&lt;script&gt;$assets</title>" in page.text
    assert 'content="&lt;b&gt;"' in page.text


async def test_the_manifest_names_icons_that_exist():
    site = visitor()
    manifest = (await site.get("/manifest.webmanifest")).json()
    assert {"192x192", "512x512"} <= {icon["sizes"] for icon in manifest["icons"]}
    for icon in manifest["icons"]:
        assert (await site.get(icon["src"])).headers["content-type"] == icon["type"]
