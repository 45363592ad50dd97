"""deploy/Caddyfile itself, on loopback, with a certificate from Caddy's own authority."""

import json
import re
import shutil
from socketserver import StreamRequestHandler, ThreadingTCPServer
from threading import Thread

import httpx
import pytest
from websockets.sync.client import connect

from tests.support.api import refusal
from tests.support.caddy import CADDYFILE, adapted, running
from tests.support.postgres import free_port
from tests.support.programs import missing


@pytest.fixture
def caddy():
    return shutil.which("caddy") or missing("Caddy")


def test_a_domain_is_served_on_443_with_a_certificate_that_caddy_gets(caddy):
    apps = adapted(caddy, CADDYFILE, "spider.example")["apps"]
    [site] = apps["http"]["servers"].values()
    assert (site["listen"], site["routes"][0]["match"]) == (
        [":443"],
        [{"host": ["spider.example"]}],
    )
    assert "tls" not in apps
    assert "automatic_https" not in site


def test_a_post_that_the_server_took_and_never_answered_is_not_invited_again(caddy, tmp_path):
    class HangsUp(StreamRequestHandler):
        def handle(self):
            self.rfile.readline()

    def answer(path, **headers):
        got = http.post(f"https://localhost:{https_port}/api/v1{path}", headers=headers)
        return *refusal(got), got.headers.get("retry-after")

    https_port = free_port()
    with ThreadingTCPServer(("127.0.0.1", 0), HangsUp) as server:
        server.port = server.server_address[1]
        Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        with (
            running(caddy, tmp_path, server, free_port(), https_port) as trust,
            httpx.Client(verify=trust, trust_env=False, timeout=60) as http,
        ):
            assert answer("/races") == (502, "unavailable", None)
            assert answer("/games/x/commands") == (503, "unavailable", "1")
            assert answer("/games", **{"Idempotency-Key": "k"}) == (503, "unavailable", "1")
            server.shutdown()
            server.server_close()
            assert answer("/races") == (503, "unavailable", "1")


def test_a_browser_plays_over_https(caddy, start_server, tmp_path):
    server = start_server(trusted_proxies="*", rate_limits="on", address_games_per_minute=2)
    http_port, https_port = free_port(), free_port()
    url = f"https://localhost:{https_port}"
    with (
        running(caddy, tmp_path, server, http_port, https_port) as trust,
        httpx.Client(
            base_url=url, verify=trust, trust_env=False, timeout=60, headers={"Origin": url}
        ) as http,
    ):
        moved = http.get(f"http://localhost:{http_port}/daily").headers["location"]
        assert re.fullmatch(r"https://localhost(:\d+)?/daily", moved)
        assert f'"og:url" content="{url}/daily"' in http.get("/daily").text
        assert http.get("/service-worker.js").status_code == 200
        for path in ("/metrics", "/%6detrics"):
            assert http.get(path).status_code == 404

        cookie = http.post("/api/v1/sessions/current").headers["set-cookie"]
        assert "; Secure" in cookie
        game = http.post("/api/v1/games", json={"suits": 1}).json()["id"]
        address = f"wss://localhost:{https_port}/api/v1/games/{game}/ws"
        headers = {"Origin": url, "Cookie": cookie.partition(";")[0]}
        with connect(address, ssl=trust, additional_headers=headers, proxy=None) as live:
            assert json.loads(live.recv(30))["you"]["role"] == "owner"

        # What a client says of its own address does not get it past a limit.
        claims = [{"X-Forwarded-For": f"203.0.113.{n}"} for n in range(4)]
        answers = [http.post("/api/v1/games", json={"suits": 1}, headers=each) for each in claims]
        assert answers[-1].status_code == 429

        server.kill()
        assert refusal(http.get(f"/api/v1/games/{game}")) == (503, "unavailable")
    assert game not in (tmp_path / "log").read_text()
