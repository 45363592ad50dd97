"""Reports, and what a moderator sees and does."""

from typing import Annotated, Literal, Self, TypeAlias

from pydantic import Field, model_validator

from .base import EXTENSIBLE, Input, Output, Suits

Action: TypeAlias = Literal[
    "reset_name",
    "remove_title",
    "ban",
    "unban",
    "strike",
    "unstrike",
    "unlist",
    "allow_listing",
    "dismiss",
]
_Id = Annotated[str, Field(pattern=r"^[0-9A-Za-z]{1,32}$")]


class NewReport(Input):
    """What a moderator should look at. Give one of the three."""

    player_id: _Id | None = None
    """To report this player's name."""
    game_id: _Id | None = None
    """To report the result of this game, which is on a leaderboard or a challenge's board."""
    tournament_id: _Id | None = None
    """To report this tournament's name."""

    @model_validator(mode="after")
    def _one_subject(self) -> Self:
        if [self.player_id, self.game_id, self.tournament_id].count(None) != 2:
            raise ValueError("send one of `player_id`, `game_id` and `tournament_id`")
        return self


class Restrictions(Output):
    """What moderation has done to you."""

    banned: bool
    """You are in no public list and no contest. Solo games and shared boards go on as before."""
    name: str
    name_reset: bool
    """A moderator replaced your name, and you have not chosen another since."""
    public_name: str
    """Your name in public lists. It is a made-up one if you are banned, or if yours holds a link
    or imitates the server."""


class Moderated(Output):
    """A moderator has just acted on you, or on a game, a race or a tournament of yours."""

    type: Literal["moderated"] = "moderated"
    action: Annotated[Action, EXTENSIBLE]
    game_id: str | None


class ActionNote(Input):
    """Why, for the log."""

    note: str | None = Field(default=None, max_length=200, pattern=r"^[^\x00-\x1f\x7f]*$")
    """One line. Only moderators see it."""


class ModeratedPlayer(Output):
    """A player, as a moderator sees them."""

    id: str
    name: str
    """As they typed it: never treat it as markup."""
    made_up_name: bool
    """It is one of the server's own, so there is nothing to reset."""
    public_name: str
    bot: bool
    banned: bool
    created_at: int


class ModeratedGame(Output):
    """A game, as a moderator sees it."""

    id: str
    owner: ModeratedPlayer
    suits: Suits
    day: str | None
    """Of a daily deal."""
    time_ms: int
    """At its last move."""
    moves: int
    listed: bool
    kept_off: bool
    """A moderator has unlisted it, and its owner cannot list it again."""
    has_result: bool
    """It has a result for a leaderboard or a challenge's board, which can be struck."""
    struck: bool


class ModeratedTournament(Output):
    """A tournament, as a moderator sees it."""

    id: str
    name: str | None
    """As its host typed it."""
    host: ModeratedPlayer


class Report(Output):
    """All the open reports of one name, one result or one tournament's title."""

    id: str
    """The id of the player, the game or the tournament."""
    kind: Annotated[Literal["name", "result", "title"], EXTENSIBLE]
    player: ModeratedPlayer
    reported_name: str
    """Their name at the latest report, or for a `title` the tournament's."""
    game: ModeratedGame | None
    reporters: int
    reported_at: int
    """The latest report's time, in epoch milliseconds."""


class PublicItem(Output):
    """A row of a public list."""

    where: Annotated[
        Literal["games", "races", "daily", "daily_bots", "racers", "racers_bots"], EXTENSIBLE
    ]
    players: list[ModeratedPlayer]
    suits: Suits
    game: ModeratedGame | None
    race_id: str | None
    place: int | None


class PublicNow(Output):
    """What anyone can find just now, with no link."""

    items: list[PublicItem]
    """The first 20 of each list."""


class LogEntry(Output):
    """Something that a moderator did."""

    id: str
    at: int
    """Epoch milliseconds."""
    action: Annotated[Action, EXTENSIBLE]
    player_id: str | None
    name: str
    """Their name just before it. Empty once they are deleted."""
    game_id: str | None
    race_id: str | None
    note: str | None


class ActivityDay(Output):
    """The people who made a move on one day. Bots and computers are left out."""

    day: str
    """YYYY-MM-DD, in the server's time zone."""
    new_players: int
    """Those who first came on that day."""
    returning_players: int
    games: int
    """Games that got their first move. One played offline counts on the day that it arrives."""
    wins: int


class BackupStatus(Output):
    """The copies that the server makes of a SQLite store."""

    automatic: bool
    """False with PostgreSQL, or with `SPIDER_BACKUPS=0`."""
    age_seconds: int | None
    """Of the newest copy, if there is one."""
    failure: str | None
    """Why the latest try failed, if it did."""


class Activity(Output):
    """Whether anybody plays, and whether their games are backed up."""

    days: list[ActivityDay]
    """From today back."""
    backup: BackupStatus
