"""The services that every feature may use. Nothing here knows of any feature."""

from .games.activity import Activity
from .games.public_lists import Subjects
from .games.reader import GameReader
from .games.sockets.attendance import Attendance
from .games.sockets.connections import GameConnections
from .games.starting.creation import GameCreator
from .games.starting.deal_pool import DealPool
from .games.state.modes import Modes
from .games.upkeep import tables as game_tables
from .games.upkeep.eraser import Eraser
from .games.upkeep.packer import Packer
from .games.upkeep.retention import Retention
from .games.writing.cache import GameCache
from .games.writing.clock import GameClocks
from .games.writing.commands import GameCommands
from .games.writing.commits import GameCommits
from .games.writing.hint_log import HintLog
from .games.writing.last_played import LastPlayed
from .games.writing.writer import GameWriter
from .metrics import measure_loop_lag
from .players import tables as player_tables
from .players.devices import LinkedDevices
from .players.service import Players
from .players.sign_in import SignIn
from .realtime.presence import PresenceTracker
from .runtime.background import Background
from .runtime.backups import Backups
from .runtime.calendar import StoredCalendar
from .runtime.limits import Limits
from .runtime.readiness import Readiness
from .runtime.signer import Signer
from .settings import Settings
from .solver import SolverPool
from .storage import Store
from .storage.lifecycle import Lifecycle


class Core:
    """Builds the services, each of which registers its own jobs and event handlers."""

    def __init__(self, settings: Settings, store: Store) -> None:
        self.settings, self.store, self.bus = settings, store, store.bus
        self.background = background = Background()
        self.limits = limits = Limits(settings)
        self.calendar = StoredCalendar(store, background, settings.time_zone)
        self.backups = Backups(store, background, settings.backups)
        self.signer = Signer(store)
        self.readiness = Readiness(store)
        self.solver = solver = SolverPool(
            settings.solver_workers, settings.solver_queue, settings.solver_memory_mb
        )

        self.lifecycle = lifecycle = Lifecycle()
        lifecycle.add(*player_tables.TABLES)
        game_tables.add_rules(lifecycle)
        self.moderation = Subjects()

        self.players = players = Players(store, lifecycle, settings)
        self.devices = LinkedDevices(store, background)
        self.sign_in = SignIn(store, players, lifecycle, limits)
        self.presence = presence = PresenceTracker(store.bus, players, limits)

        self.modes = modes = Modes()
        commits = GameCommits(store, background)
        self.games = games = GameCache(store, modes, commits, background, settings)
        self.clocks = clocks = GameClocks(store, presence, commits, background, settings)
        self.writer = writer = GameWriter(store, commits, clocks)
        self.activity = Activity(store, background, self.calendar)
        writer.after_write.append(self.activity.note)
        self.commands = GameCommands(store, writer, settings)
        self.attendance = Attendance(writer, clocks)
        self.connections = GameConnections(
            store, games, commits, presence, players, self.commands, self.attendance, background
        )
        self.last_played = LastPlayed(store, background)
        self.hint_log = HintLog(store)
        self.reader = GameReader(store, players, modes, clocks)
        self.deal_pool = deal_pool = DealPool(solver, self.signer, settings.ready_deals)
        self.creator = GameCreator(store, games, modes, solver, deal_pool, limits, settings)
        self.eraser = Eraser(store, lifecycle, background)
        self.packer = Packer(store, background, settings)
        self.retention = Retention(store, players, lifecycle, self.eraser, settings)

        background.every(0.5, deal_pool.refill)
        background.every(1, presence.send_updates)
        background.every(2, self._note_alive_while_in_use)
        background.every(60, limits.drop_full_buckets)
        background.every(24 * 60 * 60, self.retention.sweep)

    async def start(self) -> None:
        await self.background.start()
        self.solver.start()
        self.background.spawn(self.bus.run())
        self.background.spawn(measure_loop_lag())

    async def stop(self) -> None:
        await self.bus.flush()
        await self.background.close()
        await self.solver.close()
        await self.store.close()

    async def _note_alive_while_in_use(self) -> None:
        if len(self.games):
            await self.clocks.note_server_alive()
