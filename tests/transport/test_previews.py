import pytest

from tests.support.cases import COUNTED_WIN
from tests.support.previews import named, unfurl
from tests.support.races import open_lobby

SITE_TITLE = "Spider Solitaire"


@pytest.mark.parametrize(
    "name",
    ['"><img src=x onerror=alert(1)>', "</title><script>", "🦊 Ёж", "مرحبا 12", "{suits} $title"],
)
def test_a_name_stays_text(server, name):
    player = server.player(name=name)
    assert unfurl(server, f"/g/{player.new_game()}")[0] == f"Spider: a game by {named(name)}"
    assert unfurl(server, open_lobby(player))[0] == f"{named(name)} invites you to a Spider race"


def test_a_game_says_how_it_stands(server):
    player = server.player(name="greedy.py", bot=True)
    game_id = player.new_game()
    assert unfurl(server, f"/g/{game_id}")[1] == "1 suit, 0 of 8 sets home. See it live."
    seconds = player.play(game_id, COUNTED_WIN["moves"])["clock"]["elapsed_ms"] // 1000
    assert unfurl(server, f"/g/{game_id}/replay") == (
        f"Spider: replay of a game by {named('greedy.py')} (bot)",
        f"1 suit, won in {seconds // 60}:{seconds % 60:02}. Moves: {len(COUNTED_WIN['moves'])}.",
    )


@pytest.mark.parametrize(
    "path", ["/g/missing", "/g/%00/replay", "/r/" + "A" * 22, "/r/%00", "/daily/2026-13-40", "/me"]
)
def test_a_link_that_leads_nowhere_still_gets_its_page(server, path):
    assert unfurl(server, path)[0] == SITE_TITLE
