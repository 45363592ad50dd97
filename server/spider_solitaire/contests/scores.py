"""How far each player has got, and the places that follow."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import Literal

from pydantic import BaseModel

from ..games.state.timeline import Timeline

_FACE_DOWN_AT_START = 44
DEALS_AT_START = 5


class Score(BaseModel):
    """The progress on one board."""

    status: Literal["waiting", "playing", "won", "resigned", "ended"] = "waiting"
    sets: int = 0
    turned: int = 0
    deals_left: int | None = None  # None: the board is gone, or the first release stored this
    moves: int = 0
    time_ms: int | None = None


def score_of(timeline: Timeline, time_ms: int | None) -> Score:
    position = timeline.game.position
    return Score(
        status=timeline.phase,
        sets=len(position.home),
        turned=_FACE_DOWN_AT_START - sum(len(column.down) for column in position.columns),
        deals_left=len(position.stock),
        moves=timeline.game.moves,
        time_ms=time_ms,
    )


def places(sort_keys: Sequence[tuple[int, ...]]) -> list[int]:
    """The lowest is first. Equals share a place."""
    ordered = sorted(sort_keys)
    return [1 + bisect_left(ordered, sort_key) for sort_key in sort_keys]
