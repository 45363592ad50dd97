"""`spider bot`"""

import argparse
import math
import os
import re
import signal
import sys
from typing import TYPE_CHECKING, Any, NamedTuple

from .deal import add_deal_options
from .terminal import add_access_code, fail, link_argument

if TYPE_CHECKING:
    from ..client import Link

_PAGE = re.compile(r"(?P<server>https?://.+)/(?P<page>race|daily)")


class _Target(NamedTuple):
    link: "Link"
    page: str | None  # "race" or "daily"


def register(commands: "argparse._SubParsersAction[Any]") -> None:
    parser = commands.add_parser(
        "bot",
        help="play a game, a race, a tournament or the daily deal, as a bot",
        description="Given a server's address, play a new game there. With /race after it, play a "
        "rated quick race; with /daily, today's deal. Given a race's link, join it and play once "
        "the host starts; given a tournament's, play every round. Given an invitation, play on "
        "that board. The bot sees only what a player sees. Without --bot it follows the server's "
        "hints, or simpler rules of its own in a contest without hints.",
        epilog="The exit status is 0 whether it wins or not, 1 if the bot failed or the server "
        "refused or could not be reached, and 2 for bad input.",
    )
    parser.add_argument(
        "url",
        metavar="URL",
        type=_target,
        help="http://localhost:8000, perhaps with /race or /daily, or a link to /r/ID or /t/ID",
    )
    add_deal_options(parser)
    parser.add_argument(
        "--repeat", action="store_true", help="with /race: play one after another, until stopped"
    )
    parser.add_argument(
        "--bot", metavar="BOT", help="module:function, or any other bot that `spider eval` takes"
    )
    parser.add_argument("--name", default="Spinner", help="the bot's name (default: Spinner)")
    parser.add_argument(
        "--delay",
        metavar="SECONDS",
        type=_delay,
        default=0,
        help="the pause before each move, to let people follow it or keep up (default: 0)",
    )
    parser.add_argument(
        "--token", help="play as this session, not as a new bot (default: $SPIDER_TOKEN, if set)"
    )
    add_access_code(parser)
    parser.set_defaults(run=run, refuse=parser.error)


def run(arguments: argparse.Namespace) -> int:
    from ..bots.loading import CannotLoad, load_bot
    from ..client import Client, SpiderError
    from .autoplay import Autoplayer

    link, page = arguments.url
    token = (arguments.token or os.environ.get("SPIDER_TOKEN", "")).strip()
    if not token.isascii() or not token.isprintable():
        arguments.refuse("a token has only Latin letters and digits")
    has_cards = link.game_id or link.race_id or link.tournament_id
    if has_cards and (arguments.suits or arguments.number):
        arguments.refuse("--suits and --number are for a new game; this link has its own cards")
    if page and arguments.number:
        arguments.refuse(f"--number is for a new game; /{page} has a secret deal")
    if arguments.repeat and page != "race":
        arguments.refuse("--repeat is for quick races: end the address with /race")
    if link.game_id and not (link.invitation or token):
        arguments.refuse("to play on that board, give its invitation link or its player's --token")
    try:
        bot = None if arguments.bot is None else load_bot(arguments.bot)
    except CannotLoad as fault:
        print(f"spider: {fault}", file=sys.stderr)
        return 2
    player, suits = Autoplayer(bot, arguments.delay), arguments.suits or 1
    try:
        with Client(
            link.server, token=token or None, name=arguments.name, access_code=arguments.access_code
        ) as client:
            if arguments.repeat:
                # A service manager stops it with SIGTERM, and it should give up its seat then too.
                signal.signal(signal.SIGTERM, signal.default_int_handler)
                player.play_quick_races(client, suits)
            elif page == "race":
                player.play_race(client.quick_race(suits))
            elif page == "daily":
                player.play_daily(client, suits)
            elif link.race_id:
                player.play_race(client.join_race(link.race_id))
            elif link.tournament_id:
                player.play_tournament(client.join_tournament(link.tournament_id))
            elif link.game_id and link.invitation:
                player.play_game(client.join_game(link.game_id, link.invitation))
            elif link.game_id:
                player.play_game(client.get_game(link.game_id))
            else:
                player.play_game(client.create_game(suits, number=arguments.number))
    except SpiderError as error:
        return fail(error)
    return 1 if player.has_failed else 0


def _target(text: str) -> _Target:
    link = link_argument(text)
    is_bare = not (link.game_id or link.race_id or link.tournament_id)
    # A server that is itself mounted at /race or /daily is named with /api/v1 after it.
    if is_bare and "/api/v1" not in text and (found := _PAGE.fullmatch(link.server)):
        return _Target(link_argument(found["server"]), found["page"])
    return _Target(link, None)


def _delay(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 <= seconds <= 3600:
        raise argparse.ArgumentTypeError("give a number of seconds from 0 to 3600")
    return seconds
