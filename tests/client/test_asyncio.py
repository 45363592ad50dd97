"""What is particular to the asyncio client. Tests that take `connect` run on both clients."""

import asyncio
import inspect

import pytest

from spider_solitaire import client as api
from spider_solitaire.client import AsyncClient, Client
from tests.support.cases import COUNTED_WIN

WIN = COUNTED_WIN["moves"]


def public(kind):
    return {name: getattr(kind, name) for name in dir(kind) if not name.startswith("_")}


@pytest.mark.parametrize("name", [name for name in api.__all__ if name.startswith("Async")])
def test_it_has_the_blocking_methods_with_their_parameters(name):
    awaiting, blocking = public(getattr(api, name)), public(getattr(api, name[len("Async") :]))
    assert awaiting.keys() == blocking.keys()
    for method in filter(inspect.isfunction, blocking.values()):
        assert inspect.signature(method) == inspect.signature(awaiting[method.__name__])
        assert not inspect.iscoroutinefunction(method), "it lacks @operation"
        assert not inspect.isasyncgenfunction(method), "it lacks @stream"


async def test_calls_made_at_once_make_one_player(server):
    async with AsyncClient(server.url) as client:
        games = await asyncio.gather(*(client.create_game(1, number=4) for _ in range(8)))
        assert {game.info.owner.id for game in games} == {(await client.me()).id}


async def test_one_task_watches_while_another_plays_through_a_restart(start_server):
    server = start_server()

    async def versions(game):
        return [update.version async for update in game.watch()]

    async with AsyncClient(server.url) as client, asyncio.TaskGroup() as tasks:
        game = await client.create_game(1, number=4)
        seen = tasks.create_task(versions(await client.get_game(game.id)))
        await game.send_batch(WIN[:40])
        server.kill()
        tasks.create_task(asyncio.to_thread(server.start))
        await game.send_batch(WIN[40:])
    # The watcher is the owner, whose arrival between the batches makes a version for the clock.
    assert (game.state.status, game.state.moves) == ("won", len(WIN))
    assert seen.result() == list(range(game.version + 1))


async def test_a_wait_can_be_cancelled(solver_server):
    async def until(online):
        while (await race.refresh()).racers[0].online != online:
            assert not waiting.done() or waiting.cancelled()

    async with AsyncClient(solver_server.url) as client:
        race = await client.create_race()
        waiting = asyncio.create_task(race.wait_for_start())
        await until(online=True)
        waiting.cancel()
        await until(online=False)


async def test_the_blocking_client_works_inside_a_running_loop_as_in_a_notebook(server):
    with Client(server.url) as client:
        game = client.create_game(1, number=4)
        updates = client.get_game(game.id).watch()
        game.send_batch(WIN)
        assert len(list(updates)) == len(WIN) + 1
