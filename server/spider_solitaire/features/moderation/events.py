"""What moderators do, for `Bus.subscribe`."""

from typing import NamedTuple

from ...protocol.moderation import Action


class PlayerModerated(NamedTuple):
    """An action concerns this player, whose sockets are to be told."""

    player_id: str
    action: Action
    game_id: str | None
