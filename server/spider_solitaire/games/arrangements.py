"""The verdict on a position with guessed cards: the solver tries many arrangements of them."""

import asyncio
import random
import time
from collections import Counter
from collections.abc import Collection, Iterator
from math import factorial, prod

from ..protocol.commands import command_of
from ..protocol.games import Analysis, GuessTally
from ..rules import Card, Position, Step, visible
from ..rules.guesses import cards_in_play, guessed_now, hidden_places, whereabouts, with_cards
from ..rules.progress import find_progress
from ..solver import SolverPool, Verdict
from .state.timeline import Timeline

_SAMPLES = 50
_MOST_LISTED = 120  # with no more arrangements than this, every one is tried
_FEWEST_TRIES = 10  # one hard arrangement may take this share of the time, and no more
_DEAD_END_BUDGET = 2000


async def verdict_on(solver: SolverPool, timeline: Timeline, seconds: float) -> Analysis | None:
    """None unless one of the game's cards is a guess."""
    if timeline.guesses is None:
        return None
    guessed = await asyncio.to_thread(guessed_now, timeline.guesses, timeline.game)
    return await judge(solver, timeline.game.position, guessed, seconds) if guessed else None


def positions_with_hidden_guesses(timeline: Timeline) -> int:
    """How many of a game's positions, from its start, hide a guess."""
    if timeline.guesses is None:
        return 0
    steps = timeline.game.steps()
    shown = whereabouts(timeline.guesses.start, steps).shown
    places = timeline.guesses.unconfirmed
    return max((shown.get(place, len(steps) + 1) for place in places), default=0)


async def judge(
    solver: SolverPool, position: Position, guessed: Collection[int], seconds: float
) -> Analysis:
    """`guessed` are places in `position`.

    A guess that lies face up is tried only as it lies, so it leaves the verdict unknown.
    """
    places, cards = sorted(hidden_places(position) & set(guessed)), cards_in_play(position)
    unseen = Counter(cards[place] for place in places)
    is_listed = arrangement_count(unseen) <= _MOST_LISTED
    orders = list(_every_order(unseen) if is_listed else _some_orders(unseen))
    verdicts = Counter[Verdict]()
    each, deadline = seconds / min(len(orders), _FEWEST_TRIES), time.monotonic() + seconds
    for order in orders:
        for place, card in zip(places, order, strict=True):
            cards[place] = card
        verdicts[(await solver.decide(with_cards(position, cards), each)).verdict] += 1
        # A try with less time than the others would count against the hard arrangements.
        if time.monotonic() + each > deadline:
            break

    verdict: Verdict = "unknown"
    steps: tuple[Step, ...] = ()
    shown = len(guessed) - len(places)
    if not shown:
        if is_listed and verdicts["winnable"] == len(orders):
            left = max(each, deadline - time.monotonic())
            verdict, steps = await solver.solve(position, left)
        elif (is_listed and verdicts["lost"] == len(orders)) or await _is_dead_end(position):
            verdict = "lost"
    tally = GuessTally(
        tried=verdicts.total(),
        won=verdicts["winnable"],
        lost=verdicts["lost"],
        hidden=len(places),
        shown=shown,
        chance=round(await solver.chance(visible(position)), 3),
    )
    return Analysis(verdict=verdict, moves=list(map(command_of, steps)), guesses=tally)


def arrangement_count(cards: Counter[Card]) -> int:
    return factorial(cards.total()) // prod(map(factorial, cards.values()))


def _every_order(cards: Counter[Card]) -> Iterator[list[Card]]:
    if not cards:
        yield []
    for first in sorted(cards):
        for rest in _every_order(cards - Counter([first])):
            yield [first, *rest]


def _some_orders(cards: Counter[Card]) -> Iterator[list[Card]]:
    ordered = sorted(cards.elements())
    # Seeded, so that asking again gives the same answer.
    chance = random.Random("samples of " + "".join(ordered))
    for _ in range(_SAMPLES):
        yield chance.sample(ordered, len(ordered))


async def _is_dead_end(position: Position) -> bool:
    """No hidden card can ever be reached, so it does not matter how they lie."""
    if position.stock or not hidden_places(position):
        return False
    outlook = await asyncio.to_thread(find_progress, visible(position), _DEAD_END_BUDGET)
    return outlook.exhausted
