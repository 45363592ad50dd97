"""Putting a typed game right, and copying its end to the other game."""

from playwright.sync_api import expect

from tests.e2e.features.looks import RUSSIAN
from tests.support.api import move

from .test_editor import PHONE, TYPED, column_names, fits, name_card

# The only move is the five onto the six, and it turns a card.
NEARLY_STUCK = """suits: 1
1: ?x9 | 5
2: ? | 6
3: | K
4: | K
5: | K
6: | K
7: ? | A
8: ?x3 | A
9: ? | A
10: ?x27 | A
home: 4
"""


def typed_game(new_tab, server, text):
    player = server.player()
    game = player.call("POST", "/games/import", content=text.encode())["id"]
    return player, game, new_tab(server, player, **PHONE, **RUSSIAN)


def test_a_table_goes_back_to_the_editor_as_it_now_stands(new_tab, server):
    text = (TYPED / "reference-unknown.txt").read_text().replace("1: ? ? ?", "1: KS ? ?")
    player, game, tab = typed_game(new_tab, server, text)
    player.command(game, move(4, 1))
    tab.open(f"/g/{game}")
    tab.press("Править стол")
    tab.sees("Все 104 карты на месте")
    assert column_names(tab)[4] == "Столбец 5: 2 закрытые карты, семёрка пик"
    assert column_names(tab)[1].endswith("пятёрка пик, четвёрка пик")
    tab.press("Текст")
    assert "1: К♠ ? ? | 2♥" in tab.page.get_by_role("textbox").input_value()


def test_a_wrong_card_that_leaves_the_table_stuck_can_be_changed(new_tab, server):
    player, game, tab = typed_game(new_tab, server, NEARLY_STUCK)
    player.command(game, move(0, 1))
    tab.open(f"/g/{game}").sees("Столбец 1: что открылось?")
    name_card(tab, "9S")
    expect(tab.page.locator(".notice")).to_be_visible()
    fits(tab)
    tab.press("Исправить карту")
    name_card(tab, "QS")
    tab.agrees(status="playing")


def test_the_end_is_shown_step_by_step_and_a_review_blames_the_guesses(new_tab, arena):
    columns = ["K Q J", "10 9 8", "7 6", "5 4", "3", "2", "A", "-", "-", "-"]
    text = "\n".join(["suits: 1", *(f"{n}: {up}" for n, up in enumerate(columns, 1)), "home: 7"])
    _, game, tab = typed_game(new_tab, arena, text)
    tab.page.clock.install()
    tab.open(f"/g/{game}").press("Показать")
    expect(tab.page.locator(".winning-line")).to_contain_text("0 из")
    tab.page.clock.run_for(3000)
    tab.press("Шаг вперёд")
    tab.agrees(moves=1)

    player, game, tab = typed_game(new_tab, arena, NEARLY_STUCK)
    player.command(game, move(0, 1))
    tab.goto(f"/g/{game}/review").page.locator(".could-win button").click()
    expect(tab.page.locator(".could-win .verdict")).to_contain_text("расставлены наугад")
