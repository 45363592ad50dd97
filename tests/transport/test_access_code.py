"""A private server: nothing but its probes and the web client's files answers without the code."""

import json
import re
import subprocess
from urllib.parse import quote

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

from spider_solitaire.client import Client, Forbidden
from tests.support.api import LOOPBACK, refusal
from tests.support.monitoring import fetch, is_ready
from tests.support.server import ROOT, Server, environment, spider

CODE = "Ёлка 100%"
RIGHT = {"X-Access-Code": quote(CODE)}
REFUSED = 403, "access_required"


@pytest.fixture(scope="module")
def private(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("private") / "spider.sqlite3", access_code=CODE) as server:
        yield server


@pytest.fixture(scope="module")
def member(private):
    client = private.guest()
    client.extra_headers = RIGHT
    return client.sign_up(name="Secretive Sam")


@pytest.fixture
def http(private):
    with httpx.Client(base_url=private.url, **LOOPBACK) as client:
        yield client


def test_every_route_refuses_even_a_valid_token(http, member):
    game = member.new_game()
    paths = json.loads((ROOT / "docs/openapi.json").read_bytes())["paths"]
    others = {path: ["get"] for path in ("/openapi.json", "/asyncapi.json", "/metrics")}
    for path, methods in (paths | others).items():
        for method in methods:
            headers = {"Authorization": f"Bearer {member.token}"}
            answer = http.request(method, re.sub("{.*?}", game, path), headers=headers)
            assert refusal(answer) == REFUSED, (method, path)
    assert http.get("/metrics", headers=RIGHT).status_code == 200


def test_a_socket_needs_the_code_too(private, member):
    game = member.new_game()
    assert member.play(game, ["deal"])["deals_left"] == 4
    socket = member.via(private).socket(game).connection
    assert json.loads(socket.recv(30))["code"] == "access_required"
    with pytest.raises(ConnectionClosed) as closed:
        socket.recv(30)
    assert (closed.value.rcvd.code, closed.value.rcvd.reason) == (4403, "access_required")


def test_every_address_gives_the_same_entry_page_and_its_files(http, member):
    game = member.new_game()
    assert "Secretive Sam" in http.get(f"/g/{game}", headers=RIGHT).text
    pages = [http.get(path) for path in ("/", f"/g/{game}", "/g/missing", "/daily", "/docs", "/x")]
    assert {(page.status_code, page.text) for page in pages} == {(403, pages[0].text)}
    assert "A private server" in pages[0].text
    assert "Закрытый сервер" in http.get(f"/g/{game}?lang=ru").text
    for address in re.findall(r'(?:href|src)="([^"]+)"', pages[0].text):
        assert http.get(address).status_code == 200, address
    assert http.get(f"/assets/%2e%2e/api/v1/games/{game}").status_code == 404


def test_the_probes_need_no_code(private):
    assert is_ready(private)
    assert fetch(private, "/healthz", "HEAD").status_code == 200


@pytest.mark.parametrize("typed", [CODE.encode(), "ёлка100%".encode(), quote(" Е\u0308ЛКА  100% ")])
def test_the_code_is_taken_as_people_type_it(http, typed):
    assert http.post("/api/v1/access", headers={"X-Access-Code": typed}).status_code == 204


@pytest.mark.parametrize("typed", [b"\xff%ff", "Ёлка 100".encode(), b"%20"])
def test_anything_else_is_refused(http, typed):
    assert refusal(http.post("/api/v1/access", headers={"X-Access-Code": typed})) == REFUSED


def test_another_origin_may_send_the_code_but_not_ride_on_the_cookie(http):
    elsewhere = {"Origin": "http://elsewhere.example"}
    asking = {
        "Access-Control-Request-Method": "GET",
        "Access-Control-Request-Headers": "x-access-code",
    }
    assert http.options("/api/v1/me", headers=elsewhere | asking).status_code == 200
    assert "HttpOnly" in http.post("/api/v1/access", headers=RIGHT).headers["set-cookie"]
    assert http.get("/api/v1/sessions/current").status_code == 200
    answer = http.get("/api/v1/sessions/current", headers=elsewhere)
    assert (refusal(answer), answer.headers["access-control-allow-origin"]) == (REFUSED, "*")


def test_guessing_is_limited_and_a_cookie_lasts_until_the_code_changes(start_server):
    server = start_server(access_code=CODE, rate_limits="on")
    with httpx.Client(base_url=f"{server.url}/api/v1", **LOOPBACK) as inside:
        inside.post("/access", headers=RIGHT)
        guest = server.guest()
        guesses = [
            guest.request("POST", "/access", None, {"X-Access-Code": f"{n}"}) for n in range(30)
        ]
        assert [each.status_code for each in guesses[:20]] == [403] * 20
        assert refusal(guesses[-1]) == (429, "rate_limited")
        assert inside.get("/sessions/current").status_code == 200
        server.stop()
        server.start()
        assert inside.get("/sessions/current").status_code == 200
        server.stop()
        server.settings["access_code"] = "another"
        server.start()
        assert refusal(inside.get("/sessions/current")) == REFUSED
    assert "лка" not in server.log()


def test_the_python_client_and_the_terminal_take_the_code(private):
    with Client(private.url) as stranger, pytest.raises(Forbidden, match="private"):
        stranger.check_access()
    with Client(private.url, access_code=CODE) as client:
        client.check_access()
        game = client.create_game(1, number=4)

    def watch(*flags, **settings):
        command = spider("watch", game.url, "--once", *flags)
        return subprocess.run(command, env=environment(**settings), capture_output=True, text=True)

    assert "deal 4" in watch(access_code=CODE).stdout
    refused = watch("--access-code", "wrong")
    assert (refused.returncode, "--access-code" in refused.stderr) == (1, True)
