"""Requests and sockets that survive a lost answer, a rate limit and a restart."""

import json
import random
import time
from collections.abc import Callable, Iterator
from typing import Any, TypeVar
from urllib.parse import quote

import httpx
from pydantic import BaseModel
from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.sync.client import connect

from .errors import RateLimited, Refused, SpiderError, Unavailable, Unreachable, refusal_from

Model = TypeVar("Model", bound=BaseModel)

_CONNECT_SECONDS = 10
_ANSWER_SECONDS = 120  # the solver may be looking for a deal
_SILENCE_SECONDS = 45  # two heartbeats were missed
_IDLE_SECONDS = 2  # a proxy may close an idle connection long before Spider's 75 seconds
_FIRST_PAUSE, _LONGEST_PAUSE = 0.1, 5.0
_NEVER_SENT = (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout)
_PROXY_FAILURES = (502, 503, 504)


def parsed(model: type[Model], data: object) -> Model:
    """Commands are strict on their way in, but one that comes back may have new fields."""
    return model.model_validate(data, extra="ignore")


def path_of(collection: str, item_id: str) -> str:
    return f"/{collection}/{quote(item_id, safe='')}"


class _Retries:
    """Pauses that double, with jitter so that a restarted server is not met by all at once."""

    def __init__(self, patience: float) -> None:
        self._patience, self._pause = patience, _FIRST_PAUSE
        self._deadline: float | None = None

    def wait_or_raise(self, error: SpiderError) -> None:
        now = time.monotonic()
        self._deadline = self._deadline or now + self._patience
        asked = (error.retry_after or 0) if isinstance(error, Refused) else 0
        if now + asked >= self._deadline:
            raise error
        time.sleep(min(asked + self._pause * random.uniform(0.5, 1), self._deadline - now))
        self._pause = min(2 * self._pause, _LONGEST_PAUSE)


class Connection:
    """Sends one player's requests to a server, and opens their sockets."""

    def __init__(self, url: str, token: str | None, patience: float) -> None:
        self.url, self.token, self._patience = url, token, patience
        self._has_answered = False  # until it has, silence is more likely a wrong address
        self._http = httpx.Client(
            timeout=httpx.Timeout(_ANSWER_SECONDS, connect=_CONNECT_SECONDS),
            limits=httpx.Limits(keepalive_expiry=_IDLE_SECONDS),
        )

    def close(self) -> None:
        self._http.close()

    def request(
        self, method: str, path: str, body: object = None, *, repeatable: bool = False
    ) -> httpx.Response:
        """A request that may have arrived is sent again only if it is a GET or `repeatable`."""
        content = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        retries, url = _Retries(self._patience), f"{self.url}/api/v1{path}"
        repeatable = repeatable or method == "GET"
        while True:
            error: SpiderError
            try:
                response = self._http.request(method, url, content=content, headers=self._headers())
            except (httpx.HTTPError, httpx.InvalidURL) as failure:
                error = Unreachable(f"Cannot reach {self.url}: {failure or 'no answer'}.")
                may_retry = self._has_answered and (repeatable or isinstance(failure, _NEVER_SENT))
            else:
                media_type = response.headers.get("content-type", "").partition(";")[0]
                if response.is_success and (media_type == "application/json" or not media_type):
                    self._has_answered = True
                    return response
                if media_type == "application/problem+json" and "code" in response.json():
                    error = refusal_from(response.status_code, response.json(), _wait_in(response))
                    may_retry = isinstance(error, RateLimited | Unavailable)
                else:
                    error = self._stranger(response)
                    may_retry = repeatable and response.status_code in _PROXY_FAILURES
            if not may_retry:
                raise error
            retries.wait_or_raise(error)

    def call(self, method: str, path: str, body: object = None, *, repeatable: bool = False) -> Any:
        response = self.request(method, path, body, repeatable=repeatable)
        return response.json() if response.content else None

    def listen(self, path: Callable[[], str]) -> Iterator[dict[str, Any]]:
        """A socket's messages, across reconnections. `path` is asked anew for each of those."""
        retries = _Retries(self._patience)
        while True:
            error: SpiderError
            last: dict[str, Any] | None = None
            try:
                with connect(
                    f"ws{self.url.removeprefix('http')}/api/v1{path()}",
                    additional_headers=self._headers(),
                    open_timeout=_CONNECT_SECONDS,
                    close_timeout=1,
                    ping_interval=None,
                ) as socket:
                    last = {}
                    while True:
                        last = json.loads(socket.recv(_SILENCE_SECONDS))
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
            retries.wait_or_raise(error)

    def _headers(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.token}"} if self.token else {}

    def _stranger(self, response: httpx.Response) -> Unreachable:
        """Something answered, but not the API."""
        if response.is_redirect:
            return Unreachable(f"{self.url} has moved to {response.headers.get('location')}.")
        status = f"{response.status_code} {response.reason_phrase}"
        return Unreachable(f"{self.url} did not answer as a Spider server does ({status}).")


def _wait_in(response: httpx.Response) -> float | None:
    seconds = response.headers.get("retry-after", "")
    return int(seconds) if seconds.isdecimal() else None


def _closing_refusal(status: int, reason: str, last_message: dict[str, Any]) -> Refused:
    if last_message.get("type") == "error":
        return refusal_from(status, last_message, last_message.get("retry_after"))
    return refusal_from(
        status, {"code": "not_found" if status == 404 else "closed", "detail": reason}, None
    )
