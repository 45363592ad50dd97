"""`spider solve`"""

import argparse
import os
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ..rules import SUIT_COUNTS, numbered_deal
from .arguments import cores, deal_numbers, duration, worker_count

_FAILED, _BAD_INPUT, _PIPE_CLOSED = 1, 2, 141
_LARGEST_FILE_MIB = 8


def register(commands: "argparse._SubParsersAction[Any]") -> None:
    parser = commands.add_parser(
        "solve",
        help="find out whether deals can be won, and how",
        usage="%(prog)s (--suits N --number A[-B] | FILE) [--seconds 10] [--json] [options]",
        description="Search numbered deals, or the position in a file. "
        "Each is winnable, lost (proven) or unknown (the time ran out). Where a file has unknown "
        "cards, many arrangements of them are tried, and the planner's next moves are given.",
        epilog="The exit status is 0 whatever the verdicts, 1 if the solver failed, "
        "and 2 for bad input.",
    )
    parser.add_argument(
        "file",
        metavar="FILE",
        nargs="?",
        help="a typed position or a game record; - reads standard input",
    )
    parser.add_argument("--suits", metavar="N", type=int, choices=SUIT_COUNTS, help="1, 2 or 4")
    parser.add_argument(
        "--number", metavar="A[-B]", type=deal_numbers, help="a deal's number, or a range: 1-1000"
    )
    parser.add_argument(
        "--seconds", type=duration, default=10, help="the time limit for each deal (default: 10)"
    )
    parser.add_argument("--json", action="store_true", help="print a line of JSON for each deal")
    parser.add_argument(
        "--no-shorten",
        action="store_true",
        help="give the first win found: far quicker, and about twice as many moves",
    )
    parser.add_argument(
        "--workers", metavar="N", type=worker_count, help="how many processes (default: one a core)"
    )
    parser.set_defaults(run=run, refuse=parser.error)


def run(arguments: argparse.Namespace) -> int:
    numbered = (arguments.suits is not None, arguments.number is not None)
    if arguments.file is not None and any(numbered):
        arguments.refuse("give either FILE, or --suits and --number, but not both")
    if arguments.file is None and not all(numbered):
        arguments.refuse("give FILE, or both --suits and --number, as in: --suits 4 --number 1-100")

    # Imported here, so that the other commands start without them.
    import asyncio

    from ..protocol.files import BadFile, last_game, read_file
    from ..solver import SolverUnavailable
    from ..solver.batch import Puzzle, solve_all
    from .solve_report import Report, print_cards

    puzzles: Iterable[Puzzle]
    guessed = frozenset[int]()
    if arguments.file is None:
        numbers = arguments.number
        count = numbers.stop - numbers.start  # too many, it may be, for `len`
        puzzles = (Puzzle(number, numbered_deal(arguments.suits, number)) for number in numbers)
    else:
        try:
            game, guessed = last_game(read_file(_contents(arguments.file)))
            count, puzzles = 1, [Puzzle(None, game.position)]
        except (OSError, BadFile) as fault:
            cause = getattr(fault, "strerror", None) or fault
            print(f"spider: {arguments.file}: {cause}", file=sys.stderr)
            return _BAD_INPUT

    try:
        if guessed:
            from .solve_guess import answer

            asking = answer(game.position, guessed, arguments.seconds, as_json=arguments.json)
            print_cards(asyncio.run(asking))
            return 0
        with Report(count, as_json=arguments.json) as report:
            asyncio.run(
                solve_all(
                    puzzles,
                    report.add,
                    seconds=arguments.seconds,
                    shorten=report.shows_moves and not arguments.no_shorten,
                    workers=min(count, arguments.workers or cores()),
                )
            )
    except SolverUnavailable as error:
        print(f"spider: {error}", file=sys.stderr)
        return _FAILED
    except BrokenPipeError:
        # As with `| head`. Python would otherwise complain when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _PIPE_CLOSED
    return 0


def _contents(name: str) -> bytes:
    largest = _LARGEST_FILE_MIB * 2**20
    with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
        contents = file.read(largest + 1)
    if len(contents) > largest:
        raise OSError(f"This is over {_LARGEST_FILE_MIB} MiB, too large for a game file.")
    return contents
