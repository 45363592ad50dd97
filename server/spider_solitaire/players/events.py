"""What happens to players, for `Bus.subscribe`."""

from typing import NamedTuple


class PlayerRenamed(NamedTuple):
    """The player has a new name."""

    player_id: str


class BanChanged(NamedTuple):
    """The player was banned, or their ban was lifted."""

    player_id: str


class PlayerDeleted(NamedTuple):
    """The player was deleted with their sessions and games, though rows may not be erased yet."""

    player_id: str


class PlayerMerged(NamedTuple):
    """The player's games now belong to another."""

    player_id: str


class SessionsEnded(NamedTuple):
    """These sessions were signed out."""

    token_hashes: list[str]
