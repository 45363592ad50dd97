"""A monkey on two devices loses its network, its tabs and its server, but never a move.

Two witnesses say what was played: each table that was drawn, and each line of commands that a tab
held. `MONKEY_SEEDS=1,2,3` tries other seeds.
"""

import json
import os
from collections import Counter

import jsonpatch
import pytest

from tests.e2e.monkey import Monkey
from tests.e2e.network import (
    MODULE,
    disconnect,
    ready_for_offline,
    reconnect,
    stored_copies,
    unreliable,
)
from tests.e2e.offline import WITH_WORKER, await_copy, await_new_release, release_of
from tests.e2e.tab import table_of
from tests.support.releases import UpgradableServer

SEEDS = [int(seed) for seed in os.environ.get("MONKEY_SEEDS", "7").split(",")]
PLAN = {"tap": 110, "key": 70, "deal_or_undo": 70, "drag": 20, "cut": 6, "lag": 4, "change_tab": 30}
PLAN |= {"go_offline": 8, "go_online": 12, "reload": 8, "close_tab": 6, "open_tab": 3}
PLAN |= {"new_game": 3, "follow_other": 4, "part": 2, "crash": 1, "upgrade": 2}
PHONE = {"viewport": {"width": 390, "height": 844}}

WITNESS = f"const moduleAt = {MODULE};"
WITNESS += """window.lines = new Set();
    addEventListener("load", async () => {
        const { journal, onDeviceChange } = await import(moduleAt("game/device.js"));
        const { commandsAfter } = await import(moduleAt("game/line.js"));
        const note = ({ number, line }) => {
            const steps = commandsAfter(line, 0).map((c) => [c.type, c.from, c.to, c.count]);
            if (steps.length) lines.add(JSON.stringify([number, ...steps]));
        };
        journal.copies.forEach(note);
        onDeviceChange(() => journal.copies.forEach(note));
    });
    // Notices may appear under the monkey's hand.
    document.adoptedStyleSheets = [new CSSStyleSheet()];
    document.adoptedStyleSheets[0].replaceSync(".tray, .screen > .notice { display: none }");"""
TESTIMONY = """() => {
    const told = [...lines];
    lines.clear();
    return JSON.stringify([told, probe.drawn(".felt .board")]);
}"""


class Wanderer(Monkey):
    def __init__(self, new_tab, server, player, game, seed):
        self.new_tab, self.server, self.player = new_tab, server, player
        self.tabs = [
            unreliable(new_tab(server, player, **PHONE | WITH_WORKER), WITNESS) for _ in "12"
        ]
        self.lines, self.tables = set(), set()
        for tab in self.tabs:
            await_copy(ready_for_offline(tab.open(f"/g/{game}"))).open()
        super().__init__(self.tabs[0], seed)

    def note(self, tab):
        lines, table = json.loads(tab.page.evaluate(TESTIMONY))
        self.lines.update(lines)
        if table:
            self.tables.add(json.dumps(table))

    def use(self, tab):
        self.tab, self.page = tab, tab.page

    def change_tab(self):
        self.use(self.chance.choice(self.tabs))

    def deal_or_undo(self):
        self.page.keyboard.press(self.chance.choice(["Space", "Control+z"]))

    def go_offline(self):
        disconnect(self.tab, self.chance.choice(["down", "down", "silent", "deaf"]))

    def go_online(self):
        reconnect(self.tab)

    def reload(self):
        """In the same breath as a move."""
        self.deal_or_undo()
        self.note(self.tab)
        self.page.reload()
        self.tab.until(self.tab.drawn)

    def open_tab(self):
        self.tabs.append(self.new_tab(self.server, beside=self.tab, failing_requests=True).open())
        self.use(self.tabs[-1])

    def close_tab(self):
        self.deal_or_undo()
        closing, fresh = self.tab, self.new_tab(self.server, beside=self.tab, failing_requests=True)
        self.note(closing)
        closing.page.close()
        self.tabs[self.tabs.index(closing)] = fresh.open()
        self.use(fresh)

    def new_game(self):
        before = self.tab.shown_id
        self.page.keyboard.press("Escape")
        self.tab.press("New game")
        self.tab.press("Start")
        self.tab.until(lambda: self.tab.shown_id != before and self.tab.drawn())

    def other_device(self):
        return next(tab for tab in self.tabs if tab.page.context != self.page.context)

    def follow_other(self):
        """Takes up the other device's game, so that both play on from one point."""
        if (game := self.other_device().shown_id) and not game.startswith("local-"):
            reconnect(self.tab)
            self.tab.open(f"/g/{game}")

    def part(self):
        """Each device, offline, goes its own way from one point. Chance alone may never do it."""
        game = self.player.new_game(suits=1, number=str(self.chance.randrange(10**6)))
        self.player.command(game, "deal")
        for tab, key in [(self.tab, "Space"), (self.other_device(), "Control+z")]:
            reconnect(tab)
            before = tab.open(f"/g/{game}").online().drawn()
            disconnect(tab)
            tab.page.keyboard.press(key)
            tab.until(lambda tab=tab, before=before: tab.drawn() not in (before, None))
            self.note(tab)

    def crash(self):
        self.deal_or_undo()
        self.server.kill()
        for action in (self.deal_or_undo, self.tap, self.reload, self.change_tab, self.close_tab):
            self.do(action)
        self.server.start()

    def upgrade(self):
        """Each open tab goes on with the old release until it loads a page."""
        self.server.upgrade()
        for tab in (self.tab, self.other_device()):
            await_new_release(tab)

    def do(self, action):
        action()
        self.note(self.tab)


def history_of(player):
    """Each game's line of commands, and every table that any of them passed through."""
    lines, tables = [], set()
    for game in player.get("/me/games", limit=100)["items"]:
        commands = player.get(f"/games/{game['id']}/log")["commands"]
        steps = [[each.get(key) for key in ("type", "from", "to", "count")] for each in commands]
        lines.append([game["number"], *steps])
        replay = player.get(f"/games/{game['id']}/replay", limit=1000)
        state = replay["state"]
        for patch in [[], *(diff["patch"] for diff in replay["diffs"])]:
            state = jsonpatch.apply_patch(state, patch, in_place=True)
            tables.add(json.dumps(table_of(state)))
    return [line for line in lines if line[1:]], tables


def begins(line, others):
    return any(other[: len(line)] == line for other in others)


@pytest.mark.slow
@pytest.mark.timeout(900)
@pytest.mark.parametrize("seed", SEEDS)
def test_no_move_is_lost_or_doubled(new_tab, tmp_path, seed):
    with UpgradableServer(tmp_path) as server:
        player = server.player()
        game = player.new_game(suits=1, number="617")
        player.command(game, "deal")
        monkey = Wanderer(new_tab, server, player, game, seed)
        plan = list(Counter(PLAN).elements())
        monkey.chance.shuffle(plan)
        for action in plan:
            monkey.do(getattr(monkey, action))

        for tab in monkey.tabs:
            reconnect(tab)
        for tab in monkey.tabs:
            tab.until(
                lambda tab=tab: all(c["sent"] == len(c["commands"]) for c in stored_copies(tab))
            )
        for tab in monkey.tabs:
            tab.agrees()
            monkey.note(tab)
        assert max(release_of(tab) for tab in monkey.tabs) > 1

        stored, tables = history_of(player)
        played = [json.loads(line) for line in monkey.lines]
        print(f"{len(played)} lines in {len(stored)} games, {len(monkey.tables)} tables")
        assert len(played) >= 80
        assert [line for line in played if not begins(line, stored)] == []
        assert [line for line in stored if not begins(line, played)] == []
        # A deal that was only looked at need not reach the server.
        moved = {table for table in monkey.tables if not is_as_dealt(json.loads(table))}
        assert len(moved) >= 30
        assert moved - tables == set()
        # Two lines from one deal count as one game.
        deals = {number for number, *_ in stored}
        assert len(stored) >= len(deals) + PLAN["part"]
        assert player.get("/me/stats")["1"]["played"] == len(deals)


def is_as_dealt(table):
    return [(each["down"], len(each["up"])) for each in table["columns"]] == [(5, 1)] * 4 + [
        (4, 1)
    ] * 6
