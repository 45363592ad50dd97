"""Senseless input at a table, from a seed."""

import random

KEYS = ["Space", "h", "Enter", "Escape", "Control+y", *["Control+z"] * 2, *"1234567890"]
KEYS += ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"]
SIZES = [(320, 568), (568, 320), (390, 844), (844, 390), (800, 600)]


class Monkey:
    def __init__(self, tab, seed):
        self.tab, self.page, self.chance = tab, tab.page, random.Random(seed)

    def on_a_card(self):
        """Where one of a column's last cards is now, even in mid-flight."""
        column, depth = self.chance.randrange(10), self.chance.choice([1, 1, 1, 2, 3])
        return self.page.evaluate(
            """([column, depth]) => {
                const spots = document.querySelectorAll(".board [role=group] > [role=group]");
                if (!spots.length) return [0, 0]; // the page is going on to another game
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
