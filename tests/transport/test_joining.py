"""Joining and minifying scripts changes nothing that they do."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from spider_solitaire.transport.site.assets import Assets, web_root
from spider_solitaire.transport.site.joining import JOINED, Scripts
from tests.support.programs import missing


def node(*arguments, **options):
    if not shutil.which("node") or not (web_root().parent / "node_modules/espree").exists():
        missing("Node with the packages of `npm ci`")
    return subprocess.check_output(["node", *arguments], text=True, **options).split()


def test_every_published_script_parses_to_what_its_source_does():
    assets, rows = Assets(web_root()), []
    published = {name: assets.files[name].body.decode() for name in assets.files if ".js" in name}

    def add(name, home):
        source = (web_root() / name).read_text(encoding="utf-8")
        rows.append([name, source, published[home or name], home])

    for name in published.keys() - {JOINED}:
        if published[name].startswith("const $modules"):
            for part in assets.scripts.with_imports(name):
                add(part, name)
        else:
            add(name, JOINED if name in assets.joined else None)
    assert {JOINED, "js/planner/worker.js", "js/text-page.js", None} <= {row[3] for row in rows}

    # The check must notice both a minifier's mistake and a joiner's.
    rows.append(["spaces.js", "`a ${` b`}`;", "`a ${`b`}`;", None])
    two = {"js/two.js": "export const a = 1,\n  b = 2;\n"}
    rows.append(["js/two.js", *two.values(), Scripts(two).joined(two), JOINED])
    script = Path(__file__).with_name("compare_scripts.js")
    assert node(script, input=json.dumps(rows)) == ["spaces.js", "js/two.js"]


def test_a_joined_module_runs_once_when_first_imported_by_whichever_way(tmp_path):
    sources = {
        "js/main.js": 'import { next as count } from "./deep/count.js";\n'
        "console.log(count());\n"
        'import("./deep/page.js").then((page) => page.open());\n',
        "js/deep/count.js": "let made = 0;\nconst next = () => ++made;\nexport { next };\n",
        "js/deep/page.js": 'import { next } from "./count.js";\n'
        'console.log(next(), import.meta.url.split("/js/")[1]);\n'
        'export async function open() {\n  await import("./lazy.js");\n}\n',
        "js/deep/lazy.js": 'import {\n  next,\n} from "./count.js";\n'
        'import * as whole from "./count.js";\nconsole.log(next(), whole.next());\n',
        "js/unused.js": 'console.log("unused");\n',
    }
    scripts = Scripts(sources)
    assert scripts.with_imports("js/main.js") == ["js/main.js", "js/deep/count.js"]
    joined = scripts.with_imports("js/main.js", "js/deep/page.js", "js/unused.js")
    files = {name: scripts.beside_joined(name, joined) for name in sources}
    files |= {JOINED: scripts.joined(joined), "package.json": '{"type": "module"}'}
    (tmp_path / "js/deep").mkdir(parents=True)
    for name, code in files.items():
        (tmp_path / name).write_text(code)
    assert node(tmp_path / "js/main.js") == ["1", "2", "deep/page.js", "3", "4"]


@pytest.mark.parametrize(
    "line",
    ["export let a = 1;", "export default 1;", "export { a as b };", 'import a from "./a.js";'],
)
def test_a_module_that_cannot_be_joined_is_named_with_its_line(line):
    with pytest.raises(ValueError, match=r"web/js/a\.js") as refused:
        Scripts({"js/a.js": line}).joined(["js/a.js"])
    assert line in str(refused.value)
