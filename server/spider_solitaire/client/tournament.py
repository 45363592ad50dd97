"""A tournament on a server."""

from .features.tournaments import TournamentMethods
from .game import AsyncGame, Game
from .methods import Awaiting, Blocking


class Tournament(TournamentMethods[Game], Blocking):
    """Get one from a `Client`. `state` holds the latest that this object has heard."""

    _game_class = Game


class AsyncTournament(TournamentMethods[AsyncGame], Awaiting):
    """A `Tournament` for asyncio. Get one from an `AsyncClient`."""

    _game_class = AsyncGame
