"""The guides to bots and to Gymnasium, followed from an empty folder with the installed wheel."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.support.programs import missing
from tests.support.races import open_lobby
from tests.support.server import ROOT, environment, wait_until

GUIDE = "".join(
    (ROOT / "docs/programmers" / page).read_text("utf-8") for page in ("bots.md", "gymnasium.md")
)


def install(folder):
    """The folder of programs of a new virtual environment that has the wheel and its extra."""
    uv = shutil.which("uv") or shutil.which("uv", path=ROOT / ".tools/bin") or missing("uv")

    def run(*arguments):
        return subprocess.check_output([uv, "--quiet", *arguments], cwd=folder)

    run("build", "--wheel", "--out-dir", folder, ROOT)
    locked = ("--frozen", "--no-hashes", "--no-emit-project", "--project", ROOT)
    run("export", *locked, "--output-file", "locked.txt")
    run("venv", "--python", sys.executable, "venv")
    [wheel] = folder.glob("*.whl")
    run("pip", "install", "--python", "venv", "--constraint", "locked.txt", f"{wheel}[gym]")
    return folder / "venv/bin"


@pytest.mark.slow
@pytest.mark.timeout(400)
def test_write_a_bot_measure_it_and_race_it(tmp_path, solver_server):
    programs, folder = install(tmp_path), tmp_path / "empty"
    folder.mkdir()
    bot, training = re.findall(r"(?ms)^```python\n(.*?)^```$", GUIDE)
    [commands] = re.findall(r"(?ms)^```sh\n(.*?)^```$", GUIDE)
    (folder / "mybot.py").write_text(bot, encoding="utf-8")
    (folder / "train.py").write_text(training, encoding="utf-8")

    host = solver_server.player(name="Host")
    race = open_lobby(host)
    commands = commands.replace("http://localhost:8000", solver_server.url)
    script = commands.replace("/r/ID", race.replace("races", "r")) + "python train.py"
    env = environment() | {"PATH": f"{programs}{os.pathsep}{os.environ['PATH']}", "PYTHONPATH": ""}
    with subprocess.Popen(
        ["bash", "-ec", script], cwd=folder, env=env, stdout=subprocess.PIPE, encoding="utf-8"
    ) as author:
        wait_until(lambda: len(host.get(race)["racers"]) == 2 or author.poll() is not None, 250)
        host.post(f"{race}/start")
        wait_until(lambda: host.get(race)["status"] == "running")
        host.post(f"{race}/resign")
        rest = output = author.communicate()[0]

    assert (author.returncode, "Failed" in output) == (0, False)
    for promised in re.findall("# → (.*)", commands + training):
        assert promised in rest
        rest = rest.partition(promised)[2]
    racer = host.get(race)["racers"][1]
    assert (racer["place"], racer["player"]["bot"]) == (1, True)
    assert list((folder / "lost").glob("random-1suit-*.json"))
