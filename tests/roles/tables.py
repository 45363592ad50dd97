"""Who may do what. Each folder of tests keeps its own rows, in a file named roles.py.

A row is a route's operation id or a socket message's type, and a column is a phase. A cell lists
the roles that are let through: Owner (or host), Partner, Rival, Watcher (who has a session) and
Stranger (who has none). They get a success or a 409, every other role gets 401 or 403, and any
other answer fails. The rival of a daily attempt is somebody who has finished their own.

A roles.py may define:

GAME_ROWS          rows for routes and messages about one game, with every column of games/roles.py
TABLES             a `Table` for each subject of its own, such as a race
BODIES             {row: a valid body, or a function of (scene, client) that makes one}
LAST               rows that change the scene for the others, and so are tried at the end
NO_SESSION_NEEDED  routes in no table that a stranger may call; all others must answer 401
PATH_VALUES        {name: value} for the paths of routes in no table
"""

from collections.abc import Callable
from importlib import import_module
from typing import NamedTuple

from tests.support.server import ROOT


class Table(NamedTuple):
    name: str  # of its kind of socket, if it has one: every message must then have a row
    text: str
    stage: Callable  # (server, phase) -> Scene
    socket_path: str | None = None
    check: Callable = lambda scene, phase: None  # run after every row was tried


def declared(name):
    """Its value in each roles.py that defines it."""
    files = sorted((ROOT / "tests").rglob("roles.py"))
    modules = [import_module(".".join(f.relative_to(ROOT).with_suffix("").parts)) for f in files]
    return [getattr(module, name) for module in modules if hasattr(module, name)]


def read_rows(*texts):
    """{phase: {row: roles}}"""
    phases = {phase: {} for phase in texts[0].split("\n")[1].split()}
    for text in texts:
        heading, *rows = (line.split() for line in text.strip().splitlines())
        assert set(heading) == phases.keys(), f"not every phase has a column: {heading}"
        for name, *cells in rows:
            for phase, cell in zip(heading, cells, strict=True):
                assert name not in phases[phase], f"{name} has two rows"
                phases[phase][name] = cell
    return phases
