"""A race on a server."""

from .features.races import RaceMethods
from .game import AsyncGame, Game
from .methods import Awaiting, Blocking


class Race(RaceMethods[Game, "Race"], Blocking):
    """Get one from a `Client`. `state` holds the latest that this object has heard."""

    _game_class = Game


class AsyncRace(RaceMethods[AsyncGame, "AsyncRace"], Awaiting):
    """A `Race` for asyncio. Get one from an `AsyncClient`."""

    _game_class = AsyncGame
