"""Rows for tests of the store itself, which does not look into a layout."""

from spider_solitaire.games.queries import GameRow
from spider_solitaire.storage.log import Entry

NOW = 1_800_000_000_000


def a_game(game_id="g", **fields):
    return GameRow(game_id, "ann", "deal", 1, "layout", "lineage", NOW)._replace(**fields)


def an_entry(version, game_id="g", **fields):
    return Entry(game_id, version, NOW, "deal", "ann", 0, True, version, 0)._replace(**fields)
