"""Limits on one client, so that its flood leaves the others playing. Each node counts alone."""

import math
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from ..protocol.errors import Refusal
from ..settings import Settings
from ..solver.work import working_for

_KEY_GUESSES_PER_MINUTE = 10
_CODE_GUESSES_PER_MINUTE = 100  # a whole class may mistype at once
_ACCESS_GUESSES_PER_MINUTE = 20
_ADMIN_GUESSES_PER_MINUTE = 10
_REPORTS_PER_MINUTE = 20
_PICTURES_PER_MINUTE = 60


class Rate:
    """A token bucket for each key."""

    def __init__(self, what: str, per_second: float, burst: float, *, enforced: bool) -> None:
        self._what, self._per_second, self.burst = what, per_second, burst
        self._enforced = enforced
        # One number says it all: the moment at which the key's bucket will be full again.
        self._full_at: dict[str, float] = {}

    def take(self, key: str) -> None:
        self.check(key, 1)
        self.charge(key, 1)

    def check(self, key: str, amount: float) -> None:
        wait = self._full_at.get(key, 0) - time.monotonic()
        wait -= max(0, self.burst - amount) / self._per_second
        if wait > 0:
            seconds = math.ceil(wait)
            raise Refusal("rate_limited", f"Too many {self._what}. Wait {seconds} s.", seconds)

    def charge(self, key: str, amount: float) -> None:
        if self._enforced:
            start = max(self._full_at.get(key, 0), time.monotonic())
            self._full_at[key] = start + amount / self._per_second

    def drop_full_buckets(self) -> None:
        now = time.monotonic()
        self._full_at = {key: at for key, at in self._full_at.items() if at > now}


class Quota:
    """How many of something each key may hold at once."""

    def __init__(self, refusal: str, most: int, *, enforced: bool) -> None:
        self._refusal = refusal
        self._most = most if enforced else math.inf
        self._held: Counter[str] = Counter()

    @contextmanager
    def hold(self, key: str) -> Iterator[None]:
        if self._held[key] >= self._most:
            raise Refusal("rate_limited", self._refusal)
        self._held[key] += 1
        try:
            yield
        finally:
            self._held[key] -= 1
            if not self._held[key]:
                del self._held[key]


class Limits:
    """Every limit on rate, by player, by room and by address."""

    def __init__(self, settings: Settings) -> None:
        enforced = settings.rate_limits
        self._rates: list[Rate] = []

        def rate(what: str, per_second: float, burst: float) -> Rate:
            self._rates.append(Rate(what, per_second, burst, enforced=enforced))
            return self._rates[-1]

        def per_minute(what: str, amount: float) -> Rate:
            return rate(what, amount / 60, amount)

        # By player, or by socket for a watcher without a session.
        self.commands = rate("commands", settings.commands_per_second, settings.command_burst)
        self.batch_commands = per_minute("commands in batches", settings.batch_commands_per_minute)
        self.messages = per_minute("messages", settings.messages_per_minute)
        reactions = settings.reactions_per_minute
        self.reactions = rate("reactions and suggestions", reactions / 60, max(1, reactions / 6))
        self.solver_time = per_minute("solver requests", settings.solver_seconds_per_minute)
        self.analyses = Quota("Wait for your last analysis to end.", 2, enforced=enforced)

        # By game or race.
        crowd = settings.room_reactions_per_minute
        self.room_reactions = rate("reactions here", crowd / 60, max(1, crowd / 6))

        # By address.
        requests = settings.address_requests_per_second
        self.requests = rate("requests from your address", requests, 3 * requests)
        self.sessions = per_minute("new sessions", settings.address_sessions_per_minute)
        self.key_guesses = per_minute("wrong recovery keys", _KEY_GUESSES_PER_MINUTE)
        self.code_guesses = per_minute("wrong tournament codes", _CODE_GUESSES_PER_MINUTE)
        self.access_guesses = per_minute("wrong access codes", _ACCESS_GUESSES_PER_MINUTE)
        self.admin_guesses = per_minute("wrong admin tokens", _ADMIN_GUESSES_PER_MINUTE)
        self.reports = per_minute("reports from your address", _REPORTS_PER_MINUTE)
        self.pictures = per_minute("pictures", _PICTURES_PER_MINUTE)
        self.games = per_minute("new games and races", settings.address_games_per_minute)
        self.file_commands = per_minute(
            "long games imported or exported", settings.address_file_commands_per_minute
        )
        self.address_solver_time = per_minute(
            "solver requests from your address", settings.address_solver_seconds_per_minute
        )
        self.sockets = Quota(
            f"Your address has {settings.address_sockets} sockets open. Close some.",
            settings.address_sockets,
            enforced=enforced,
        )

    @contextmanager
    def solving(
        self, player_id: str | None, address: str, *, can_wait: bool = False
    ) -> Iterator[None]:
        """Charge the solver's work inside, but not its queue, to a player and their address.

        Work that `can_wait` is refused once half of an allowance is used, which leaves the other
        half for hints and reviews.
        """
        accounts = [(self.solver_time, player_id or address), (self.address_solver_time, address)]
        for rate, key in accounts:
            rate.check(key, rate.burst / 2 if can_wait else 0)

        def charge(seconds: float) -> None:
            for rate, key in accounts:
                rate.charge(key, seconds)

        with working_for(player_id or address, charge):
            yield

    async def drop_full_buckets(self) -> None:
        for rate in self._rates:
            rate.drop_full_buckets()
