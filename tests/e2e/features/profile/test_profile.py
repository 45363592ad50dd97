from playwright.sync_api import expect

from tests.e2e.features.looks import (
    AWKWARD_NAMES,
    DARK,
    MARKUP,
    SMALL_PHONE,
    looks_right,
    offered_link,
    rows,
    says,
)
from tests.support.cases import COUNTED_WIN
from tests.support.races import open_lobby


def test_history_is_paged_and_leads_to_games_races_and_replays(new_tab, server):
    player = server.player()
    won = player.new_game()
    player.play(won, COUNTED_WIN["moves"])
    later = [player.new_game(suits=2, number=str(number)) for number in range(1, 17)]
    for game_id in later:
        player.command(game_id, "deal")
    path = open_lobby(player, *(server.player(name=name) for name in AWKWARD_NAMES))

    tab = new_tab(server, player, **SMALL_PHONE).open(f"/g/{later[0]}")
    tab.menu("My games and profile")
    expect(rows(tab)).to_have_count(15)
    tab.press("Show more")
    expect(rows(tab)).to_have_count(17)
    expect(tab.button("Show more")).to_be_hidden()
    links = tab.page.locator(".row-link").evaluate_all("all => all.map(a => a.pathname)")
    assert sorted(links) == sorted(f"/g/{game_id}" for game_id in [won, *later])
    expect(rows(tab).last).to_contain_text(f"1 suit · {len(COUNTED_WIN['moves'])} movesWon in")
    expect(rows(tab).last).to_contain_text("clean")
    looks_right(tab)
    rows(tab).last.get_by_role("link", name="Replay").click()
    expect(tab.page).to_have_url(f"{server.url}/g/{won}/replay")

    tab.page.go_back()
    tab.page.get_by_role("radio", name="Races").check()
    expect(rows(tab)).to_contain_text([MARKUP])
    looks_right(tab)
    rows(tab).click()
    expect(tab.page).to_have_url(server.url + path.replace("/races/", "/r/"))


def test_a_player_is_named_moves_to_another_device_and_deletes_everything(new_tab, server):
    laptop = new_tab(server, failing_requests=True, **DARK).open()
    laptop.press("Deal")
    laptop.agrees(moves=1)
    game_id = laptop.game_id
    laptop.menu("My games and profile")
    name = laptop.page.get_by_label("Your name")
    expect(name).not_to_have_value("")
    name.fill("W" * 41)
    laptop.press("Save")
    laptop.sees("That name is too long")
    name.fill(f"  {MARKUP} ")
    laptop.press("Save")
    says(laptop, "Name saved.")

    laptop.press("Continue on another device")
    link = offered_link(laptop.dialog("Continue on another device"))
    looks_right(laptop)
    phone = new_tab(server, server.player(name="Somebody"), **SMALL_PHONE).open()
    phone.page.goto(link)
    says(phone, f"You will continue as {MARKUP}.")
    looks_right(phone)
    phone.press("Continue on this device")
    says(phone, f"Welcome back, {MARKUP}!")
    phone.page.get_by_role("link", name="Play", exact=True).click()
    phone.until(phone.drawn)
    assert phone.game_id == game_id

    latecomer = new_tab(server, failing_requests=True)
    latecomer.page.goto(link)
    latecomer.sees("This link has expired or was used already.")

    laptop.sees("This link has been used")
    expect(laptop.page.get_by_role("timer")).to_have_count(0)
    laptop.page.keyboard.press("Escape")
    laptop.press("Delete my data")
    laptop.dialog("Delete your data?")
    looks_right(laptop)
    laptop.press("Delete for good")
    says(laptop, "Your data has been deleted.")
    laptop.sees("No games yet.")
    assert server.guest().refused("GET", f"/games/{game_id}") == (404, "not_found")
    phone.sees("This profile is gone")
    assert laptop.open().game_id != game_id


def test_a_transfer_link_counts_down_by_the_servers_clock(new_tab, arena):
    arena.travel(3_600_000)
    tab = new_tab(arena, arena.player())
    tab.page.clock.install()
    tab.goto("/me").press("Continue on another device")
    first = offered_link(tab.dialog("Continue on another device"))
    tab.page.clock.fast_forward("10:00")
    tab.sees("This link has expired.")
    tab.press("Make a new link")
    assert offered_link(tab.page.locator("dialog[open]")) != first
