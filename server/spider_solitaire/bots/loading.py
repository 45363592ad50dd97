"""Finding a bot by the name that the command line gives."""

import importlib
import inspect
import sys
from operator import attrgetter
from pathlib import Path

from .builtin import BUILT_IN
from .calling import Bot, summary_of, trace_of


class CannotLoad(Exception):
    """There is no such bot, or importing it failed."""


def load_bot(name: str) -> Bot:
    """A built-in bot, `module:function` or `folder/file.py:function`."""
    if name in BUILT_IN:
        return BUILT_IN[name]()
    place, _, function = name.rpartition(":")
    if not place or not function:
        known = ", ".join(BUILT_IN)
        raise CannotLoad(f"{name!r} is no bot. Give module:function, or one of {known}.")
    path = Path(place)
    folder, module = (path.parent, path.stem) if path.suffix == ".py" else (Path(), place)
    sys.path.insert(0, str(folder.resolve()))
    try:
        imported = importlib.import_module(module)
    except (Exception, SystemExit) as error:
        if isinstance(error, ModuleNotFoundError) and f"{module}.".startswith(f"{error.name}."):
            where = folder.resolve()
            raise CannotLoad(f"There is no module {module} in {where}, or installed.") from None
        detail = f"Importing {module} failed: {summary_of(error)}\n{trace_of(error)}"
        raise CannotLoad(detail.rstrip()) from None
    try:
        bot: Bot = attrgetter(function)(imported)
    except AttributeError:
        found = getattr(imported, "__file__", module)
        raise CannotLoad(f"{found} has nothing called {function}.") from None
    if not callable(bot) or inspect.iscoroutinefunction(bot):
        raise CannotLoad(f"{name} must be a plain function that takes a state.")
    return bot
