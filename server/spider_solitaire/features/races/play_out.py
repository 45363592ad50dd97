"""Finishes the computers' games at once, when no person is left to race them.

Each move is stored with the time at which it would have come, so any node can carry on.
"""

from collections.abc import Callable

from msgspec.structs import replace

from ...games.state.change import Change
from ...games.state.live import LiveGame
from ...games.state.timeline import Timeline
from ...games.writing.writer import GameWriter
from ...protocol.commands import action_of, command_of
from ...runtime.wallclock import now_ms
from .computers import Computer, Computers


def computer_time_ms(timeline: Timeline, starts_at: int) -> int:
    """From the race's start to the last move. A played-out board's clock is ahead of real time."""
    return max(timeline.last_command_at - starts_at, timeline.clock.elapsed_ms)


async def play_out(
    boards: dict[LiveGame, Computer],
    computers: Computers,
    writer: GameWriter,
    starts_at: int,
    ends_at: int,
    may_move: Callable[[], bool],
) -> None:
    """Until each board is won, given up or out of time, or moves are no longer allowed."""

    def due_ms(board: LiveGame) -> int:
        at_pace = computer_time_ms(board.timeline, starts_at) + boards[board].pace_ms
        return max(at_pace, now_ms() - starts_at)

    async def move(board: LiveGame) -> None:
        before, seat, elapsed_ms = board.timeline, board.row.owner_id, due_ms(board)
        step = await computers.choose(before, boards[board].level)
        change = Change("resign", seat, running=False, elapsed_ms=elapsed_ms)
        if step is not None:
            command = command_of(step)
            played = before.game.act(action_of(command))
            change = replace(change, kind=command.type, command=command, played=played)
        await writer.record(
            board, lambda: change if board.timeline.version == before.version else None
        )

    while may_move() and (playing := [each for each in boards if not each.timeline.is_over]):
        # In the order of their times, because a winner's place is final at once.
        board = min(playing, key=due_ms)
        if starts_at + due_ms(board) >= ends_at:
            return
        await move(board)
