"""What the commands that use the client share: reading a link, and writing to any output."""

import argparse
import os
import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ..client import Link

_PIPE_CLOSED = 141
_PLAIN = str.maketrans({"♠": "S", "♥": "H", "♦": "D", "♣": "C", "·": "-", "→": ">", "░": "#"})


def link_argument(text: str) -> "Link":
    from ..client import parse_link

    try:
        return parse_link(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def add_access_code(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--access-code",
        metavar="CODE",
        default=os.environ.get("SPIDER_ACCESS_CODE"),
        help="a private server's code (default: $SPIDER_ACCESS_CODE, if set)",
    )


def show(text: str) -> None:
    encoding = sys.stdout.encoding
    if "♠".encode(encoding, "ignore") == "".encode(encoding):
        text = text.translate(_PLAIN)
    try:
        print(text.encode(encoding, "replace").decode(encoding), flush=True)
    except BrokenPipeError:
        # Python would flush again as it exits, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(_PIPE_CLOSED)


def inert(text: str) -> str:
    """Somebody else's words, without anything that a terminal would obey."""
    return "".join(each for each in text if each.isprintable())


def fail(error: Exception) -> int:
    text = str(error)
    if getattr(error, "code", None) == "access_required":
        text = "This server is private. Give its right code in --access-code or SPIDER_ACCESS_CODE."
    print(f"spider: {inert(text)}", file=sys.stderr)
    return 1
