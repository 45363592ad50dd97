"""Every role on every route and message, in every phase: what it may do, and what it may see.

tables.py says where the rows are, and how to add some.
"""

import json
from collections import ChainMap
from typing import NamedTuple

import httpx
import pytest
from pydantic import TypeAdapter

from spider_solitaire.features import FEATURES
from spider_solitaire.protocol.errors import status_of
from spider_solitaire.protocol.messages import GameClientMessage
from tests.roles.scenes import A_FACE, A_HIDDEN_CARD, Scene, stage
from tests.roles.tables import declared, read_rows
from tests.support.api import LOOPBACK, refusal
from tests.support.cases import WINS, start_of
from tests.support.server import WITH_SOLVER, await_solver
from tests.support.time_travel import TravellingServer

GAME_PHASES = read_rows(*declared("GAME_ROWS"))
TABLES = {table: read_rows(table.text) for tables in declared("TABLES") for table in tables}
BODIES = ChainMap(*declared("BODIES"))
LAST = set().union(*declared("LAST"))
ROW_OF_CAPABILITY = {
    "can_hint": "get_hint",
    "can_reveal": "get_record",
    "can_suggest": "suggest",
    "can_invite": "create_invitation",
    "can_list": "change_game",
    "can_resign": "resign_game",
}


class Route(NamedTuple):
    method: str
    path: str


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    settings = WITH_SOLVER | {"race_countdown_seconds": 120, "analysis_seconds": 0.05}
    with TravellingServer(tmp_path_factory.mktemp("roles") / "db", **settings) as running:
        await_solver(running)
        yield running


@pytest.fixture(scope="module")
def routes(server):
    paths = httpx.get(f"{server.url}/openapi.json", **LOOPBACK).json()["paths"]
    return {
        operation["operationId"]: Route(method.upper(), path.removeprefix("/api/v1"))
        for path, operations in paths.items()
        for method, operation in operations.items()
        if path.startswith("/api/v1")
    }


def body_of(name, scene, role):
    body = BODIES.get(name)
    return body(scene, scene.roles[role]) if callable(body) else body


def is_admitted(name, code):
    """A 404 or a 422 may come before the rights are looked at, so it shows nothing."""
    assert status_of(code) in (401, 403, 409), f"{name} was refused as {code}: mend its request"
    return status_of(code) == 409


def try_route(scene, role, name, route):
    path = route.path.format(**scene.ids)
    response = scene.roles[role].request(route.method, path, body_of(name, scene, role))
    scene.received[role].append(response.text)
    return response.is_success or is_admitted(name, refusal(response)[1])


def try_message(scene, role, kind, socket):
    """A malformed message follows it, so that silence can be told from a refusal."""
    socket.send({"type": kind} | (body_of(kind, scene, role) or {}))
    socket.send({"id": "marker"})
    admitted = True
    while (error := socket.until("error"))["id"] != "marker":
        admitted &= is_admitted(kind, error["code"])
    return admitted


def try_everything(scene, rows, routes, socket_path=None):
    """The roles let through, for each row. The owner goes last, as their acts change the scene."""
    sockets = {
        role: client.connect(socket_path.format(**scene.ids))
        for role, client in scene.roles.items()
        if socket_path
    }
    scene.received = {role: [] for role in scene.roles}
    found = {}
    for name in sorted(rows, key=LAST.__contains__):
        admitted = [
            role
            for role in reversed(scene.roles)
            if (
                try_route(scene, role, name, routes[name])
                if name in routes
                else try_message(scene, role, name, sockets[role])
            )
        ]
        found[name] = "".join(reversed(admitted)) or "-"
    for role, socket in sockets.items():
        scene.received[role] += map(json.dumps, socket.heard)
        socket.connection.close()
    return found


def try_at_game(scene, rows, routes):
    """Also holds what each role is told that it can do to what it then could."""
    path = f"/games/{scene.ids['game_id']}"
    told = {role: client.get(path)["you"] for role, client in scene.roles.items()}
    found = try_everything(scene, rows, routes, f"{path}/ws?since=0")
    for capability, row in ROW_OF_CAPABILITY.items():
        promised = "".join(role for role in told if told[role][capability]) or "-"
        assert promised == found[row], capability
    return found


def is_solo(scene):
    return scene.roles["O"].get(f"/games/{scene.ids['game_id']}")["game"]["solo"]


@pytest.mark.parametrize("phase", GAME_PHASES)
def test_at_a_game(server, routes, phase):
    scene, expected = stage(server, phase), GAME_PHASES[phase]
    found = try_at_game(scene, [name for name in expected if name != "faces"], routes)
    assert found | {"faces": scene.who_got(A_FACE)} == expected
    assert (scene.who_got(A_HIDDEN_CARD) or "-") == expected["get_record"]
    assert is_solo(scene) == (phase in ("solo", "won"))


@pytest.mark.parametrize("kind", ["custom", "fork", "import", "past daily"])
def test_the_capabilities_of_every_other_kind_of_game_are_true(server, routes, kind):
    owner = server.player()
    first = f"/games/{owner.new_game()}"
    path, body = {
        "custom": ("/games", start_of(WINS[0])),
        "fork": (f"{first}/fork", None),
        "import": ("/games/import", owner.get(f"{first}/record")),
        "past daily": ("/daily/2026-03-01/1/games", None),
    }[kind]
    roles = {"O": owner, "W": server.player(), "S": server.guest()}
    scene = Scene(roles, {"game_id": owner.post(path, body)["id"]})
    found = try_at_game(scene, ROW_OF_CAPABILITY.values(), routes)
    assert (found["create_invitation"], found["resign_game"]) == ("O", "-")
    assert is_solo(scene) == (kind != "past daily")


@pytest.mark.parametrize(
    ("table", "phase"),
    [(table, phase) for table, phases in TABLES.items() for phase in phases],
    ids=lambda value: getattr(value, "name", value),
)
def test_at_a_features_own_subject(server, routes, table, phase):
    scene, expected = table.stage(server, phase), TABLES[table][phase]
    assert try_everything(scene, expected, routes, table.socket_path) == expected
    table.check(scene, phase)


def rows_in(phases):
    return next(iter(phases.values())).keys()


def test_every_other_route_needs_a_session_or_is_known_not_to(server, routes):
    others = set(routes).difference(*map(rows_in, [GAME_PHASES, *TABLES.values()]))
    assert [name for name in others if "{game_id}" in routes[name].path] == [], "add GAME_ROWS"
    # Formatting fails for a route about another subject that its table leaves out.
    values, stranger = ChainMap(*declared("PATH_VALUES")), server.guest()
    statuses = {
        name: stranger.request(routes[name].method, routes[name].path.format(**values)).status_code
        for name in others
    }
    open_to_all = {name for name in others if statuses[name] != 401}
    assert open_to_all == set().union(*declared("NO_SESSION_NEEDED"))


def test_the_tables_cover_every_message():
    rows = {"game": rows_in(GAME_PHASES)} | {t.name: rows_in(each) for t, each in TABLES.items()}
    sockets = {"game": GameClientMessage} | {
        socket.name: socket.from_client for feature in FEATURES for socket in feature.sockets
    }
    for name, messages in sockets.items():
        assert TypeAdapter(messages).json_schema()["discriminator"]["mapping"].keys() <= rows[name]


def test_nobody_moves_during_the_countdown(server):
    scene = stage(server, "countdown")
    owner, game = scene.roles["O"], scene.ids["game_id"]
    assert owner.state(game)["status"] == "waiting"
    assert owner.refused("POST", f"/games/{game}/commands", {"type": "deal"}) == (
        409,
        "not_started",
    )
