"""Entering a table from another program, and following that game."""

import re

import pytest
from playwright.sync_api import expect

from spider_solitaire.rules import DEAL, Move, is_won, numbered_deal, play, visible
from tests.e2e.features.looks import DARK, RUSSIAN, close_dialog, looks_right, says
from tests.e2e.fit import SMALLEST_PHONE, flaws_at
from tests.e2e.hand import Hand, centre
from tests.e2e.network import disconnect, ready_for_offline, reconnect, unreliable
from tests.support.kept_stores import FIXTURES

PHONE = {"viewport": {"width": 320, "height": 568}, "has_touch": True, "is_mobile": True}
TYPED = FIXTURES / "typed"


def tap_number(tab, row, number):
    keys = tab.page.get_by_role("group", name=row)
    keys.get_by_role("button", name=str(number), exact=True).tap()


def name_card(tab, card):
    """Returns how many taps it took."""
    rank = tab.page.locator(f".ranks [data-rank='{card[0]}']")
    pressed = rank.get_attribute("aria-pressed")
    keys = [] if pressed == "true" else [rank]
    if pressed is not None:
        keys.append(tab.page.locator(f".suit-keys [data-suit='{card[1]}']"))
    for key in keys:
        key.tap()
    return len(keys)


def enter(tab, table):
    """In Russian. Returns how many taps it took."""
    tap_number(tab, "Мастей", table.suits)
    tap_number(tab, "Сдач в запасе", table.deals_left)
    for suit in table.home:
        tab.page.locator(f".key-row [data-suit='{suit}']").tap()
    taps = 2 + len(table.home)
    for down, up in table.columns:
        tab.page.locator(".keys:visible .primary").tap()
        if down:
            tap_number(tab, "Закрытых", down)
        taps += 1 + bool(down) + sum(name_card(tab, card) for card in up)
    return taps


def fits(tab):
    assert flaws_at(tab, SMALLEST_PHONE) == {}
    looks_right(tab)


def column_names(tab):
    return tab.page.locator(".draft-column").evaluate_all("all => all.map((c) => c.ariaLabel)")


def planned(server, suits, number, moves):
    """The position that a deal reaches after so many of the planner's moves."""
    player, position = server.player(), numbered_deal(suits, number)
    game = player.new_game(suits=suits, number=number)
    for _ in range(moves):
        command = player.get(f"/games/{game}/hint")["hints"][0]["command"]
        player.command(game, command)
        position = play(position, step_in(command))
    return position


def step_in(command):
    if command["type"] == "deal":
        return DEAL
    return Move(command["from"], command["to"], command["count"])


def cards_that_came_up(before, step, after):
    if step == DEAL:
        return list(enumerate(before.stock[0]))
    pairs = enumerate(zip(before.columns, after.columns, strict=True))
    return [(column, new.up[0]) for column, (old, new) in pairs if len(new.down) < len(old.down)]


@pytest.mark.timeout(400)
def test_a_real_deal_is_entered_followed_by_hints_and_won(new_tab, arena):
    real = planned(arena, 2, 4, 70)
    tab = new_tab(arena, **PHONE, **RUSSIAN).open()
    tab.menu("Застряли в другой игре?", "Новая игра")
    cards = sum(len(column.up) for column in real.columns)
    taps = enter(tab, visible(real))
    assert taps <= 2.2 * cards
    tab.press("Начать")
    tab.sees("Закрытые карты — наугад")
    panel, named = tab.page.locator(".which-card"), 0

    while not is_won(real):
        with tab.page.expect_response("**/hint") as answer:
            tab.page.get_by_role("button", name="Подсказка").tap()
        before, step = real, step_in(answer.value.json()["hints"][0]["command"])
        real = play(real, step)
        if step == DEAL:
            tab.page.keyboard.press("Space")
        else:
            tab.drag(step.source, step.target, step.count)
        hidden = [card for down, _ in before.columns for card in down]
        hidden += [card for deal in before.stock for card in deal]
        for column, card in cards_that_came_up(before, step, real):
            if len(set(hidden)) > 1:  # the last unknown card is not asked for
                expect(panel).to_contain_text(f"Столбец {column + 1}:")
                name_card(tab, card)
                named += 1
            hidden.remove(card)
        table = visible(real)
        columns = [{"down": down, "up": list(up)} for down, up in table.columns]
        if not is_won(real):
            tab.shows({"columns": columns, "deals_left": table.deals_left, "home": [*table.home]})
    assert tab.until(lambda: tab.state()["status"] == "won")
    assert named >= 20


def test_a_table_is_checked_kept_mended_and_followed(new_tab, server):
    tab = new_tab(server, failing_requests=True, **PHONE, **RUSSIAN, **DARK).goto("/editor")
    tab.sees("Не хватает 104 карт")
    fits(tab)
    tap_number(tab, "Мастей", 4)
    tab.press("К столбцам")
    assert [name_card(tab, card) for card in ("9H", "8S", "9H", "9H")] == [2, 1, 2, 2]
    says(tab, "9♥ больше нет")
    tab.page.reload()
    tab.page.locator(".laid[data-after='2']").tap(position={"x": 10, "y": 5})
    tab.press("Стереть карту")
    assert column_names(tab)[0] == "Столбец 1: девятка червей, девятка червей"
    tab.page.locator("header").get_by_role("button", name="Начать").tap()
    says(tab, "Не хватает 102 карт. Проверьте")
    tab.press("Остаток")
    expect(tab.page.get_by_role("row", name="Черви")).to_contain_text("2222222202222")
    close_dialog(tab)

    tab.press("4 масти")
    tab.press("Текст")
    field = tab.page.get_by_role("textbox")
    field.fill((TYPED / "vertical.txt").read_text())
    tab.press("Выложить")
    says(tab, "Строка 1. Похоже, столбцы записаны сверху вниз")
    field.fill((TYPED / "unknown-count-words.txt").read_text())
    tab.press("Выложить")
    tab.sees("Все 104 карты на месте")
    entered = column_names(tab)
    assert entered[4] == "Столбец 5: 2 закрытые карты, семёрка пик, четвёрка пик"
    tab.press("Очистить")
    tab.press("Отменить")
    tab.page.get_by_role("button", name="Столбец 6").tap()
    fits(tab)
    tab.page.locator("header").get_by_role("button", name="Начать").tap()
    tab.sees("Закрытые карты — наугад")
    tab.page.go_back()
    tab.until(lambda: column_names(tab) == entered)
    tab.page.go_forward()

    # Cards can be named faster than the server hears of them, and a reload asks for the rest.
    tab.press("Сдать")
    tab.sees("Столбец 1: что сдано?")
    fits(tab)
    tab.press("Подсказка")
    says(tab, "Сначала укажите")
    held = []
    tab.page.route("**/guesses", lambda route: held.append(route))
    for card in ("KS", "KS", "AH"):
        name_card(tab, card)
    tab.press("Исправить предыдущую карту")
    tab.sees("Столбец 3: что сдано? (Т♥)")
    name_card(tab, "AS")
    tab.sees("Столбец 4: что сдано?")
    tab.until(lambda: held)[0].abort()
    tab.page.unroute("**/guesses")
    tab.until(lambda: [c["up"][-1] for c in tab.state()["columns"][:3]] == ["KS", "KS", "AS"])
    tab.page.reload()
    tab.sees("Столбец 4: что сдано?")
    expect(tab.page.locator(".mark-unknown")).to_have_count(7)
    tab.press("Отменить")
    expect(tab.page.locator(".mark-unknown")).to_have_count(0)
    tab.press("Вернуть")
    tab.press("Не спрашивать")
    assert tab.agrees(moves=1)["columns"][2]["up"][-1] == "AS"
    tab.press("Указать карты")
    tab.sees("Столбец 4: что сдано?")

    # The replay's deal shows the true cards.
    tab.open(f"/g/{tab.game_id}/replay#1").sees("Закрытые карты — наугад")
    tab.until(lambda: [c["up"][-1] for c in tab.drawn()["columns"][:3]] == ["KS", "KS", "AS"])


def test_a_guess_that_is_lost_gets_a_share_and_stays_labelled(new_tab, arena):
    player = arena.player()
    text = (TYPED / "guess-says-lost.txt").read_bytes()
    game = player.call("POST", "/games/import", content=text)["id"]
    tab = new_tab(arena, player, **PHONE).open(f"/g/{game}")
    tab.press("Can it be won?")
    dialog = tab.dialog("Can I still win?")
    expect(dialog).to_contain_text("different ways for the 30 unknown cards to lie")
    expect(dialog).not_to_contain_text("Every way on")
    fits(tab)
    close_dialog(tab)
    tab.goto(f"/g/{game}/replay").press("Play on")
    tab.until(lambda: "replay" not in tab.page.url)
    fork = tab.leaves(game).game_id
    tab.sees("What this means")
    tab.menu("Same deal again", "New game")
    tab.leaves(fork).sees("What this means")


def test_a_table_that_wins_in_every_try_is_likely_and_not_certain(new_tab, arena):
    player = arena.player()
    columns = ["K Q J", "10 9 8", "7 6", "5 4", "3", "2", "A", "K", "Q", "J"]
    text = "\n".join(["suits: 1", *(f"| {up}" for up in columns), "stock: 1", "home: S S S S S S"])
    game = player.call("POST", "/games/import", content=text.encode())["id"]
    tab = new_tab(arena, player, **PHONE, **RUSSIAN).open(f"/g/{game}")
    tab.press("Какие шансы?")
    tab.sees("Скорее всего, да")
    expect(tab.page.locator(".shares b").last).to_have_text(re.compile(r"\d\s%"))
    fits(tab)


def test_on_a_desktop_a_card_is_typed_and_the_bar_keeps_its_place(new_tab, server):
    player = server.player()
    text = (TYPED / "reference-unknown.txt").read_bytes()
    game = player.call("POST", "/games/import", content=text)["id"]
    desktop = {"width": 1366, "height": 768}
    tab = new_tab(server, player, viewport=desktop, **RUSSIAN).open(f"/g/{game}")
    tab.sees("Какие шансы?")
    bar = tab.page.locator(".controls")
    before = bar.bounding_box()
    tab.press("Сдать")
    tab.sees("Столбец 1: что сдано?")
    assert bar.bounding_box() == pytest.approx(before, abs=4)
    assert tab.page.locator(".which-card").bounding_box()["width"] == desktop["width"]
    tab.page.keyboard.type("10h")
    tab.until(lambda: tab.state()["columns"][0]["up"][-1] == "TH")


def test_a_followed_game_says_that_it_needs_a_connection_and_comes_back(new_tab, server):
    player = server.player()
    tab = unreliable(new_tab(server, player, failing_requests=True))
    ready_for_offline(tab.open())
    text = (TYPED / "reference-unknown.txt").read_bytes()
    game = player.call("POST", "/games/import", content=text)["id"]
    player.command(game, "deal")
    tab.open(f"/g/{game}").open().online().sees("Column 1:")
    disconnect(tab)
    tab.sees("Reconnecting")
    tab.page.keyboard.type("ksksaskh8h8h9h9h0s0s")
    tab.press("Deal")
    says(tab, "No connection to the server.")
    reconnect(tab)
    tab.until(lambda: [c["up"][-1] for c in tab.state()["columns"][-2:]] == ["TS", "TS"])
    tab.agrees(moves=1)

    disconnect(tab)
    tab.page.reload()
    says(tab, "Your game needs a connection.")
    assert tab.shown_id != game
    reconnect(tab)
    says(tab, "so here is your game")
    assert (tab.game_id, tab.agrees()["moves"]) == (game, 1)


def test_a_double_tap_on_start_does_not_deal(new_tab, server):
    tab = unreliable(new_tab(server, failing_requests=True, **PHONE)).goto("/editor")
    tab.press("Text")
    field = tab.page.get_by_role("textbox")
    field.fill((TYPED / "reference-unknown.txt").read_text(encoding="utf-8"))
    disconnect(tab)
    tab.press("Lay it out")
    tab.sees("No connection to the server.")
    assert field.get_attribute("aria-invalid") is None
    reconnect(tab)
    tab.press("Lay it out")
    tab.page.locator(".draft-column").last.tap()
    hand, start = Hand(tab, finger=True), centre(tab.page.locator(".next").bounding_box())
    hand.tap(start)
    tab.sees("What this means")
    deal = tab.online().button("Deal").bounding_box()
    assert deal["x"] < start[0] + 10
    assert deal["y"] < start[1]
    hand.tap((start[0] + 10, start[1]), after=0.2)
    with tab.page.expect_response("**/hint"):  # it waits for any deal, and then for its cards
        hand.tap(centre(tab.button("Hint").bounding_box()), after=1)
    tab.agrees(moves=0)


def test_the_question_gives_way_when_the_player_is_deleted(new_tab, server):
    player = server.player()
    text = (TYPED / "reference-unknown.txt").read_bytes()
    game = player.call("POST", "/games/import", content=text)["id"]
    player.command(game, "deal")
    tab = new_tab(server, player, failing_requests=True, **PHONE).open(f"/g/{game}").online()
    tab.sees("Column 1: which card")
    player.call("DELETE", "/me")
    expect(tab.page.locator(".notice.gone")).to_be_visible()
    expect(tab.page.locator(".which-card")).to_be_hidden()
