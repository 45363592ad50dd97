"""Sessions, players and their statistics."""

from pydantic import Field

from .base import Input, Output, Secret

# Carries a private server's code, in UTF-8, which may be percent-encoded.
ACCESS_HEADER = "X-Access-Code"


class Player(Output):
    """A person or a program, as others see them."""

    id: str
    name: str
    """Text typed by a stranger: never treat it as markup. Empty once the player is deleted."""
    bot: bool = False
    """A program plays in this seat."""


class SignInSecret(Input):
    """A transfer code or a recovery key."""

    transfer: Secret | None = None
    """A code from `POST /me/transfers`: continue as that player instead of as a new one."""
    recovery: str | None = Field(default=None, max_length=1000)
    """A key from `POST /me/recovery`, to the same end. Case, spaces and dashes do not matter.
    The link or the file that holds the key will do too."""


class NewSession(SignInSecret):
    """Whom a new session is for: a new player, or an existing one."""

    name: str | None = None
    """At most 40 characters by default. Left out, a friendly one is made up. A server with
    generated names always makes one up."""
    bot: bool = False
    """Declare a program. It is labelled so, and ranked apart from people."""
    merge: bool = False
    """With a code or a key: take along the games, statistics and results of the player whom you
    are now, who is then deleted. Of two attempts at one daily deal, the earlier counts."""
    sign_out: bool = False
    """With a code or a key: end the session that you have now, so that the player whom you leave
    no longer lists this device."""


class SignInPreview(Output):
    """What signing in with a code or a key would do."""

    player: Player | None
    """Whom the code or key signs in. Null if it does not work."""
    can_merge: bool = False
    """You are another player now, and have games or contests that `merge` would take along."""
    can_return: bool = False
    """The player whom you are now has a recovery key or another device. So signing in without
    `merge` does not lose them, and `merge` would take them away from whoever has those."""
    not_a_key: bool = False
    """What was sent as `recovery` does not even have the form of a key."""


class RecoveryKey(Output):
    """A new recovery key."""

    key: str
    """It signs any device in as you, until you make another. It is shown only once."""


class Device(Output):
    """A browser or a program that is signed in as you."""

    id: str
    name: str | None
    """The browser and the system, if they are known."""
    current: bool
    """The one that is asking."""
    created_at: int
    """When it signed in, in epoch milliseconds."""
    seen_at: int
    """When it last opened a page, to the hour; for a program, when it signed in."""


class Devices(Output):
    """Where you are signed in."""

    items: list[Device]
    """Yours, and then those seen last: 50 at most."""
    total: int
    has_recovery_key: bool


class Session(Output):
    """A new session and its player."""

    token: str
    """Send it as `Authorization: Bearer TOKEN`. It is shown only once."""
    player: Player


class CurrentSession(Output):
    """Whom the caller is signed in as, if anyone."""

    player: Player | None
    """Null without a valid session."""
    created: bool = False
    """This request made the player."""
    ended: bool = False
    """The browser's cookie was of a player who has been deleted, or who signed it out."""
    restricted: bool = Field(default=False, exclude_if=lambda restricted: not restricted)
    """Present if `GET /me/restrictions` may have something to tell."""


class PlayerChange(Input):
    """A new name."""

    name: str | None
    """Null has a friendly one made up."""


class Transfer(Output):
    """A code that signs another device in as you. It works once."""

    code: str
    expires_at: int
    """Epoch milliseconds."""
    now: int
    """The server's time, to count from."""


class SuitStats(Output):
    """A player's statistics at one suit count."""

    played: int = 0
    won: int = 0
    best_time_ms: int | None = None
    fewest_moves: int | None = None
    current_streak: int = 0
    best_streak: int = 0
    clean_wins: int = 0
    """Wins with no undo, no hint and no help from the solver."""
    clean_streak: int = 0
    """Clean wins in a row. Any other win ends it, as a loss does."""
    best_clean_streak: int = 0
    assisted_deals: list[str] = Field(default_factory=list)
    """The numbers of the deals that you asked the solver about, on which a win sets no record. The
    latest come first, and the three suit counts hold 500 between them."""


class Stats(Output):
    """Statistics for each suit count."""

    one: SuitStats = Field(alias="1")
    two: SuitStats = Field(alias="2")
    four: SuitStats = Field(alias="4")


class QrText(Input):
    """The text to put in a QR code."""

    text: str = Field(min_length=1, max_length=300)


class QrCode(Output):
    """A QR code, ready to draw."""

    rows: list[str]
    """The modules, "1" for dark and "0" for light, without the quiet border."""
