"""The whole application in the test's process, with a clock that moves only when it is told to.

A history needs exact times and months of them. The solver's searches are replaced by two recorded
wins, since a real search would take most of the test's time and decides no result.
"""

import time
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from itertools import accumulate

import httpx

from spider_solitaire import app
from spider_solitaire.core import Core
from spider_solitaire.games.upkeep.retention import Retention
from spider_solitaire.players import queries as player_queries
from spider_solitaire.rules import Game, numbered_deal
from spider_solitaire.settings import Settings
from spider_solitaire.solver import ProvenDeal
from spider_solitaire.storage import packing
from spider_solitaire.storage.bus import EventsMissed
from tests.support.cases import WINS, action_of
from tests.support.server import ADMIN_TOKEN, QUIET
from tests.support.time_travel import DAY

LINES = {win["number"]: win["moves"] for win in WINS if "number" in win}
POSITIONS = {
    number: [
        game.position
        for game in accumulate(
            map(action_of, line), Game.act, initial=Game(numbered_deal(1, int(number)))
        )
    ]
    for number, line in LINES.items()
}
_SETTINGS = QUIET | {"admin_token": ADMIN_TOKEN, "race_countdown_seconds": 0}


class Stage:
    def __init__(self):
        self.now = time.time_ns() // 1_000_000
        self.secret_deal = "4"  # what the next race or daily deal gets
        self.core = self.http = None

    @property
    def today(self):
        return datetime.fromtimestamp(self.now // 1000, UTC).date().isoformat()

    def go_to_a_new_noon(self):
        """So that a seed gives one history at any time of day, with daily deals of its own."""
        self.now += 2 * DAY - self.now % DAY + DAY // 2

    async def request(self, token, method, path, body=None, **query):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        return await self.http.request(method, path, json=body, headers=headers, params=query)

    async def sweep(self, present=None):
        """With retention, if the players who are `present` are named."""
        core, retention = self.core, self.core.retention
        if present is not None:
            for player_id in present:
                await core.store.write(player_queries.mark_seen, player_id, self.now)
            settings = Settings(retention_days=30)
            retention = Retention(core.store, core.players, core.lifecycle, core.eraser, settings)
        await retention.sweep()

    async def rest(self):
        """As after a quiet night and a restart: every log is packed, and no game is in memory."""
        core = self.core
        while await core.store.read(packing.is_any_due, self.now):
            await core.store.write(packing.pack_some, self.now)
        await core.eraser.erase_pending()
        for live in core.games:
            core.games._forget(live.row.id)
        core.bus.deliver(EventsMissed())

    def _record_the_solver(self):
        rest_of_line = {
            position: tuple(map(action_of, LINES[number][made:]))
            for number, positions in POSITIONS.items()
            for made, position in enumerate(positions)
        }

        async def solve(position, _seconds):
            return "winnable", rest_of_line[position]

        async def review(_start, steps, _seconds):
            return ["winnable"] * (len(steps) + 1)

        async def find_deal(_suits, **_options):
            return ProvenDeal(POSITIONS[self.secret_deal][0], None, "easy")

        vars(self.core.solver).update(solve=solve, review=review, find_deal=find_deal)


@asynccontextmanager
async def open_stage(store, monkeypatch):
    stage = Stage()
    monkeypatch.setattr(time, "time_ns", lambda: stage.now * 1_000_000)
    settings = Settings(**_SETTINGS)
    stage.core = Core(settings, store)
    stage._record_the_solver()
    monkeypatch.setattr(app, "Core", lambda *_: stage.core)
    transport = httpx.ASGITransport(app.create_app(settings, store))
    await stage.core.start()
    try:
        async with httpx.AsyncClient(transport=transport, base_url="http://x/api/v1") as stage.http:
            yield stage
    finally:
        await stage.core.stop()
