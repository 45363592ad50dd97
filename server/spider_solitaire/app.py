"""Wires the server together, and sets its background work going."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI

from .api import health, reference
from .api.cors import CrossOrigin
from .api.guard import Guard
from .api.previews import preview_of
from .api.problems import answer_failures_as_problems
from .api.routes import api_router
from .api.site import site_router
from .api.sockets import SOCKET_ROUTES
from .metrics import measure_loop_lag
from .play.advice import Advice
from .play.background import Background, best_effort
from .play.daily import DailyDeals
from .play.dealer import Dealer
from .play.devices import LinkedDevices
from .play.eraser import Eraser
from .play.gameplay import Gameplay
from .play.last_played import LastPlayed
from .play.limits import Limits
from .play.players import PLAYER_DELETED, Players
from .play.presence import Rooms
from .play.races.book import RaceBook
from .play.races.computer import Computers
from .play.races.feed import RaceFeed
from .play.races.leases import Leases
from .play.races.lobby import Lobby
from .play.races.standings import Standings
from .play.races.steward import Crew
from .play.readiness import Readiness
from .play.recorder import Recorder
from .play.records import Records
from .play.registry import LiveGames
from .play.reserve import Reserve
from .play.retention import Retention
from .play.services import Services
from .play.sharing import Sharing
from .play.showcase import Showcase
from .play.sign_in import SignIn
from .play.successors import Successors
from .play.timekeeper import Timekeeper
from .play.visits import Visits
from .settings import Settings
from .solver import SolverPool
from .storage import Store

logger = logging.getLogger(__name__)


def create_app(settings: Settings, store: Store) -> FastAPI:
    """The application owns the store from here on, and closes it when it stops."""
    services = _build_services(settings, store)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        await _start(services)
        try:
            yield
        finally:
            await _stop(services)

    app = FastAPI(
        title="Spider",
        version=version("spider-solitaire"),
        routes=[*SOCKET_ROUTES],
        lifespan=lifespan,
        openapi_url=None,
    )
    app.state.services = services
    app.include_router(api_router())
    app.include_router(health.router)
    app.include_router(reference.router)
    app.include_router(site_router(preview_of))
    app.add_middleware(Guard, limits=services.limits, max_body_bytes=settings.max_body_bytes)
    app.add_middleware(CrossOrigin)
    answer_failures_as_problems(app)
    return app


def _build_services(settings: Settings, store: Store) -> Services:
    background, limits = Background(), Limits(settings)
    solver = SolverPool(settings.solver_workers, settings.solver_queue, settings.solver_memory_mb)
    reserve = Reserve(solver, settings.ready_deals)
    players = Players(store, settings)
    rooms = Rooms(store.bus, players, limits)

    games = LiveGames(store, rooms, background, settings)
    timekeeper = Timekeeper(store, rooms)
    last_played = LastPlayed(store)
    recorder = Recorder(store, games, timekeeper, last_played)
    gameplay = Gameplay(recorder, timekeeper, rooms, settings)
    showcase = Showcase(store, players, timekeeper)
    dealer = Dealer(store, games, showcase, solver, reserve, limits, settings)
    sharing = Sharing(store, players, recorder, settings)

    races = RaceBook(store)
    standings = Standings(store, games, players, rooms)
    computers = Computers(games, gameplay, solver, settings.computer_speed)
    crew = Crew(races, standings, recorder, computers, settings)
    lobby = Lobby(store, races, games, gameplay, solver, settings)

    return Services(
        settings=settings,
        store=store,
        background=background,
        solver=solver,
        reserve=reserve,
        limits=limits,
        players=players,
        devices=LinkedDevices(store, background),
        sign_in=SignIn(store, players, games, lobby, limits),
        eraser=Eraser(store),
        last_played=last_played,
        rooms=rooms,
        games=games,
        timekeeper=timekeeper,
        gameplay=gameplay,
        showcase=showcase,
        dealer=dealer,
        advice=Advice(store, games, recorder, gameplay, showcase, solver, limits, settings),
        records=Records(store, games, players, showcase, limits, settings),
        sharing=sharing,
        successors=Successors(store, games, rooms, sharing, background),
        visits=Visits(store, games, rooms, players, gameplay, showcase, background),
        daily=DailyDeals(store, games, dealer, players, solver),
        races=races,
        lobby=lobby,
        standings=standings,
        race_feed=RaceFeed(store.bus, races, standings, rooms),
        leases=Leases(store, crew, background),
        readiness=Readiness(store),
    )


async def _start(play: Services) -> None:
    logger.info("starting", extra={"store": play.store.name, "node": play.store.bus.node_id})
    with best_effort():  # a store that has just gone away is waited for, as it would be later
        await play.timekeeper.start()
    play.solver.start()
    play.background.spawn(play.store.bus.run())
    play.background.spawn(measure_loop_lag())
    play.store.bus.subscribe(
        PLAYER_DELETED, lambda _: play.background.spawn(play.eraser.erase_pending())
    )

    async def mark_alive_while_in_use() -> None:
        if len(play.games):
            await play.timekeeper.mark_alive()

    every = play.background.every
    every(0.2, play.race_feed.send_updates)
    every(0.5, play.reserve.restock)
    every(1, play.rooms.send_news)
    every(1, play.leases.renew)
    every(min(2, play.settings.idle_game_seconds), play.games.upkeep)
    every(2, mark_alive_while_in_use)
    every(10, play.visits.upkeep)
    every(30, play.devices.check_sockets)
    every(15, play.last_played.save_all)
    every(60, play.eraser.erase_pending)
    every(60, play.limits.forget_rested)
    every(24 * 60 * 60, Retention(play.store, play.eraser, play.settings).sweep)
    if play.store.shared:
        every(5, play.games.check_all)


async def _stop(play: Services) -> None:
    await play.store.bus.flush()
    await play.background.close()
    with best_effort():
        await play.last_played.save_all()
    await play.solver.close()
    await play.leases.release()
    await play.store.close()
    logger.info("stopped")
