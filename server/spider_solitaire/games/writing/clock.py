"""A game's clock: what it reads, and when it starts and stops."""

from ...realtime.presence import PresenceTracker
from ...rules.clock import LONGEST_UNATTENDED_GAP_MS
from ...runtime.background import Background
from ...runtime.wallclock import now_ms
from ...settings import Settings
from ...storage import Store, uptime
from ...storage.log import Entry
from .. import access
from ..state.change import Change
from ..state.live import LiveGame
from ..state.timeline import Timeline
from .commits import GameCommits


class GameClocks:
    """Decides what time counts. In a solo game, absences and the server's outages do not."""

    def __init__(
        self,
        store: Store,
        presence: PresenceTracker,
        commits: GameCommits,
        background: Background,
        settings: Settings,
    ) -> None:
        self._store, self._presence = store, presence
        # Switching tabs is no command, but it must not grow the log without end either.
        self._last_version = 2 * settings.max_commands_per_game
        self._outages: list[tuple[int, int]] = []
        commits.observers.append(self._note_entry)
        background.on_start(self._load_outages)

    def elapsed_ms(self, live: LiveGame, now: int, *, player_just_left: bool = False) -> int:
        clock = live.timeline.clock
        if clock.since is None or live.mode.is_contest:
            return clock.stopped(now).elapsed_ms
        attended = live.attended_since_entry and (
            player_just_left or self._presence.is_attended(live.room)
        )
        downtime_ms = self._downtime(clock.since)
        return clock.stopped(now, attended=attended, downtime_ms=downtime_ms).elapsed_ms

    def after_change(
        self, live: LiveGame, before: Timeline, change: Change, now: int
    ) -> tuple[int, bool]:
        """The time to store with a change, and whether the clock then runs."""
        if change.counts_from is not None:
            return max(0, now - change.counts_from), True
        running = change.running
        if running is None:
            running = before.clock.since is not None
        if change.elapsed_ms is not None:
            # Whoever brings a clock of their own is not timed here while they have no socket.
            running = running and not change.age_ms and self._presence.is_attended(live.room)
            return max(change.elapsed_ms, before.last_command_elapsed_ms), running
        if before is not live.timeline:  # a later command of a batch, made at the same moment
            return before.clock.elapsed_ms, running
        just_left = change.kind == "clock" and change.player_id is not None and not running
        return self.elapsed_ms(live, now, player_just_left=just_left), running

    def follows_attendance(self, live: LiveGame) -> bool:
        timeline = live.timeline
        return (
            timeline.commands > 0
            and timeline.phase == "playing"
            and not live.mode.is_contest
            and timeline.version < self._last_version
        )

    def change_on_arrival(self, live: LiveGame, player_id: str | None) -> Change | None:
        if not (self.follows_attendance(live) and live.room.is_attended):
            return None
        is_stopped = live.timeline.clock.since is None
        if is_stopped or (not live.attended_since_entry and self._overruns(live)):
            return Change("clock", player_id, running=True)
        live.attended_since_entry = True
        return None

    def change_on_leaving(
        self, live: LiveGame, player_id: str | None, elapsed_ms: int | None
    ) -> Change | None:
        """With no `player_id`, nobody has been here for a while."""
        is_running = self.follows_attendance(live) and live.timeline.clock.since is not None
        if is_running and not self._presence.is_attended(live.room):
            own_ms = elapsed_ms if access.plays_locally(live, player_id) else None
            return Change("clock", player_id, running=False, elapsed_ms=own_ms)
        return None

    def missed_arrival(self, live: LiveGame) -> bool:
        is_stopped = live.timeline.clock.since is None
        return live.room.is_attended and (is_stopped or not live.attended_since_entry)

    def missed_leaving(self, live: LiveGame) -> bool:
        return self._overruns(live) and not self._presence.is_attended(live.room)

    async def note_server_alive(self) -> None:
        await self._store.write(uptime.mark_alive, now_ms())

    async def _load_outages(self) -> None:
        if self._store.opened_alone:
            await self._store.write(uptime.end_outage, now_ms())
        self._outages = await self._store.read(uptime.outages)

    def _note_entry(self, live: LiveGame, _: Entry) -> None:
        live.attended_since_entry = self._presence.is_attended(live.room)

    def _overruns(self, live: LiveGame) -> bool:
        """Whether an unattended clock shows time that its next reading will leave out."""
        since = live.timeline.clock.since
        if since is None or live.mode.is_contest:
            return False
        return now_ms() - since > LONGEST_UNATTENDED_GAP_MS or self._downtime(since) > 0

    def _downtime(self, since: int) -> int:
        total = 0
        for began, ended in self._outages:
            if ended <= since:
                break
            total += ended - max(began, since)
        return total
