"""Builds the services of shared boards."""

from ...core import Core
from ...storage.lifecycle import TableRules
from ...transport.feature import Feature, Reference
from ...transport.reference.examples import CODE, GAME_ID
from .invitations import Invitations
from .next_games import NextGames
from .routes import router


def build(core: Core) -> list[object]:
    invitations = Invitations(core.store, core.players, core.writer, core.settings)
    next_games = NextGames(core.store, core.games, core.presence, invitations, core.background)
    core.lifecycle.add(
        TableRules(
            "invitations",
            erase="cascade",
            merge="with_game",
            keeps_game="EXISTS (SELECT 1 FROM invitations WHERE game_id = games.id)",
        ),
        TableRules("successors", erase="cascade", merge="with_game"),
    )
    return [invitations, next_games]


_REFERENCE = Reference(
    {"sharing": "Playing one board together."},
    {
        "InvitationCode": {"code": CODE},
        "Invitation": {"code": CODE},
        "InvitationCheck": {"status": "open"},
        "NextGame": {"game_id": GAME_ID, "can_follow": True},
    },
)

FEATURE = Feature(build, router, _REFERENCE)
