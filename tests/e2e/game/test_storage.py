"""The browser's storage: what a release left in it, and what the browser may do to it."""

import json

import pytest
from playwright.sync_api import expect

from tests.e2e.network import disconnect, reconnect, stored_copies, unreliable
from tests.support.server import ROOT

# Release 8bbaa7f wrote this in Chromium, offline. It is never written again.
RELEASED = (ROOT / "tests/fixtures/browser-v2.json").read_text(encoding="utf-8")
WRITE_AS_RELEASED = """({ localStorage: items, indexedDB: databases }) => new Promise((resolve) => {
    Object.assign(localStorage, items);
    const opening = indexedDB.open("spider.games", 1);
    opening.onupgradeneeded = () => {
        const store = opening.result.createObjectStore("games", { keyPath: "key" });
        databases["spider.games"].games.forEach((copy) => store.put(copy));
    };
    opening.onsuccess = () => resolve(opening.result.close());
})"""
WATCH_STORAGE = """window.databases = new Set();
    const { transaction } = IDBDatabase.prototype;
    IDBDatabase.prototype.transaction = function (...given) {
        databases.add(this);
        return transaction.apply(this, given);
    };
    StorageManager.prototype.persist = async () => {
        localStorage.asked = Number(localStorage.asked ?? 0) + 1;
        return false;
    };"""


def leave_released_games(tab, player):
    """The server gets what it had then. Only the player's and that game's ids differ."""
    [old, *_] = json.loads(RELEASED)["indexedDB"]["spider.games"]["games"]
    game = player.new_game(suits=old["suits"], number=old["number"])
    sent = [{"type": each["type"], "id": each.get("id")} for each in old["commands"][: old["sent"]]]
    player.post(f"/games/{game}/batch", {"commands": sent})
    storage = RELEASED.replace(old["id"], game).replace(old["you"]["player_id"], player.id)
    tab.goto("/healthz").page.evaluate(WRITE_AS_RELEASED, json.loads(storage))
    return game


def history_of(player):
    games = player.get("/me/games", played=True)["items"]
    return sorted((game["number"], game["moves"], game["hints"]) for game in games)


RELEASED_HISTORY = [("4", 2, 0), ("617", 1, 0), ("617", 3, 1)]


def test_the_second_releases_games_open_offline_and_are_sent(new_tab, server):
    player = server.player()
    tab = unreliable(new_tab(server, player, failing_requests=True))
    game = leave_released_games(tab, player)
    disconnect(tab)
    expect(tab.open().page.locator(".meter")).to_contain_text("Moves 2")
    tab.menu("Back to the previous game")
    expect(tab.page.locator(".meter")).to_contain_text("Moves 1")
    reconnect(tab)
    tab.until(lambda: history_of(player) == RELEASED_HISTORY)
    tab.open(f"/g/{game}").agrees(moves=3, undos=1)
    assert len(stored_copies(tab)) == 3


@pytest.mark.slow
def test_unsent_games_are_sent_after_the_site_moves_under_a_path(new_tab, start_server):
    server = start_server()
    player = server.player()
    tab = unreliable(new_tab(server, player, failing_requests=True))
    tab.open(f"/g/{player.new_game(suits=1, number='9')}").online()
    disconnect(tab)
    tab.press("Deal")
    tab.until(lambda: stored_copies(tab)[0]["commands"])
    leave_released_games(tab, player)
    server.stop()
    server.settings["base_path"] = "/spider"
    server.start()
    reconnect(tab)
    tab.open("/spider/")
    tab.until(lambda: history_of(player) == [*RELEASED_HISTORY, ("9", 1, 0)])


@pytest.mark.slow
def test_moves_are_stored_after_the_browser_closes_or_clears_the_database(new_tab, server):
    player = server.player()
    tab = unreliable(new_tab(server, player, failing_requests=True), WATCH_STORAGE)
    tab.open(f"/g/{player.new_game()}").online().page.keyboard.press("Space")
    tab.agrees(moves=1)
    assert tab.page.evaluate("localStorage.asked") is None
    disconnect(tab)
    mishaps = [
        "databases.forEach((database) => database.close())",
        "new Promise((done) => (indexedDB.deleteDatabase('spider.journal').onsuccess = done))",
    ]
    for moves, mishap in enumerate(mishaps, start=2):
        tab.page.evaluate(mishap)
        tab.page.keyboard.press("Space")
        tab.until(lambda: tab.page.evaluate("indexedDB.databases().then((all) => all.length)"))
        tab.until(lambda moves=moves: len(stored_copies(tab)[0]["commands"]) == moves)
    tab.page.reload()
    expect(tab.page.locator(".meter")).to_contain_text("Moves 3")
    tab.sees("Offline")
    # The browser was asked to keep the unsent moves, and is not asked again at each visit.
    assert tab.page.evaluate("localStorage.asked") == "1"
