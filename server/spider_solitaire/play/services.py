"""Everything that a route may call. `app.py` builds it."""

from dataclasses import dataclass

from ..settings import Settings
from ..solver import SolverPool
from ..storage import Store
from .advice import Advice
from .background import Background
from .daily import DailyDeals
from .dealer import Dealer
from .devices import LinkedDevices
from .eraser import Eraser
from .gameplay import Gameplay
from .last_played import LastPlayed
from .limits import Limits
from .players import Players
from .presence import Rooms
from .races.book import RaceBook
from .races.feed import RaceFeed
from .races.leases import Leases
from .races.lobby import Lobby
from .races.standings import Standings
from .readiness import Readiness
from .records import Records
from .registry import LiveGames
from .reserve import Reserve
from .sharing import Sharing
from .showcase import Showcase
from .sign_in import SignIn
from .successors import Successors
from .timekeeper import Timekeeper
from .visits import Visits


@dataclass(frozen=True)
class Services:
    settings: Settings
    store: Store
    background: Background
    solver: SolverPool
    reserve: Reserve
    limits: Limits
    players: Players
    devices: LinkedDevices
    sign_in: SignIn
    eraser: Eraser
    last_played: LastPlayed
    rooms: Rooms
    games: LiveGames
    timekeeper: Timekeeper
    gameplay: Gameplay
    showcase: Showcase
    dealer: Dealer
    advice: Advice
    records: Records
    sharing: Sharing
    successors: Successors
    visits: Visits
    daily: DailyDeals
    races: RaceBook
    lobby: Lobby
    standings: Standings
    race_feed: RaceFeed
    leases: Leases
    readiness: Readiness
