"""Schema 3: a log can have no hole."""

from ..sql import Sql


def refuse_holes(sql: Sql) -> None:
    """A node's memory can be ahead of a database that failed over, so the store itself checks.

    A log's last entry is never packed, so the entry before a new one is always in `entries`.
    """
    follows_nothing = (
        "NOT EXISTS"
        " (SELECT 1 FROM entries WHERE game_id = NEW.game_id AND version = NEW.version - 1)"
    )
    sql.create_trigger(
        "entry_follows",
        "INSERT ON entries",
        "NEW.version > 1",
        sql.conflict_if.format(follows_nothing),
    )
