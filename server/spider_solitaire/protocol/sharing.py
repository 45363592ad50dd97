"""Checking an invitation, and going on to another game with partners and watchers."""

from typing import Annotated, Literal, TypeAlias

from .base import EXTENSIBLE, Input, Output, Secret

InvitationStatus: TypeAlias = Literal["open", "withdrawn", "game_over", "board_full"]


class InvitationCheck(Output):
    """Whether an invitation would admit somebody now."""

    status: Annotated[InvitationStatus, EXTENSIBLE]
    """A code that was never made counts as `withdrawn`."""


class NextGame(Input):
    """The game to which an owner goes on."""

    game_id: Secret
    """Another game of your own."""
    can_follow: bool = False
    """Whoever can watch this game may watch that one, and its partners may play there."""
