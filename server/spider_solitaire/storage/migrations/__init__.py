"""The schema, for both databases. A released migration is never edited: append a new one.

A migration is a list of steps, each a function or statements separated by semicolons. After adding
one, run tools/keep_store.py.
"""

import re
from collections.abc import Callable, Sequence
from typing import TypeAlias

from ..sql import CannotOpenStore, Sql
from . import (
    v1,
    v2,
    v2_challenges,
    v2_coach,
    v2_daily_places,
    v2_guesses,
    v2_moderation,
    v2_offline,
    v2_packs,
    v2_tournaments,
    v3,
    v3_coach,
    v3_daily_marks,
    v3_puzzles,
    v3_quick_races,
    v3_ratings,
    v3_results,
    v3_site,
    v3_unbroken_logs,
)

Step: TypeAlias = str | Callable[[Sql], None]

MIGRATIONS: list[Sequence[Step]] = [
    [v1.SCHEMA],
    [
        v2.SCHEMA,
        v2_guesses.SCHEMA,
        v2_offline.SCHEMA,
        v2_offline.choose_signing_secret,
        v2_daily_places.SCHEMA,
        v2_daily_places.count_wins,
        v2_packs.SCHEMA,
        v2_packs.watch_entries,
        v2_coach.SCHEMA,
        v2_tournaments.SCHEMA,
        v2_challenges.SCHEMA,
        v2_moderation.SCHEMA,
    ],
    [
        v3.SCHEMA,
        v3_coach.SCHEMA,
        v3_ratings.SCHEMA,
        v3_puzzles.SCHEMA,
        v3_quick_races.SCHEMA,
        v3_daily_marks.SCHEMA,
        v3_results.SCHEMA,
        v3_results.read_help_from_packs,
        v3_results.find_moves_made_elsewhere,
        v3_site.SCHEMA,
        v3_unbroken_logs.refuse_holes,
    ],
]


def schema_version(sql: Sql, store_name: str) -> int:
    """The store's version, 0 if it is empty. Refuses one that this release must not touch."""
    tables = sql.tables()
    if not tables:
        return 0
    if not {"meta", "games", "entries"} <= tables:
        raise CannotOpenStore(f"{store_name} holds another program's data; choose an empty store")
    [(version,)] = sql.rows("SELECT value FROM meta WHERE name = 'schema_version'")
    if version > len(MIGRATIONS):
        raise CannotOpenStore(
            f"{store_name} was written by a newer Spider (schema version {version}; this one "
            f"reads up to {len(MIGRATIONS)}); upgrade Spider or choose another store"
        )
    return int(version)


def migrate(sql: Sql, store_name: str) -> None:
    """Bring the schema up to date, wholly or not at all."""
    with sql.transaction():
        sql.lock_schema()
        for migration in MIGRATIONS[schema_version(sql, store_name) :]:
            for step in migration:
                _run(sql, step)
        # Written even if unchanged, which proves at start-up that the store can be written.
        sql.execute("UPDATE meta SET value = ? WHERE name = 'schema_version'", len(MIGRATIONS))


def _run(sql: Sql, step: Step) -> None:
    if callable(step):
        step(sql)
        return
    script = re.sub(r"\bTEXT\b", sql.text_type, step.format(clustered=sql.clustered))
    for statement in script.split(";"):
        sql.execute(statement)
