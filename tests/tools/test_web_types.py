import shutil
import subprocess
from pathlib import Path

from tests.support.programs import missing

ROOT = Path(__file__).parents[2]
GENERATOR = ROOT / "tools/web_types"


def test_the_web_clients_types_match_the_api_documents(tmp_path):
    if not shutil.which("node") or not (GENERATOR / "node_modules").exists():
        missing("openapi-typescript (run `make generate`)")
    fresh = tmp_path / "protocol.d.ts"
    subprocess.run(["node", GENERATOR / "generate.js", fresh], check=True)
    same = fresh.read_bytes() == (ROOT / "web/js/api/protocol.d.ts").read_bytes()
    assert same, "The API has changed: run `make generate`."
