"""Which moves may wait for other games' moves to share their commit."""

from spider_solitaire.games.starting.creation import new_row
from spider_solitaire.games.writing import draft
from spider_solitaire.protocol.commands import PlainCommand
from spider_solitaire.rules import numbered_deal
from spider_solitaire.runtime.wallclock import now_ms
from tests.support.cores import build_core


async def test_only_a_move_that_a_device_drew_at_a_persons_pace_can_wait(store, sql, monkeypatch):
    core, now = build_core(store), now_ms()
    monkeypatch.setattr(draft, "now_ms", lambda: now)
    live = await core.creator.open(new_row("ann", "deal", numbered_deal(1, 1)))
    await core.commands.play(live, "ann", PlainCommand(type="deal"))
    waits, append = [], store.append

    def note(entry, *, can_wait):
        waits.append(can_wait)
        return append(entry, can_wait=can_wait)

    monkeypatch.setattr(store, "append", note)
    for pause, elapsed_ms in [(1000, 900), (20, 920), (1000, None)]:
        now += pause
        await core.commands.play(live, "ann", PlainCommand(type="deal", elapsed_ms=elapsed_ms))
    assert waits == [True, False, False]
    assert live.timeline.game.moves == 4
