"""A state as plain text."""

import json

from ..protocol.state import State
from ..rules import SETS_TO_WIN
from .lookahead import legal_commands

_LEGEND = (
    "A card is a rank (A23456789TJQK, low to high) and a suit (SHDC). "
    "## is face down, ?? is not known.",
    "Columns count from 0. Each lists its deepest card first, so the last card is the free one.",
)


def state_text(state: State, *, commands: bool = True) -> str:
    """For a language model's prompt: ASCII, a line for each column, and the legal commands as JSON.

    Cards and columns are named as in a command, so that an answer needs no translation.
    """
    suits = "1 suit" if state.suits == 1 else f"{state.suits} suits"
    lines = [
        f"Spider Solitaire, {suits}. Status: {state.status}. Moves made: {state.moves}. "
        f"Deals left: {state.deals_left}. Sets home: {len(state.home)} of {SETS_TO_WIN}.",
        *_LEGEND,
    ]
    for index, column in enumerate(state.columns):
        cards = ["##"] * column.down + [card or "??" for card in column.up]
        lines.append(f"{index}: {' '.join(cards) or 'empty'}")
    if commands:
        legal = [json.dumps(command.model_dump()) for command in legal_commands(state)]
        lines += ["Legal commands:", *legal] if legal else ["There is no legal command."]
    return "\n".join(lines)
