"""One player's client of one server."""

from collections.abc import Iterator, Mapping
from datetime import date
from typing import Any, Self

from ..protocol.base import Difficulty
from ..protocol.games import GameSummary
from ..protocol.players import (
    CurrentSession,
    Devices,
    Player,
    RecoveryKey,
    Session,
    SignInPreview,
    Stats,
)
from ..protocol.races import Spectators
from .connection import Connection, parsed, path_of
from .game import Game
from .links import parse_link
from .race import Race


class Client:
    """With no `token`, a new player is made when one is first needed; watching needs none.

    That player is called `name`, and is labelled a bot unless `bot` is false. `patience` is how
    many seconds to keep trying while the server is away or asks us to wait.
    """

    def __init__(
        self,
        url: str = "http://localhost:8000",
        *,
        token: str | None = None,
        name: str | None = None,
        bot: bool = True,
        patience: float = 60,
    ) -> None:
        self._connection = Connection(parse_link(url).server, token and token.strip(), patience)
        self._new_session = _given(name=name, bot=bot)
        self._me: Player | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._connection.close()

    @property
    def url(self) -> str:
        return self._connection.url

    @property
    def token(self) -> str:
        """Keep it, to be the same player next time."""
        return self._sign_in()

    def me(self) -> Player:
        self._sign_in()
        if self._me is None:
            self._me = parsed(Player, self.request("GET", "/me"))
        return self._me

    def current_session(self) -> CurrentSession:
        """Who you are, without becoming a player if you are nobody yet."""
        return parsed(CurrentSession, self._connection.call("GET", "/sessions/current"))

    def ensure_session(self) -> CurrentSession:
        """Become a player unless you are one, and have the server confirm it."""
        return parsed(CurrentSession, self.request("POST", "/sessions/current"))

    def create_recovery_key(self) -> str:
        """A lasting key for `recover`. It voids your last."""
        return parsed(RecoveryKey, self.request("POST", "/me/recovery")).key

    def preview_recovery(self, key: str) -> SignInPreview:
        answer = self._connection.call("POST", "/sessions/preview", {"recovery": key})
        return parsed(SignInPreview, answer)

    def recover(self, key: str, *, merge: bool = False) -> Player:
        """Continue as the key's player. `merge` takes the present player's games along."""
        body = {"recovery": key, "merge": merge}
        session = parsed(Session, self._connection.call("POST", "/sessions", body))
        self._connection.token, self._me = session.token, session.player
        return session.player

    def devices(self) -> Devices:
        return parsed(Devices, self.request("GET", "/me/devices"))

    def sign_out_other_devices(self) -> None:
        self.request("DELETE", "/me/devices")

    def stats(self) -> Stats:
        return parsed(Stats, self.request("GET", "/me/stats"))

    def my_games(self, *, unfinished: bool = False, played: bool = False) -> Iterator[GameSummary]:
        """The newest first. Pages are fetched as they are needed.

        `played` leaves out deals with no move, and puts the game played last first.
        """
        path = first = f"/me/games?limit=100&unfinished={unfinished}&played={played}".lower()
        while True:
            page = self.request("GET", path)
            yield from (parsed(GameSummary, item) for item in page["items"])
            if page["next_cursor"] is None:
                return
            path = f"{first}&cursor={page['next_cursor']}"

    def create_game(
        self,
        suits: int = 1,
        *,
        number: int | str | None = None,
        position: Mapping[str, Any] | None = None,
        winnable: bool | None = None,
        difficulty: Difficulty | None = None,
        listed: bool = False,
    ) -> Game:
        """With neither `number` nor `position`, the deal is random."""
        body = _given(
            suits=suits,
            number=None if number is None else str(number),
            position=None if position is None else dict(position),
            winnable=winnable,
            difficulty=difficulty,
            listed=listed,
        )
        return Game(self._connection, self.request("POST", "/games", body))

    def get_game(self, game_id: str) -> Game:
        """To watch, or to play on if it is yours."""
        return Game(self._connection, self._connection.call("GET", path_of("games", game_id)))

    def join_game(self, game_id: str, invitation: str) -> Game:
        """Become a partner on somebody's board."""
        path = f"{path_of('games', game_id)}/join"
        return Game(self._connection, self.request("POST", path, {"code": invitation}))

    def import_game(self, file: bytes | str) -> Game:
        """`file` is what a record or a typed position holds, not its name."""
        data = file.encode() if isinstance(file, str) else file
        return Game(self._connection, self.request("POST", "/games/import", data))

    def play_daily(self, suits: int = 1, *, day: date | str | None = None) -> Game:
        """Your one ranked attempt at today's deal, or an unranked game of a past day."""
        path = f"/daily/{day or self.request('GET', '/daily')['today']}/{suits}/games"
        return Game(self._connection, self.request("POST", path))

    def create_race(
        self,
        suits: int = 1,
        *,
        spectators: Spectators = "open",
        hints: bool = False,
        time_limit_ms: int | None = None,
        difficulty: Difficulty | None = None,
        listed: bool = False,
    ) -> Race:
        """Open a lobby, with you as its first racer and its host."""
        body = _given(
            suits=suits,
            spectators=spectators,
            hints=hints,
            time_limit_ms=time_limit_ms,
            difficulty=difficulty,
            listed=listed,
        )
        return self._race(self.request("POST", "/races", body))

    def get_race(self, race_id: str) -> Race:
        return self._race(self._connection.call("GET", path_of("races", race_id)))

    def join_race(self, race_id: str) -> Race:
        return self._race(self.request("POST", f"{path_of('races', race_id)}/join"))

    def request(self, method: str, path: str, body: object = None) -> Any:
        """Any other route, as this player: `path` follows `/api/v1`. Returns the answer's JSON."""
        self._sign_in()
        return self._connection.call(method.upper(), path, body)

    def _race(self, answer: object) -> Race:
        return Race(self._connection, self.me, answer)

    def _sign_in(self) -> str:
        if not self._connection.token:
            answer = self._connection.call("POST", "/sessions", self._new_session, repeatable=True)
            session = parsed(Session, answer)
            self._connection.token, self._me = session.token, session.player
        return self._connection.token


def _given(**fields: object) -> dict[str, object]:
    return {name: value for name, value in fields.items() if value is not None}
