from playwright.sync_api import expect

from tests.e2e.features.looks import (
    AWKWARD_NAMES,
    EMOJI,
    MARKUP,
    SMALL_PHONE,
    WIDEST,
    looks_right,
    rows,
    says,
    together,
)
from tests.support.races import open_lobby


def test_the_gallery_shows_only_what_was_listed(start_server, play, new_tab):
    server = start_server()
    visitor = new_tab(server, **SMALL_PHONE).goto("/live")
    visitor.sees("Nobody is showing a game right now.")

    owner = play(on=server)
    owner.player.call("PATCH", "/me", {"name": EMOJI})
    together(owner, "Let friends watch")
    listing = owner.dialog("Let friends watch").get_by_label("Show this game")
    listing.check()
    for name in AWKWARD_NAMES:
        open_lobby(server.player(name=name), listed=True)
    server.player(name=MARKUP, bot=True).new_game(suits=2, number="7", listed=True)
    hidden = server.player(name="Unlisted")
    hidden.new_game()
    open_lobby(hidden)

    cards = rows(visitor, ".game-cards")
    expect(cards).to_contain_text([f"{MARKUP}bot", EMOJI])
    expect(rows(visitor)).to_contain_text(AWKWARD_NAMES[::-1])
    expect(cards.last.locator("[data-card]")).to_have_count(10)
    assert "Unlisted" not in visitor.page.inner_text("main")
    looks_right(visitor)
    rows(visitor).first.get_by_role("link", name="Join").click()
    says(visitor, f"{WIDEST} invites you to race.")
    visitor.page.go_back()
    cards.last.click()
    visitor.sees("Watching · 1 suit")

    listing.uncheck()
    visitor.until(lambda: len(hidden.get("/live/games")["items"]) == 1)
    together(visitor, "Live now")
    expect(cards).to_have_count(1)
