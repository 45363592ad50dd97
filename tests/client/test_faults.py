"""The Python client when answers get lost, limits are met, or the server is a later release."""

import json
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import httpx
import pytest
from websockets.sync.server import serve

from spider_solitaire import client as api
from spider_solitaire.client import Client


@contextmanager
def running(stand_in):
    with stand_in:
        Thread(target=stand_in.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{stand_in.socket.getsockname()[1]}"
        stand_in.shutdown()


@pytest.fixture
def flaky(server):
    """A proxy's address, and a list of what to do with the next answers: "lose", or a status.

    Its 503 has the shape of the API's, like the one in deploy/nginx.conf.
    """
    mishaps = []

    class Proxy(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["content-length"]))
            answer = upstream.post(self.path, content=body, headers=dict(self.headers))
            mishap = mishaps.pop() if mishaps else None
            if mishap == 503:
                self.send_response_only(503)
                self.send_header("content-type", "application/problem+json")
                self.end_headers()
                self.wfile.write(b'{"code": "unavailable", "detail": "No server answered."}')
            elif mishap != "lose":
                self.send_response_only(mishap or answer.status_code)
                kind = "text/html" if mishap else answer.headers["content-type"]
                self.send_header("content-type", kind)
                self.end_headers()
                self.wfile.write(b"<h1>Bad gateway</h1>" if mishap else answer.content)

    with (
        httpx.Client(base_url=server.url, timeout=60) as upstream,
        running(ThreadingHTTPServer(("127.0.0.1", 0), Proxy)) as url,
    ):
        yield url, mishaps


def test_a_command_whose_answers_are_lost_is_played_once(flaky, connect):
    url, mishaps = flaky
    game = connect(url).create_game(1, number=4)
    mishaps += ["lose", 502, 503, "lose"]
    assert (game.deal().deals_left, game.version, mishaps) == (4, 1, [])
    mishaps += ["lose", 503]
    assert (game.send_batch([{"type": "deal"}] * 2).deals_left, game.version) == (2, 3)


def test_one_call_makes_one_game_or_race_whatever_becomes_of_its_answers(server, flaky, connect):
    url, mishaps = flaky
    client = connect(url)
    direct, game = connect(server.url, token=client.token), client.create_game(1, number=4)
    record = direct.get_game(game.id).record()
    calls = [client.create_game, game.restart, game.fork, game.branch, client.create_race]
    made = {game.id}
    for create in [*calls, lambda: client.import_game(record)]:
        mishaps += ["lose", 503]
        made.add(create().id)
    assert (len(made), mishaps) == (7, [])
    assert {each.id for each in [*direct.my_games(), *direct.my_races()]} == made


@pytest.mark.parametrize(
    ("mishap", "error"), [("lose", api.Unreachable), (502, api.Unreachable), (503, api.Unavailable)]
)
def test_an_unsafe_request_with_no_key_is_not_repeated(server, flaky, connect, mishap, error):
    url, mishaps = flaky
    client = connect(url)
    direct = connect(server.url, token=client.token)
    mishaps.append(mishap)
    with pytest.raises(error):
        client.request("POST", "/races", {"suits": 1})
    assert len(list(direct.my_races())) == 1


def test_it_waits_as_long_as_it_is_told_and_gives_up_when_patience_ends(start_server, monkeypatch):
    server = start_server(rate_limits="on", commands_per_second=0.5, command_burst=1)
    pauses, sleep = [], time.sleep
    monkeypatch.setattr(time, "sleep", lambda seconds: pauses.append(seconds) or sleep(seconds))
    with (
        Client(server.url) as client,
        Client(server.url, token=client.token, patience=0.3) as hasty,
    ):
        game = client.create_game(1, number=4)
        while not pauses:
            game.undo() if game.state.can_undo else game.deal()
        assert len(pauses) == 1
        assert pauses[0] >= 1

        game = hasty.create_game(1, number=4)
        with pytest.raises(api.RateLimited) as limited:
            [(game.deal(), game.undo()) for _ in range(10)]
        assert limited.value.retry_after >= 1
        server.kill()
        with pytest.raises(api.Unreachable):
            list(game.watch())
        with pytest.raises(api.Unreachable):
            game.refresh()


def test_it_tolerates_what_a_later_release_adds(server):
    player = server.player()
    snapshot = player.get(f"/games/{player.new_game()}")
    snapshot["state"] |= {"weather": "dry", "status": "paused"}

    def diff(version, command, **changes):
        patch = [{"op": "replace", "path": f"/{key}", "value": changes[key]} for key in changes]
        return {"type": "diff", "version": version, "by": None, "command": command, "patch": patch}

    def answer_http(connection, request):
        if "/ws" in request.path:
            return None
        response = connection.respond(200, json.dumps(snapshot))
        del response.headers["Content-Type"]
        response.headers["Content-Type"] = "application/json"
        return response

    def talk(socket):
        socket.send(json.dumps({"type": "forecast"}))
        socket.send(json.dumps(diff(1, {"type": "deal", "flourish": True}, weather="wet")))
        socket.send(json.dumps(diff(2, {"type": "shuffle"}, status="won")))

    stand_in = serve(talk, "127.0.0.1", 0, process_request=answer_http)
    with running(stand_in) as url, Client(url) as client:
        seen = [
            (u.state.status, u.command and u.command.type) for u in client.get_game("a").watch()
        ]
    assert seen == [("paused", None), ("paused", "deal"), ("won", None)]
