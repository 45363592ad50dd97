from spider_solitaire.games import queries
from spider_solitaire.games.starting.creation import new_row
from spider_solitaire.games.state import history
from spider_solitaire.games.state.live import LiveGame
from spider_solitaire.games.state.modes import Mode
from spider_solitaire.rules import numbered_deal
from spider_solitaire.storage import log
from tests.support.rows import an_entry


async def test_a_stretch_reads_as_few_entries_at_the_end_as_at_the_start(store, sql, monkeypatch):
    live = LiveGame(queries.create(sql, new_row("ann", "deal", numbered_deal(1, 4))), Mode())
    kinds = ["deal", "deal", "undo", "undo", "redo", "undo"] * 500
    entries = [an_entry(n, live.row.id, kind=kind) for n, kind in enumerate(kinds, start=1)]
    with sql.transaction():
        log.append(sql, *entries)
    timelines = [live.timeline]
    for entry in entries:
        live.restore(entry)
        timelines.append(live.timeline)

    read, after = [], log.after
    monkeypatch.setattr(log, "after", lambda *args: read.extend(page := after(*args)) or page)
    for since in (0, 63, 64, 65, 2943, 2983):
        read.clear()
        assert len((await history.stretch(store, live, since, since + 17, blind=False)).diffs) == 17
        assert len(read) < 17 + 64
        assert await history.timeline_at(store, live, since) == timelines[since]
