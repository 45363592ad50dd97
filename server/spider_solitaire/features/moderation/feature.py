"""Builds moderation's services and registers them."""

from ...core import Core
from ...protocol.moderation import Moderated
from ...storage.lifecycle import TableRules
from ...transport.feature import Feature
from . import queries, reports
from .actions import Actions
from .events import PlayerModerated
from .overview import Overview
from .reference import REFERENCE
from .routes import router


def build(core: Core) -> list[object]:
    def tell_player(event: PlayerModerated) -> None:
        message = Moderated(action=event.action, game_id=event.game_id)
        core.presence.tell_player(event.player_id, message)

    core.bus.subscribe(PlayerModerated, tell_player)
    core.lifecycle.add(
        TableRules("moderation_log", erase=queries.forget_name, merge=queries.merge_log),
        TableRules(
            "reports", erase=reports.close_all_about, merge=reports.merge, hidden_with_game=True
        ),
    )
    return [
        Actions(core.store, core.moderation, core.lifecycle),
        Overview(core.store, core.players, core.moderation),
    ]


FEATURE = Feature(
    build, router, REFERENCE, pages_off=lambda settings: () if settings.admin_token else ["/admin"]
)
