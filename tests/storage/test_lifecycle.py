"""Every table that names a player or a game has rules for erasing and merging, and they hold."""

import re
from contextlib import closing

import pytest

from spider_solitaire.storage import erasure, open_store
from tests.support.cores import lifecycle
from tests.support.kept_stores import KEPT_STORES, unpack

NAMES_SOMEBODY = re.compile(r"(player|game|owner|host|winner|reporter)_ids?$")


@pytest.fixture
async def sql(tmp_path):
    """The newest kept store, which every feature has written to, in today's schema."""
    store = open_store(str(unpack(tmp_path, KEPT_STORES[-1])[0]))
    with closing(store.connect()) as connection:
        yield connection
    await store.close()


def ids_in(sql, *tables):
    return [each for table in tables for (each,) in sql.rows(f"SELECT id FROM {table}")]


def tables_holding(sql, ids):
    """In any column, a JSON document included."""
    texts = {table: repr(sql.rows(f"SELECT * FROM {table}")) for table in sql.tables()}
    return {table for table, text in texts.items() if any(each in text for each in ids)}


def parents(sql, table, on_delete="%"):
    query = 'SELECT "table" FROM pragma_foreign_key_list(?) WHERE on_delete LIKE ?'
    return {parent for (parent,) in sql.rows(query, table, on_delete)}


def tables_without_rules(sql):
    def names_somebody(table):
        columns = sql.rows("SELECT name FROM pragma_table_info(?)", table)
        by_name = any(NAMES_SOMEBODY.search(name) for (name,) in columns)
        return by_name or parents(sql, table) & {"players", "games"}

    naming = {*filter(names_somebody, sql.tables())}
    naming |= tables_holding(sql, ids_in(sql, "players", "games"))
    # `deletions` is the eraser's own list of what it has yet to erase.
    return naming - lifecycle().tables.keys() - {"deletions"}


def erase(sql, player_id):
    erasure.hide_player(sql, lifecycle(), player_id, erasure.boards_joined(sql, player_id))
    while deletions := erasure.pending(sql, 1):
        erasure.erase_some(sql, lifecycle(), *deletions)


def test_every_table_that_names_a_player_or_a_game_has_rules(sql):
    assert tables_without_rules(sql) == set(), "add its TableRules to core.lifecycle"
    assert lifecycle().tables.keys() <= sql.tables()


@pytest.mark.parametrize(
    "definition",
    [
        "(player_id TEXT)",
        "(best TEXT REFERENCES games)",
        "AS SELECT '[' || id || ']' AS document FROM players",
    ],
)
def test_a_new_table_without_rules_is_noticed(sql, definition):
    sql.execute(f"CREATE TABLE medals {definition}")
    assert tables_without_rules(sql) == {"medals"}


def test_rows_that_are_left_to_a_foreign_key_have_one(sql):
    for rules in lifecycle():
        if rules.erase == "cascade":
            assert parents(sql, rules.table, "CASCADE") & lifecycle().tables.keys(), rules.table


def test_a_deleted_player_is_named_only_where_the_rules_keep_rows(sql):
    # The moderators' log keeps the id, and loses only the name.
    kept = {rules.table for rules in lifecycle() if rules.erase == "kept"} | {"moderation_log"}
    for player in ids_in(sql, "players"):
        games = [each for (each,) in sql.rows("SELECT id FROM games WHERE owner_id = ?", player)]
        erase(sql, player)
        assert tables_holding(sql, [player, *games]) <= kept
