"""Changing players in a browser, and leaving one, without losing or leaking anybody."""

import pytest
from playwright.sync_api import expect

from tests.e2e.features.looks import RUSSIAN, looks_right, says
from tests.e2e.fit import SMALLEST_PHONE, flaws_at
from tests.e2e.offline import WITH_WORKER, await_copy

TINY = {"viewport": {"width": 320, "height": 568}, "has_touch": True, "is_mobile": True} | RUSSIAN

_EVERYTHING_STORED = """async () => {
    const answer = (asked) => new Promise((done) => (asked.onsuccess = () => done(asked.result)));
    const found = [{ ...localStorage }, { ...sessionStorage }];
    for (const { name } of await indexedDB.databases()) {
        const database = await answer(indexedDB.open(name));
        for (const store of database.objectStoreNames)
            found.push(await answer(database.transaction(store).objectStore(store).getAll()));
        database.close();
    }
    return JSON.stringify(found);
}"""


def fits(tab):
    looks_right(tab)
    assert flaws_at(tab, SMALLEST_PHONE) == {}


def with_a_game_and_a_key(server, name):
    player = server.player(name=name)
    player.command(player.new_game(), "deal")
    return player, player.post("/me/recovery")["key"]


def traces(tab, *secrets):
    stored = tab.page.evaluate(_EVERYTHING_STORED)
    return [secret for secret in secrets if secret in stored]


@pytest.mark.main_path
def test_a_guest_borrows_a_phone_and_leaves_its_owner_whole(new_tab, server):
    (owner, owners_key), (guest, key) = (with_a_game_and_a_key(server, n) for n in ("Оля", "Гость"))
    tab = new_tab(server, owner, **TINY).goto(f"/transfer#key={key}")
    says(tab, "Этот профиль сохранится")
    expect(tab.page.get_by_role("switch")).not_to_be_checked()
    fits(tab)
    tab.press("Продолжить на этом устройстве")
    says(tab, "С возвращением, Гость!")
    again = server.player(recovery=owners_key)
    assert (again.id, len(again.get("/me/games")["items"])) == (owner.id, 1)
    assert again.get("/me/devices")["total"] == 1

    game = tab.open().game_id
    tab.page.keyboard.press("Space")
    tab.agrees(moves=2)
    assert traces(tab, game, guest.id, "Гость") == [game, guest.id, "Гость"]
    tab.goto("/me").press("Связанные устройства")
    expect(tab.page.locator(".devices li")).to_have_count(2)
    fits(tab)
    tab.press("Выйти: Неизвестное устройство")
    says(tab, "Устройство отключено.")
    assert guest.refused("GET", "/me")[0] == 401
    tab.page.keyboard.press("Escape")
    tab.press("Выйти на этом устройстве")
    tab.dialog("Выйти на этом устройстве")
    fits(tab)
    tab.press("Выйти")
    says(tab, "Вы вышли.")
    assert traces(tab, game, guest.id, "Гость") == []
    assert tab.page.context.cookies() == []
    assert server.player(recovery=key).state(game)["moves"] == 2


def test_the_only_way_in_is_not_signed_out_and_deleting_leaves_nothing(new_tab, server):
    player = server.player(name="Ann")
    tab = new_tab(server, player).open()
    tab.page.keyboard.press("Space")
    tab.agrees(moves=1)
    secrets = [tab.game_id, player.id, "Ann", "spider.draft"]
    tab.goto("/editor").page.get_by_role("group", name="Suits").get_by_text("4").click()
    tab.goto("/me").press("Linked devices")
    tab.press("Sign out: This device")
    tab.sees("Make a key first.")
    tab.press("Cancel")
    assert traces(tab, *secrets) == secrets
    tab.press("Delete my data")
    tab.press("Delete for good")
    says(tab, "Your data has been deleted.")
    assert traces(tab, *secrets) == []


def test_a_table_in_another_tab_leaves_nothing_after_a_deletion(new_tab, server):
    table = new_tab(server, server.player(), failing_requests=True).open()
    table.page.keyboard.press("Space")
    table.agrees(moves=1)
    game = table.game_id
    profile = new_tab(server, beside=table).goto("/me")
    profile.press("Delete my data")
    profile.press("Delete for good")
    says(profile, "Your data has been deleted.")
    expect(table.page.locator(".notice")).to_be_visible()
    assert traces(profile, game) == []


def test_an_app_on_the_home_screen_offers_to_sign_in_by_a_pasted_link(new_tab, server):
    player, _ = with_a_game_and_a_key(server, "Оля")
    tab = new_tab(server, **TINY)
    tab.page.add_init_script("navigator.standalone = true")
    tab.open().sees("Уже играли в Safari?")
    fits(tab)
    tab.page.get_by_role("link", name="Войти").click()
    link = f"{server.url}/transfer#{player.post('/me/transfers')['code']}"
    tab.page.get_by_label("Ключ восстановления").fill(link)
    fits(tab)
    tab.press("Далее")
    tab.press("Продолжить на этом устройстве")
    says(tab, "С возвращением, Оля!")


def test_a_return_after_a_restart_gets_the_new_options_and_keeps_the_typed_name(
    new_tab, start_server
):
    server = start_server()
    player = server.player(name="Ann")
    tab = await_copy(new_tab(server, player, **WITH_WORKER).open())
    stale = new_tab(server, player, failing_requests=True).goto("/me")
    stale.page.get_by_label("Your name").fill("Anna")
    tab.page.goto("about:blank")
    server.stop()
    server.settings |= {"names": "generated", "site_name": "Club"}
    server.start()

    tab.goto("/me")
    expect(tab.page.get_by_role("button", name="Another name")).to_be_visible()
    assert "Club" in tab.page.title()
    stale.press("Save")
    says(stale, "This server now makes up all names")
    expect(stale.page.get_by_role("button", name="Another name")).to_be_visible()
    race = server.player().post("/races", {"suits": 1})["id"]
    tab.goto(f"/r/{race}").press("Join")
    tab.sees("Leave")

    server.stop()
    del server.settings["names"]
    server.start()
    assert player.get("/me")["name"] == "Ann"
