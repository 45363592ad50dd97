"""Solo games are played on the device, and reach the server whole, once and in order."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from tests.e2e.network import (
    CLOCK,
    disconnect,
    ready_for_offline,
    reconnect,
    stored_copies,
    unreliable,
)
from tests.e2e.positions import MIXED
from tests.e2e.tab import table_of
from tests.support.api import move
from tests.support.cases import COUNTED_WIN, start_of
from tests.support.partners import partner_at
from tests.support.time_travel import DAY, TravellingServer

*ALL_BUT_LAST, LAST = COUNTED_WIN["moves"]
NO_STORAGE = (
    "IDBObjectStore.prototype.put = () => { throw new DOMException('', 'QuotaExceededError') }"
)


@pytest.fixture
def device(new_tab, server):
    """A player's browser at `/`, which has been online long enough to go without."""

    def open_device(start=MIXED, moves=(), on=server, script="", **options):
        player = on.player()
        game = player.new_game(**start)
        if moves:
            player.post(f"/games/{game}/batch", {"commands": list(moves)})
        tab = unreliable(new_tab(on, player, failing_requests=True, **options), script)
        tab.player = player
        ready_for_offline(tab.open(f"/g/{game}")).open().online()
        assert tab.game_id == game
        return tab

    return open_device


def moves_shown(tab, count):
    expect(tab.page.locator(".meter")).to_contain_text(f"Moves {count}")


def deal(tab, moves):
    tab.page.keyboard.press("Space")
    moves_shown(tab, moves)


def start_another(tab, *choices):
    before = tab.shown_id
    tab.press("New game")
    for choice in choices:
        tab.dialog("New game").get_by_label(choice, exact=True).check()
    tab.press("Start")
    tab.until(lambda: tab.shown_id != before and tab.drawn())


def win(tab):
    tab.drag(LAST["from"], LAST["to"], LAST["count"])
    return tab.dialog("You won!")


def played(player):
    return player.get("/me/games", played=True)["items"]


def until_played(tab, player, moves):
    """Waits until the player's history has games of these moves, and gives them in that order."""
    tab.until(lambda: sorted(game["moves"] for game in played(player)) == sorted(moves))
    return sorted(played(player), key=lambda game: moves.index(game["moves"]))


def test_cards_turn_offline_survive_a_reload_and_no_hidden_one_is_in_the_page(device):
    tab = device({"suits": 4, "number": "617"})
    disconnect(tab)
    deal(tab, 1)
    dealt = tab.until(tab.drawn)
    assert [len(column["up"]) for column in dealt["columns"]] == [2] * 10
    assert tab.page.locator("[data-card]").count() == 20
    expect(tab.page.locator(".offline-mark")).to_have_text("Offline")
    expect(tab.page.get_by_text("Reconnecting")).to_be_hidden()
    tab.press("Hint")
    expect(tab.page.locator(".mark-hint").first).to_be_visible()

    tab.page.reload()
    tab.shows(dealt)
    deal(tab, 2)
    assert tab.state()["moves"] == 0
    reconnect(tab)
    tab.agrees(moves=2)
    expect(tab.page.locator(".offline-mark")).to_be_hidden()
    assert tab.player.get(f"/games/{tab.game_id}/result")["hints"] == 1


def test_an_unsent_win_and_later_games_show_at_once_and_count_in_order(device):
    tab = device(start_of(COUNTED_WIN), ALL_BUT_LAST)
    suits, won = COUNTED_WIN["suits"], len(COUNTED_WIN["moves"])
    disconnect(tab)
    expect(win(tab).get_by_text("New record")).to_have_count(2)
    tab.sees("Clean win")
    tab.press("Same deal again")
    moves_shown(tab, 0)
    deal(tab, 1)
    start_another(tab)  # which ends the streak, if it is counted after the win
    for moves in (1, 2, 3):
        deal(tab, moves)
    start_another(tab, "4 suits", "Hard")
    expect(tab.page.locator(".game-summary")).to_contain_text("4 suits · HardWinnable")
    deal(tab, 1)
    deal(tab, 2)
    tab.page.keyboard.press("?")
    expect(tab.page.get_by_role("row", name="Won")).to_contain_text("1 (33%)")
    counted_here = tab.page.evaluate("JSON.parse(localStorage['spider.tally']).stats")

    reconnect(tab)
    latest, again, *_ = until_played(tab, tab.player, [2, 1, 3, won])
    assert (latest["game"]["winnable"], latest["game"]["difficulty"]) == (True, "hard")
    assert (latest["id"], again["number"]) == (tab.game_id, str(COUNTED_WIN["number"]))
    stats = tab.player.get("/me/stats")
    assert stats == counted_here
    assert [stats[str(suits)][name] for name in ("played", "won", "current_streak")] == [3, 1, 0]


@pytest.mark.slow
@pytest.mark.parametrize("where", ["here", "before the device had the game"])
def test_a_hint_from_the_server_keeps_an_offline_win_from_being_clean(new_tab, server, where):
    player = server.player()
    game = player.new_game(**start_of(COUNTED_WIN))
    player.post(f"/games/{game}/batch", {"commands": ALL_BUT_LAST})
    if where != "here":
        player.get(f"/games/{game}/hint")
    tab = unreliable(new_tab(server, player, failing_requests=True))
    ready_for_offline(tab.open(f"/g/{game}")).online()
    if where == "here":
        tab.press("Hint")
        expect(tab.page.locator(".mark-hint").first).to_be_visible()
    disconnect(tab)
    win(tab)
    counted_here = tab.page.evaluate("JSON.parse(localStorage['spider.tally']).stats")
    reconnect(tab)
    tab.agrees(status="won")
    assert (player.get("/me/stats"), counted_here["1"]["clean_wins"]) == (counted_here, 0)


@pytest.mark.slow
@pytest.mark.parametrize("touched", [False, True])
def test_word_of_a_branch_does_not_give_way_to_the_later_game(device, new_tab, server, touched):
    tab = device({"suits": 1, "number": "617"}, [{"type": "deal"}])
    first = tab.game_id
    disconnect(tab)
    deal(tab, 2)
    tab.until(lambda: len(stored_copies(tab)[0]["commands"]) == 2)
    again = new_tab(server, beside=tab, failing_requests=True)
    tab.page.close()
    tab.player.command(first, "undo")
    again.open().sees("Offline")
    if touched:
        again.page.keyboard.press("Shift")
    # The statistics are the last thing that a page asks for on connecting.
    with again.page.expect_request("**/me/stats"):
        reconnect(again)
    expect(again.page.locator(".notice")).to_contain_text(["now a game of their own"])
    expect(again.page.locator(".notice")).to_have_count(1)
    again.leaves(first).agrees(moves=2)


@pytest.mark.slow
def test_of_two_notices_the_later_is_shown_first(device):
    tab = device(start_of(COUNTED_WIN), ALL_BUT_LAST)
    disconnect(tab)
    win(tab).get_by_role("button", name="Close").click()
    tab.player.command(tab.game_id, "undo")
    reconnect(tab)
    shown = tab.page.locator(".notice:visible")
    tab.sees("now a game of their own")
    expect(shown).to_have_count(1)
    shown.get_by_role("button", name="Close").click()
    expect(shown).to_contain_text("Won in")


@pytest.mark.slow
def test_two_devices_that_play_on_from_one_point_keep_both_lines(device):
    tab = device({"suits": 1, "number": "617"}, [{"type": "deal"}])
    first = tab.game_id
    disconnect(tab)
    deal(tab, 2)
    deal(tab, 3)
    tab.player.command(first, "undo")
    reconnect(tab)
    tab.sees("Your moves here are now a game of their own.")
    tab.leaves(first).agrees(moves=3)
    assert tab.player.get("/me/stats")["1"]["played"] == 1
    tab.online().press("Undo")
    branch = tab.game_id
    tab.agrees(moves=2)
    tab.press("Open the other one")
    assert (tab.leaves(branch).game_id, tab.agrees(undos=1)["moves"]) == (first, 0)


@pytest.mark.slow
def test_a_partner_takes_the_game_to_the_server_and_it_comes_back(device):
    tab = device()
    tab.drag(2, 1)
    tab.agrees(moves=1)
    partner = partner_at(tab.game_id, tab.player)
    expect(tab.page.get_by_role("button", name="Pause")).to_be_hidden()
    partner.command(tab.game_id, move(8, 1, 3))
    tab.agrees(moves=2)
    tab.press("Undo")
    tab.agrees(moves=1)

    tab.player.call("DELETE", f"/games/{tab.game_id}/invitation")
    expect(tab.page.get_by_role("button", name="Pause")).to_be_visible()
    disconnect(tab)
    tab.drag(0, 6)
    assert tab.until(tab.drawn)["columns"][0]["up"] not in ([], ["8H"])
    reconnect(tab)
    tab.agrees(moves=2)


def test_the_clock_is_kept_offline_and_through_a_reload_whatever_the_date(device):
    tab = device(start_of(COUNTED_WIN), ALL_BUT_LAST, script=CLOCK)
    disconnect(tab)
    tab.page.evaluate("skipped = 47 * 60_000; dateOffset = 3 * 86_400_000")
    expect(tab.page.get_by_role("timer")).to_contain_text("47:")
    tab.page.reload()
    tab.page.evaluate("dateOffset = -3 * 86_400_000")
    tab.until(tab.drawn)
    shown = win(tab).locator(".tiles b").first.inner_text()
    reconnect(tab)
    seconds = tab.agrees(status="won")["clock"]["elapsed_ms"] // 1000
    assert (seconds // 60, shown) == (47, f"47:{seconds % 60:02}")


@pytest.mark.slow
def test_two_offline_tabs_stay_in_step(device, new_tab, server):
    tab = device({"suits": 1, "number": "617"})
    disconnect(tab)
    second = new_tab(server, beside=tab, failing_requests=True).open()
    deal(second, 1)
    moves_shown(tab, 1)
    deal(tab, 2)
    moves_shown(second, 2)
    reconnect(tab)
    tab.agrees(moves=2)
    second.agrees(moves=2)
    assert len(played(tab.player)) == 1


@pytest.mark.slow
def test_the_device_brings_back_what_a_restored_backup_lacks(device, start_server, tmp_path):
    (live := tmp_path / "live").mkdir()
    server = start_server(live / "spider.sqlite3")
    tab = device({"suits": 1, "number": "617"}, [{"type": "deal"}], on=server)
    server.stop()
    shutil.copytree(live, tmp_path / "backup")
    server.start()
    deal(tab, 2)
    tab.agrees(moves=2)
    start_another(tab)
    deal(tab, 1)
    before = [game["id"] for game in until_played(tab, tab.player, [1, 2])]
    tab.online()

    server.stop()
    shutil.rmtree(live)
    shutil.copytree(tmp_path / "backup", live)
    server.start()
    tab.until(
        lambda: (
            {game["id"]: game["moves"] for game in played(tab.player)}
            == dict(zip(before, [1, 2], strict=True))
        )
    )
    assert tab.player.get("/me/stats")["1"]["played"] == 2
    deal(tab.online(), 2)
    tab.agrees(moves=2)


def test_a_lost_game_is_brought_back_while_a_later_one_is_offered(device, start_server, tmp_path):
    (live := tmp_path / "live").mkdir()
    server = start_server(live / "spider.sqlite3")
    tab = device({"suits": 1, "number": "617"}, on=server)
    server.stop()
    shutil.copytree(live, tmp_path / "backup")
    server.start()
    deal(tab, 1)
    start_another(tab)
    until_played(tab, tab.player, [1])
    tab.goto("/healthz")

    server.stop()
    shutil.rmtree(live)
    shutil.copytree(tmp_path / "backup", live)
    server.start()
    tab.player.play(tab.player.new_game(), [{"type": "deal"}] * 2)
    held = []
    tab.page.route("**/me/games?*", lambda route: held.append(route), times=1)
    tab.open().page.keyboard.press("Shift")
    tab.until(lambda: held)[0].continue_()
    expect(tab.page.get_by_text("You have a later game from another device.")).to_be_visible()
    until_played(tab, tab.player, [1, 2])


@pytest.mark.slow
@pytest.mark.parametrize("change", ["deleted", "replaced"])
def test_unsent_games_go_to_another_player_only_when_asked(device, server, change):
    tab = device({"suits": 1, "number": "617"})
    disconnect(tab)
    deal(tab, 1)
    start_another(tab)
    deal(tab, 1)
    deal(tab, 2)
    tab.goto("/healthz")
    if change == "deleted":
        tab.player.call("DELETE", "/me")
    else:
        tab.page.context.clear_cookies(name=re.compile("^spider_session"))
        cookie = {"name": "spider_session", "value": server.player().token, "httpOnly": True}
        tab.page.context.add_cookies([cookie | {"url": server.url}])
    reconnect(tab)

    def moves_of_new_player():
        games = tab.page.request.get(f"{server.url}/api/v1/me/games?played=true").json()
        return sorted(game["moves"] for game in games["items"])

    expect(tab.goto().dialog("Unsent games")).to_contain_text("2 unsent games")
    tab.press("Not now")
    tab.goto("/healthz").goto().dialog("Unsent games")
    assert moves_of_new_player() == []
    if change == "deleted":
        tab.press("Add to my profile")
        tab.until(lambda: moves_of_new_player() == [1, 2])
    else:
        tab.press("Delete")
        tab.until(lambda: not any(copy["commands"] for copy in stored_copies(tab)))
        assert moves_of_new_player() == []


@pytest.mark.slow
def test_an_offline_table_learns_that_its_player_was_deleted_and_the_game_can_go_on(
    new_tab, server
):
    player = server.player()
    tab = unreliable(new_tab(server, player, failing_requests=True))
    ready_for_offline(tab.open(f"/g/{player.new_game(suits=1, number='617')}")).online()
    disconnect(tab)
    deal(tab, 1)
    player.call("DELETE", "/me")
    reconnect(tab)
    notice = tab.page.locator(".notice")
    expect(notice).to_contain_text("This profile is gone")
    notice.get_by_role("button", name="New game").click()
    tab.dialog("Unsent games")
    tab.press("Add to my profile")
    tab.goto("/me").page.locator(".row-link").click()
    moves_shown(tab, 1)
    deal(tab, 2)
    tab.agrees(moves=2, number="617")


@pytest.mark.slow
def test_the_table_opens_while_the_network_passes_nothing_and_then_catches_up(device):
    tab = device({"suits": 1, "number": "617"}, [{"type": "deal"}])
    here, state = tab.game_id, tab.state()
    later = tab.player.new_game(suits=2, number="5")
    tab.player.command(later, "deal")
    disconnect(tab, "silent")
    tab.goto("/healthz").open().shows(state)
    reconnect(tab)
    tab.sees("Going on with the game from your other device.")
    assert tab.leaves(here).game_id == later
    tab.agrees(suits=2, moves=1)


@pytest.mark.slow
def test_unsent_moves_survive_closing_a_tab_that_has_no_service_worker(device, new_tab, server):
    plain_http = "delete Navigator.prototype.locks; delete Crypto.prototype.subtle"
    tab = device(script=plain_http, service_workers="block")
    disconnect(tab)
    tab.drag(2, 1)
    moves_shown(tab, 1)
    second = new_tab(server, beside=tab, failing_requests=True)
    tab.page.close()
    reconnect(second)
    second.open().agrees(moves=1)


@pytest.mark.slow
def test_without_storage_play_goes_on_and_offline_the_page_warns(new_tab, server):
    player = server.player()
    tab = unreliable(new_tab(server, player, failing_requests=True), NO_STORAGE)
    tab.open(f"/g/{player.new_game()}").online()
    deal(tab, 1)
    tab.agrees(moves=1)
    warning = tab.page.get_by_text("not keeping your moves")
    expect(warning).to_be_hidden()
    disconnect(tab)
    deal(tab, 2)
    expect(warning).to_be_visible()
    reconnect(tab)
    tab.agrees(moves=2)
    expect(warning).to_be_hidden()


@pytest.mark.slow
def test_the_cookie_alone_finds_all_that_was_sent(device):
    tab = device({"suits": 1, "number": "617"})
    start_another(tab)
    deal(tab, 1)
    game, state = tab.game_id, tab.agrees(moves=1)
    tab.goto("/healthz").page.evaluate(
        """() => new Promise((resolve) => {
            localStorage.clear();
            indexedDB.deleteDatabase("spider.journal").onsuccess = resolve;
        })"""
    )
    assert (tab.open().game_id, tab.drawn()) == (game, table_of(state))


@pytest.mark.slow
def test_offline_a_number_is_dealt_the_history_has_it_and_a_link_waits(device):
    tab = device()
    disconnect(tab)
    tab.press("New game")
    tab.page.get_by_text("Deal by number").click()
    tab.page.get_by_label("Deal number").fill("99999999999")
    tab.press("Start")
    tab.until(lambda: tab.shown_id.startswith("local-") and tab.drawn())
    deal(tab, 1)
    tab.menu("Let friends watch", "Together")
    tab.sees("No connection to the server.")
    tab.goto("/daily").sees("No connection to the server.")
    tab.press("Play")
    moves_shown(tab, 1)
    tab.goto("/me").sees("not sent yet")
    tab.page.locator(".row-link").click()
    moves_shown(tab, 1)
    reconnect(tab)
    tab.agrees(moves=1, number="99999999999")


@pytest.mark.slow
def test_an_open_profile_stops_saying_unsent_once_the_game_is_sent(device):
    tab = device({"suits": 1, "number": "617"})
    disconnect(tab)
    deal(tab, 1)
    tab.goto("/me").sees("not sent yet")
    reconnect(tab)
    expect(tab.page.get_by_text(re.compile("not sent yet|No connection"))).to_have_count(0)
    expect(tab.page.locator(".row-link")).to_contain_text(["1 move"])
    expect(tab.page.locator(".row-link")).to_have_count(1)


@pytest.mark.slow
def test_a_game_that_the_server_swept_as_unplayed_comes_back(device, tmp_path):
    with TravellingServer(tmp_path / "spider.sqlite3") as server:
        tab = device({"suits": 1, "number": "617"}, on=server)
        swept = tab.game_id
        tab.player.command(tab.player.new_game(), "deal")  # or the player would be swept too
        disconnect(tab)
        deal(tab, 1)
        deal(tab, 2)
        server.stop()
        server.travel(91 * DAY)
        server.start()
        tab.until(lambda: tab.page.request.get(f"{server.url}/api/v1/games/{swept}").status == 404)
        reconnect(tab)
        tab.until(lambda: tab.page.request.get(f"{server.url}/api/v1/games/{swept}").ok)
        assert (tab.agrees(moves=2)["number"], tab.game_id) == ("617", swept)
        assert tab.player.get("/me/stats")["1"]["played"] == 2
