"""Builds the service for hints and verdicts."""

from ...transport.feature import Feature, Reference
from ...transport.reference.examples import MOVE, SNAPSHOT
from .routes import router
from .service import Analyser

_HINT = {
    "command": MOVE,
    "reason": "turns_card",
    "line": [MOVE],
    "purpose": {"kind": "turns_card", "moves": 1, "column": MOVE["from"], "cards": None},
}
_REFERENCE = Reference(
    {"advice": "Hints and the solver."},
    {
        "Hints": {"source": "planner", "hints": [_HINT]},
        "Analysis": {"verdict": "winnable", "moves": [MOVE, {"type": "deal"}]},
        "Review": {"moves": [MOVE], "verdicts": ["winnable", "winnable"]},
        "Rewind": {"undone": 0, "snapshot": SNAPSHOT},
    },
)

FEATURE = Feature(lambda core: [Analyser(core)], router, _REFERENCE)
