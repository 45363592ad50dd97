"""What travels over the sockets, beside commands, snapshots and diffs."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from .base import EXTENSIBLE, ColumnIndex, ElapsedMs, Input, Output, Secret
from .commands import MoveCommand, PlainCommand
from .errors import ErrorCode, Reason
from .help import KnownHelp
from .moderation import Moderated
from .players import Player
from .races import Race
from .state import Diff, Snapshot, Viewer

ReactionName: TypeAlias = Literal["like", "clap", "wow", "laugh", "think", "fire"]


class Auth(Input):
    """Say who you are, if neither a cookie nor a header did."""

    type: Literal["auth"]
    token: Secret


class Visibility(Input):
    """Report a hidden or shown tab. A solo game's clock stops while no player is looking."""

    type: Literal["visibility"]
    visible: bool
    elapsed_ms: ElapsedMs | None = None
    """Your own clock, to stop at. As a command's `elapsed_ms`."""


class Helped(Input):
    """Report help that the server did not give, such as a hint. As a batch's `help`."""

    type: Literal["helped"]
    help: KnownHelp
    id: str | None = Field(default=None, max_length=128)
    """Give one, and `ack` tells you when the help is stored."""


class React(Input):
    """Send a reaction to everyone here."""

    type: Literal["react"]
    reaction: ReactionName


class Suggest(Input):
    """Show the players a legal move. Not in a race, nor in today's daily deal."""

    type: Literal["suggest"]
    source: ColumnIndex = Field(alias="from")
    target: ColumnIndex = Field(alias="to")
    count: int = Field(ge=1)
    id: str | None = Field(default=None, max_length=128)
    """Give one, and `suggested` tells you whether anybody saw it."""


class Mute(Input):
    """Choose what this socket does not want to hear."""

    type: Literal["mute"]
    reactions: bool = False
    suggestions: bool = False


class WatchChance(Input):
    """Ask for `chance` messages on this socket. Only for a watcher who may see the cards."""

    type: Literal["watch_chance"]


class Ack(Output):
    """The command with this `id` was applied earlier, and made this version.

    In answer to `helped`, the help is stored, and this is the game's version.
    """

    type: Literal["ack"] = "ack"
    id: str
    version: int


class ErrorMessage(Output):
    """A message was refused and changed nothing."""

    type: Literal["error"] = "error"
    id: str | None
    """The refused command's `id`, if it had one."""
    code: Annotated[ErrorCode, EXTENSIBLE]
    detail: str
    retry_after: int | None = None
    """Seconds to wait, with `rate_limited` and `unavailable`."""
    reason: Annotated[Reason, EXTENSIBLE] | None = Field(
        default=None, exclude_if=lambda reason: reason is None
    )
    """A closer cause, as in an HTTP error."""


class You(Output):
    """Your rights in the game: after `auth`, after the diffs of `?since=`, and when they change."""

    type: Literal["you"] = "you"
    you: Viewer


class Seat(Output):
    """A player of a board, and whether they are at it."""

    player: Player
    online: bool


class MovedOn(Output):
    """The owner has gone on to another game."""

    can_follow: bool
    """`POST /games/{id}/follow` leads to the owner's next game."""


class Presence(Output):
    """Who is here. Sent at most once a second, when it changes."""

    type: Literal["presence"] = "presence"
    watchers: int
    named_watchers: list[Player]
    """Some of the watchers who have a session."""
    players: list[Seat]
    """The owner and the partners of a game; empty for a race."""
    moved_on: MovedOn | None = Field(default=None, exclude_if=lambda moved_on: moved_on is None)
    """Present once the game's owner has gone on to another."""


class Reaction(Output):
    """Somebody reacted."""

    type: Literal["reaction"] = "reaction"
    reaction: Annotated[ReactionName, EXTENSIBLE]
    by: Player | None


class Suggestion(Output):
    """A watcher's idea, sent to the players. It holds until the next command."""

    type: Literal["suggestion"] = "suggestion"
    command: MoveCommand
    """Ready to send: its `version` is the one that the watcher saw."""
    by: Player | None


class Suggested(Output):
    """Answers a `suggest` that has an `id`."""

    type: Literal["suggested"] = "suggested"
    id: str
    seen: bool
    """It reached a player whose tab is visible, and who has not muted suggestions."""


class Chance(Output):
    """The planner's chance of winning, from the visible cards. It may skip quick moves."""

    type: Literal["chance"] = "chance"
    version: int
    chance: float = Field(ge=0, le=1)


class Heartbeat(Output):
    """Sent at least every 20 seconds, since a browser cannot see protocol pings."""

    type: Literal["heartbeat"] = "heartbeat"
    now: int


class RaceUpdate(Output):
    """The whole race: sent at once, then whenever it or a racer's progress changes."""

    type: Literal["race"] = "race"
    race: Race


GameClientMessage: TypeAlias = Annotated[
    MoveCommand | PlainCommand | Auth | Visibility | Helped | React | Suggest | Mute | WatchChance,
    Field(discriminator="type"),
]
GameServerMessage: TypeAlias = Annotated[
    Snapshot
    | Diff
    | Ack
    | ErrorMessage
    | You
    | Presence
    | Reaction
    | Suggestion
    | Suggested
    | Chance
    | Moderated
    | Heartbeat,
    Field(discriminator="type"),
]
RaceClientMessage: TypeAlias = Annotated[Auth | React | Mute, Field(discriminator="type")]
RaceServerMessage: TypeAlias = Annotated[
    RaceUpdate | ErrorMessage | Presence | Reaction | Moderated | Heartbeat,
    Field(discriminator="type"),
]
