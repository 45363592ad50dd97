"""One player's client of one server, with every feature's methods."""

from collections.abc import Awaitable
from typing import Generic, Self

from .base import AnyGame
from .features.challenges import ChallengesClient
from .features.daily import DailyClient
from .features.files import FilesClient
from .features.games import GamesClient
from .features.moderation import AdminClient, ReportsClient
from .features.offline import OfflineClient
from .features.players import PlayersClient
from .features.puzzles import PuzzlesClient
from .features.races import AnyRace, RacesClient
from .features.ratings import RatingsClient
from .features.sharing import SharingClient
from .features.tournaments import AnyTournament, TournamentsClient
from .game import AsyncGame, Game
from .methods import Awaiting, Blocking, finish
from .network import AsyncioNetwork, BlockingNetwork
from .race import AsyncRace, Race
from .tournament import AsyncTournament, Tournament


class _Client(
    AdminClient,
    ChallengesClient[AnyGame],
    DailyClient[AnyGame],
    FilesClient[AnyGame],
    GamesClient[AnyGame],
    OfflineClient,
    PlayersClient,
    PuzzlesClient,
    RacesClient[AnyRace],
    RatingsClient,
    ReportsClient,
    SharingClient[AnyGame],
    TournamentsClient[AnyTournament],
    Generic[AnyGame, AnyRace, AnyTournament],
):
    pass


class Client(_Client[Game, Race, Tournament], Blocking):
    """With no `token`, a new player is made when one is first needed; watching needs none.

    That player is called `name`, and is labelled a bot unless `bot` is false. `patience` is how
    many seconds to keep trying while the server is away or asks us to wait. A private server needs
    its `access_code`.
    """

    _network_class = BlockingNetwork
    _game_class = Game
    _race_class = Race
    _tournament_class = Tournament

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def token(self) -> str:
        """Keep it, to be the same player next time."""
        return finish(self._connection.sign_in())


class AsyncClient(_Client[AsyncGame, AsyncRace, AsyncTournament], Awaiting):
    """A `Client` for asyncio: await its methods, and read with `async for` those that yield."""

    _network_class = AsyncioNetwork
    _game_class = AsyncGame
    _race_class = AsyncRace
    _tournament_class = AsyncTournament

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    @property
    def token(self) -> Awaitable[str]:
        """`await client.token`, since it may have to make the player."""
        return self._connection.sign_in()
