"""The OpenAPI and AsyncAPI documents: current, valid, complete, and enough to write a client."""

import importlib
import json
import shutil
import subprocess
import sys

import httpx
import openapi_spec_validator
import pytest
from jsonschema import Draft202012Validator

from spider_solitaire.protocol.errors import ErrorCode
from tests.support.api import LOOPBACK
from tests.support.cases import COUNTED_WIN
from tests.support.programs import missing
from tests.support.server import ROOT
from tools import api_documents

OPENAPI, ASYNCAPI = (
    json.loads((ROOT / "docs" / name).read_text(encoding="utf-8"))
    for name in ("openapi.json", "asyncapi.json")
)
OPERATIONS = [operation for path in OPENAPI["paths"].values() for operation in path.values()]

VALIDATE_ASYNCAPI = """
import { readFileSync } from "node:fs";
import { Parser } from "@asyncapi/parser";
const { document, diagnostics } = await new Parser().parse(readFileSync(0, "utf8"));
const faults = diagnostics.filter((each) => each.severity <= 1).map((each) => each.message);
console.log(JSON.stringify({ faults, messages: document?.allMessages().length }));
"""


def test_the_committed_documents_are_current():
    for path, text in api_documents.render().items():
        is_current = path.read_text(encoding="utf-8") == text
        assert is_current, f"{path.name} is stale: run `uv run python -m tools.api_documents`"


def test_the_server_publishes_them(server):
    assert httpx.get(f"{server.url}/openapi.json", **LOOPBACK).json() == OPENAPI
    here = {"spider": {"host": f"127.0.0.1:{server.port}", "protocol": "ws"}}
    assert httpx.get(f"{server.url}/asyncapi.json", **LOOPBACK).json() == ASYNCAPI | {
        "servers": here
    }


def test_a_standard_validator_accepts_the_openapi_document():
    openapi_spec_validator.validate(OPENAPI)


def test_a_standard_validator_accepts_the_asyncapi_document_and_its_examples():
    if not shutil.which("node") or not (ROOT / "node_modules/@asyncapi/parser").is_dir():
        missing("Node with the packages of `npm ci`")
    command = ["node", "--input-type=module", "--eval", VALIDATE_ASYNCAPI]
    report = subprocess.check_output(command, input=json.dumps(ASYNCAPI), cwd=ROOT, text=True)
    assert json.loads(report) == {"faults": [], "messages": len(ASYNCAPI["components"]["messages"])}


def test_every_route_is_described_and_every_body_has_true_examples():
    for operation in OPERATIONS:
        assert operation["description"]
        for body in (operation.get("requestBody", {}), *operation["responses"].values()):
            for media_type, content in body.get("content", {}).items():
                if media_type != "application/octet-stream":
                    schema = Draft202012Validator(OPENAPI | content["schema"])
                    assert content["examples"]
                    for name in content["examples"]:
                        schema.validate(OPENAPI["components"]["examples"][name]["value"])


def test_every_error_code_is_shown_on_some_route():
    unshown = set(ErrorCode.__args__) - set(OPENAPI["components"]["examples"])
    assert unshown == {"internal", "method_not_allowed"}


@pytest.fixture
def generated(tmp_path, monkeypatch):
    """Imports a module of a client that openapi-python-client has just written."""
    (tmp_path / "options.json").write_text(
        json.dumps(
            {"post_hooks": [], "content_type_overrides": {"text/plain": "application/octet-stream"}}
        )
    )
    options = ["--meta=none", "--output-path=generated", "--config=options.json"]
    document = ["--path", ROOT / "docs/openapi.json", "--fail-on-warning"]
    generator = [sys.executable, "-m", "openapi_python_client", "generate"]
    subprocess.run([*generator, *document, *options], cwd=tmp_path, check=True)
    monkeypatch.syspath_prepend(tmp_path)
    return lambda name: importlib.import_module(f"generated{name}")


def test_a_generated_client_wins_a_game(server, generated):
    package, models = generated(""), generated(".models")
    create_game, send_command = (
        generated(f".api.games.{name}").sync for name in ("create_game", "send_command")
    )
    with package.Client(server.url) as guest:
        session = generated(".api.players.create_session").sync(
            client=guest, body=models.NewSession(bot=True)
        )
    with package.AuthenticatedClient(server.url, session.token) as client:
        game = create_game(client=client, body=models.NewGame(models.NewGameSuits(1), number="4"))
        undo = models.PlainCommand(models.PlainCommandType.UNDO)
        assert send_command(game.id, client=client, body=undo).code == "nothing_to_undo"
        for command in COUNTED_WIN["moves"]:
            model = models.MoveCommand if command["type"] == "move" else models.PlainCommand
            game = send_command(game.id, client=client, body=model.from_dict(command))
    assert game.state.status == "won"
