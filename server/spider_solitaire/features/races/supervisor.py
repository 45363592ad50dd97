"""The races that this node runs."""

from ...players.events import PlayerDeleted
from ...runtime.background import Background
from ...runtime.leased_jobs import LeasedJobs
from ...storage import Store
from . import queries
from .events import RaceChanged
from .runner import RaceRunner, RaceServices


class RaceSupervisor:
    """Keeps a `RaceRunner` going for each race whose lease this node holds, and up to date."""

    def __init__(self, store: Store, services: RaceServices, background: Background) -> None:
        self._store, self._services = store, services
        self._runners: dict[str, RaceRunner] = {}
        self._jobs = LeasedJobs(store, background, queries.LEASE_KIND, self._run)
        store.bus.subscribe(RaceChanged, self._pass_on_change)
        store.bus.subscribe(PlayerDeleted, self._pass_on_deletion)
        if store.shared:
            background.every(1, self._check_revisions)

    def __len__(self) -> int:
        return len(self._jobs)

    async def _run(self, race_id: str) -> None:
        runner = self._runners[race_id] = RaceRunner(race_id, self._services, self._jobs.are_held)
        try:
            await runner.run()
        finally:
            if self._runners.get(race_id) is runner:
                del self._runners[race_id]

    async def _check_revisions(self) -> None:
        """Make up for events that the bus lost."""
        if self._runners:
            revisions = await self._store.read(queries.revisions_under_way)
            for race_id in self._runners.keys() & revisions.keys():
                self._runners[race_id].hear(revisions[race_id])

    def _pass_on_change(self, event: RaceChanged) -> None:
        if runner := self._runners.get(event.race_id):
            runner.hear()

    def _pass_on_deletion(self, event: PlayerDeleted) -> None:
        for runner in self._runners.values():
            if runner.has_seated(event.player_id):
                runner.hear()
