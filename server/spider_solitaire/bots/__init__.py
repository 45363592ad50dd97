"""For writing a bot: a function from a `State` to a command. docs/programmers/bots.md is its guide.

    def choose(state):
        return max(legal_commands(state), key=lambda command: apply(state, command).turned)

Import from this package, not from its modules: these are the names that will keep working.
"""

from ..client import Command, IllegalMove, MoveCommand, PlainCommand, State
from .calling import Bot
from .lookahead import apply, legal_commands
from .text import state_text

__all__ = [
    "Bot",
    "Command",
    "IllegalMove",
    "MoveCommand",
    "PlainCommand",
    "State",
    "apply",
    "legal_commands",
    "state_text",
]
