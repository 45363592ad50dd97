"""`spider bot`"""

import argparse
import math
import os
import sys
from typing import Any

from .deal import add_deal_options
from .terminal import add_access_code, fail, link_argument


def register(commands: "argparse._SubParsersAction[Any]") -> None:
    parser = commands.add_parser(
        "bot",
        help="play a game, or join a race or a tournament, as a bot",
        description="Given a server's address, play a new game there. Given a race's link, join "
        "it and play once the host starts; given a tournament's, play every round. Given an "
        "invitation, play on that board. The bot sees only what a player sees. Without --bot it "
        "follows the server's hints, or simpler rules of its own in a contest without hints.",
        epilog="The exit status is 0 whether it wins or not, 1 if the bot failed or the server "
        "refused or could not be reached, and 2 for bad input.",
    )
    parser.add_argument(
        "url",
        metavar="URL",
        type=link_argument,
        help="http://localhost:8000, or a link to /r/ID or /t/ID",
    )
    add_deal_options(parser)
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

    link = arguments.url
    token = (arguments.token or os.environ.get("SPIDER_TOKEN", "")).strip()
    if not token.isascii() or not token.isprintable():
        arguments.refuse("a token has only Latin letters and digits")
    has_cards = link.game_id or link.race_id or link.tournament_id
    if has_cards and (arguments.suits or arguments.number):
        arguments.refuse("--suits and --number are for a new game; this link has its own cards")
    if link.game_id and not (link.invitation or token):
        arguments.refuse("to play on that board, give its invitation link or its player's --token")
    try:
        bot = None if arguments.bot is None else load_bot(arguments.bot)
    except CannotLoad as fault:
        print(f"spider: {fault}", file=sys.stderr)
        return 2
    player = Autoplayer(bot, arguments.delay)
    try:
        with Client(
            link.server, token=token or None, name=arguments.name, access_code=arguments.access_code
        ) as client:
            if link.race_id:
                player.play_race(client.join_race(link.race_id))
            elif link.tournament_id:
                player.play_tournament(client.join_tournament(link.tournament_id))
            elif link.game_id and link.invitation:
                player.play_game(client.join_game(link.game_id, link.invitation))
            elif link.game_id:
                player.play_game(client.get_game(link.game_id))
            else:
                game = client.create_game(arguments.suits or 1, number=arguments.number)
                player.play_game(game)
    except SpiderError as error:
        return fail(error)
    return 1 if player.has_failed else 0


def _delay(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 <= seconds <= 3600:
        raise argparse.ArgumentTypeError("give a number of seconds from 0 to 3600")
    return seconds
