"""The server's services in the test's own process, for tests that need no socket."""

from functools import cache
from unittest.mock import MagicMock

from spider_solitaire.core import Core
from spider_solitaire.features import FEATURES
from spider_solitaire.settings import Settings


def build_core(store, **settings):
    """Every feature is registered, and no job is started."""
    core = Core(Settings(solver_workers=0, **settings), store)
    for feature in FEATURES:
        feature.build(core)
    return core


@cache
def lifecycle():
    """The rules that the core and every feature register for their tables."""
    return build_core(MagicMock()).lifecycle
