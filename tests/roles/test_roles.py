"""Every role on every route and message, in every phase: what it may do, and what it may see.

A cell lists the roles that are let through: Owner (or host), Partner, Rival, Watcher (who has a
session) and Stranger (who has none). Every other role must get 401 or 403. The rival of a daily
attempt is somebody who has finished their own.
"""

import json
import re
from dataclasses import dataclass, field
from typing import NamedTuple

import httpx
import pytest
from pydantic import TypeAdapter

from spider_solitaire.protocol.messages import GameClientMessage, RaceClientMessage
from tests.support.api import move, refusal
from tests.support.cases import COUNTED_WIN
from tests.support.races import await_status, of_racers, open_lobby
from tests.support.server import WITH_SOLVER, await_solver
from tests.support.time_travel import DAY, MINUTE, TravellingServer

GAME_TABLE = """
                    solo  won   countdown open  blind rival_out raced daily daily_out next_day
faces               OPWS  OPWS  OWS       OWS   O     ORWS      ORWS  OR    OR        ORWS
get_game            OPWS  OPWS  ORWS      ORWS  ORWS  ORWS      ORWS  ORWS  ORWS      ORWS
get_result          OPWS  OPWS  ORWS      ORWS  ORWS  ORWS      ORWS  ORWS  ORWS      ORWS
get_replay          OPWS  OPWS  ORWS      ORWS  ORWS  ORWS      ORWS  ORWS  ORWS      ORWS
get_hint            OPWS  OPWS  -         -     O     -         ORWS  O     O         ORWS
get_record          OP    OPWS  -         -     -     -         ORWS  -     -         O
restart_game        OP    OPW   -         -     -     -         ORW   -     -         O
fork_game           OP    OPW   -         -     -     -         ORW   -     -         O
review_game         OP    OPW   -         -     -     -         ORW   -     -         O
analyse_game        OP    OP    -         -     -     -         O     -     -         O
rewind_game         OP    OP    -         -     -     -         O     -     -         O
get_finish          OP    OP    -         -     -     -         O     -     -         O
send_command        OP    OP    O         O     O     O         O     O     O         O
change_game         O     O     -         -     -     -         -     O     O         O
create_invitation   O     O     -         -     -     -         -     -     -         -
join_game           OP    OP    O         O     O     O         O     O     O         O
check_invitation    OPWS  OPWS  ORWS      ORWS  ORWS  ORWS      ORWS  ORWS  ORWS      ORWS
set_next_game       O     O     O         O     O     O         O     O     O         O
clear_next_game     O     O     O         O     O     O         O     O     O         O
follow_owner        -     -     -         -     -     -         -     -     -         -
move                OP    OP    O         O     O     O         O     O     O         O
deal                OP    OP    O         O     O     O         O     O     O         O
undo                OP    OP    O         O     O     O         O     O     O         O
redo                OP    OP    O         O     O     O         O     O     O         O
suggest             WS    -     -         -     -     -         -     -     -         RWS
react               OPWS  OPWS  ORWS      ORWS  ORWS  ORWS      ORWS  ORWS  ORWS      ORWS
mute                OPWS  OPWS  ORWS      ORWS  ORWS  ORWS      ORWS  ORWS  ORWS      ORWS
visibility          OPWS  OPWS  ORWS      ORWS  ORWS  ORWS      ORWS  ORWS  ORWS      ORWS
auth                OPW   OPW   ORW       ORW   ORW   ORW       ORW   ORW   ORW       ORW
withdraw_invitation O     O     -         -     -     -         -     -     -         -
resign_game         -     -     O         O     O     O         O     O     O         O
"""
RACE_TABLE = """
                    lobby countdown open  raced
get_race            ORWS  ORWS      ORWS  ORWS
react               ORWS  ORWS      ORWS  ORWS
mute                ORWS  ORWS      ORWS  ORWS
auth                ORW   ORW       ORW   ORW
change_race         O     O         O     O
add_computer        O     O         O     O
remove_racer        O     O         O     O
rematch_race        OR    OR        OR    OR
resign_race         OR    OR        OR    OR
start_race          O     O         O     O
leave_race          OR    OR        OR    OR
join_race           ORW   ORW       ORW   ORW
"""
NO_SESSION_NEEDED = {
    "create_session",
    "get_current_session",
    "ensure_session",
    "preview_sign_in",
    "make_qr_code",
    "get_daily",
    "get_leaderboard",
    "list_live_games",
    "list_live_races",
}
BODIES = {
    "send_command": {"type": "redo"},
    "change_game": {"listed": False},
    "join_game": {"code": "not-invited"},
    "check_invitation": {"code": "not-invited"},
    "set_next_game": {"game_id": "none"},
    "change_race": {"listed": False},
    "add_computer": {"level": "easy"},
    "move": move(0, 0),
    "deal": {"version": 999_999},
    "undo": {"version": 999_999},
    "suggest": move(0, 0) | {"type": "suggest"},
    "react": {"reaction": "like"},
    "visibility": {"visible": True},
}
A_FACE = re.compile(r'"[A2-9TJQK][SHDC]"|"targets":\s*\[|"from":')
A_HIDDEN_CARD = re.compile(r'"down":\s*\[|"stock"|"layout"')


def read_table(text):
    """{phase: {row: roles}}"""
    phases, *rows = (line.split() for line in text.strip().splitlines())
    return {phase: {row[0]: row[n] for row in rows} for n, phase in enumerate(phases, start=1)}


GAME_PHASES, RACE_PHASES = read_table(GAME_TABLE), read_table(RACE_TABLE)


class Route(NamedTuple):
    method: str
    path: str


@dataclass
class Scene:
    roles: dict
    game_id: str | None = None
    race_id: str | None = None
    received: dict = field(default_factory=dict)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    settings = WITH_SOLVER | {"race_countdown_seconds": 120, "analysis_seconds": 0.05}
    with TravellingServer(tmp_path_factory.mktemp("roles") / "db", **settings) as running:
        await_solver(running)
        yield running


@pytest.fixture(scope="module")
def routes(server):
    paths = httpx.get(f"{server.url}/openapi.json", trust_env=False).json()["paths"]
    return {
        operation["operationId"]: Route(method.upper(), path.removeprefix("/api/v1"))
        for path, operations in paths.items()
        for method, operation in operations.items()
        if path.startswith("/api/v1")
    }


def stage(server, phase):
    owner, other, bystanders = server.player(), server.player(), {"W": server.player()}
    bystanders["S"] = server.guest()
    if phase in ("solo", "won"):
        return Scene({"O": owner, "P": other} | bystanders, stage_solo(owner, other, phase))
    roles = {"O": owner, "R": other} | bystanders
    if phase in ("daily", "daily_out", "next_day"):
        return Scene(roles, stage_daily(owner, other, phase))
    race = stage_race(owner, other, phase)
    return Scene(roles, of_racers(race, "game_id")[0], race["id"])


def stage_solo(owner, partner, phase):
    game = owner.new_game()
    partner.post(f"/games/{game}/join", owner.post(f"/games/{game}/invitation"))
    owner.play(game, COUNTED_WIN["moves"] if phase == "won" else ["deal"])
    return game


def stage_daily(owner, rival, phase):
    attempt = f"/daily/{owner.get('/daily')['today']}/1/games"
    game = owner.post(attempt)["id"]
    owner.command(game, "deal")
    rival.post(f"/games/{rival.post(attempt)['id']}/resign")
    if phase == "daily_out":
        owner.post(f"/games/{game}/resign")
    elif phase == "next_day":
        owner.server.travel(DAY)
    return game


def stage_race(host, rival, phase):
    # The third racer keeps the race going, whatever the roles do.
    racers = [host, rival, host.server.player()]
    is_blind = phase in ("blind", "raced")
    path = open_lobby(*racers, spectators="blind" if is_blind else "open", hints=phase == "blind")
    if phase != "lobby":
        host.post(f"{path}/start")
    if phase not in ("lobby", "countdown"):
        host.server.travel(2 * MINUTE)
        host.command(await_status(host, path, "running")["racers"][0]["game_id"], "deal")
    for racer in {"rival_out": [rival], "raced": racers}.get(phase, []):
        racer.post(f"{path}/resign")
    return await_status(host, path, "finished") if phase == "raced" else host.get(path)


def try_route(scene, role, name, route):
    path = route.path.format(game_id=scene.game_id, race_id=scene.race_id, player_id="nobody")
    response = scene.roles[role].request(route.method, path, BODIES.get(name))
    scene.received[role].append(response.text)
    assert response.is_success or refusal(response)[0] < 500
    return response.status_code not in (401, 403)


def try_message(socket, token, kind):
    """A malformed message follows it, so that silence can be told from a refusal."""
    socket.send({"type": kind} | BODIES.get(kind, {"token": token} if kind == "auth" else {}))
    socket.send({"id": "marker"})
    codes = []
    while (error := socket.until("error"))["id"] != "marker":
        codes.append(error["code"])
    assert "invalid" not in codes
    return not {"unauthenticated", "forbidden"} & set(codes)


def try_everything(scene, rows, routes, socket_path):
    """The roles let through, for each row. The owner goes last, as their acts change the scene."""
    sockets = {role: client.connect(socket_path) for role, client in scene.roles.items()}
    scene.received = {role: [] for role in scene.roles}
    found = {}
    for name in rows:
        admitted = [
            role
            for role in reversed(scene.roles)
            if (
                try_route(scene, role, name, routes[name])
                if name in routes
                else try_message(sockets[role], scene.roles[role].token or "none", name)
            )
        ]
        found[name] = "".join(reversed(admitted)) or "-"
    for role, socket in sockets.items():
        scene.received[role] += map(json.dumps, socket.heard)
        socket.connection.close()
    return found


def who_got(scene, pattern):
    return "".join(role for role, texts in scene.received.items() if pattern.search("".join(texts)))


@pytest.mark.parametrize("phase", GAME_PHASES)
def test_at_a_game(server, routes, phase):
    scene, expected = stage(server, phase), GAME_PHASES[phase]
    rows = [name for name in expected if name != "faces"]
    found = try_everything(scene, rows, routes, f"/games/{scene.game_id}/ws?since=0")
    assert found | {"faces": who_got(scene, A_FACE)} == expected
    assert (who_got(scene, A_HIDDEN_CARD) or "-") == expected["get_record"]


@pytest.mark.parametrize("phase", RACE_PHASES)
def test_at_a_race(server, routes, phase):
    scene, expected = stage(server, phase), RACE_PHASES[phase]
    assert try_everything(scene, expected, routes, f"/races/{scene.race_id}/ws") == expected
    assert who_got(scene, A_FACE) == ""
    assert who_got(scene, A_HIDDEN_CARD) == ("ORWS" if phase == "raced" else "")


def test_every_other_route_needs_a_session_or_is_known_not_to(server, routes):
    stranger, today = server.guest(), server.guest().get("/daily")["today"]
    others = routes.keys() - GAME_PHASES["solo"].keys() - RACE_PHASES["lobby"].keys()
    # Formatting fails for a route about a game or a race that the tables leave out.
    paths = {name: routes[name].path.format(day=today, suits=1) for name in others}
    statuses = {
        name: stranger.request(routes[name].method, paths[name]).status_code for name in others
    }
    assert {name for name in others if statuses[name] != 401} == NO_SESSION_NEEDED


@pytest.mark.parametrize(
    ("messages", "rows"),
    [(GameClientMessage, GAME_PHASES["solo"]), (RaceClientMessage, RACE_PHASES["lobby"])],
)
def test_the_tables_cover_every_message(messages, rows):
    assert TypeAdapter(messages).json_schema()["discriminator"]["mapping"].keys() <= rows.keys()


def test_nobody_moves_during_the_countdown(server):
    scene = stage(server, "countdown")
    owner, path = scene.roles["O"], f"/games/{scene.game_id}/commands"
    assert owner.state(scene.game_id)["status"] == "waiting"
    assert owner.refused("POST", path, {"type": "deal"}) == (409, "not_started")
