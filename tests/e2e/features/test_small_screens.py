"""On a phone, upright or on its side, nothing on these pages is cut, touches or is covered."""

import pytest
from playwright.sync_api import expect

from tests.e2e.browser import PHONE
from tests.e2e.features.looks import WIDEST, close_dialog
from tests.e2e.features.races.test_races import end_countdown, page_of
from tests.e2e.fit import OTHER_PHONES, SMALLEST_PHONE, TABLETS, flaws, flaws_at
from tests.e2e.positions import ONE_MOVE_FROM_A_WIN, STUCK, TALL
from tests.support.api import move, some_move
from tests.support.cases import COUNTED_WIN, start_of
from tests.support.puzzles import entry_with
from tests.support.races import await_status, open_lobby
from tests.support.secret_deals import winning_line
from tests.support.time_travel import DAY, MINUTE

pytestmark = pytest.mark.timeout(300)  # many views at many sizes, on a machine that may be busy

# Only these may be cut short. Every other player has a name that is short enough for any place.
LONG_NAMES = [WIDEST]


class Walk:
    """Goes from view to view, and gathers the flaws of each."""

    def __init__(self, new_tab, server, locale, sizes, large_print=False):
        self.large_print = large_print
        self.new_tab, self.server, self.locale, self.sizes = new_tab, server, locale, sizes
        self.player = server.player(name="Мия")
        self.tab = self.as_player(self.player)
        self.found = {}

    def as_player(self, player):
        tab = self.new_tab(self.server, player, locale=self.locale, **PHONE)
        if self.large_print:
            tab.page.add_init_script(
                """localStorage["spider.settings"] ??= '{"largePrint": true}';"""
            )
        return tab

    def word(self, english, russian):
        return russian if self.locale == "ru" else english

    def look(self, view, shown, tab=None):
        """`shown` selects the last thing that the view waits for."""
        tab = tab or self.tab
        expect(tab.page.locator(shown).first).to_be_visible()
        expect(tab.page.locator("[aria-busy=true]")).to_have_count(0)
        for flaw, sizes in flaws_at(tab, self.sizes, LONG_NAMES).items():
            self.found[f"{view}: {flaw}"] = " ".join(sizes)

    def dialog(self, view, shown="h2"):
        """Looks at the open dialog with everything in it unfolded, and closes it."""
        expect(self.tab.page.locator(f"dialog[open] {shown}").first).to_be_visible()
        self.tab.page.locator("dialog details").evaluate_all(
            "all => all.forEach(d => d.open = true)"
        )
        self.look(view, "dialog[open]")
        close_dialog(self.tab)

    def menu(self, english, russian, under=("Menu", "Меню")):
        self.tab.menu(self.word(english, russian), self.word(*under))
        expect(self.tab.page.locator(".menu-dialog")).to_have_count(0)

    def press(self, english, russian):
        self.tab.press(self.word(english, russian))

    def finish(self):
        assert not self.found, "\n".join(f"{flaw} at {at}" for flaw, at in self.found.items())


@pytest.fixture(
    params=[
        pytest.param(("ru", SMALLEST_PHONE), id="ru-smallest"),
        pytest.param(("ru", OTHER_PHONES), id="ru-others"),
        pytest.param(("ru", SMALLEST_PHONE + TABLETS, True), id="ru-large-print"),
        pytest.param(("en-GB", [*SMALLEST_PHONE, (360, 640)]), id="en"),
    ]
)
def walk(request, new_tab, arena):
    return Walk(new_tab, arena, *request.param)


def test_the_check_finds_each_kind_of_flaw(new_tab, server):
    tab = new_tab(server)
    tab.page.set_content(
        """<p style="width: 3em; overflow: hidden; white-space: nowrap">Cut short by its box</p>
        <p style="width: 3em; overflow: hidden; white-space: nowrap">A very long name</p>
        <p style="display: flex"><b>Left</b><b>Right</b></p>
        <p style="display: flex; gap: 1em"><b>Well</b><b>apart</b></p>
        <p>Under<i style="position: absolute; left: 0; padding: 1em; background: red"></i></p>"""
    )
    assert flaws(tab, ["A very long name"]) == [
        '"Cut short by its box" is cut by p',
        '"Left" touches "Right"',
        '"Under" is covered by i',
    ]


def test_the_table_and_its_dialogs(walk):
    tab, player = walk.tab, walk.player
    player.play(player.new_game(), COUNTED_WIN["moves"])
    tab.open(f"/g/{player.new_game(suits=1, winnable=True, difficulty='medium')}")
    walk.look("table", ".proven")
    walk.press("Menu", "Меню")
    walk.dialog("menu")
    new_game, together = ("New game", "Новая игра"), ("Together", "Вместе")
    for names, shown in [
        (new_game, ".choice"),
        (("Rules and statistics", "Правила и статистика"), ".statistics"),
        (together, "button >> nth=3"),
    ]:
        walk.press(*names)
        walk.dialog(names[0], shown)
    for english, russian, under, shown in [
        ("Settings", "Настройки", ("Menu", "Меню"), ".toggle"),
        ("Can I still win?", "Ещё можно выиграть?", ("Menu", "Меню"), ".actions"),
        ("Let friends watch", "Позвать зрителей", together, ".qr svg"),
        ("Open or save", "Открыть или сохранить", new_game, "textarea"),
    ]:
        walk.menu(english, russian, under)
        walk.dialog(english, shown)
    walk.menu("Settings", "Настройки")
    tab.page.locator(".page-tabs input").last.check()
    walk.dialog("settings of play")
    walk.finish()


def test_the_solvers_line_and_the_endings(walk):
    tab, player = walk.tab, walk.player
    tab.open(f"/g/{player.new_game(**start_of(COUNTED_WIN))}")
    walk.menu("Can I still win?", "Ещё можно выиграть?")
    tab.page.locator("dialog .primary").click()
    walk.look("verdict", ".verdict")
    tab.page.locator("dialog .primary").click()
    walk.look("winning line", ".winning-line")

    stuck = player.new_game(**STUCK)
    player.play(stuck, [move(0, 1)])
    tab.open(f"/g/{stuck}")
    walk.look("stuck", ".notice")

    tab.open(f"/g/{player.new_game(**ONE_MOVE_FROM_A_WIN)}").tap(1, 3)
    walk.dialog("win", ".tiles")
    walk.look("won", ".notice")
    walk.finish()


def test_a_watched_table_and_its_replay(walk):
    tab, player, server = walk.tab, walk.player, walk.server
    game_id = player.new_game(**TALL)
    tab.open(f"/g/{game_id}")
    watcher = walk.as_player(server.player(name=WIDEST)).open(f"/g/{game_id}")
    walk.look("watching", ".cheer", watcher)
    walk.look("watched", ".crowd-count")

    tab.open(f"/g/{(game_id := player.new_game())}").online()
    with server.player(name=WIDEST).socket(game_id) as friend:
        expect(tab.page.locator(".crowd-count")).to_be_visible()
        friend.send(some_move(player.state(game_id)) | {"type": "suggest"})
        walk.look("suggestion", ".suggestion")
        tab.page.locator(".crowd-count").click()
        walk.dialog("who is here")

    won = player.new_game()
    player.play(won, COUNTED_WIN["moves"])
    tab.open(f"/g/{won}/replay#60")
    walk.look("replay", ".scrubber")
    player.play(hasty := player.new_game(), ["deal", "deal"])
    tab.open(f"/g/{hasty}/review")
    walk.look("coach", ".mistakes .line")
    walk.finish()


def test_the_lessons_and_a_puzzle(walk):
    tab = walk.tab
    for number in (1, 5, 7):
        tab.goto(f"/lessons#{number}")
        walk.look(
            f"lesson {number}", f".lesson-pips .reached:nth-child({number}):not(:has(+ .reached))"
        )
    tab.goto(f"/puzzles/{entry_with('empty', 5, suits=2).id}")
    walk.look("puzzle", ".puzzle .card")
    walk.press("Give up", "Сдаться")
    tab.sees(walk.word("Your rating is now", "Ваш рейтинг теперь"))
    walk.look("missed puzzle", ".remark .button")
    walk.press("Solution", "Решение")
    walk.press("Forward", "Вперёд")
    walk.look("solution", ".remark .button")
    tab.page.get_by_role("button", name=walk.word("More", "Ещё"), exact=True).click()
    walk.dialog("puzzle options")
    walk.finish()


def test_the_daily_deal_the_gallery_and_the_profile(walk):
    tab, player, server = walk.tab, walk.player, walk.server
    server.travel(DAY)
    today = player.get("/daily")["today"]
    for rival in (server.player(name=WIDEST), server.player(name="Лев"), player):
        game_id = rival.post(f"/daily/{today}/1/games")["id"]
        line = winning_line(server, game_id)
        rival.command(game_id, line[0])
        server.travel(12 * MINUTE)
        rival.play(game_id, line[1:])
    tab.open(f"/g/{game_id}")
    walk.dialog("daily win", ".stack .actions")
    walk.look("daily table", ".notice")
    tab.goto("/daily")
    walk.look("daily", "ol.rows .mine")

    for owner in (server.player(name=WIDEST), server.player(name="Лев", bot=True)):
        owner.connect(f"{open_lobby(owner, listed=True)}/ws")
        owner.command(owner.new_game(suits=4, listed=True), "deal")
    tab.goto("/live")
    expect(tab.page.locator(".rows > li").first).to_be_visible()
    walk.look("gallery", ".game-card")
    tab.goto("/race")
    walk.look("quick races", ".hub-content h2")

    player.command(player.new_game(suits=1, winnable=True, difficulty="medium"), "deal")
    tab.goto("/me")
    walk.look("profile", ".row-link")
    walk.press("Continue on another device", "на другом устройстве")
    walk.dialog("transfer", ".qr svg")
    walk.press("Recovery key", "Ключ восстановления")
    walk.press("Make a key", "Создать ключ")
    walk.dialog("recovery key", ".qr svg")
    walk.press("Delete my data", "Удалить мои данные")
    walk.dialog("deletion")
    walk.finish()


def test_a_race_from_the_waiting_room_to_the_rematch(walk):
    tab, player, server = walk.tab, walk.player, walk.server
    rival = server.player(name=WIDEST)
    path = open_lobby(player, rival, computers=["easy", "medium", "hard"], spectators="blind")
    tab.goto(page_of(path))
    walk.look("waiting room", ".seats li")
    player.post(f"{path}/start")
    board = end_countdown(server, path)[0]
    expect(tab.page.locator(".playable")).to_be_visible()
    expect(tab.page.locator(".countdown")).to_have_count(0)
    walk.look("race", ".lanes")
    tab.page.locator(".lanes").click()
    walk.dialog("race menu", ".standings")
    watcher = walk.as_player(server.player()).goto(page_of(path))
    expect(watcher.page.locator(".blind-progress")).to_have_count(5)
    walk.look("blind stands", ".blind-progress", watcher)

    player.play(board, winning_line(server, board))
    server.travel(60 * MINUTE)
    await_status(player, path, "finished")
    walk.look("results", ".standings a")
    rival.post(f"{path}/rematch")
    walk.look("rematch", ".seats li")
    tab.goto("/me")
    walk.look("reminder", ".reminder")
    tab.open()
    walk.look("reminder at the table", ".reminder")
    walk.finish()
