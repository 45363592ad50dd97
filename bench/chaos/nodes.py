"""A node with a clock of its own, and lines to the database and the broker that can fail."""

import tempfile
from contextlib import ExitStack, contextmanager

from tests.support.relay import Relay
from tests.support.time_travel import TravellingServer

_SETTINGS = {
    "pack_after_seconds": 0.03,  # so short that logs are packed between their moves
    "race_countdown_seconds": 0.3,
    "ready_deals": 0,
}


@contextmanager
def running_node(store, database, broker, solver_workers):
    with ExitStack() as running:
        folder = running.enter_context(tempfile.TemporaryDirectory())
        node = TravellingServer(f"{folder}/clock", solver_workers=solver_workers, **_SETTINGS)
        node.store, node.lines = store, {}
        if database is not None:
            line = node.lines["database"] = running.enter_context(Relay(database.port))
            node.store = line.instead_of(store)
        if broker is not None:
            line = node.lines["broker"] = running.enter_context(Relay(broker.port))
            node.settings["bus"] = line.instead_of(broker.url)
        node.clock_error_ms = 0
        yield running.enter_context(node)
