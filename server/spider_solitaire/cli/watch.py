"""`spider watch`"""

import argparse
import os
import queue
import shutil
import sys
import threading
import time
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, TypeVar

from .terminal import add_access_code, fail, link_argument, show

if TYPE_CHECKING:
    from ..client import Client, Update

T = TypeVar("T")

_TICK_SECONDS = 0.5
_ANY_HEIGHT = 200
_CLEAR, _TO_TOP, _ERASE_LINE, _ERASE_BELOW = "\x1b[2J", "\x1b[H", "\x1b[K", "\x1b[J"


def register(commands: "argparse._SubParsersAction[Any]") -> None:
    parser = commands.add_parser(
        "watch",
        help="follow a live game, race or tournament in the terminal",
        description="Draw a game, or a contest's standings, as it is played and until it is over. "
        "Into a pipe or a file, it prints one picture for each change.",
        epilog="The exit status is 0 once it is over, 1 if the server refused or could not be "
        "reached, and 2 for bad input.",
    )
    parser.add_argument(
        "url", metavar="URL", type=link_argument, help="a link such as http://localhost:8000/g/ID"
    )
    parser.add_argument("--once", action="store_true", help="draw it as it is now, and stop")
    add_access_code(parser)
    parser.set_defaults(run=run, refuse=parser.error)


def run(arguments: argparse.Namespace) -> int:
    from ..client import Client, SpiderError
    from .drawing import race_lines, tournament_lines

    link = arguments.url
    if not (link.game_id or link.race_id or link.tournament_id):
        arguments.refuse(f"give the link of a game or a contest, such as {link.server}/g/ID")
    try:
        with Client(link.server, access_code=arguments.access_code) as client:
            if link.game_id:
                _watch_game(client, link.game_id, once=arguments.once)
            elif link.race_id:
                race = client.get_race(link.race_id)
                _display(race.state, None if arguments.once else race.watch(), race_lines)
            elif link.tournament_id:
                tournament = client.get_tournament(link.tournament_id)
                changes = None if arguments.once else tournament.watch()
                _display(tournament.state, changes, tournament_lines)
    except SpiderError as error:
        return fail(error)
    return 0


def _watch_game(client: "Client", game_id: str, *, once: bool) -> None:
    from ..client import Update
    from .drawing import game_lines

    game = client.get_game(game_id)
    colour = _is_terminal() and not os.environ.get("NO_COLOR")

    def draw(update: "Update") -> list[str]:
        height = shutil.get_terminal_size().lines - 1 if _is_terminal() else _ANY_HEIGHT
        now = round(time.time() * 1000) + game.clock_offset_ms
        owner, state, command = game.info.owner, update.state, update.command
        return game_lines(owner, state, command, now, colour=colour, height=height)

    _display(Update(game.version, game.state), None if once else game.watch(), draw)


def _is_terminal() -> bool:
    return sys.stdout.isatty() and os.environ.get("TERM") != "dumb"


def _display(first: T, changes: Iterator[T] | None, draw: Callable[[T], list[str]]) -> None:
    if changes is None or not _is_terminal():
        for each in changes or [first]:
            show("\n".join(draw(each)).rstrip() + "\n")
        return
    start = _CLEAR + _TO_TOP
    for each in _with_ticks(first, changes):
        show(start + f"{_ERASE_LINE}\n".join(draw(each)) + _ERASE_BELOW)
        start = _TO_TOP


def _with_ticks(latest: T, changes: Iterator[T]) -> Iterator[T]:
    """The changes, and the latest again while there are none, so that the clock keeps going."""
    updates: queue.SimpleQueue[T | Exception] = queue.SimpleQueue()

    def listen() -> None:
        try:
            for change in changes:
                updates.put(change)
            updates.put(StopIteration())
        except Exception as error:
            updates.put(error)

    threading.Thread(target=listen, daemon=True).start()
    while True:
        yield latest
        try:
            heard = updates.get(timeout=_TICK_SECONDS)
        except queue.Empty:
            continue
        if isinstance(heard, StopIteration):
            return
        if isinstance(heard, Exception):
            raise heard
        latest = heard
