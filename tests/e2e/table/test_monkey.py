"""A thousand seeded, senseless actions must leave the table as the server has it."""

import random
from collections import Counter

import pytest

ACTIONS = 1000
KEYS = ["Space", "h", "Enter", "Escape", "Control+y", *["Control+z"] * 2, *"1234567890"]
KEYS += ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"]
SIZES = [(320, 568), (568, 320), (390, 844), (844, 390), (800, 600)]
WEIGHTS = {"tap": 32, "poke": 6, "drag": 20, "key": 34, "resize": 2, "cut": 2, "lag": 2, "calm": 2}


class Monkey:
    def __init__(self, tab, seed):
        self.tab, self.page, self.chance = tab, tab.page, random.Random(seed)

    def on_a_card(self):
        """Where one of a column's last cards is now, even in mid-flight."""
        column, depth = self.chance.randrange(10), self.chance.choice([1, 1, 1, 2, 3])
        return self.page.evaluate(
            """([column, depth]) => {
                const spots = document.querySelectorAll(".board [role=group] > [role=group]");
                const spot = [...spots[column].children].at(-depth) ?? spots[column].lastChild;
                const { x, y, width } = spot.getBoundingClientRect();
                return [x + width / 2, y + 4];
            }""",
            [column, depth],
        )

    def anywhere(self):
        """Above the bar and the notices, whose buttons would leave the game."""
        size = self.page.viewport_size
        return self.chance.random() * size["width"], self.chance.random() * size["height"] * 0.45

    def tap(self):
        self.page.mouse.click(*self.on_a_card())

    def poke(self):
        self.page.mouse.click(*self.anywhere(), click_count=self.chance.randint(1, 3))

    def drag(self):
        self.page.mouse.move(*self.on_a_card())
        self.page.mouse.down()
        self.page.mouse.move(*self.anywhere())
        if self.chance.random() < 0.15:
            self.chance.choice([self.key, self.key, self.resize])()
        self.page.mouse.up()

    def key(self):
        self.page.keyboard.press(self.chance.choice(KEYS))

    def resize(self):
        width, height = self.chance.choice(SIZES)
        self.page.set_viewport_size({"width": width, "height": height})

    def calm(self):
        motion = self.chance.choice(["reduce", "reduce", "no-preference"])
        self.page.emulate_media(reduced_motion=motion)

    def cut(self):
        self.page.evaluate("wire.cut()")

    def lag(self):
        self.page.evaluate("delay => wire.delay = delay", self.chance.choice([0, 0, 30, 150]))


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
