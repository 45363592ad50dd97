"""Races: one secret deal, a board for each racer."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from ..rules import Difficulty, Level
from .base import EXTENSIBLE, Input, Output, Suits
from .players import Player

RaceStatus: TypeAlias = Literal["lobby", "countdown", "running", "finished"]
RacerStatus: TypeAlias = Literal["waiting", "playing", "won", "resigned", "ended"]
Spectators: TypeAlias = Literal["open", "blind"]
TimeLimit: TypeAlias = Annotated[int, Field(ge=1000, le=3 * 60 * 60 * 1000)]

MAX_RACERS = 8
RACES_TO_BE_LISTED = 5


class NewRace(Input):
    """The options of a new race."""

    suits: Suits
    spectators: Spectators = "open"
    """Whether watchers see faces, or only backs and progress until the race ends."""
    hints: bool = False
    """Whether racers may ask for hints."""
    undo: bool = True
    """Whether racers may take moves back."""
    time_limit_ms: TimeLimit | None = None
    """By default 15, 30 or 45 minutes, for one, two or four suits."""
    difficulty: Difficulty | None = None
    listed: bool = False
    """Show the race in the live gallery, where anyone may join it."""


class QuickRace(Input):
    """What to be paired for."""

    suits: Suits


class RaceChange(Input):
    """The host's changes in the lobby. What is left out stays."""

    suits: Suits | None = None
    spectators: Spectators | None = None
    hints: bool | None = None
    undo: bool | None = None
    difficulty: Difficulty | Literal["any"] | None = None
    time_limit_ms: TimeLimit | None = None
    listed: bool | None = None


class NewComputer(Input):
    """A computer racer to seat."""

    level: Level


class Racer(Output):
    """A seat in a race, and how far its player has got."""

    player: Player
    """A name that an earlier racer has too gets a number, as in "Sam 2"."""
    computer: Annotated[Level, EXTENSIBLE] | None
    """The level, if the server itself plays this seat."""
    game_id: str | None
    """Null in the lobby."""
    status: Annotated[RacerStatus, EXTENSIBLE]
    """`ended` means that the race finished first."""
    online: bool
    """Has a socket open on the race or on their board."""
    awaited: bool
    """Was seated by a rematch, or in a quick race from a browser, and has not come to it yet."""
    sets: int
    """How many are home, of eight."""
    turned: int
    """Cards turned face up."""
    deals_left: int | None
    """Null if it is not known, as for a deleted board."""
    moves: int
    time_ms: int | None
    """From the race's start to this racer's win. A computer whose game was played out at once
    has the time that it would have taken."""
    rating: int | None = None
    """In a quick race: the racer's race rating before it. A computer's is fixed."""
    rating_change: int | None = None
    """What a quick race added to that, once it has finished. Null for a racer who never moved."""
    standing: int
    """The place that the racer would get if the race ended now. Ties share one."""
    place: int | None
    """Final: set on a win, and for everyone once the race has finished."""


class RevealedDeal(Output):
    """`deal_hash` is the SHA-256, in hex, of `salt` followed by `layout`."""

    salt: str
    layout: str


class RaceSeat(Output):
    """Your own seat in a race."""

    game_id: str | None
    """Your board. Null in the lobby."""


class Race(Output):
    """A race, its options and its standings."""

    id: str
    status: Annotated[RaceStatus, EXTENSIBLE]
    """`running` means that commands are accepted."""
    quick: bool = False
    """The server paired it and starts it, so it has no host. Only such a race is rated."""
    racers: list[Racer]
    """In joining order."""
    you: RaceSeat | None
    """Null for somebody who has no seat."""
    removed_ids: list[str]
    """Those whom a host has removed from this race or from a rematch. They may join no rematch."""
    host_id: str | None
    """The player who may change and start the race."""
    suits: Suits
    spectators: Annotated[Spectators, EXTENSIBLE]
    hints: bool
    undo: bool = True
    time_limit_ms: int
    difficulty: Annotated[Difficulty, EXTENSIBLE] | None
    listed: bool
    created_at: int
    starts_at: int | None
    """When the countdown ends, in epoch milliseconds. Null if the race never started."""
    ends_at: int | None
    """The deadline; once finished, when it ended."""
    now: int
    """The server's time, in epoch milliseconds."""
    deal_hash: str | None
    """Published at the start, so that the deal provably did not change."""
    deal: RevealedDeal | None
    """Published at the end."""
    rematch_id: str | None
    """The rematch. Null again if that one is called off."""


class TopRacer(Output):
    """A player's results in quick races at one suit count."""

    place: int | None
    """Null for somebody who is not on this list."""
    player: Player
    rating: int
    races: int
    """How many were rated."""
    wins: int
    """In how many of those they alone took first place."""


class TopRacers(Output):
    """The highest ratings among those who have had five rated races or more."""

    items: list[TopRacer]
    you: TopRacer | None
    """Null until you have had a rated race at this suit count."""
