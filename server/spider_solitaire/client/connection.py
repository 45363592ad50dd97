"""Requests and sockets that survive a lost answer, a rate limit and a restart."""

import json
import random
import secrets
import time
from collections.abc import AsyncGenerator, Callable
from typing import Any, TypeVar
from urllib.parse import quote

import httpx
from pydantic import BaseModel
from websockets.exceptions import ConnectionClosed, WebSocketException

from ..protocol.players import ACCESS_HEADER, Player, Session
from .errors import RateLimited, Refused, SpiderError, Unavailable, Unreachable, refusal_from
from .network import Network

Model = TypeVar("Model", bound=BaseModel)

_FIRST_PAUSE, _LONGEST_PAUSE = 0.1, 5.0
_NEVER_SENT = (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout)
_PROXY_FAILURES = (502, 503, 504)
_ANSWER_TYPES = ("application/json", "text/csv", "")
_PAGE_SIZE = 100


def parsed(model: type[Model], data: object) -> Model:
    """Commands are strict on their way in, but one that comes back may have new fields."""
    return model.model_validate(data, extra="ignore")


def path_of(collection: str, item_id: str) -> str:
    return f"/{collection}/{quote(item_id, safe='')}"


def given(**fields: object) -> dict[str, Any]:
    """A request's body, without what the caller left out."""
    return {name: value for name, value in fields.items() if value is not None}


def may_pass(error: SpiderError) -> bool:
    """False for a 503 from a server whose solver is switched off."""
    return not (isinstance(error, Refused) and error.reason == "solver_off")


def new_key() -> str:
    """For a command's `id` or an `Idempotency-Key`."""
    return secrets.token_urlsafe(12)


class _Retries:
    """Pauses that double, with jitter so that a restarted server is not met by all at once."""

    def __init__(self, patience: float) -> None:
        self._patience, self._pause = patience, _FIRST_PAUSE
        self._deadline: float | None = None

    def pause_or_raise(self, error: SpiderError) -> float:
        now = time.monotonic()
        self._deadline = self._deadline or now + self._patience
        asked = (error.retry_after or 0) if isinstance(error, Refused) else 0
        if now + asked >= self._deadline:
            raise error
        pause, self._pause = self._pause, min(2 * self._pause, _LONGEST_PAUSE)
        return min(asked + pause * random.uniform(0.5, 1), self._deadline - now)


class Connection:
    """Sends one player's requests to a server, and opens their sockets."""

    def __init__(
        self,
        network: Network,
        url: str,
        token: str | None,
        patience: float,
        new_session: dict[str, Any],
    ) -> None:
        self.network, self.url, self.token = network, url, token
        self.player: Player | None = None
        self.access_code: str | None = None
        self._patience, self._new_session = patience, new_session
        self._has_answered = False  # until it has, silence is more likely a wrong address

    async def sign_in(self) -> str:
        """The token, of a new player if there is none yet."""
        async with self.network.lock():  # or calls made at once would each make a player
            if self.token:
                return self.token
            # A player whose token was lost on the way owns nothing, so a repeat does no harm.
            answer = await self.call("POST", "/sessions", self._new_session, repeatable=True)
            return self.adopt(answer).token

    def adopt(self, answer: object) -> Session:
        session = parsed(Session, answer)
        self.token, self.player = session.token, session.player
        return session

    async def me(self) -> Player:
        await self.sign_in()
        if self.player is None:
            self.player = parsed(Player, await self.call("GET", "/me"))
        return self.player

    async def call(
        self, method: str, path: str, body: object = None, *, repeatable: bool = False
    ) -> Any:
        """The answer's JSON. It makes no player: see `call_as_player`."""
        return _json_of(await self.request(method, path, body, repeatable=repeatable))

    async def call_as_player(
        self,
        method: str,
        path: str,
        body: object = None,
        *,
        repeatable: bool = False,
        key: str | None = None,
    ) -> Any:
        await self.sign_in()
        return _json_of(await self.request(method, path, body, repeatable=repeatable, key=key))

    async def create(self, path: str, body: object = None) -> Any:
        """A POST to a route that takes an `Idempotency-Key`, so that it makes only one thing."""
        return await self.call_as_player("POST", path, body, key=new_key())

    async def pages(
        self, model: type[Model], path: str, **query: Any
    ) -> AsyncGenerator[Model, None]:
        """The items of a list. Each page is fetched when it is needed."""
        query["limit"] = _PAGE_SIZE
        while True:
            page = await self.call("GET", f"{path}?{httpx.QueryParams(query)}")
            for item in page["items"]:
                yield parsed(model, item)
            if page["next_cursor"] is None:
                return
            query["cursor"] = page["next_cursor"]

    async def request(
        self,
        method: str,
        path: str,
        body: object = None,
        *,
        repeatable: bool = False,
        key: str | None = None,
    ) -> httpx.Response:
        """One that may have arrived is sent again only if it is a GET, `repeatable` or keyed."""
        content = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        retries, url = _Retries(self._patience), f"{self.url}/api/v1{path}"
        repeatable = repeatable or method == "GET" or bool(key)
        headers = self._headers() | ({"Idempotency-Key": key} if key else {})
        while True:
            error: SpiderError
            try:
                response = await self.network.send(method, url, content, headers)
            except (httpx.HTTPError, httpx.InvalidURL) as failure:
                error = Unreachable(f"Cannot reach {self.url}: {str(failure) or 'no answer'}.")
                may_retry = self._has_answered and (repeatable or isinstance(failure, _NEVER_SENT))
            else:
                media_type = response.headers.get("content-type", "").partition(";")[0]
                if response.is_success and media_type in _ANSWER_TYPES:
                    self._has_answered = True
                    return response
                if media_type == "application/problem+json" and "code" in response.json():
                    error = refusal_from(response.status_code, response.json(), _wait_in(response))
                else:
                    error = self._stranger(response)
                # A proxy's 503 can look like the server's own, and come after the work was done.
                may_retry = isinstance(error, RateLimited) or (
                    repeatable and response.status_code in _PROXY_FAILURES and may_pass(error)
                )
            if not may_retry:
                raise error
            await self.network.sleep(retries.pause_or_raise(error))

    async def listen(self, path: Callable[[], str]) -> AsyncGenerator[dict[str, Any], None]:
        """A socket's messages, across reconnections. `path` is asked anew for each of those."""
        retries = _Retries(self._patience)
        while True:
            error: SpiderError
            last: dict[str, Any] | None = None
            url = f"ws{self.url.removeprefix('http')}/api/v1{path()}"
            try:
                async with self.network.socket(url, self._headers()) as receive:
                    last = {}
                    while True:
                        last = json.loads(await receive())
                        yield last
            except (OSError, WebSocketException) as failure:
                goodbye = failure.rcvd if isinstance(failure, ConnectionClosed) else None
                if goodbye is not None and 4400 <= goodbye.code < 4600:
                    error = _closing_refusal(goodbye.code - 4000, goodbye.reason, last or {})
                    if not isinstance(error, RateLimited | Unavailable):
                        raise error from None
                else:
                    error = Unreachable(f"Cannot listen to {self.url}: {failure}.")
                    if last is not None:  # it had connected, so this is a new outage
                        retries = _Retries(self._patience)
            await self.network.sleep(retries.pause_or_raise(error))

    def _headers(self) -> dict[str, str]:
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        if self.access_code:
            headers[ACCESS_HEADER] = quote(self.access_code, errors="replace")
        return headers

    def _stranger(self, response: httpx.Response) -> Unreachable:
        """Something answered, but not the API."""
        if response.is_redirect:
            return Unreachable(f"{self.url} has moved to {response.headers.get('location')}.")
        status = f"{response.status_code} {response.reason_phrase}"
        return Unreachable(f"{self.url} did not answer as a Spider server does ({status}).")


def _json_of(response: httpx.Response) -> Any:
    return response.json() if response.content else None


def _wait_in(response: httpx.Response) -> float | None:
    seconds = response.headers.get("retry-after", "")
    return int(seconds) if seconds.isdecimal() else None


def _closing_refusal(status: int, reason: str, last_message: dict[str, Any]) -> Refused:
    if last_message.get("type") == "error":
        return refusal_from(status, last_message, last_message.get("retry_after"))
    return refusal_from(
        status, {"code": "not_found" if status == 404 else "closed", "detail": reason}, None
    )
