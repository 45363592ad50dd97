"""Every way in which a request can be refused."""

from http import HTTPStatus
from typing import Annotated, Literal, TypeAlias, get_args

from pydantic import Field, ValidationError

from ..rules import RuleCode
from .base import EXTENSIBLE, Output

ErrorCode: TypeAlias = Literal[
    RuleCode,
    "unauthenticated",
    "forbidden",
    "access_required",
    "not_found",
    "method_not_allowed",
    "stale_version",
    "not_started",
    "not_winnable",
    "cards_hidden",
    "not_a_guess",
    "no_copy_left",
    "board_full",
    "race_full",
    "race_started",
    "race_running",
    "not_enough_racers",
    "tournament_full",
    "tournament_finished",
    "round_running",
    "too_large",
    "invalid",
    "rate_limited",
    "internal",
    "unavailable",
]

Reason: TypeAlias = Literal["banned", "unlisted", "name_removed", "solver_off", "proxy_host"]

RULE_CODES: tuple[RuleCode, ...] = get_args(RuleCode)

# Every other code is a conflict with the state of a game or a race: 409.
_STATUS_OF: dict[ErrorCode, int] = {
    "unauthenticated": 401,
    "forbidden": 403,
    # Not 401, on which a program may well throw a good token away.
    "access_required": 403,
    "not_found": 404,
    "method_not_allowed": 405,
    "too_large": 413,
    "invalid": 422,
    "rate_limited": 429,
    "internal": 500,
    "unavailable": 503,
}


# Python's own phrases for these two differ between its releases.
_TITLES = {413: "Content Too Large", 422: "Unprocessable Content"}


def status_of(code: ErrorCode) -> int:
    return _STATUS_OF.get(code, 409)


class Problem(Output):
    """An error, as RFC 9457 `application/problem+json`."""

    title: str
    status: int
    code: Annotated[ErrorCode, EXTENSIBLE]
    """Stable, for programs to branch on."""
    detail: str
    """What went wrong and what to do, in English."""
    index: int | None = Field(default=None, exclude_if=lambda index: index is None)
    """In a batch: the command at fault, from 0."""
    reason: Annotated[Reason, EXTENSIBLE] | None = Field(
        default=None, exclude_if=lambda reason: reason is None
    )
    """With `forbidden`, if a moderator's action is the cause. `solver_off` comes with
    `unavailable`, and means that trying again will not help. `proxy_host` means that a
    browser's cookie cannot count, because `Host` is not the address of its page."""


class Refusal(Exception):
    """A request that was turned down and changed nothing."""

    def __init__(
        self, code: ErrorCode, detail: str, retry_after: int = 1, *, reason: Reason | None = None
    ) -> None:
        super().__init__(detail)
        self.code: ErrorCode = code
        self.detail = detail
        self.reason: Reason | None = reason
        self.index: int | None = None
        self.status = status_of(code)
        self.retry_after = retry_after if code in ("rate_limited", "unavailable") else None

    def problem(self) -> Problem:
        title = _TITLES.get(self.status, HTTPStatus(self.status).phrase)
        return Problem(
            title=title,
            status=self.status,
            code=self.code,
            detail=self.detail,
            index=self.index,
            reason=self.reason,
        )


def describe_faults(faults: ValidationError | list[dict[str, object]]) -> str:
    """The first few of pydantic's complaints, each with the field that it is about."""
    listed = faults.errors() if isinstance(faults, ValidationError) else faults
    lines = []
    for fault in listed[:3]:
        place = fault["loc"]
        assert isinstance(place, tuple)
        field = ".".join(str(part) for part in place if part != "body")
        message = str(fault["msg"]).removeprefix("Value error, ")
        lines.append(f"{field[:80]}: {message[:200]}" if field else message[:200])
    # A fault may quote the client's text, and half a surrogate pair cannot be sent back.
    return "; ".join(lines).encode(errors="replace").decode() + "."
