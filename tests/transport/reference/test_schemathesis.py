"""Generated requests, well-formed and not, to a real server: no 5xx, nothing outside the schema."""

import zlib
from functools import cache
from http.cookiejar import DefaultCookiePolicy

import pytest
import requests
import schemathesis
from hypothesis import settings
from schemathesis import checks

from tests.support.races import open_lobby
from tests.support.server import ROOT, WITH_SOLVER, Server, await_solver

CONFIG = schemathesis.Config.from_dict(
    {"seed": 1, "phases": {"coverage": {"unexpected-methods": ["PUT"]}}}
)
# From a fixture, or else every worker would generate all the requests while it collects the tests.
SCHEMA = schemathesis.pytest.from_fixture("document")
CHECKS = [
    checks.not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
    checks.allow_header_conformance,
]


@pytest.fixture
def document():
    return schemathesis.openapi.from_path(ROOT / "docs/openapi.json", config=CONFIG)


@pytest.fixture(scope="module")
def target(tmp_path_factory):
    store = tmp_path_factory.mktemp("schemathesis") / "spider.sqlite3"
    with Server(store, **WITH_SOLVER | {"analysis_seconds": 0.05, "ready_deals": 0}) as running:
        await_solver(running)
        yield running


@pytest.fixture(scope="module")
def session():
    """One connection for all the requests. It keeps no cookie, so only the headers say who asks."""
    with requests.Session() as opened:
        opened.trust_env = False
        opened.cookies.set_policy(DefaultCookiePolicy(allowed_domains=[]))
        yield opened


@cache
def scene(target, _operation):
    """Who asks, and the real ids that they ask about: a generated id would only ever be a 404.

    Each operation has its own, since some delete a player or end a game.
    """
    owner, guest = target.player(), target.player()
    game = owner.new_game()
    owner.command(game, "deal")
    race = open_lobby(owner, guest).rpartition("/")[2]
    today = owner.get("/daily")["today"]
    real = {"game_id": game, "race_id": race, "player_id": guest.id, "day": today}
    return [owner.headers, owner.headers, owner.headers, guest.headers, {}], real


@SCHEMA.parametrize()
@settings(max_examples=5)
def test_every_answer_is_in_the_document(case, target, session):
    callers, real = scene(target, case.operation.label)
    draw = zlib.crc32(repr((case.path_parameters, case.query, case.body)).encode())
    if draw % 4:
        case.path_parameters = {
            name: real.get(name, value) for name, value in case.path_parameters.items()
        }
    headers = callers[draw % len(callers)]
    case.call_and_validate(target.url, session=session, headers=headers, checks=CHECKS)
