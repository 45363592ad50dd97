"""Players and watchers that do what the API asks of a client: reconnect, and repeat by id."""

import asyncio
import json
import random
from collections import Counter
from contextlib import suppress

import httpx
import jsonpatch
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from .evidence import Evidence, Sent, Truth, fingerprint

ANSWER_SECONDS = 2  # then a client tries another node
PATIENCE_SECONDS = 90  # then the run has failed
PLAYERS, WATCHERS = 3, 2
_LOST_A_RACE = {
    *("stale_version", "not_enough_cards", "not_a_run", "does_not_fit"),
    *("stock_empty", "empty_column", "nothing_to_undo", "nothing_to_redo"),
}


class Network:
    """Every request and socket goes to a node picked at random."""

    def __init__(self, nodes, seed):
        self._nodes, self._random = nodes, random.Random(f"{seed} routes")
        self._http = httpx.AsyncClient(trust_env=False, verify=False)
        self.sockets = {}
        self.counts = Counter()

    async def address(self):
        while not (ports := [node.port for node in self._nodes if node.port]):
            await asyncio.sleep(0.05)
        return f"127.0.0.1:{self._random.choice(ports)}/api/v1"

    async def try_request(self, method, path, session=None, body=None, seconds=ANSWER_SECONDS):
        """None if there was no answer, or it was `unavailable`."""
        url = f"http://{await self.address()}{path}"
        self._http.cookies.clear()
        with suppress(httpx.TransportError):
            answer = await self._http.request(
                method, url, json=body, headers=_headers(session), timeout=seconds
            )
            if answer.status_code != 503:
                return answer
        return None

    async def insist(self, *request):
        async with asyncio.timeout(PATIENCE_SECONDS):
            while (answer := await self.try_request(*request, seconds=10)) is None:
                await asyncio.sleep(0.1)
        assert answer.is_success, f"{request[:2]}: {answer.text}"
        return answer.json()

    async def close(self):
        await self._http.aclose()


def _headers(session):
    return {"Authorization": f"Bearer {session['token']}"} if session else {}


class Follower:
    """Keeps up with a game over one socket after another."""

    def __init__(self, network, evidence, session=None):
        self.network, self.evidence, self.session = network, evidence, session
        self.version = self.state = self.socket = None
        self._answers = {}

    async def follow(self):
        while True:
            since = "" if self.version is None else f"?since={self.version}"
            url = f"ws://{await self.network.address()}/games/{self.evidence.game_id}/ws{since}"
            with suppress(OSError, WebSocketException):
                async with connect(
                    url,
                    additional_headers=_headers(self.session),
                    proxy=None,
                    open_timeout=ANSWER_SECONDS,
                    close_timeout=0.1,
                    ping_interval=None,
                ) as socket:
                    await self._listen(socket)
            self.network.counts["reconnections"] += 1
            await asyncio.sleep(0.05)

    async def _listen(self, socket):
        self.socket = self.network.sockets[self] = socket
        try:
            async for text in socket:
                self._hear(json.loads(text))
        finally:
            self.socket = None
            del self.network.sockets[self]
            for command_id in list(self._answers):
                self._settle(command_id, None)

    def _hear(self, message):
        match message["type"]:
            case "snapshot":
                self.version, self.state = message["version"], message["state"]
                self.note_state()
            case "diff":
                if message["version"] != self.version + 1:
                    self.evidence.complaints.append(f"gap: {self.version}, {message['version']}")
                self.evidence.diffs_seen.add((message["version"], fingerprint(message)))
                self.version = message["version"]
                jsonpatch.apply_patch(self.state, message["patch"], in_place=True)
                self._settle(message.get("command", {}).get("id"), message)
            case "ack" | "error":
                self._settle(message["id"], None if _is_unavailable(message) else message)

    def _settle(self, command_id, answer):
        if (waiting := self._answers.pop(command_id, None)) and not waiting.done():
            waiting.set_result(answer)

    def note_state(self):
        self.evidence.states_seen.add((self.version, fingerprint(self.state)))

    async def reach(self, version):
        """Without a nudge: the news has to come by itself."""
        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE_SECONDS):
                while self.version is None or self.version < version:
                    await asyncio.sleep(0.02)


def _is_unavailable(message):
    return message.get("code") == "unavailable"


class Player(Follower):
    async def play(self, dice, is_enough):
        await self.reach(0)
        player_id = self.session["player"]["id"]
        while True:
            await asyncio.sleep(dice.uniform(0, 0.05))
            if is_enough():
                return
            command = _choose(self.state, dice) | {"id": str(len(self.evidence.sent))}
            if dice.random() < 0.05:
                await self._play_batch(command, player_id)
                continue
            if dice.random() < 0.5:
                command["version"] = self.version
            sent = Sent(command, player_id, self.version)
            self.evidence.sent.append(sent)
            async with asyncio.timeout(PATIENCE_SECONDS):
                await self._deliver(sent, dice)
            self.network.counts["acknowledged" if sent.acknowledged else "refused"] += 1

    async def _play_batch(self, command, player_id):
        """The command, an undo and a redo, which are legal whenever the command is."""
        batch = [Sent(command, player_id, self.version)]
        for kind in ("undo", "redo"):
            following = {"type": kind, "id": f"{command['id']}-{kind}"}
            before = batch[-1].command["id"]
            batch.append(Sent(following, player_id, self.version, batched_after=before))
        self.evidence.sent += batch
        body, in_doubt = {"commands": [sent.command for sent in batch]}, False
        async with asyncio.timeout(PATIENCE_SECONDS):
            while (answer := await self._post("batch", body)) is None:
                in_doubt = True
                await asyncio.sleep(0.1)
        acknowledged = "code" not in answer
        if not acknowledged:
            self._judge_refusal(answer)
        for sent in batch:
            sent.acknowledged, sent.in_doubt = acknowledged, in_doubt
        self.network.counts["acknowledged" if acknowledged else "refused"] += len(batch)
        self.network.counts["batches"] += acknowledged

    async def _deliver(self, sent, dice):
        while True:
            ways = dice.choices(
                [[self._by_socket], [self._by_http], [self._by_socket, self._by_http]], [92, 4, 4]
            )[0]
            answers = await asyncio.gather(*(way(sent.command) for way in ways))
            sent.in_doubt |= None in answers
            for answer in filter(None, answers):
                if "code" not in answer:
                    sent.acknowledged = True
                    if answer["type"] != "snapshot":
                        sent.version = answer["version"]
                else:
                    self._judge_refusal(answer)
            if any(answers):
                return
            self.network.counts["repeated"] += 1
            await asyncio.sleep(0.1)

    def _judge_refusal(self, answer):
        has_ended = self.evidence.may_end and answer["code"] == "game_over"
        if not has_ended and answer["code"] not in _LOST_A_RACE:
            self.evidence.complaints.append(f"wrong refusal: {answer}")

    async def _by_socket(self, command):
        if (socket := self.socket) is None:
            return None
        answer = self._answers[command["id"]] = asyncio.get_running_loop().create_future()
        try:
            async with asyncio.timeout(ANSWER_SECONDS):
                await socket.send(json.dumps(command))
                return await answer
        except (TimeoutError, WebSocketException):
            socket.transport.abort()
            return None

    async def _by_http(self, command):
        return await self._post("commands", command)

    async def _post(self, route, request):
        path = f"/games/{self.evidence.game_id}/{route}"
        if (answer := await self.network.try_request("POST", path, self.session, request)) is None:
            return None
        body = answer.json()
        if answer.is_success:
            self.evidence.states_seen.add((body["version"], fingerprint(body["state"])))
        return body


def _choose(state, dice):
    moves = [
        {"type": "move", "from": source, "to": target, "count": count}
        for source, runs in enumerate(state["targets"])
        for count, targets in enumerate(runs, start=1)
        for target in targets
    ]
    possible = [{"type": kind} for kind in ("deal", "undo", "redo") if state[f"can_{kind}"]]
    return dice.choice(moves if moves and dice.random() < 0.6 else possible or moves)


async def play_game(network, sessions, seed, commands, is_over):
    """One shared game, until that many commands are acknowledged. Returns what was seen of it."""
    owner, *partners = sessions
    start = {"suits": 4, "number": str(random.Random(seed).randrange(1, 10**6))}
    evidence = Evidence((await network.insist("POST", "/games", owner, start))["id"])
    await _seat(network, f"/games/{evidence.game_id}", owner, partners)

    def is_enough():
        return is_over() or sum(sent.acknowledged for sent in evidence.sent) >= commands

    players = [Player(network, evidence, session) for session in sessions]
    watchers = [Follower(network, evidence) for _ in range(WATCHERS)]
    async with asyncio.TaskGroup() as group:
        following = [group.create_task(each.follow()) for each in players + watchers]
        await asyncio.gather(
            *(each.play(random.Random(f"{seed} {n}"), is_enough) for n, each in enumerate(players))
        )
        answered = [version for version, _ in evidence.states_seen | evidence.diffs_seen]
        last = max(answered + [sent.version or 0 for sent in evidence.sent])
        await asyncio.gather(*(watcher.reach(last) for watcher in watchers))
        for each in players + watchers:
            each.note_state()
        evidence.watchers_ended_on = [watcher.version for watcher in watchers]
        for task in following:
            task.cancel()
    return evidence


async def _seat(network, path, owner, partners):
    """An unanswered request may land late and replace the code, so a refusal means a new one."""
    async with asyncio.timeout(PATIENCE_SECONDS):
        for partner in partners:
            answer = None
            while answer is None or answer.status_code == 403:
                code = await network.insist("POST", f"{path}/invitation", owner)
                answer = await network.try_request("POST", f"{path}/join", partner, code, 10)
            assert answer.is_success, answer.text


async def read_truth(network, game_id):
    page = await network.insist("GET", f"/games/{game_id}/replay")
    state, truth = page["state"], Truth([], [fingerprint(page["state"])])
    while True:
        for diff in page["diffs"]:
            truth.diffs.append(diff)
            # A copy, because patching in place would later change what the diff holds.
            jsonpatch.apply_patch(state, json.dumps(diff["patch"]), in_place=True)
            truth.states.append(fingerprint(state))
        if page["next_cursor"] is None:
            return truth
        page = await network.insist("GET", f"/games/{game_id}/replay?cursor={page['next_cursor']}")
