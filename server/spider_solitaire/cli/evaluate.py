"""`spider eval`"""

import argparse
import re
import sys
from contextlib import closing
from pathlib import Path
from typing import Any

from ..rules import SUIT_COUNTS
from .arguments import cores, deal_numbers, duration, worker_count
from .terminal import fail

_BAD_INPUT = 2
_STANDARD_DEALS = "1001-1200"
_MOST_MOVES = 100_000  # as in a game on a server


def register(commands: "argparse._SubParsersAction[Any]") -> None:
    parser = commands.add_parser(
        "eval",
        help="measure a bot over a range of deals",
        usage="%(prog)s BOT [--suits N] [--number A-B] [--against BOT] [--json] [options]",
        description="Play a bot over numbered deals, with no server, no undo and no hidden card. "
        "A bot is a function that takes the API's State and returns a command, or None to give "
        "up. A crash, an illegal move, a loop or a hang loses that deal, and is reported.",
        epilog="The exit status is 0 however the bot does, 1 if a record could not be saved, and 2 "
        "for bad input or a bot that cannot be loaded.",
    )
    option = parser.add_argument
    option(
        "bot",
        metavar="BOT",
        help="planner, easy, medium, hard, random, module:function or folder/file.py:function",
    )
    option(
        "--suits",
        metavar="N",
        type=int,
        choices=SUIT_COUNTS,
        default=1,
        help="1, 2 or 4 (default: 1)",
    )
    option(
        "--number",
        metavar="A[-B]",
        type=deal_numbers,
        default=_STANDARD_DEALS,
        help="a deal's number, or a range (default: the standard set, %(default)s)",
    )
    option("--against", metavar="BOT", help="play this bot on the same deals, and compare the two")
    option("--json", action="store_true", help="print a line of JSON for each deal")
    option("--save-lost", metavar="FOLDER", type=Path, help="write a record of each lost game")
    option(
        "--seconds",
        type=duration,
        default=10,
        help="a longer wait for one move is a hang (default: %(default)s)",
    )
    option(
        "--max-repeats",
        metavar="N",
        type=_limit,
        help="more visits to one position are a loop (default: 100)",
    )
    option(
        "--max-moves",
        metavar="N",
        type=_limit,
        help="a game that is not over by then is a loop (default: 5000)",
    )
    option(
        "--workers", metavar="N", type=worker_count, help="how many processes (default: one a core)"
    )
    parser.set_defaults(run=run, refuse=parser.error)


def run(arguments: argparse.Namespace) -> int:
    from ..bots.calling import MAX_MOVES, MAX_REPEATS
    from ..bots.evaluation import evaluate
    from ..bots.loading import CannotLoad
    from ..bots.worker import Terms
    from .evaluate_report import Report

    bots = [arguments.bot] + ([] if arguments.against is None else [arguments.against])
    limits = (arguments.max_repeats or MAX_REPEATS, arguments.max_moves or MAX_MOVES)
    terms = Terms(arguments.suits, arguments.seconds, *limits)
    if folder := arguments.save_lost:
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            arguments.refuse(f"cannot make the folder {folder}: {error.strerror}")
    deals = evaluate(bots, arguments.number, terms, arguments.workers or cores())
    report = Report(bots, arguments.suits, arguments.number, folder, as_json=arguments.json)
    try:
        with closing(deals), report:
            for outcomes in deals:
                report.add(outcomes)
    except CannotLoad as fault:
        print(f"spider: {fault}", file=sys.stderr)
        return _BAD_INPUT
    except OSError as error:
        return fail(error)
    return 0


def _limit(text: str) -> int:
    if not re.fullmatch("[0-9]{1,6}", text) or not 1 <= int(text) <= _MOST_MOVES:
        raise argparse.ArgumentTypeError(f"give a whole number from 1 to {_MOST_MOVES}")
    return int(text)
