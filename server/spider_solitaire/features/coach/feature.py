"""Builds the coach and the watchers' chance, and registers them."""

from ...core import Core
from ...protocol.messages import WatchChance
from ...storage.lifecycle import TableRules
from ...transport.feature import Feature, Reference
from ...transport.reference.examples import MOVE, NOW
from .charts import Charts
from .routes import router
from .service import Coach
from .watchers import ChanceFeed

_EARLY_DEAL = {
    "command": {"type": "deal"},
    "chance": 0.32,
    "loss": 0.11,
    "luck": 0.02,
    "better": [MOVE],
    "purpose": {"kind": "turns_card", "moves": 1, "column": MOVE["from"], "cards": None},
}
_REFERENCE = Reference(
    {"coach": "How a game was played, judged from the visible cards alone."},
    {
        "Coaching": {
            "version": 1,
            "calibration": "5d41402abc4b",
            "start_chance": 0.41,
            "accuracy": 15,
            "steps": [_EARLY_DEAL],
            "mistakes": [0],
        },
        "CoachProgress": {"done": 0.6},
        "Trend": {
            "window": 10,
            "points": [{"at": NOW, "games": 1, "win_rate": 1, "time_ms": 312000, "accuracy": 87}],
            "unrated": 0,
        },
        "WatchChance": {"type": "watch_chance"},
        "Chance": {"type": "chance", "version": 1, "chance": 0.32},
    },
)


def build(core: Core) -> list[object]:
    coach, feed = Coach(core), ChanceFeed(core.solver)
    core.lifecycle.add(TableRules("coached_games", erase="cascade", merge="with_game"))
    core.connections.handlers[WatchChance] = feed.subscribe
    core.background.every(0.4, feed.send_updates)
    return [coach, Charts(core, coach)]


FEATURE = Feature(build, router, _REFERENCE)
