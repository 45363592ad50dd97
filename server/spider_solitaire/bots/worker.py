"""A process that plays deals with one bot, so that a hang or a hard crash costs one deal."""

import gc
import multiprocessing
import os
import random
import signal
import sys
import threading
import time
from collections.abc import MutableSequence
from multiprocessing.connection import Connection
from typing import NamedTuple

from ..rules import IllegalMove, SuitCount, numbered_deal
from .actions import NUMBER_OF
from .builtin import BuiltInBot
from .calling import Bot, BotFailed, ask, check_for_a_loop, refused
from .loading import CannotLoad, load_bot
from .playthrough import Playthrough

# The places in the memory that the worker shares with its parent, which outlives it.
MOVES, SETS, FIRST_STEP = range(3)


class Terms(NamedTuple):
    """What is played, and when a bot has failed."""

    suits: SuitCount
    move_seconds: float
    max_repeats: int
    max_moves: int


class Ending(NamedTuple):
    """The worker's answer for one deal."""

    error: str | None
    trace: str
    move_seconds: list[float]


def serve(name: str, terms: Terms, parent: Connection, progress: MutableSequence[int]) -> None:
    """Answer with None or why the bot cannot be loaded, then with an `Ending` for each number."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent hears it, and ends us
    threading.Thread(target=_end_with_the_parent, daemon=True).start()
    # What a bot prints must not get into the results.
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    sys.stdout = sys.stderr
    try:
        bot = load_bot(name)
    except CannotLoad as fault:
        parent.send(str(fault))
        return
    gc.freeze()  # or the collector would walk all that was imported, again and again
    parent.send(None)
    while True:
        try:
            number = parent.recv()
        except EOFError:
            return
        seconds: list[float] = []
        try:
            _play_deal(bot, terms, number, progress, seconds)
        except BotFailed as failure:
            parent.send(Ending(str(failure), failure.trace, seconds))
        else:
            parent.send(Ending(None, "", seconds))


def _play_deal(
    bot: Bot, terms: Terms, number: int, progress: MutableSequence[int], seconds: list[float]
) -> None:
    # The same play for any count of workers. The bare number would be the shuffle's own seed.
    random.seed(f"deal {number}")
    game = Playthrough(numbered_deal(terms.suits, number))
    while game.status == "playing":
        check_for_a_loop(game.visits, game.moves, terms.max_repeats, terms.max_moves)
        if isinstance(bot, BuiltInBot):
            asked = time.perf_counter()
            step = bot.step(game.table, game.targets, game.moves)
        else:
            state, asked = game.state(), time.perf_counter()
            step = ask(bot, state)
        seconds.append(time.perf_counter() - asked)
        if step is None:
            return
        try:
            game.play(step)
        except IllegalMove as illegal:
            raise refused(step, illegal.code) from None
        progress[FIRST_STEP + game.moves - 1] = NUMBER_OF[step]
        progress[MOVES], progress[SETS] = game.moves, len(game.table.home)


def _end_with_the_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
