"""Rows for tests of the store itself, which does not look into a layout."""

from spider_solitaire.features.races.document import Entrant, RaceDocument
from spider_solitaire.games.queries import GameRow
from spider_solitaire.storage.log import Entry

NOW = 1_800_000_000_000
DAY = "2026-03-01"
NEWEST = (10**15, "")  # the bookmark of a first page


def a_game(game_id="g", **fields):
    return GameRow(game_id, "ann", "deal", 1, "layout", "lineage", NOW)._replace(**fields)


def an_entry(version, game_id="g", **fields):
    return Entry(game_id, version, NOW, "deal", "ann", 0, True, version, 0)._replace(**fields)


def a_race(race_id="r", racers=("ann", "bob"), **fields):
    entrants = [Entrant(player_id=racer) for racer in racers]
    options = {"suits": 1, "spectators": "open", "hints": False, "listed": True}
    return RaceDocument(
        **{"id": race_id, "created_at": NOW, "host_id": racers[0], "entrants": entrants} | fields,
        **options | {"time_limit_ms": None, "difficulty": None},
    )
