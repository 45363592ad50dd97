"""What the first release kept in a browser is still read. These values are never edited."""

import json

from playwright.sync_api import expect

from tests.support.api import some_move

SETTINGS = {
    "language": "ru",
    "theme": "dark",
    "indices": "latin",
    "back": "plum",
    "fourColours": True,
    "dimLocked": False,
    "sound": True,
    "suits": 4,
    "deal": "any",
}


def with_storage(tab, local=(), session=()):
    """Writes as the release did, from a page of the same origin that runs no script."""
    tab.goto("/healthz").page.evaluate(
        """(storages) => Object.entries(storages).forEach(([storage, items]) =>
            items.forEach(([key, value]) => window[storage].setItem(key, value)))""",
        {
            storage: [[f"spider.{key}", json.dumps(value)] for key, value in dict(items).items()]
            for storage, items in (("localStorage", local), ("sessionStorage", session))
        },
    )
    return tab


def test_the_settings_are_read(new_tab, server):
    tab = with_storage(new_tab(server), {"settings": SETTINGS}).open()
    html = tab.page.locator("html")
    for name, value in {
        "lang": "ru",
        "data-theme": "dark",
        "data-back": "plum",
        "data-four-colours": "true",
        "data-dim-locked": "false",
    }.items():
        expect(html).to_have_attribute(name, value)
    assert tab.agrees()["suits"] == 4
    tab.menu("Настройки", menu="Меню")
    dialog = tab.dialog("Настройки")
    expect(dialog.get_by_label("Звук")).to_be_checked()
    expect(dialog.get_by_role("radio", name="A K Q J")).to_be_checked()
    dialog.get_by_label("Игра", exact=True).check()
    for added_since in ("Делает ход", "Обычно", "Показывать время"):
        expect(dialog.get_by_label(added_since)).to_be_checked()


def test_the_cookie_and_the_current_and_previous_games_are_read(new_tab, server):
    player = server.player()
    previous, current, _newest = (player.new_game(suits=1, number=f"{n}") for n in (4, 5, 6))
    player.command(previous, "deal")
    tab = with_storage(new_tab(server, player), {"game": current, "previousGame": previous})
    # The current game has been played on since, as it would have been.
    player.command(current, "deal")
    assert tab.open().game_id == current
    tab.menu("Back to the previous game")
    assert tab.leaves(current).game_id == previous


def test_the_current_game_is_read_before_its_first_move(new_tab, server):
    player = server.player()
    current, _newest = (player.new_game(suits=1, number=f"{n}") for n in (4, 5))
    assert with_storage(new_tab(server, player), {"game": current}).open().game_id == current


def test_a_move_that_a_reload_interrupted_is_sent(new_tab, server):
    player = server.player()
    game = player.new_game()
    unsent = some_move(player.state(game), id="unsent", version=0)
    tab = with_storage(new_tab(server, player), {"game": game}, {f"outbox.{game}": [unsent]})
    tab.open().agrees(moves=1)
