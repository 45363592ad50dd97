"""Cursors. Each names the last item of its page, so new items never shift the next one."""

import re
from collections.abc import Callable
from typing import TypeVar

from ..protocol.errors import Refusal
from ..storage.sql import Bookmark

T = TypeVar("T")

CURSOR_PATTERN = r"^([0-9]{1,15})\.([0-9A-Za-z]{1,32})((?:\.[0-9]{1,9}){0,3})$"
_BEYOND_THE_NEWEST = (10**15, "")


def read_cursor(cursor: str | None, first: Bookmark = _BEYOND_THE_NEWEST) -> tuple[Bookmark, int]:
    """Where a page starts, and how many items came before it if the list counts places."""
    bookmark, [ahead] = read_cursor_numbers(cursor, first, 1)
    return bookmark, ahead


def read_cursor_numbers(
    cursor: str | None, first: Bookmark, count: int
) -> tuple[Bookmark, list[int]]:
    """Where a page starts, and the further numbers that its list needs. A missing one is 0."""
    if cursor is None:
        return first, [0] * count
    if (parts := re.fullmatch(CURSOR_PATTERN, cursor)) is None:
        raise Refusal("invalid", "cursor: pass a page's `next_cursor` unchanged.")
    numbers = [int(each) for each in parts[3].split(".")[1:]] + [0] * count
    return (int(parts[1]), parts[2]), numbers[:count]


def cut_page(
    rows: list[T], limit: int, bookmark: Callable[[T], tuple[object, ...]]
) -> tuple[list[T], str | None]:
    """`rows` were read with a limit of one more, to learn whether another page follows."""
    if len(rows) <= limit:
        return rows, None
    return rows[:limit], ".".join(map(str, bookmark(rows[limit - 1])))
