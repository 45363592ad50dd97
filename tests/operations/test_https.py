"""deploy/Caddyfile itself, on loopback, with a certificate from Caddy's own authority."""

import json
import re
import shutil
import socket
import ssl
import subprocess
from contextlib import contextmanager, suppress

import httpx
import pytest
from websockets.sync.client import connect

from tests.support.api import refusal
from tests.support.postgres import free_port
from tests.support.programs import missing
from tests.support.server import ROOT, wait_until

CADDYFILE = ROOT / "deploy/Caddyfile"


@pytest.fixture
def caddy():
    return shutil.which("caddy") or missing("Caddy")


def adapted(caddy, file, domain):
    """The configuration as JSON. Making it starts nothing and connects to nothing."""
    command = [caddy, "adapt", "--adapter", "caddyfile", "--config", file]
    return json.loads(subprocess.check_output(command, env={"SPIDER_DOMAIN": domain, "HOME": "/"}))


def test_a_domain_is_served_on_443_with_a_certificate_that_caddy_gets(caddy):
    apps = adapted(caddy, CADDYFILE, "spider.example")["apps"]
    [site] = apps["http"]["servers"].values()
    assert (site["listen"], site["routes"][0]["match"]) == (
        [":443"],
        [{"host": ["spider.example"]}],
    )
    assert "tls" not in apps
    assert "automatic_https" not in site


@contextmanager
def running(caddy, folder, server, http_port, https_port):
    """Yields a TLS context that trusts only this Caddy."""
    on_loopback = f"""admin off
        default_bind 127.0.0.1
        http_port {http_port}
        https_port {https_port}
        local_certs
        skip_install_trust
        ocsp_stapling off
        storage file_system {folder}"""
    text = CADDYFILE.read_text().replace("admin off", on_loopback)
    (folder / "Caddyfile").write_text(text.replace("backend:8000", f"127.0.0.1:{server.port}"))
    configuration = adapted(caddy, folder / "Caddyfile", "localhost")
    # Checked before it runs: with no other issuer, it cannot ask a public authority.
    policies = configuration["apps"]["tls"]["automation"]["policies"]
    assert [policy["issuers"] for policy in policies] == [[{"module": "internal"}]] * len(policies)
    (folder / "caddy.json").write_text(json.dumps(configuration))

    def trust_once_serving():
        with suppress(OSError), socket.create_connection(("127.0.0.1", https_port)) as plain:
            trust = ssl.create_default_context(cafile=folder / "pki/authorities/local/root.crt")
            with trust.wrap_socket(plain, server_hostname="localhost"):
                return trust

    command = [caddy, "run", "--config", folder / "caddy.json"]
    with (
        (folder / "log").open("w") as log,
        subprocess.Popen(command, env={"HOME": str(folder)}, stderr=log) as process,
    ):
        try:
            yield wait_until(trust_once_serving)
        finally:
            process.kill()


def test_a_browser_plays_over_https(caddy, start_server, tmp_path):
    server = start_server(trusted_proxies="*", rate_limits="on", address_games_per_minute=2)
    http_port, https_port = free_port(), free_port()
    url = f"https://localhost:{https_port}"
    with (
        running(caddy, tmp_path, server, http_port, https_port) as trust,
        httpx.Client(base_url=url, verify=trust, trust_env=False, headers={"Origin": url}) as http,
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
