"""`spider admin`: moderate a running server, through its API."""

import argparse
import os
import re
from typing import Any

from .terminal import add_access_code, fail, link_argument

_ACTIVITY = "players, games and wins by day, and the age of the last backup"
_LISTS = {
    "reports": "the names, results and titles that players have reported",
    "public": "listed games and races, and today's leaderboards",
    "players": "find players by a part of the name, or by id",
    "banned": "the players who are banned",
    "log": "what moderators have done",
}
_PLAYER = "PLAYER", "a player's id, or the link of a game or a tournament of theirs"
_GAME = "GAME", "a game's id or link"
_LISTED = "GAME", "the id or link of a game or a race"
_ACTIONS = {
    "reset-name": ("give a player a made-up name", _PLAYER),
    "remove-title": ("take a tournament's name away", ("TOURNAMENT", "its id or link")),
    "ban": ("take a player out of public lists and contests", _PLAYER),
    "unban": ("lift a ban", _PLAYER),
    "strike": ("take a result off its board", _GAME),
    "unstrike": ("put a struck result back", _GAME),
    "unlist": ("take a game or a race out of the live gallery", _LISTED),
    "allow-listing": ("let it be listed again", _LISTED),
    "dismiss": ("close a report and do nothing else", ("REPORT", "a report's id")),
}


def register(commands: "argparse._SubParsersAction[Any]") -> None:
    parser = commands.add_parser(
        "admin",
        help="see who plays on a running server, and moderate it",
        description="Moderate a running server. Put its admin token in SPIDER_ADMIN_TOKEN.",
    )
    common = argparse.ArgumentParser(add_help=False)
    common.add_argument(
        "--url",
        type=link_argument,
        default=f"http://localhost:{os.environ.get('SPIDER_PORT') or 8000}",
        help="the server (default: %(default)s)",
    )
    common.add_argument("--json", action="store_true", help="print a line of JSON for each item")
    add_access_code(common)
    tasks = parser.add_subparsers(title="tasks", metavar="TASK", dest="task", required=True)
    activity = tasks.add_parser(
        "activity", parents=[common], help=_ACTIVITY, description=f"Show {_ACTIVITY}."
    )
    activity.add_argument("--days", type=_count, default=14, help="up to 366 (default: 14)")
    for name, text in _LISTS.items():
        task = tasks.add_parser(name, parents=[common], help=text, description=f"List {text}.")
        if name == "players":
            task.description = "Find players, the newest first."
            task.add_argument("name", metavar="NAME", nargs="?", default="")
        if name != "public":
            task.add_argument("--limit", type=_count, default=50, help="at most (default: 50)")
    for name, (text, (metavar, subject)) in _ACTIONS.items():
        task = tasks.add_parser(
            name, parents=[common], help=text, description=f"{text.capitalize()}."
        )
        task.add_argument("subject", metavar=metavar, type=_id_in, help=subject)
        task.add_argument("--note", help="why, for the log")
    parser.set_defaults(run=run, refuse=parser.error)


def _count(text: str) -> int:
    if not re.fullmatch("[1-9][0-9]{0,8}", text):
        raise argparse.ArgumentTypeError("give a whole number from 1")
    return int(text)


def _id_in(text: str) -> str:
    if found := re.search(r"(?:^|/[grt]/)([0-9A-Za-z]{22})(?:$|[/?#])", text.strip()):
        return found[1]
    raise argparse.ArgumentTypeError(
        "give an id of 22 letters and digits, or a link; `spider admin players NAME` finds ids"
    )


def run(arguments: argparse.Namespace) -> int:
    from ..client import Client, SpiderError
    from . import admin_tasks
    from .admin_activity import show_activity

    # Not a flag, which every user of the machine could read.
    token = os.environ.get("SPIDER_ADMIN_TOKEN", "").strip()
    if not re.fullmatch("[!-~]+", token):
        arguments.refuse("put the server's admin token in SPIDER_ADMIN_TOKEN")
    try:
        with Client(
            arguments.url.server, token=token, patience=10, access_code=arguments.access_code
        ) as client:
            if arguments.task == "activity":
                show_activity(client.activity(arguments.days), as_json=arguments.json)
            elif arguments.task in _ACTIONS:
                admin_tasks.act(client, arguments)
            else:
                admin_tasks.show_list(client, arguments)
    except SpiderError as error:
        return fail(error)
    return 0
