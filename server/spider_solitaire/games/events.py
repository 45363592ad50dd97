"""What happens to games, for `Bus.subscribe`."""

from typing import NamedTuple

from ..storage.log import Entry


class GameAdvanced(NamedTuple):
    """An entry has been stored in a game's log."""

    entry: Entry


class GameFinished(NamedTuple):
    """A game was won, resigned or ended."""

    game_id: str
    race_id: str | None
    day: str | None
    challenge_id: str | None = None


class GameListed(NamedTuple):
    """A game was put in the live gallery, or taken off it."""

    game_id: str
    listed: bool


class GameRewound(NamedTuple):
    """The store has lost entries that this node applied, as when a late replica takes over."""

    game_id: str


class GameDeleted(NamedTuple):
    """A game was deleted, though its rows may not be erased yet."""

    game_id: str
