"""What the client raises."""

from typing import Any

from ..protocol.errors import RULE_CODES
from ..protocol.files import FileFault


class SpiderError(Exception):
    """Anything that went wrong between the client and a server."""


class Unreachable(SpiderError):
    """No Spider server answered. A command that was under way may have been applied."""


class Refused(SpiderError):
    """The server turned a request down, and nothing changed."""

    index: int | None = None
    """In a batch: the command at fault, from 0."""
    reason: str | None = None
    """Such as `banned`, if a moderator's action is the cause."""

    def __init__(self, status: int, code: str, detail: str, retry_after: float | None = None):
        super().__init__(status, code, detail, retry_after)
        self.status, self.code, self.detail, self.retry_after = status, code, detail, retry_after

    def __str__(self) -> str:
        return self.detail


class Unauthenticated(Refused):
    """The token is not known."""


class Forbidden(Refused):
    """You may not do this."""


class NotFound(Refused):
    """There is no such game, race or tournament."""


class Conflict(Refused):
    """It cannot be done in the game's or the race's present state. `code` says why."""


class IllegalMove(Conflict):
    """The rules forbid this move, deal, undo or redo. `code` names the rule."""


class StaleVersion(Conflict):
    """Somebody else moved first."""


class GameOver(Conflict):
    """The game is won or resigned, or its race has ended."""


class NotStarted(Conflict):
    """The race or the round has not started."""


class TooLarge(Refused):
    """Past a limit on size."""


class Invalid(Refused):
    """The request is malformed."""


class BadFile(Invalid):
    """A game file is wrong. `fault` gives the line and the cause."""

    fault: FileFault


class RateLimited(Refused):
    """Past a limit on rate, for longer than the client's patience."""


class Unavailable(Refused):
    """The server, its store or its solver was away for longer than the client's patience.

    A request that is unsafe to repeat raises it at once, and may have been applied.
    """


_BY_STATUS: dict[int, type[Refused]] = {
    401: Unauthenticated,
    403: Forbidden,
    404: NotFound,
    409: Conflict,
    413: TooLarge,
    422: Invalid,
    429: RateLimited,
    503: Unavailable,
}
_BY_CODE: dict[str, type[Refused]] = dict.fromkeys(RULE_CODES, IllegalMove)
_BY_CODE |= {"stale_version": StaleVersion, "game_over": GameOver, "not_started": NotStarted}


def refusal_from(status: int, problem: dict[str, Any], retry_after: float | None) -> Refused:
    """A code that this release does not know still gets the class of its status."""
    code, detail = problem["code"], problem["detail"]
    if "file" in problem:
        error = BadFile(status, code, detail)
        error.fault = FileFault.model_validate(problem["file"])
        return error
    refusal = _BY_CODE.get(code, _BY_STATUS.get(status, Refused))(status, code, detail, retry_after)
    refusal.index, refusal.reason = problem.get("index"), problem.get("reason")
    return refusal
