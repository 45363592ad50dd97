"""`spider serve`"""

import argparse
import sys
from typing import Any


def register(commands: "argparse._SubParsersAction[Any]") -> None:
    parser = commands.add_parser(
        "serve",
        help="run the server",
        description="Run the server. Every setting is also a SPIDER_* variable, as SPIDER_PORT is.",
    )
    parser.add_argument("--host", help="the address to listen on (default: 127.0.0.1)")
    parser.add_argument("--port", help="the port to listen on; 0 picks a free one (default: 8000)")
    parser.add_argument(
        "--store",
        metavar="PATH_OR_URL",
        help="a SQLite file or a postgresql:// URL (default: a file in your data directory)",
    )
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    # Imported here, so that the other commands start without loading the server.
    from pydantic import ValidationError

    from ..server import CannotListen, serve
    from ..settings import Settings
    from ..storage import CannotOpenStore

    flags = {name: getattr(arguments, name) for name in ("host", "port", "store")}
    try:
        settings = Settings(**{name: value for name, value in flags.items() if value is not None})
    except ValidationError as faults:
        fault = faults.errors()[0]
        name = str(fault["loc"][0])
        source = f"--{name}" if flags.get(name) is not None else f"SPIDER_{name.upper()}"
        print(f"spider: {source}: {fault['msg'].removeprefix('Value error, ')}", file=sys.stderr)
        return 2
    try:
        serve(settings)
    except (CannotListen, CannotOpenStore) as error:
        print(f"spider: {error}", file=sys.stderr)
        return 1
    return 0
