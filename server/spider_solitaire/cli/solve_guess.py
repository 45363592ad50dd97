"""`spider solve` on a file with unknown cards: a share of arrangements, and the planner's moves."""

import json
from collections.abc import Iterator

from ..games.arrangements import judge
from ..protocol.commands import command_json
from ..protocol.games import Analysis
from ..rules import Position, Step, is_won, play, visible
from ..rules.guesses import hidden_places
from ..solver import SolverPool
from .solve_report import told

_WORKER_MEMORY_MB = 400


async def answer(
    position: Position, guessed: frozenset[int], seconds: float, *, as_json: bool
) -> str:
    pool = SolverPool(1, queue_limit=1, memory_mb=_WORKER_MEMORY_MB)
    pool.start()
    try:
        await pool.wait_ready()
        analysis = await judge(pool, position, guessed, seconds)
        plan = await _plan(pool, position)
    finally:
        await pool.close()
    if as_json:
        fields = analysis.model_dump() | {"plan": list(map(command_json, plan))}
        return json.dumps({"number": None} | fields)
    lines = list(_in_words(analysis))
    if plan and analysis.verdict != "lost":
        lines.append("The planner's next moves, which use no hidden card:")
        lines += told(position, plan)
        if hidden_places(position):
            lines.append("Then type in what comes up, and ask again.")
    elif analysis.verdict != "lost":
        lines.append("The planner sees no way forward.")
    return "\n".join(lines)


async def _plan(pool: SolverPool, position: Position) -> list[Step]:
    """Up to the first card that is turned or dealt: what follows would depend on a guess."""
    steps, hidden = [], len(hidden_places(position))
    while len(hidden_places(position)) == hidden and not is_won(position):
        if not (hints := await pool.hints(visible(position))):
            break
        steps.append(hints[0].step)
        position = play(position, steps[-1])
    return steps


def _in_words(analysis: Analysis) -> Iterator[str]:
    tally = analysis.guesses
    assert tally is not None
    if analysis.verdict == "unknown":
        yield f"This position: unknown, since {tally.hidden + tally.shown} cards are not given."
        yield (
            f"Of {tally.tried} ways that they could lie, {tally.won} can be won with every card "
            f"known, {tally.lost} cannot, and {tally.tried - tally.won - tally.lost} "
            "were not decided in time."
        )
    else:
        yield f"This position: {analysis.verdict}, however the unknown cards lie."
    if analysis.verdict != "lost":
        yield f"A good player who cannot see them, and never undoes, wins about {tally.chance:.0%}."
    if tally.shown:
        yield f"{tally.shown} of them lie face up, and were taken as they lie."
