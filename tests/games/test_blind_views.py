"""Two games with equal progress look the same to a blind watcher, whichever columns they use."""

import json
import re
import sqlite3
from contextlib import closing
from itertools import zip_longest

import httpx
import pytest
from msgspec.structs import replace

from spider_solitaire.protocol.commands import command_json
from spider_solitaire.rules import (
    Column,
    Move,
    layout_text,
    legal_moves,
    play,
    position_from_layout,
    visible,
)
from tests.support.api import LOOPBACK, PATIENCE, move
from tests.support.cases import WINS, action_of, position_of
from tests.support.races import run_race
from tests.support.secret_deals import stored_layout, winning_line
from tests.support.time_travel import DAY

PROGRESS = {"/home", "/turned", "/deals_left", "/moves", "/clock", "/status"}
TIMES = re.compile(r'"(now|since|elapsed_ms|time_ms|created_at|updated_at)": ?\d+|won in [\d:]+')
# A running clock is left out of the diff of a move made in the same millisecond as the last.
RUNNING_CLOCK = ',{"op":"replace","path":"/clock","value":{TIME,TIME}}'
# The long columns change places among themselves, and so do the short ones.
SWAPPED = (3, 2, 1, 0, 9, 8, 7, 6, 5, 4)


def progress_of(position):
    return len(position.home), sum(len(column.down) for column in position.columns)


def with_detours(position, line):
    """Two lines that now and then try different moves with equal progress, and take them back."""
    first, second = [], []
    for index, step in enumerate(line):
        moves = legal_moves(visible(position)) if index % 8 == 0 else []
        alike = [
            m
            for m in moves
            if progress_of(play(position, m)) == progress_of(play(position, moves[0]))
        ]
        if len(alike) > 1:
            first += [alike[0], "undo"]
            second += [alike[-1], "undo"]
        first.append(step)
        second.append(step)
        position = play(position, step)
    assert first != second
    return first, second


def rearranged(position, line):
    """The same game in other columns, with spades and hearts exchanged."""

    def cards(pile):
        return tuple(card.translate(str.maketrans("SH", "HS")) for card in pile)

    columns = tuple(Column(*map(cards, position.columns[index])) for index in SWAPPED)
    stock = tuple(cards(row[index] for index in SWAPPED) for row in position.stock)
    steps = [
        Move(SWAPPED[step.source], SWAPPED[step.target], step[2])
        if isinstance(step, Move)
        else step
        for step in line
    ]
    return replace(position, columns=columns, stock=stock), steps


class Onlooker:
    """Keeps the text of all that one watcher can get about one game."""

    def __init__(self, watcher, player, game):
        self.watcher, self.player, self.game = watcher, player, game
        self.texts, self.diffs = [], []
        paths = httpx.get(f"{watcher.server.url}/openapi.json", **LOOPBACK).json()["paths"]
        self.routes = [
            (method.upper(), path.removeprefix("/api/v1").replace("{game_id}", game))
            for path, methods in paths.items()
            for method in methods
            if "{game_id}" in path
        ]
        assert len(self.routes) > 15
        self.socket = watcher.socket(game)
        self.listen(self.socket, lambda message: message["type"] == "snapshot")

    def keep(self, text):
        text = text.replace(self.game, "GAME").replace(self.player.id, "PLAYER")
        text = text.replace('"Twin 2"', '"Twin"')  # a race numbers its namesakes
        self.texts.append(TIMES.sub("TIME", text).replace(RUNNING_CLOCK, ""))

    def listen(self, socket, is_last):
        while True:
            message = json.loads(text := socket.connection.recv(PATIENCE))
            # These are sent on a timer, so their place among the others varies.
            if message["type"] not in ("presence", "heartbeat"):
                self.keep(text)
            if message["type"] == "diff":
                self.diffs.append(message)
            if is_last(message):
                return

    def follow(self, steps):
        self.player.play(self.game, map(command_json, steps))
        version = self.player.get(f"/games/{self.game}")["version"]
        self.listen(self.socket, lambda message: message.get("version") == version)
        for since in (version - 2, version - len(steps)):  # from memory, and from the log
            with self.watcher.socket(self.game, f"?since={since}") as late:
                self.listen(late, lambda message: message.get("version") == version)

    def try_everything(self):
        for method, path in self.routes:
            body = {"commands": move(0, 1), "join": {"code": "x" * 22}}.get(path.split("/")[-1])
            answer = self.watcher.request(method, path, body)
            self.keep(f"{method} {path} {answer.status_code} {answer.text}")
        for source in range(10):
            for kind in ("move", "suggest"):
                self.socket.send(move(source, (source + 1) % 10) | {"type": kind})
                self.listen(self.socket, lambda message: message["type"] == "error")
        for page in (f"/g/{self.game}", f"/g/{self.game}/replay"):
            self.keep(httpx.get(self.watcher.server.url + page, **LOOPBACK).text)

    def keep_row(self, rows, key, *unrelated):
        """A row's rank tells who was quicker, which is a matter of time."""
        found = [row for row in rows if row[key] == self.game]
        self.keep(json.dumps([row | dict.fromkeys(unrelated) for row in found]))
        return found


def watch_both(onlookers, lines, look_at_lists):
    for onlooker, line in zip(onlookers, lines, strict=True):
        for start in range(0, len(line), 60):
            onlooker.follow(line[start : start + 60])
            onlooker.try_everything()
            look_at_lists(onlooker)
    first, second = onlookers
    # Comparing the lists in one assertion would take pytest minutes to explain a failure.
    differing = [pair for pair in zip_longest(first.texts, second.texts) if pair[0] != pair[1]]
    assert not differing[:1]
    assert {step["path"] for diff in first.diffs for step in diff["patch"]} == PROGRESS
    end = first.watcher.state(first.game)
    assert (end["status"], end["turned"], end["deals_left"]) == ("won", 44, 0)
    assert (len(end["home"]), len(set(end["home"]))) == (8, 1)
    assert end["columns"] == [{"down": down, "up": [None]} for down in [5] * 4 + [4] * 6]


@pytest.fixture
def server(travelling_server):
    travelling_server.travel(DAY)
    return travelling_server


def test_a_daily_attempt_shows_no_move(server):
    watcher = server.player()
    day = watcher.get("/daily")["today"]
    win = next(win for win in WINS if win["suits"] == 2)
    position = position_of(win)
    line, other = with_detours(position, [action_of(command) for command in win["moves"]])
    mirror, other = rearranged(position, other)
    onlookers = []
    for deal in (position, mirror):
        with closing(sqlite3.connect(server.store)) as database, database:
            query = "REPLACE INTO daily_deals (day, suits, layout) VALUES (?, 2, ?)"
            database.execute(query, [day, layout_text(deal)])
        player = server.player(name="Twin")
        game = player.post(f"/daily/{day}/2/games")["id"]
        player.call("PATCH", f"/games/{game}", {"listed": True})
        onlookers.append(Onlooker(watcher, player, game))

    def look_at_lists(onlooker):
        server.travel(30_000)  # or the win would be too quick for a hand
        live = onlooker.keep_row(watcher.get("/live/games")["items"], "id")
        ranking = watcher.get(f"/daily/{day}/2/leaderboard")["items"]
        assert live or onlooker.keep_row(ranking, "game_id", "place")

    watch_both(onlookers, (line, other), look_at_lists)


def test_a_rivals_board_shows_no_move(server):
    twins, rival = [server.player(name="Twin") for _ in range(2)], server.player()
    path, games = run_race(*twins, rival)
    position = position_from_layout(stored_layout(server, games[0]))
    lines = with_detours(position, list(map(action_of, winning_line(server, games[0]))))

    def look_at_lists(onlooker):
        with rival.connect(f"{path}/ws") as socket:
            for race in (rival.get(path), socket.until("race")["race"]):
                assert race["deal"] is None
                assert onlooker.keep_row(race["racers"], "game_id", "place", "standing", "online")

    onlookers = [Onlooker(rival, twin, game) for twin, game in zip(twins, games[:2], strict=True)]
    watch_both(onlookers, lines, look_at_lists)
