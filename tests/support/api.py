"""A small blocking client of the public API. It shares no code with the server."""

import json
import ssl
from contextlib import ExitStack

import httpx
import jsonpatch
from websockets.sync.client import connect

from .documented import check_refusal_is_documented

PATIENCE = 60
NO_TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # spares each client loading certificates
# For httpx, whose own five seconds of patience can run out on a busy machine.
LOOPBACK = {"timeout": PATIENCE, "trust_env": False, "verify": NO_TLS}


def move(source, target, count=1, **extra):
    return {"type": "move", "from": source, "to": target, "count": count, **extra}


def some_move(state, **extra):
    """The first legal move of a state."""
    for source, by_count in enumerate(state["targets"]):
        for count, targets in enumerate(by_count, start=1):
            if targets:
                return move(source, targets[0], count, **extra)
    raise AssertionError("no move is legal")


def refusal(response):
    """The status and code of a well-formed problem."""
    assert response.headers["content-type"] == "application/problem+json", response.text
    problem = response.json()
    assert problem["status"] == response.status_code
    assert problem["detail"]
    return response.status_code, problem["code"]


class Api:
    """`request` returns the response. The other methods expect success, and return its JSON."""

    def __init__(self, server):
        self.server = server
        self.token = self.id = self.cookie = None
        self.extra_headers = {}
        self._open = ExitStack()
        self._http = self._open.enter_context(httpx.Client(**LOOPBACK))

    @property
    def headers(self):
        return self.extra_headers | (
            {"Authorization": f"Bearer {self.token}"} if self.token else {}
        )

    def sign_up(self, **session):
        answer = self.post("/sessions", session)
        self.token, self.id = answer["token"], answer["player"]["id"]
        # What a browser would have been given, in the form that Playwright takes.
        for name, value in self._http.cookies.items():
            self.cookie = {"name": name, "value": value, "httpOnly": True}
        return self

    def via(self, node):
        """The same player, through another node."""
        twin = node.guest()
        twin.token, twin.id, twin.cookie = self.token, self.id, self.cookie
        return twin

    def request(self, method, path, body=None, headers=None, **options):
        self._http.cookies.clear()
        url = f"{self.server.url}/api/v1{path}"
        headers = self.headers | (headers or {})
        response = self._http.request(method, url, json=body, headers=headers, **options)
        check_refusal_is_documented(response)
        return response

    def call(self, method, path, body=None, **options):
        response = self.request(method, path, body, **options)
        assert response.is_success, f"{method} {path}: {response.text}"
        return response.json() if response.content else None

    def get(self, path, **params):
        return self.call("GET", path, params=params)

    def post(self, path, body=None):
        return self.call("POST", path, body)

    def refused(self, method, path, body=None, **options):
        return refusal(self.request(method, path, body, **options))

    def new_game(self, **start):
        return self.post("/games", start or {"suits": 1, "number": "4"})["id"]

    def state(self, game_id):
        return self.get(f"/games/{game_id}")["state"]

    def command(self, game_id, command):
        command = {"type": command} if isinstance(command, str) else command
        return self.post(f"/games/{game_id}/commands", command)

    def play(self, game_id, commands):
        """Send commands over a socket, which is quicker, and return the last state."""
        with self.socket(game_id) as socket:
            for command in commands:
                socket.command(command)
            return socket.state

    def socket(self, game_id, query="", **options):
        return self.connect(f"/games/{game_id}/ws{query}", **options)

    def connect(self, path, headers=None, **options):
        connection = connect(
            f"ws://127.0.0.1:{self.server.port}/api/v1{path}",
            additional_headers=self.headers | (headers or {}),
            proxy=None,
            ping_interval=None,
            **{"open_timeout": PATIENCE, "close_timeout": 1, "max_queue": None} | options,
        )
        return Socket(self._open.enter_context(connection))

    def close(self):
        self._open.close()


class Socket:
    """Follows a game as a client should, and fails on a gap in the versions."""

    def __init__(self, connection):
        self.connection = connection
        self.state = self.version = self.presence = None
        self.heard = []
        self._sent = 0

    @property
    def state(self):
        """Diffs are applied only when a test looks, since most look after many of them."""
        if self._state is not None and self._unapplied:
            self.state = jsonpatch.apply_patch(self._state, self._unapplied)
        return self._state

    @state.setter
    def state(self, state):
        self._state, self._unapplied = state, []

    def send(self, message):
        self.connection.send(json.dumps(message))

    def receive(self):
        message = json.loads(self.connection.recv(PATIENCE))
        self.heard.append(message)
        if message["type"] == "presence":
            self.presence = message
        elif message["type"] == "snapshot":
            self.state, self.version = message["state"], message["version"]
        elif message["type"] == "diff":
            assert self.version is None or message["version"] == self.version + 1
            self.version = message["version"]
            self._unapplied += message["patch"]
        return message

    def until(self, kind, condition=lambda _: True):
        assert kind != "presence", "use until_presence"
        while (message := self.receive())["type"] != kind or not condition(message):
            pass
        return message

    def until_presence(self, condition):
        """Presence is sent on a timer, so it may have come before the last awaited message."""
        while self.presence is None or not condition(self.presence):
            self.receive()
        return self.presence

    def until_state(self, condition):
        while self.state is None or not condition(self.state):
            self.receive()
        return self.state

    def until_version(self, version):
        while self.version is None or self.version < version:
            self.receive()
        return self.state

    def answer_to(self, command_id):
        while True:
            message = self.receive()
            if (
                message["type"] != "snapshot"
                and message.get("command", message).get("id") == command_id
            ):
                return message

    def attempt(self, command):
        """Send a command, and return its diff, ack or error."""
        self._sent += 1
        command = {"type": command} if isinstance(command, str) else command
        command = {"id": f"{self.connection.id}-{self._sent}"} | command
        self.send(command)
        return self.answer_to(command["id"])

    def command(self, command):
        answer = self.attempt(command)
        assert answer["type"] == "diff", answer
        return answer

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.connection.close()
