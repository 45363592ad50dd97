"""Tournaments."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Path, Query, Request, Response

from ...protocol.base import Page
from ...protocol.errors import ErrorCode
from ...protocol.tournaments import (
    MAX_PLAYERS,
    MAX_ROUNDS,
    NewTournament,
    ResultsCsv,
    Tournament,
    TournamentChange,
    TournamentCode,
    TournamentRound,
    TournamentSchedule,
    TournamentSummary,
)
from ...transport.callers import Address, Contestant, Me, UseCore, ViewerId, service_of, use
from ...transport.parameters import (
    COUNTS_AS_MESSAGE,
    COUNTS_AS_NEW_GAME,
    DEFAULT_LIMIT,
    Cursor,
    KeyedId,
    Limit,
    json_response,
    refuses,
)
from .export import results_csv
from .host_actions import HostActions
from .live import LiveTournament
from .membership import Membership
from .standings import Standings
from .store import TournamentStore

router, _tournaments = APIRouter(), APIRouter(prefix="/tournaments", tags=["tournaments"])


async def _live(tournament_id: str, request: Request) -> LiveTournament:
    return await service_of(request, TournamentStore).latest(tournament_id)


class _Answer:
    """Describes a tournament to the caller."""

    def __init__(self, standings: Standings, viewer_id: str | None, top: int) -> None:
        self._standings, self._viewer_id, self._top = standings, viewer_id, top

    async def __call__(self, live: LiveTournament, status: int = 200) -> Response:
        ranking = await self._standings.ranking(live)
        return json_response(ranking.json(self._top, self._viewer_id), status)


UseStandings = Annotated[Standings, use(Standings)]
_Top = Annotated[
    int, Query(ge=0, le=MAX_PLAYERS, description="How many of the standings the answer holds.")
]


async def _answer(standings: UseStandings, viewer_id: ViewerId, top: _Top = MAX_PLAYERS) -> _Answer:
    return _Answer(standings, viewer_id, top)


async def _count_long_read(core: UseCore, viewer_id: ViewerId, address: Address) -> None:
    core.limits.messages.take(viewer_id or address)


UseHostActions = Annotated[HostActions, use(HostActions)]
UseMembership = Annotated[Membership, use(Membership)]
Live = Annotated[LiveTournament, Depends(_live)]
Answer = Annotated[_Answer, Depends(_answer)]
RoundNumber = Annotated[int, Path(alias="round", ge=1, le=MAX_ROUNDS)]


def _change(*refusals: ErrorCode, limit: object = COUNTS_AS_MESSAGE) -> dict[str, Any]:
    """The options of a route that changes a tournament, and answers with it."""
    return {
        "response_model": Tournament,
        "dependencies": limit,
        "openapi_extra": refuses("forbidden", *refusals),
    }


@_tournaments.post("", status_code=201, response_model=Tournament, dependencies=COUNTS_AS_NEW_GAME)
async def create_tournament(
    host_actions: UseHostActions,
    answer: Answer,
    me: Contestant,
    keyed_id: KeyedId,
    body: NewTournament,
) -> Response:
    """Open a lobby, with you as its host. You play only if you join."""
    return await answer(await host_actions.create(body, me.id, keyed_id), 201)


@_tournaments.post("/find", response_model=Tournament, openapi_extra=refuses("not_found"))
async def find_tournament(
    membership: UseMembership, answer: Answer, address: Address, body: TournamentCode
) -> Response:
    """The unfinished tournament with this short code. Wrong guesses are limited."""
    return await answer(await membership.find(body.code, address))


@_tournaments.get("/{tournament_id}", response_model=Tournament)
async def get_tournament(answer: Answer, live: Live) -> Response:
    """The tournament and its standings. Knowing its id is the right to watch it and to join it."""
    return await answer(live)


@_tournaments.patch("/{tournament_id}", **_change("round_running", "tournament_finished"))
async def change_tournament(
    host_actions: UseHostActions, answer: Answer, me: Me, live: Live, body: TournamentChange
) -> Response:
    """Change the options. For the host, between rounds."""
    await host_actions.configure(live, me.id, body)
    return await answer(live)


@_tournaments.post("/{tournament_id}/schedule", **_change("tournament_finished"))
async def schedule_tournament(
    host_actions: UseHostActions, answer: Answer, me: Me, live: Live, body: TournamentSchedule
) -> Response:
    """Have rounds start by themselves. For the host. What is left out is turned off."""
    await host_actions.schedule(live, me.id, body)
    return await answer(live)


@_tournaments.post("/{tournament_id}/join", **_change("tournament_full", "tournament_finished"))
async def join_tournament(
    membership: UseMembership, answer: Answer, me: Contestant, live: Live
) -> Response:
    """Take a seat, and a board if a round is under way. Joining again changes nothing."""
    await membership.join(live, me.id)
    return await answer(live)


@_tournaments.post("/{tournament_id}/leave", **_change("tournament_finished"))
async def leave_tournament(
    membership: UseMembership, answer: Answer, me: Me, live: Live
) -> Response:
    """Resign your board and be dealt no more. You keep your points, and may join again."""
    await membership.leave(live, me.id)
    return await answer(live)


@_tournaments.delete("/{tournament_id}/players/{player_id}", **_change())
async def remove_tournament_player(
    membership: UseMembership, answer: Answer, me: Me, live: Live, player_id: str
) -> Response:
    """Take a player out of the standings and keep them out. For the host, even after the end."""
    await membership.remove(live, me.id, player_id)
    return await answer(live)


@_tournaments.post("/{tournament_id}/players/{player_id}/restore", **_change("tournament_full"))
async def restore_tournament_player(
    membership: UseMembership, answer: Answer, me: Me, live: Live, player_id: str
) -> Response:
    """Let a removed player back, with their points and their board. For the host."""
    await membership.restore(live, me.id, player_id)
    return await answer(live)


@_tournaments.post(
    "/{tournament_id}/start",
    **_change(
        "round_running", "tournament_finished", "not_enough_racers", limit=COUNTS_AS_NEW_GAME
    ),
)
async def start_round(
    host_actions: UseHostActions, answer: Answer, me: Contestant, live: Live
) -> Response:
    """Deal a board to each player and begin the next round's countdown. For the host."""
    await host_actions.start(live, me.id)
    return await answer(live)


@_tournaments.post("/{tournament_id}/rounds/{round}/end", **_change("not_started"))
async def end_round(
    host_actions: UseHostActions, answer: Answer, me: Me, live: Live, number: RoundNumber
) -> Response:
    """End the round now, with each board as it stands. For the host."""
    await host_actions.end_round(live, me.id, number)
    return await answer(live)


@_tournaments.post("/{tournament_id}/finish", **_change())
async def finish_tournament(
    host_actions: UseHostActions, answer: Answer, me: Me, live: Live
) -> Response:
    """End the round under way, and play no more. For the host. In the lobby, it is called off."""
    await host_actions.finish(live, me.id)
    return await answer(live)


@_tournaments.get("/{tournament_id}/rounds/{round}", dependencies=[Depends(_count_long_read)])
async def get_round(standings: UseStandings, live: Live, number: RoundNumber) -> TournamentRound:
    """One round's results, with each board's id for its replay."""
    return await standings.round(live, number)


class _Csv(Response):
    media_type = "text/csv"


@_tournaments.get(
    "/{tournament_id}/results.csv",
    dependencies=[Depends(_count_long_read)],
    response_class=_Csv,
    responses={200: {"model": ResultsCsv}},
)
async def export_results(
    standings: UseStandings,
    live: Live,
    separator: Annotated[
        Literal["comma", "semicolon"],
        Query(description="Excel expects a semicolon where decimals are written with a comma."),
    ] = "comma",
) -> Response:
    """The standings so far and each round's results, as a row for each player."""
    table = await results_csv(
        live, await standings.ranking(live), ";" if separator == "semicolon" else ","
    )
    name = f"tournament-{live.id[:6]}.csv"
    return _Csv(table, headers={"Content-Disposition": f'attachment; filename="{name}"'})


@router.get("/me/tournaments", tags=["players"])
async def list_my_tournaments(
    standings: UseStandings, me: Me, cursor: Cursor = None, limit: Limit = DEFAULT_LIMIT
) -> Page[TournamentSummary]:
    """The tournaments that you host or have joined, the latest first."""
    return await standings.of_player(me.id, cursor, limit)


router.include_router(_tournaments)
