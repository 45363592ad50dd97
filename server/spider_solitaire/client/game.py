"""A game on a server, with every feature's methods."""

from .base import AnyGame
from .features.analysis import AnalysisMethods
from .features.challenges import ChallengeMethods
from .features.files import FilesMethods
from .features.games import PlayingMethods
from .features.offline import OfflineMethods
from .features.sharing import SharingMethods
from .features.watching import WatchingMethods
from .methods import Awaiting, Blocking


class _Game(
    AnalysisMethods,
    ChallengeMethods,
    FilesMethods,
    OfflineMethods[AnyGame],
    PlayingMethods[AnyGame],
    SharingMethods[AnyGame],
    WatchingMethods,
):
    pass


class Game(_Game["Game"], Blocking):
    """Get one from a `Client`. Its attributes hold the latest that this object has heard."""


class AsyncGame(_Game["AsyncGame"], Awaiting):
    """A `Game` for asyncio. Get one from an `AsyncClient`."""
