"""How `spider bot` plays."""

import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import Thread

from ..bots.calling import MAX_MOVES, MAX_REPEATS, Bot, BotFailed, ask, check_for_a_loop, refused
from ..bots.states import WITHHELD, table_of
from ..client import (
    Client,
    Forbidden,
    Game,
    GameOver,
    IllegalMove,
    NotStarted,
    Race,
    SpiderError,
    StaleVersion,
    Tournament,
    Unavailable,
    Unreachable,
)
from ..client.connection import may_pass
from ..protocol.commands import action_of, command_of
from ..rules import SETS_TO_WIN, Action, Table, clock_text, simple_hints
from .drawing import counted, race_lines, tournament_lines
from .terminal import fail, show

_PAUSE_FOR_THE_START = 0.05
_PAUSE_AFTER_A_FAILURE = 5

_Played = set[tuple[Table, Action]]


class Autoplayer:
    """Plays with a bot, or by the hints if there is none."""

    def __init__(self, bot: Bot | None, delay: float) -> None:
        self._bot, self._delay = bot, delay
        self.has_failed = False

    def play_game(self, game: Game) -> None:
        show(f"Playing at {game.url}")
        try:
            self._play(game)
            ending = "No way forward"
        except BotFailed as failure:
            self.has_failed, ending = True, "The bot failed"
            print(failure.trace, end="", file=sys.stderr)
            fail(failure)
        state = game.state if game.is_over else game.refresh()
        moves = counted(state.moves, "move")
        if state.status == "won":
            show(f"Won in {moves} and {clock_text(state.clock.elapsed_ms)}.")
        else:
            ending = "The game ended" if game.is_over else ending
            show(f"{ending} after {moves}, with {len(state.home)} of {SETS_TO_WIN} sets home.")

    def play_race(self, race: Race) -> None:
        awaited = "rivals" if race.state.quick else "the host to start"
        show(f"Joined {race.url}\nWaiting for {awaited}.")
        with _leaving_if_interrupted(race.leave):
            game = race.wait_for_start()
            # Commands go over HTTP, and a racer with no socket is shown as away.
            Thread(target=_attend, args=[race], daemon=True).start()
            self._play_board(game)
        show("Waiting for the others.")
        show("\n" + "\n".join(race_lines(race.wait_for_finish())))

    def play_quick_races(self, client: Client, suits: int) -> None:
        """Until interrupted. Once it has had a seat, it outlasts any outage of the server."""
        race: Race | None = client.quick_race(suits)
        while True:
            try:
                self.play_race(race or client.quick_race(suits))
                show("")
            except (Unreachable, Unavailable, GameOver, Forbidden) as error:
                # Only a seat that was lost during an outage is a refusal worth another try.
                if not may_pass(error) or (isinstance(error, Forbidden) and error.reason):
                    raise
                fail(error)
                time.sleep(_PAUSE_AFTER_A_FAILURE)
            race = None

    def play_daily(self, client: Client, suits: int) -> None:
        game = client.play_daily(suits)
        if game.is_over:
            show(f"This player has had today's attempt already: {game.url}")
        else:
            self._play_board(game)
        for deal in client.daily(day=game.info.day).deals:
            if deal.suits == suits and deal.attempt and deal.attempt.place:
                show(f"Place {deal.attempt.place} on the leaderboard of {game.info.day}.")

    def play_tournament(self, tournament: Tournament) -> None:
        show(f"Joined {tournament.url}\nWaiting for a round to start.")
        with _leaving_if_interrupted(tournament.leave):
            for game in tournament.boards():
                show(f"Round {tournament.state.round} of {tournament.state.rounds}")
                self._play_board(game)
        show("\n" + "\n".join(tournament_lines(tournament.state)))

    def _play_board(self, game: Game) -> None:
        self.play_game(game)
        if not game.is_over:
            game.resign()

    def _play(self, game: Game) -> None:
        played, visits = _Played(), Counter[Table]()
        while not game.is_over:
            time.sleep(self._delay)
            table = table_of(game.state)
            if game.state.status == "waiting":
                time.sleep(_PAUSE_FOR_THE_START)
                game.refresh()
                continue
            if self._bot is None:
                step = _fresh_hint(game, table, played)
            elif game.state.status == "stuck":
                return
            else:
                check_for_a_loop(visits[table] + 1, visits.total(), MAX_REPEATS, MAX_MOVES)
                step = ask(self._bot, game.state.model_copy(update=WITHHELD, deep=True))
            if step is None:
                return
            try:
                game.send(command_of(step))
            except (StaleVersion, GameOver, NotStarted):
                continue  # the game has caught up with whatever happened
            except IllegalMove as illegal:
                raise refused(step, illegal.code) from None
            played.add((table, step))
            visits[table] += 1


@contextmanager
def _leaving_if_interrupted(leave: Callable[[], object]) -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        with suppress(SpiderError):  # or the others would wait for an empty seat
            leave()
        raise


def _attend(race: Race) -> None:
    with suppress(SpiderError):  # the main thread meets the same failure
        race.wait_for_finish()


def _fresh_hint(game: Game, table: Table, played: _Played) -> Action | None:
    """The server may switch between two kinds of hints, which could undo each other for ever."""
    if game.you.can_hint:
        ideas = [action_of(hint.command) for hint in game.hints()]
    else:
        ideas = [hint.step for hint in simple_hints(table)]
    return next((step for step in ideas if (table, step) not in played), None)
