"""Players who are deleted or merged, and tournaments that are abandoned, on both databases."""

import asyncio
from types import SimpleNamespace

import pytest

from spider_solitaire.core import Core
from spider_solitaire.features.tournaments import feature
from spider_solitaire.features.tournaments.host_actions import HostActions
from spider_solitaire.features.tournaments.membership import Membership
from spider_solitaire.features.tournaments.standings import Standings
from spider_solitaire.features.tournaments.store import TournamentStore
from spider_solitaire.games import access
from spider_solitaire.protocol.commands import PlainCommand
from spider_solitaire.protocol.errors import Refusal
from spider_solitaire.protocol.players import NewSession
from spider_solitaire.protocol.tournaments import NewTournament, Tournament
from spider_solitaire.rules import numbered_deal
from spider_solitaire.settings import Settings
from spider_solitaire.solver.results import ProvenDeal
from spider_solitaire.storage import erasure


@pytest.fixture
async def club(store, monkeypatch):
    """A lobby with a host and two players. No job runs, and the deal is a known one."""
    core = Core(Settings(solver_workers=0), store)
    services = {type(service): service for service in feature.build(core)}

    async def find_deal(*_, **__):
        return ProvenDeal(numbered_deal(1, 4), None, "easy")

    async def player():
        return (await core.players.sign_up(NewSession(), "en", None)).player

    async def merge(source, target):
        key = (await core.sign_in.make_recovery_key(target)).key
        await core.sign_in.open_session(NewSession(recovery=key), source, "", None)
        await services[TournamentStore].refresh(live)

    async def ranked():
        return list((await services[Standings].ranking(live)).players.values())

    async def has_left(viewer):
        ranking = await services[Standings].ranking(live)
        return Tournament.model_validate_json(ranking.json(0, viewer.id)).has_left

    monkeypatch.setattr(core.solver, "find_deal", find_deal)
    host_actions, membership, host, ann, bob = (
        services[HostActions],
        services[Membership],
        *[await player() for _ in range(3)],
    )
    live = await host_actions.create(NewTournament(suits=1, rounds=3), host.id, None)
    for each in (ann, bob):
        await membership.join(live, each.id)
    yield SimpleNamespace(
        core=core,
        live=live,
        has_left=has_left,
        host_actions=host_actions,
        membership=membership,
        tournaments=services[TournamentStore],
        host=host,
        ann=ann,
        bob=bob,
        player=player,
        merge=merge,
        ranked=ranked,
    )
    await core.background.close()


async def test_a_deleted_player_frees_a_seat_in_the_lobby_and_is_nameless_later(club):
    await club.core.players.delete(club.ann.id)
    assert await club.ranked() == [club.bob]
    carl, dora = await club.player(), await club.player()
    for each in (carl, dora):
        await club.membership.join(club.live, each.id)
    # As when she joins just after her deletion has taken her out of her contests.
    await club.core.store.write(erasure.hide_player, club.core.lifecycle, dora.id)
    await club.host_actions.start(club.live, club.host.id)
    await club.core.players.delete(club.bob.id)
    await club.host_actions.end_round(club.live, club.host.id, 1)
    assert {each.name for each in await club.ranked()} == {"", carl.name}
    await club.host_actions.start(club.live, club.host.id)
    assert list(club.live.latest_boards()) == [carl.id]


async def test_a_deleted_hosts_tournament_ends_with_the_round_under_way(club):
    await club.host_actions.start(club.live, club.host.id)
    await club.core.players.delete(club.host.id)
    assert (club.live.document.status, club.live.document.rounds) == ("countdown", 1)


async def test_merging_carries_the_seat_the_results_and_the_host_role(club):
    heir, new_host = await club.player(), await club.player()
    await club.host_actions.start(club.live, club.host.id)
    with pytest.raises(Refusal, match="Wait for your round"):
        await club.merge(club.ann, heir)
    await club.merge(club.host, new_host)
    await club.host_actions.end_round(club.live, new_host.id, 1)
    board = club.live.boards[1][club.ann.id]
    await club.merge(club.ann, heir)
    assert {each.id for each in await club.ranked()} == {heir.id, club.bob.id}
    assert club.live.boards[1][heir.id].game_id == board.game_id
    assert club.live.document.status == "break"

    await club.merge(club.bob, heir)  # both have played, so one row stays nameless
    assert {each.name for each in await club.ranked()} == {"", heir.name}


async def test_merging_does_not_undo_a_removal(club):
    heir = await club.player()
    await club.membership.remove(club.live, club.host.id, club.ann.id)
    await club.merge(club.ann, heir)
    with pytest.raises(Refusal, match="removed you"):
        await club.membership.join(club.live, heir.id)


async def test_a_crowd_fills_the_seats_exactly(club, monkeypatch):
    monkeypatch.setattr("spider_solitaire.features.tournaments.seats.MAX_PLAYERS", 10)
    crowd = [await club.player() for _ in range(12)]
    joins = (club.membership.join(club.live, each.id) for each in crowd)
    outcomes = await asyncio.gather(*joins, return_exceptions=True)
    assert [each.code for each in outcomes if each] == ["tournament_full"] * 4
    assert len(await club.ranked()) == 10


async def test_one_who_left_a_full_tournament_learns_that_their_seat_is_kept(club, monkeypatch):
    monkeypatch.setattr("spider_solitaire.features.tournaments.seats.MAX_PLAYERS", 2)
    await club.host_actions.start(club.live, club.host.id)
    await club.membership.leave(club.live, club.ann.id)
    assert [await club.has_left(each) for each in (club.ann, club.bob)] == [True, False]
    await club.membership.join(club.live, club.ann.id)
    assert not await club.has_left(club.ann)


async def test_rights_and_standings_are_read_from_memory(club, monkeypatch):
    await club.host_actions.start(club.live, club.host.id)
    await club.ranked()
    board = await club.core.games.get(club.live.boards[1][club.ann.id].game_id)
    await club.membership._boards.open([board], club.live.document.started[-1].starts_at)
    monkeypatch.setattr(club.core.store, "read", None)
    await club.core.commands.play(board, club.ann.id, PlainCommand(type="deal"))
    assert (await access.rights(board, club.bob.id)).blind
    assert len(await club.ranked()) == 2
    monkeypatch.undo()


async def test_retention_takes_an_unused_lobby_and_keeps_results_while_somebody_has_them(club):
    store, played = club.core.store, club.live.id
    await club.host_actions.start(club.live, club.host.id)
    await club.host_actions.finish(club.live, club.host.id)
    await club.host_actions.create(NewTournament(suits=1, rounds=1), club.host.id, None)

    async def kept_after_a_long_time():
        await store.write(lambda sql: sql.execute("UPDATE tournaments SET changed_at = 0"))
        await club.core.retention.sweep()
        return await store.read(lambda sql: sql.rows("SELECT id FROM tournaments"))

    assert await kept_after_a_long_time() == [(played,)]
    for each in (club.host, club.ann, club.bob):
        await club.core.players.delete(each.id)
    assert await kept_after_a_long_time() == []
