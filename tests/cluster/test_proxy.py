"""deploy/nginx.conf itself, in front of two nodes. Only its addresses and folders are changed."""

from contextlib import ExitStack, contextmanager
from socketserver import StreamRequestHandler, ThreadingTCPServer
from threading import Thread

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.api import Api, refusal
from tests.support.cluster import cluster
from tests.support.monitoring import fetch, metrics
from tests.support.nginx import nginx
from tests.support.postgres import free_port
from tests.support.server import ROOT, wait_until


class Proxy:
    def __init__(self, nodes, clients):
        self.nodes, self._clients, self.port = nodes, clients, free_port()
        self.url = f"http://127.0.0.1:{self.port}"

    def guest(self):
        self._clients.callback((client := Api(self)).close)
        return client

    def configuration(self):
        text = (ROOT / "deploy/nginx.conf").read_text()
        changes = {
            "node1:8000": f"127.0.0.1:{self.nodes[0].port}",
            "node2:8000": f"127.0.0.1:{self.nodes[1].port}",
            "listen 8080": f"listen 127.0.0.1:{self.port}",
        }
        for old, new in changes.items():
            assert text.count(old) == 1
            text = text.replace(old, new)
        return text


@contextmanager
def nginx_before(nodes):
    with ExitStack() as running:
        proxy = Proxy(nodes, running)
        proxy.log = running.enter_context(nginx(proxy.configuration(), proxy.port))
        yield proxy


@pytest.fixture(scope="module")
def proxy(postgres):
    settings = {"trusted_proxies": "*", "rate_limits": "on", "address_games_per_minute": 4}
    with cluster(postgres, **settings) as nodes, nginx_before(nodes) as running:
        yield running


def test_a_post_that_a_node_took_and_never_answered_is_not_invited_again():
    class HangsUp(StreamRequestHandler):
        def handle(self):
            self.rfile.readline()

    def answer(path, **headers):
        url = f"{proxy.url}/api/v1{path}"
        got = httpx.post(url, headers=headers, trust_env=False, verify=False, timeout=60)
        return *refusal(got), got.headers.get("retry-after")

    with ThreadingTCPServer(("127.0.0.1", 0), HangsUp) as node:
        node.port = node.server_address[1]
        Thread(target=node.serve_forever, args=[0.02], daemon=True).start()
        with nginx_before([node, node]) as proxy:
            assert answer("/races") == (502, "unavailable", None)
            assert answer("/games/SECRET/commands") == (503, "unavailable", "1")
            node.shutdown()
            node.server_close()
            assert answer("/games/SECRET/fork") == (503, "unavailable", "1")
            wait_until(lambda: proxy.log.read_text().count("status=50") == 3)
            assert "SECRET" not in proxy.log.read_text()


def test_a_browser_plays_by_cookie_while_both_nodes_serve_its_watchers(proxy):
    assert "<html" in fetch(proxy, "/").text
    browser = proxy.guest()
    browser.extra_headers = {"Origin": proxy.url}
    cookie = browser.request("POST", "/sessions").headers["set-cookie"]
    browser.extra_headers["Cookie"] = cookie.partition(";")[0]
    game = browser.new_game()
    watchers = [proxy.guest().socket(game) for _ in range(4)]
    state = browser.play(game, ["deal", "deal", "undo"])
    assert all(watcher.until_version(3) == state for watcher in watchers)
    assert all(metrics(node)["spider_sockets"] for node in proxy.nodes)
    browser.extra_headers["Origin"] = "http://elsewhere.example"
    assert browser.refused("GET", "/me") == (401, "unauthenticated")


def test_metrics_stay_inside_and_oversized_bodies_get_the_apis_error(proxy):
    assert fetch(proxy, "/metrics").status_code == 404
    for megabytes in (1.5, 2.1):
        body = {"name": "x" * int(megabytes * 2**20)}
        assert proxy.guest().refused("POST", "/sessions", body) == (413, "too_large")


def test_a_stopping_node_sends_its_clients_to_the_other_and_with_none_left_says_so(proxy):
    player = proxy.guest().sign_up()
    game = player.new_game()
    sockets = [player.socket(game) for _ in range(4)]
    sockets[0].command("deal")
    assert proxy.nodes[0].stop() == 0
    close_codes = set()
    for each in sockets:
        try:
            each.attempt("redo")
        except ConnectionClosed as closed:
            close_codes.add(closed.rcvd.code)
    assert close_codes == {1012}
    for command in ("undo", "redo") * 3:
        player.command(game, command)
    assert player.play(game, ["deal"])["deals_left"] == 3

    # What a client says of its own address does not get it past a limit.
    claims = [{"X-Forwarded-For": f"203.0.113.{n}"} for n in range(8)]
    answers = [player.request("POST", "/games", {"suits": 1}, claim) for claim in claims]
    assert 429 in {answer.status_code for answer in answers}

    proxy.nodes[1].kill()
    answer = player.request("GET", f"/games/{game}")
    assert (refusal(answer), answer.headers["retry-after"]) == ((503, "unavailable"), "1")
