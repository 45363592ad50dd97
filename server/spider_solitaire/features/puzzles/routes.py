"""Puzzles, and attempts at them."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query

from ...protocol.puzzles import Puzzle, PuzzleAttempt, PuzzleList, PuzzleVerdict
from ...rules import Move
from ...transport.callers import Address, Me, UseCore, ViewerId, use
from ...transport.parameters import COUNTS_AS_MESSAGE, DEFAULT_LIMIT, Limit, SuitChoice, refuses
from .service import Puzzles, id_of_day

router = APIRouter(prefix="/puzzles", tags=["puzzles"])


async def _chooser_id(core: UseCore, viewer_id: ViewerId, address: Address) -> str | None:
    core.limits.messages.take(viewer_id or address)
    return viewer_id


UsePuzzles = Annotated[Puzzles, use(Puzzles)]
ChooserId = Annotated[str | None, Depends(_chooser_id)]
AnySuits = Annotated[SuitChoice | None, Query(description="By default, any number of suits.")]


@router.get("")
async def list_puzzles(
    puzzles: UsePuzzles, player_id: ChooserId, suits: AnySuits = None, limit: Limit = DEFAULT_LIMIT
) -> PuzzleList:
    """Puzzles that you have not tried, spread around your rating, to keep for playing offline."""
    return PuzzleList(items=await puzzles.supply_for(player_id, suits, limit))


@router.get("/next", openapi_extra=refuses("not_found"))
async def get_next_puzzle(
    puzzles: UsePuzzles, player_id: ChooserId, suits: AnySuits = None
) -> Puzzle:
    """A puzzle that you have not tried, chosen so that you solve about two in three.

    With no session it is one for a newcomer. `not_found` means that you have tried them all.
    """
    return await puzzles.next_for(player_id, suits)


@router.get("/daily")
async def get_daily_puzzle(core: UseCore, puzzles: UsePuzzles) -> Puzzle:
    """The puzzle of the day, which is the same for everybody. It changes with the daily deal."""
    return await puzzles.get(id_of_day(core.calendar.today()))


@router.get("/{puzzle_id}")
async def get_puzzle(puzzles: UsePuzzles, puzzle_id: str) -> Puzzle:
    """One puzzle, for anyone."""
    return await puzzles.get(puzzle_id)


@router.post(
    "/{puzzle_id}/attempts",
    dependencies=COUNTS_AS_MESSAGE,
    openapi_extra=refuses("same_column", "not_enough_cards", "not_a_run", "does_not_fit"),
)
async def attempt_puzzle(
    puzzles: UsePuzzles, me: Me, puzzle_id: str, body: PuzzleAttempt | None = None
) -> PuzzleVerdict:
    """Have your moves judged, and see a solution. Only your first attempt at a puzzle is rated.

    An illegal move, whose `index` is given, or too many moves are refused, and are no attempt.
    """
    moves = [Move(move.source, move.target, move.count) for move in body.moves] if body else []
    return await puzzles.attempt(me, puzzle_id, moves)
