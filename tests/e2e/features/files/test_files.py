import json

import pytest
from playwright.sync_api import expect

from tests.e2e.features.looks import DARK, RUSSIAN, SMALL_PHONE, looks_right, says
from tests.e2e.tab import table_of
from tests.support.cases import COUNTED_WIN


def choose_file(tab, label, content):
    with tab.page.expect_file_chooser() as chooser:
        tab.press(label)
    chooser.value.set_files({"name": "game", "mimeType": "text/plain", "buffer": content})


@pytest.mark.main_path
def test_a_saved_game_opens_on_another_server(play, new_tab, arena):
    source = play(moves=COUNTED_WIN["moves"][:25])
    source.menu("Open or save a game", "New game")
    with source.page.expect_download() as download:
        source.dialog("Open or save a game").get_by_role("link", name="Save to a file").click()
    assert download.value.suggested_filename == "spider-4.json"
    saved = download.value.path().read_bytes()
    looks_right(source)

    tab = new_tab(arena, failing_requests=True, **DARK).goto("/me")
    tab.press("Open a game from a file")
    tab.dialog("Open a game")
    record = json.loads(saved)
    record["commands"][2] = "redo"
    for content, complaint in [
        (
            json.dumps(record).encode(),
            "Move 3, “redo”, cannot be played. There is nothing to redo.",
        ),
        (saved[:-30], "it is not valid JSON"),
        (b" " * 2_000_000, "This file is too large to be a game."),
    ]:
        choose_file(tab, "Open a file", content)
        says(tab, complaint)
    # As Notepad would save it.
    choose_file(tab, "Open a file", saved.decode().replace("\n", "\r\n").encode("utf-16"))
    tab.until(tab.drawn)
    assert table_of(tab.agrees(moves=25)) == table_of(source.state())
    tab.press("Undo")
    tab.agrees(moves=24)


def test_a_typed_position_is_checked_in_russian_and_not_lost(play):
    tab = play(failing_requests=True, **SMALL_PHONE, **RUSSIAN)
    tab.menu("Открыть или сохранить", "Новая игра")
    field = tab.page.get_by_label("Или введите позицию")
    field.wait_for()
    tab.press("Пример")
    example = field.input_value()

    field.fill(example.replace("9♥", "<img/src=x>"))
    tab.press("Открыть позицию")
    says(tab, "Строка 3. «<img/src=x>»\u00a0— не карта.")
    selected = field.evaluate(
        "field => field.value.slice(field.selectionStart, field.selectionEnd)"
    )
    assert selected == "2: ?x4 | <img/src=x> 8♥ 7♥ 2♠"
    looks_right(tab)
    field.fill(example.replace("4: Т♥", "4: Д♠ Д♠").replace("1: ?x5", "1: ?x4"))
    tab.press("Открыть позицию")
    tab.sees("Слишком много: Д♠ × 5")

    field.fill(example)
    tab.page.reload()
    tab.menu("Открыть или сохранить", "Новая игра")
    expect(field).to_have_value(example)
    tab.press("Открыть позицию")
    tab.sees("Все 104 карты на месте")
    tab.press("Начать")
    tab.sees("Закрытые карты — наугад")
    columns = tab.agrees(deals_left=4, home=["S"])["columns"]
    assert columns[0] == {"down": 5, "up": ["KS", "QS", "JH"]}
    assert columns[3:5] == [{"down": 0, "up": ["AH"]}, {"down": 0, "up": []}]
    tab.press("Подробнее")
    expect(tab.dialog("Закрытые карты — наугад")).to_contain_text("расставлены случайно")
    looks_right(tab)
