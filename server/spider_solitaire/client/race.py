"""A race on a server."""

from collections.abc import Callable, Iterator

from ..protocol.base import Level
from ..protocol.players import Player
from ..protocol.races import Race as RaceState
from ..protocol.races import Racer
from .connection import Connection, parsed, path_of
from .errors import Forbidden, GameOver
from .game import Game


class Race:
    """Get one from a `Client`. `state` holds the latest that this object has heard."""

    def __init__(self, connection: Connection, me: Callable[[], Player], answer: object) -> None:
        self._connection, self._me = connection, me
        self.state = parsed(RaceState, answer)
        self.id = self.state.id
        self._path = path_of("races", self.id)

    def __repr__(self) -> str:
        return f"<Race {self.url}: {self.state.status}>"

    @property
    def url(self) -> str:
        """The page where anyone can join or watch it."""
        return f"{self._connection.url}/r/{self.id}"

    @property
    def you(self) -> Racer | None:
        """Your seat, if you have one."""
        my_id = self._me().id if self._connection.token else None
        return next((racer for racer in self.state.racers if racer.player.id == my_id), None)

    def refresh(self) -> RaceState:
        return self._call("GET", "")

    def add_computer(self, level: Level = "medium") -> RaceState:
        """For the host, in the lobby."""
        return self._call("POST", "/computers", {"level": level})

    def start(self) -> RaceState:
        """Begin the countdown. For the host."""
        return self._call("POST", "/start")

    def leave(self) -> RaceState:
        """Give up your seat, resigning if the race is under way."""
        return self._call("POST", "/leave")

    def rematch(self) -> "Race":
        """The lobby of the rematch."""
        answer = self._connection.call("POST", f"{self._path}/rematch", repeatable=True)
        return Race(self._connection, self._me, answer)

    def watch(self) -> Iterator[RaceState]:
        """The race now, then at each change, until it has finished. It reconnects by itself."""
        shown = None
        for message in self._connection.listen(lambda: f"{self._path}/ws"):
            if message["type"] == "race" and message["race"] | {"now": 0} != shown:
                shown = message["race"] | {"now": 0}
                state = self.state = parsed(RaceState, message["race"])
                yield state
                if state.status == "finished":
                    return

    def wait_for_start(self) -> Game:
        """Your board, once the countdown is over."""
        for state in self.watch():
            if (seat := self.you) is None:
                raise Forbidden(403, "forbidden", "You have no seat in this race.")
            if seat.game_id is not None and state.status != "countdown":
                answer = self._connection.call("GET", path_of("games", seat.game_id))
                return Game(self._connection, answer)
        raise GameOver(409, "game_over", "The race was called off before it started.")

    def wait_for_finish(self) -> RaceState:
        """The final standings."""
        return next(state for state in self.watch() if state.status == "finished")

    def _call(self, method: str, action: str, body: object = None) -> RaceState:
        self.state = parsed(RaceState, self._connection.call(method, self._path + action, body))
        return self.state
