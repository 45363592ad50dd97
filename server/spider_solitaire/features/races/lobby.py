"""What people do to a race: join, start, leave, and ask for a rematch."""

from contextlib import suppress

from ...games import access
from ...games.public_lists import kept_off_refusal
from ...games.writing.cache import GameCache
from ...games.writing.commands import GameCommands
from ...protocol.errors import Refusal
from ...protocol.races import NewRace, RaceChange
from ...rules import Level
from ...runtime.identifiers import new_id
from ...runtime.wallclock import now_ms
from ...settings import Settings
from ...solver import SolverPool
from ...storage import Store
from ...storage.sql import Conflict
from . import dealing, queries, seats
from .document import Entrant, RaceDocument
from .queries import Additions
from .standings import score_in_race
from .store import RaceStore


class Lobby:
    """Carries out what racers and hosts ask of a race."""

    def __init__(
        self,
        store: Store,
        races: RaceStore,
        games: GameCache,
        commands: GameCommands,
        solver: SolverPool,
        settings: Settings,
    ) -> None:
        self._store, self._races, self._games = store, races, games
        self._commands, self._solver = commands, solver
        self._countdown_ms = round(settings.race_countdown_seconds * 1000)

    async def create(self, request: NewRace, host_id: str, keyed_id: str | None) -> RaceDocument:
        race = _new_race(request, host_id, [Entrant(player_id=host_id)])
        race.id = keyed_id or race.id
        try:
            await self._store.write(queries.create, race)
        except Conflict:  # the key has made it already
            return await self._races.load(race.id)
        return race

    async def configure(self, race_id: str, player_id: str, change: RaceChange) -> RaceDocument:
        def edit(race: RaceDocument) -> None:
            _require_host_in_lobby(race, player_id)
            if change.listed and race.kept_off:
                raise kept_off_refusal()
            for option, value in change.model_dump(exclude_none=True).items():
                setattr(race, option, None if value == "any" else value)

        return await self._races.change(race_id, edit)

    async def join(self, race_id: str, player_id: str) -> RaceDocument:
        def edit(race: RaceDocument) -> None:
            if entrant := race.entrant(player_id):
                entrant.has_left = False
            else:
                _require_lobby(race)
                if race.quick:
                    raise Refusal("forbidden", "The server pairs this race. Ask for a quick race.")
                seats.seat(race, entrant := Entrant(player_id=player_id))
            if race.status == "lobby":
                seats.arrive(race, entrant)

        return await self._races.change(race_id, edit)

    async def add_computer(self, race_id: str, player_id: str, level: Level) -> RaceDocument:
        def edit(race: RaceDocument) -> Additions:
            _require_host_in_lobby(race, player_id)
            return Additions(players=[seats.seat_computer(race, level)])

        return await self._races.change(race_id, edit)

    async def remove(self, race_id: str, player_id: str, racer_id: str) -> RaceDocument:
        def edit(race: RaceDocument) -> None:
            _require_host_in_lobby(race, player_id)
            if (entrant := race.entrant(racer_id)) is None:
                raise Refusal("not_found", "That player is not in this race.")
            seats.remove(race, entrant)

        return await self._races.change(race_id, edit)

    async def start(self, race_id: str, player_id: str) -> RaceDocument:
        lobby = await self._races.load_without_deleted(race_id)
        _require_ready(lobby, player_id)
        deal = await self._solver.find_deal(
            lobby.suits, difficulty=lobby.difficulty, secret=True, background=False
        )

        def edit(race: RaceDocument) -> Additions:
            _require_ready(race, player_id)
            if (race.suits, race.difficulty) != (lobby.suits, lobby.difficulty):
                raise Refusal("unavailable", "The options were changed meanwhile. Start again.")
            return Additions(boards=dealing.deal(race, deal, self._countdown_ms))

        return await self._races.change(race_id, edit)

    async def resign(self, race_id: str, player_id: str) -> RaceDocument:
        race = await self._races.load(race_id)
        if (game_id := _own_entrant(race, player_id).game_id) is None:
            raise Refusal("not_started", "The race has not started. Leave it instead.")
        await self._commands.resign(await self._games.get(game_id), player_id)
        return race

    async def leave(self, race_id: str, player_id: str) -> RaceDocument:
        """Leaving a race under way resigns it, and in a quick race is a loss."""
        board_id = _own_entrant(await self._races.load(race_id), player_id).game_id
        was_done = board_id is not None and (await self._games.latest(board_id)).timeline.is_over

        def edit(race: RaceDocument) -> None:
            entrant = _own_entrant(race, player_id)
            if race.quick and race.status in ("countdown", "running") and not was_done:
                entrant.walked_out = True
            seats.take_leave(race, entrant)

        race = await self._races.change(race_id, edit)
        if race.status in ("countdown", "running"):
            await self.resign(race_id, player_id)
        return race

    async def leave_all(self, player_id: str) -> None:
        for race in await self._store.read(queries.unfinished_of_player, player_id):
            # Loading frees a banned player's seat in a lobby, and the host may have freed any.
            with suppress(Refusal):
                await self._races.load_without_deleted(race.id)
                await self._keep_score(await self.leave(race.id, player_id), player_id)

    async def _keep_score(self, race: RaceDocument, player_id: str) -> None:
        """Store a leaver's result now, since their board may be erased before the race ends."""
        entrant = race.entrant(player_id)
        if entrant is None or entrant.game_id is None or race.starts_at is None:
            return
        board = await self._games.latest(entrant.game_id)
        score = score_in_race(board.timeline, entrant, race.starts_at)

        def edit(latest: RaceDocument) -> None:
            _own_entrant(latest, player_id).final = score

        await self._races.change(race.id, edit)

    async def rematch(self, race_id: str, player_id: str) -> RaceDocument:
        """The first to ask hosts it. Everyone is seated who has neither left nor been removed."""
        finished = await self._races.load(race_id)
        _own_entrant(finished, player_id)
        existing_ids = await self._store.read(queries.existing_entrants, finished)
        if finished.rematch_id is not None:
            offered = await self._store.read(queries.load, finished.rematch_id)
            if offered is None or offered.is_called_off:
                await self._races.withdraw_rematch(race_id, finished.rematch_id, offered)

        def edit(race: RaceDocument) -> Additions | None:
            _own_entrant(race, player_id).has_left = False
            access.require_not_removed(race.removed_ids, player_id)
            if race.status != "finished":
                raise Refusal("race_running", "Wait for this race to finish.")
            if race.rematch_id is not None:
                return None
            entrants = [
                Entrant(
                    player_id=entrant.player_id,
                    computer=entrant.computer,
                    has_connected=entrant.has_connected,
                    awaited=entrant.computer is None and entrant.player_id != player_id,
                )
                for entrant in race.entrants
                if not entrant.has_left
                and entrant.player_id in existing_ids
                and entrant.player_id not in race.removed_ids
            ]
            rematch = _new_race(race, player_id, entrants)
            rematch.rematch_of, rematch.removed_ids = race.id, race.removed_ids
            rematch.kept_off, race.rematch_id = race.kept_off, rematch.id
            return Additions(rematch=rematch)

        rematch_id = (await self._races.change(race_id, edit)).rematch_id
        assert rematch_id is not None
        return await self.join(rematch_id, player_id)


def _new_race(
    options: NewRace | RaceDocument, host_id: str, entrants: list[Entrant]
) -> RaceDocument:
    chosen = options.model_dump(include=set(NewRace.model_fields))
    return RaceDocument(
        id=new_id(), created_at=now_ms(), host_id=host_id, entrants=entrants, **chosen
    )


def _own_entrant(race: RaceDocument, player_id: str) -> Entrant:
    return access.require_entrant(race.entrant(player_id))


def _require_lobby(race: RaceDocument) -> None:
    if race.status != "lobby":
        raise Refusal("race_started", "This race has started or ended already. You can watch it.")


def _require_host_in_lobby(race: RaceDocument, player_id: str) -> None:
    access.require_host(race.host_id, player_id)
    _require_lobby(race)


def _require_ready(race: RaceDocument, player_id: str) -> None:
    _require_host_in_lobby(race, player_id)
    if len(race.entrants) < 2:
        raise Refusal("not_enough_racers", "Invite a friend, or add a computer, before you start.")
