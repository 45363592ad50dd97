"""The daily page's marks to beat, and its order by moves."""

from playwright.sync_api import expect

from tests.e2e.features.looks import SMALL_PHONE, looks_right, rows
from tests.e2e.fit import flaws
from tests.support.secret_deals import winning_line
from tests.support.time_travel import DAY, MINUTE


def test_a_winner_sees_which_computers_they_beat_and_the_board_by_moves(new_tab, arena):
    arena.travel(DAY)
    ann = arena.player(name="Ann")
    game = ann.post(f"/daily/{ann.get('/daily')['today']}/1/games")["id"]
    line = winning_line(arena, game)
    ann.command(game, line[0])
    arena.travel(MINUTE)  # quicker than any computer, and slow enough for a hand
    ann.play(game, line[1:])

    tab = new_tab(arena, ann, **SMALL_PHONE).goto("/daily")
    tab.sees("1 person has played this deal.")
    marks = rows(tab, ".computer-marks ul")
    expect(marks).to_contain_text([f"{level}You beat it" for level in ("Easy", "Medium", "Hard")])
    tab.page.get_by_label("Fewest moves").check()
    expect(tab.page.locator(".mine .figure")).to_have_text(f"{len(line)}")
    assert flaws(tab) == []
    looks_right(tab)

    # While the computers play another deal, these marks must not pass for theirs.
    tab.page.route("**/4/marks", lambda _: None)
    tab.page.get_by_role("radio", name="4 suits").check()
    expect(marks).to_have_count(0)
