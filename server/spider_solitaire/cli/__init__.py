"""The `spider` command. Each subcommand has a module, which imports heavy things only to run."""

import argparse
from collections.abc import Sequence
from importlib.metadata import version

from . import admin, bot, deal, evaluate, serve, solve, stores, watch

_INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="spider", description="Play, watch and race Spider Solitaire."
    )
    parser.add_argument("--version", action="version", version=version("spider-solitaire"))
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    serve.register(commands)
    solve.register(commands)
    deal.register(commands)
    watch.register(commands)
    bot.register(commands)
    evaluate.register(commands)
    stores.register(commands)
    admin.register(commands)
    chosen = parser.parse_args(arguments)
    try:
        return int(chosen.run(chosen))
    except KeyboardInterrupt:
        return _INTERRUPTED
