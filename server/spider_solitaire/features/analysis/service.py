"""Hints, which see only the table, and the solver's answers, which use hidden cards."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial

from ...core import Core
from ...games import access, arrangements, help_record
from ...games.state.change import Change
from ...games.state.live import LiveGame
from ...protocol.commands import PlainCommand, command_of
from ...protocol.errors import Refusal
from ...protocol.games import Analysis, Hint, Hints, Purpose, Review
from ...rules import Table, simple_hints, visible
from ...solver import SolverUnavailable
from ...solver.results import Advice

_MAX_REVIEWED_MOVES = 2000


class Analyser:
    """Asks the planner and the solver about a game, for those who may."""

    def __init__(self, core: Core) -> None:
        self._store, self._games, self._writer = core.store, core.games, core.writer
        self._commands, self._hint_log = core.commands, core.hint_log
        self._solver, self._limits = core.solver, core.limits
        self._seconds = core.settings.analysis_seconds

    async def hints(self, live: LiveGame, player_id: str | None, address: str) -> Hints:
        await access.require_hints(live, player_id)
        if live.timeline.is_over:
            return Hints(source="simple", hints=[])
        timeline = live.timeline
        table, planned = visible(timeline.game.position), None
        if self._solver.ready:
            # Busy or over the limit, a player still gets an answer.
            with suppress(SolverUnavailable, Refusal), self._limits.solving(player_id, address):
                planned = await self._solver.hints(table)
        if planned is None:
            self._limits.messages.take(player_id or address)  # this one runs on the event loop
        if player_id is not None:
            await self._hint_log.note(live, timeline.last_command_version, player_id)
        if planned is not None:
            return Hints(source="planner", hints=[_hint(table, each) for each in planned])
        simple = [Advice(step, reason, (step,)) for step, reason in simple_hints(table)]
        return Hints(source="simple", hints=[_hint(table, each) for each in simple])

    async def analyse(self, live: LiveGame, player_id: str, address: str) -> Analysis:
        await self._require_solver(live, player_id)
        with self._solving(live, player_id, address):
            analysis = await arrangements.verdict_on(self._solver, live.timeline, self._seconds)
            analysis = analysis or await self._solve(live)
            await self._mark_assisted(live, player_id)
        return analysis

    async def finish(self, live: LiveGame, player_id: str, address: str) -> Analysis:
        """With no card hidden, the solver knows nothing that the player does not."""
        await access.require_finish(live, player_id)
        position = live.timeline.game.position
        if position.stock or any(column.down for column in position.columns):
            raise Refusal("cards_hidden", "Deal the stock and turn every card first.")
        # Pages ask this by themselves, so a busy or absent solver is no error.
        with suppress(SolverUnavailable, Refusal), self._solving(live, player_id, address):
            return await self._solve(live)
        return Analysis(verdict="unknown", moves=[])

    async def review(self, live: LiveGame, player_id: str, address: str) -> Review:
        await access.require_reveal(live, player_id)
        with self._solving(live, player_id, address):
            review = await self._review(live)
            await self._mark_assisted(live, player_id)
        return review

    async def rewind(self, live: LiveGame, player_id: str, address: str) -> int:
        """Undo to the latest position that is proven winnable, and count the undos."""
        await self._require_solver(live, player_id)
        if live.timeline.is_over:
            raise Refusal("game_over", "This game is over. Play on from its replay instead.")
        with self._solving(live, player_id, address):
            version = live.timeline.version
            latest_first = (await self._review(live)).verdicts[::-1]
            if "winnable" not in latest_first:
                raise Refusal("not_winnable", "No position of this game is proven winnable.")
            await self._mark_assisted(live, player_id)
            undos = latest_first.index("winnable")
            for _ in range(undos):
                # The version stops us if somebody moves meanwhile.
                undo = PlainCommand(type="undo", version=version)
                await self._commands.play(live, player_id, undo)
                version = live.timeline.last_command_version
        return undos

    async def _require_solver(self, live: LiveGame, player_id: str) -> None:
        access.require_player(live, player_id)
        await access.require_reveal(live, player_id)

    @contextmanager
    def _solving(self, live: LiveGame, player_id: str, address: str) -> Iterator[None]:
        limits = self._limits
        with live.held(), limits.analyses.hold(player_id), limits.solving(player_id, address):
            yield

    async def _solve(self, live: LiveGame) -> Analysis:
        verdict, steps = await self._solver.solve(live.timeline.game.position, self._seconds)
        return Analysis(verdict=verdict, moves=[command_of(step) for step in steps])

    async def _review(self, live: LiveGame) -> Review:
        game = live.timeline.game
        if game.moves > _MAX_REVIEWED_MOVES:
            raise Refusal("too_large", f"A review covers {_MAX_REVIEWED_MOVES} moves at most.")
        start, steps = live.start, game.steps()
        unsure = arrangements.positions_with_hidden_guesses(live.timeline)
        verdicts = await self._solver.review(start, steps, self._seconds)
        verdicts[:unsure] = ["unknown"] * unsure
        return Review(moves=[command_of(step) for step in steps], verdicts=verdicts)

    async def _mark_assisted(self, asked_about: LiveGame, player_id: str) -> None:
        """Before the answer goes out, so that no answer leaves the game unmarked."""
        row = asked_about.row
        ids = set(
            await self._store.write(help_record.mark_assisted, player_id, row.lineage, row.id)
        )
        if access.plays(asked_about, player_id):
            ids.add(row.id)
        for game_id in ids:
            await self._mark(await self._games.get(game_id), player_id)

    async def _mark(self, live: LiveGame, player_id: str) -> None:
        change = Change(
            "assist", player_id, effect=partial(help_record.note_solver, game_id=live.row.id)
        )
        await self._writer.record(
            live, lambda: None if live.timeline.assisted or live.timeline.is_over else change
        )


def _hint(table: Table, advice: Advice) -> Hint:
    return Hint(
        command=command_of(advice.step),
        reason=advice.reason,
        line=[command_of(step) for step in advice.line],
        purpose=Purpose.of(table, advice.line),
    )
