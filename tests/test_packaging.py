import re
import shutil
import subprocess
import sys
import sysconfig
import zipfile

import httpx

from tests.support.api import LOOPBACK
from tests.support.programs import missing
from tests.support.server import ROOT, Server

# `-S` leaves out site-packages, and with it the checkout. The dependencies are then added back.
_RUN_FROM = (
    "import sys; sys.path[:1] = sys.argv[1:3]; "
    "from spider_solitaire.cli import main; sys.exit(main(sys.argv[3:]))"
)


def test_a_wheel_built_from_the_sdist_serves_the_page(tmp_path):
    uv = shutil.which("uv") or shutil.which("uv", path=ROOT / ".tools/bin") or missing("uv")
    subprocess.run([uv, "build", "--quiet", "--out-dir", tmp_path, ROOT], check=True)
    [wheel] = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "installed")
        assert not [name for name in archive.namelist() if re.search("/tests/|node_mod", name)]

    class Installed(Server):
        def command(self, *arguments):
            places = [tmp_path / "installed", sysconfig.get_path("purelib")]
            return [sys.executable, "-S", "-c", _RUN_FROM, *map(str, [*places, *arguments])]

    with (
        Installed(tmp_path / "spider.sqlite3") as server,
        httpx.Client(base_url=server.url, **LOOPBACK) as browser,
    ):
        assets = re.findall(r'"(/assets/[^"]+)"', browser.get("/").text)
        assert {browser.get(asset).status_code for asset in assets} == {200}
        assert server.player().new_game()
