from playwright.sync_api import expect

from tests.e2e.features.looks import SMALL_PHONE, looks_right, says
from tests.support.cases import COUNTED_WIN


def test_a_saved_key_brings_a_player_back_and_keeps_the_games_played_meanwhile(new_tab, server):
    player = server.player(name="Ann")
    player.command(player.new_game(), "deal")
    laptop = new_tab(server, player).goto("/me")
    laptop.press("Recovery key")
    laptop.press("Make a key")
    key = laptop.page.get_by_role("textbox", name="Recovery key").input_value()
    with laptop.page.expect_download() as saved:
        laptop.page.get_by_role("link", name="Save as a file").click()
    assert key in saved.value.path().read_text(encoding="utf-8")
    expect(laptop.page.locator(".qr svg")).to_be_visible()
    looks_right(laptop)

    stranger = server.player()
    stranger.command(stranger.new_game(), "deal")
    phone = new_tab(server, stranger, failing_requests=True, **SMALL_PHONE).goto("/me")
    phone.press("Sign in with a key")
    for typed, answer in (
        (key[:-1], "That is not a whole key"),
        ("0" * 24, "No player has this key"),
        (saved.value.path().read_text(encoding="utf-8"), "continue as Ann"),
    ):
        phone.page.get_by_label("Recovery key").fill(typed)
        phone.press("Next")
        says(phone, answer)
    expect(phone.page.get_by_role("switch", name="Keep this browser’s games")).to_be_checked()
    looks_right(phone)
    phone.press("Continue on this device")
    says(phone, "Welcome back, Ann!")
    expect(phone.page.locator(".row-link")).to_have_count(2)

    phone.open().online()
    laptop.page.keyboard.press("Escape")
    laptop.press("Linked devices")
    expect(laptop.page.locator(".devices li")).to_have_count(2)
    laptop.press("Sign the others out")
    laptop.sees("No other device plays as you.")
    says(phone, "This profile is gone")


def test_my_own_transfer_link_warns_of_nothing(new_tab, server):
    player = server.player(name="Ann")
    player.command(player.new_game(), "deal")
    tab = new_tab(server, player).goto(f"/transfer#{player.post('/me/transfers')['code']}")
    says(tab, "This browser already plays as Ann.")
    expect(tab.page.locator(".caution")).to_have_count(0)


def test_the_third_win_mentions_the_key_once(new_tab, server):
    player = server.player()
    tab = new_tab(server, player)
    reminders = []
    for _ in range(4):
        player.play(game := player.new_game(), COUNTED_WIN["moves"])
        tab.goto(f"/g/{game}").dialog("You won")
        tab.page.wait_for_load_state("networkidle")
        if len(reminders) == 2:
            tab.sees("Get a recovery key")
        reminders.append(tab.page.get_by_text("Get a recovery key").count())
    assert reminders == [0, 0, 1, 0]


def test_a_lost_answer_to_a_new_key_warns_that_the_old_may_be_dead(new_tab, server):
    player = server.player()
    old_key = player.post("/me/recovery")["key"]
    tab = new_tab(server, player, failing_requests=True).goto("/me")
    tab.page.route("**/me/recovery", lambda route: (route.fetch(), route.abort()), times=1)
    tab.press("Recovery key")
    tab.press("Make a new key")
    says(tab, "your old key may have stopped working")
    assert server.guest().refused("POST", "/sessions", {"recovery": old_key}) == (404, "not_found")
    tab.press("Make a new key")
    key = tab.page.get_by_role("textbox", name="Recovery key").input_value()
    assert server.guest().post("/sessions", {"recovery": key})["player"]["id"] == player.id
