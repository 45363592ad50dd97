"""Streaks and records, which depend on the order in which games were begun and won."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

# A device dates its moves by their age, so a request that was slow on its way is dated late.
_LONGEST_DELAY_MS = 60_000


class Event(NamedTuple):
    """Something that happened in a counted game."""

    game_id: str
    # A "record" is a time and a number of moves that count for nothing else.
    kind: Literal["begun", "won", "given_up", "record"]
    at: int  # when it was played
    branch_of: str | None = None
    clean: bool = False
    time_ms: int | None = None  # with `moves`: None for a win that can set no record
    moves: int | None = None
    arrival: int = 0  # orders the events of one moment

    @property
    def root(self) -> str:
        """The branches of a game count as one game, under this id."""
        return self.branch_of or self.game_id


class Figures(NamedTuple):
    """The part of a player's statistics that follows from the order of their games."""

    best_time_ms: int | None = None
    fewest_moves: int | None = None
    current_streak: int = 0
    best_streak: int = 0
    clean_wins: int = 0
    clean_streak: int = 0
    best_clean_streak: int = 0
    open_game_id: str | None = None  # beginning another game before it is won ends the streak


class NewRecords(NamedTuple):
    """Which records a win beat."""

    best_time: bool = False
    fewest_moves: bool = False


def after(before: Figures, event: Event) -> Figures:
    is_open = before.open_game_id in (event.root, event.game_id)
    broken = before._replace(current_streak=0, clean_streak=0)
    if event.kind == "begun":
        return (broken if before.open_game_id else before)._replace(open_game_id=event.root)
    if event.kind == "given_up":
        return broken if is_open else before
    figures = before._replace(
        best_time_ms=_least(before.best_time_ms, event.time_ms),
        fewest_moves=_least(before.fewest_moves, event.moves),
    )
    if event.kind == "record":
        return figures
    streak = before.current_streak + 1
    clean_streak = before.clean_streak + 1 if event.clean else 0
    return figures._replace(
        current_streak=streak,
        best_streak=max(before.best_streak, streak),
        clean_wins=before.clean_wins + event.clean,
        clean_streak=clean_streak,
        best_clean_streak=max(before.best_clean_streak, clean_streak),
        open_game_id=None if is_open else before.open_game_id,
    )


def records_between(before: Figures, later: Figures) -> NewRecords:
    return NewRecords(
        later.best_time_ms != before.best_time_ms, later.fewest_moves != before.fewest_moves
    )


def replay(start: Figures, events: Iterable[Event]) -> tuple[Figures, dict[str, NewRecords]]:
    """The figures after these events, and the records that each won game beat when it was won."""
    figures, records = start, {}
    for event in in_order_of_play(events):
        before, figures = figures, after(figures, event)
        if event.kind in ("won", "record"):
            records[event.game_id] = records_between(before, figures)
    return figures, records


def in_order_of_play(events: Iterable[Event]) -> Iterator[Event]:
    """A game is begun once and won once. A second win, on another branch, may only set a record."""
    seen = set()
    for event in sorted(events, key=lambda each: (each.at, each.arrival)):
        if (event.kind, event.root) not in seen:
            seen.add((event.kind, event.root))
            yield event
        elif event.kind != "begun":
            yield event._replace(kind="record") if event.kind == "won" else event


def dated(event: Event, known: Iterable[Event]) -> Event:
    """Corrects the date of an event that arrives after the `known` ones.

    If a game seems to have begun shortly before the one under way was won, then the win was most
    likely slow to arrive. The game is moved after it, so that a poor signal ends no streak.
    """
    known, at = list(known), event.at
    begun_at = {each.game_id: each.at for each in known if each.kind == "begun"}
    if event.kind != "begun":
        return event._replace(at=max(at, begun_at.get(event.game_id, at)))
    overlapped = [
        win.at
        for win in known
        if win.kind == "won" and begun_at.get(win.game_id, 0) <= at < win.at
        if win.at - at <= _LONGEST_DELAY_MS
    ]
    return event._replace(at=max(overlapped, default=at))


def _least(*records: int | None) -> int | None:
    return min((record for record in records if record is not None), default=None)
