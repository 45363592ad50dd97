import re
import shutil

import httpx
import pytest
from fastapi import FastAPI

from spider_solitaire.protocol.errors import Refusal
from spider_solitaire.transport.site import Preview, site_router
from spider_solitaire.transport.site.assets import Assets, web_root, without_comments
from spider_solitaire.transport.site.routes import PAGES


def visitor(**options):
    app = FastAPI()
    app.include_router(site_router(**options))
    return httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://spider.test")


def files_named_by(page):
    return re.findall(r'(?:href|src)="([^"]+)"', page.text)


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
    address = f"{Assets(web_root()).prefix}/js/main.js"
    packed = await site.get(address, headers={"Accept-Encoding": "br, GZIP;q=0.5"})
    assert packed.headers["content-encoding"] == "gzip"
    assert "immutable" in packed.headers["cache-control"]
    assert packed.content == without_comments((web_root() / "js/main.js").read_bytes())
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


def test_preloads_follow_static_imports_only(tmp_path):
    (tmp_path / "deep").mkdir()
    (tmp_path / "a.js").write_text(
        'import {\n  b,\n} from "./deep/b.js";\nexport const f = () => import("./lazy.js");\n'
    )
    (tmp_path / "deep/b.js").write_text('import "../a.js";\nexport { c } from "../c.js";\n')
    (tmp_path / "c.js").write_text('/** @type {import("./types.js").C} */\n')
    assert Assets(tmp_path).modules_for("a.js") == ["a.js", "deep/b.js", "c.js"]


def test_comments_go_and_every_line_of_code_keeps_its_number():
    lines = [
        ("// A note", ""),
        ("/**", ""),
        (" * @param {string} a */", ""),
        ("/** @type {A} */ (a).b(); /* c */", "/** @type {A} */ (a).b(); /* c */"),
        ('  const url = "http://a/*"; // d', 'const url = "http://a/*"; // d'),
        ("  /** e */", ""),
        ("  * 2;", "* 2;"),
    ]
    source, served = ("\n".join(side).encode() for side in zip(*lines, strict=True))
    assert without_comments(source) == served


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
