"""A thousand seeded, senseless actions must leave the table as the server has it."""

from collections import Counter

import pytest

from tests.e2e.monkey import Monkey

ACTIONS = 1000
WEIGHTS = {"tap": 32, "poke": 6, "drag": 20, "key": 34, "resize": 2, "cut": 2, "lag": 2, "calm": 2}


@pytest.mark.slow
@pytest.mark.timeout(600)
def test_the_drawn_table_equals_the_servers_after_a_monkey(play):
    tab = play({"suits": 2, "number": "617"}, failing_requests=True)
    game = tab.resize(390, 844).game_id
    # Notices may appear under the monkey's hand, and lead away from the game.
    tab.page.evaluate(
        """() => {
            document.querySelector(".tray").inert = true;
            document.adoptedStyleSheets = [new CSSStyleSheet()];
            document.adoptedStyleSheets[0].replaceSync(".screen > .notice { display: none }");
        }"""
    )
    monkey = Monkey(tab, seed=7)
    plan = monkey.chance.choices(list(WEIGHTS), list(WEIGHTS.values()), k=ACTIONS)
    assert min(Counter(plan).values()) >= 10
    for action in plan:
        getattr(monkey, action)()

    tab.page.keyboard.press("Escape")
    tab.page.keyboard.press("Escape")
    state = tab.agrees()
    assert tab.game_id == game
    assert state["moves"] + state["undos"] >= 40
