"""The kept store holds one evening of a family, long ago."""

import pytest

from spider_solitaire.features.files import queries as file_queries
from spider_solitaire.features.races import queries as race_queries
from spider_solitaire.games import queries as game_queries
from spider_solitaire.games.upkeep import retention
from spider_solitaire.players import queries as player_queries
from spider_solitaire.runtime.calendar import Calendar
from spider_solitaire.runtime.identifiers import digest
from spider_solitaire.runtime.wallclock import DAY_MS
from spider_solitaire.storage import is_postgres, log, open_store
from spider_solitaire.storage.relocation import copy_to_postgres
from tests.support.cores import build_core
from tests.support.kept_stores import signed_in, unpack
from tests.support.monitoring import log_records
from tests.support.rows import a_game, an_entry
from tests.support.server import WITH_SOLVER, await_solver, wait_until
from tests.support.time_travel import TravellingServer
from tests.support.tournaments import open_tournament, run_round


class Family:
    def __init__(self, store, kept, monkeypatch):
        self.store, self.kept, self._monkeypatch = store, kept, monkeypatch

    def moment(self, days_later):
        return Calendar().end_of(self.kept["day"]) + days_later * DAY_MS

    async def player(self, who):
        return await self.store.read(player_queries.by_token, digest(self.kept["tokens"][who]))

    async def gone_after(self, days, **settings):
        self._monkeypatch.setattr(retention, "now_ms", lambda: self.moment(days))
        await build_core(self.store, **settings).retention.sweep()
        read, kept = self.store.read, self.kept
        return {
            *[who for who in kept["tokens"] if not await self.player(who)],
            *[
                name
                for name, game in kept["games"].items()
                if not await read(game_queries.load, game)
            ],
            *[
                f"{name} race"
                for name, path in kept["races"].items()
                if not await read(race_queries.load, path.removeprefix("/races/"))
            ],
        }


@pytest.fixture
async def family(store_location, tmp_path, monkeypatch):
    path, kept = unpack(tmp_path)
    if is_postgres(store_location):
        copy_to_postgres(path, store_location)
    store = open_store(store_location if is_postgres(store_location) else str(path))
    yield Family(store, kept, monkeypatch)
    await store.close()


UNUSED = {"unplayed", "unstarted race", "idler"}


async def test_by_default_only_what_nobody_played_is_ever_deleted(family):
    owner = await family.player("anna")
    broken_off = a_game(owner_id=owner.id, kind="import", created_at=family.moment(0))
    await family.store.write(file_queries.begin_import, broken_off)
    assert await family.gone_after(89) == set()
    assert await family.gone_after(36_000, unplayed_days=0) == set()
    assert await family.gone_after(36_000) == UNUSED
    assert await family.store.read(game_queries.load, broken_off.id) is None


async def test_with_retention_the_absent_go_and_the_present_keep_what_they_finished(family):
    assert await family.gone_after(399, retention_days=400) == UNUSED
    # Anna comes back, and moves on Boris's board, which keeps Boris.
    anna, shared = await family.player("anna"), family.kept["games"]["shared"]
    await family.store.write(player_queries.mark_seen, anna.id, family.moment(399))
    last = len(await family.store.read(log.after, shared, 0, 999))
    await family.store.write(log.append, an_entry(last + 1, shared, at=family.moment(399)))
    unfinished = {"unfinished", "custom", "fork"}
    assert await family.gone_after(600, retention_days=400) == UNUSED | unfinished | {
        "bot",
        "daily bot",
    }

    await family.gone_after(900, retention_days=400)
    for table in ("players", "games", "entries", "races"):
        assert (
            await family.store.read(lambda sql, name: sql.rows(f"SELECT * FROM {name}"), table)
            == []
        )


async def test_a_player_who_only_saved_a_key_is_kept_even_with_no_device_signed_in(family):
    idler = await family.player("idler")
    await family.store.write(player_queries.set_recovery_key, idler.id, "hash")
    await family.store.write(
        lambda sql: sql.execute("DELETE FROM sessions WHERE player_id = ?", idler.id)
    )
    await family.gone_after(36_000)
    assert await family.store.read(player_queries.by_recovery_key, "hash") == idler


@pytest.mark.slow
def test_a_host_who_never_plays_is_kept_with_their_tournament(tmp_path):
    store = tmp_path / "spider.sqlite3"
    with TravellingServer(store, **WITH_SOLVER) as server:
        await_solver(server)
        host, pupil, passer_by = server.player(), server.player(), server.player()
        path = open_tournament(host, pupil)
        run_round(host, path)
        host.post(f"{path}/finish")
        server.kill()
        server.travel(100 * DAY_MS)
        server.start()
        wait_until(lambda: [each for each in log_records(server) if each.get("deleted")])
        assert passer_by.refused("GET", "/me") == (401, "unauthenticated")
        assert host.get(path)["host_id"] == host.get("/me")["id"]


def test_a_server_sweeps_when_it_starts_and_says_what_it_deleted(start_server, tmp_path):
    store, kept = unpack(tmp_path)
    server = start_server(store, unplayed_days=1)
    [swept] = wait_until(lambda: [each for each in log_records(server) if "deleted" in each])
    assert swept["deleted"] == {"games": 1, "races": 1, "players": 1}
    family = signed_in(server, kept)
    assert family["idler"].refused("GET", "/me") == (401, "unauthenticated")
    assert family["anna"].refused("GET", f"/games/{kept['games']['unplayed']}")[0] == 404
    assert family["anna"].state(kept["games"]["unfinished"])["can_redo"]
