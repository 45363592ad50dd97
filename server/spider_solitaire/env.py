"""Spider as a Gymnasium environment (the `gym` extra). See docs/programmers/gymnasium.md.

gymnasium.make("spider_solitaire.env:Spider-v0", suits=4)
"""

import operator
from collections.abc import Iterable, Mapping
from typing import Any, SupportsIndex, TypeAlias

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from .bots import Command, State, state_text
from .bots.actions import LONGEST_RUN, NUMBER_OF, STEPS
from .bots.lookahead import step_of
from .bots.playthrough import Playthrough
from .bots.states import UNKNOWN, Targets, table_of
from .protocol import commands
from .rules import (
    COLUMN_COUNT,
    DEAL,
    RANK_OF,
    SET_SIZE,
    SETS_TO_WIN,
    SUIT_COUNTS,
    SUITS,
    Move,
    SuitCount,
    Table,
    can_deal,
    numbered_deal,
)
from .rules.position import MAX_DEALS

__all__ = ["SpiderEnv", "action_mask_of", "action_of", "command_of", "observation_of"]

Observation: TypeAlias = dict[str, NDArray[np.uint8]]
Mask: TypeAlias = NDArray[np.int8]  # what `Discrete.sample` takes

_MOST_FACE_DOWN = 5
_DEPTH = (1 + MAX_DEALS) * SET_SIZE  # the first card and each dealt one, with twelve built on it
_RANK = RANK_OF | {UNKNOWN: 0}
_SUIT = {card: SUITS.index(card[1]) + 1 for card in RANK_OF} | {UNKNOWN: 0}
_DEAL_ACTION = NUMBER_OF[DEAL]
# Far from the low numbers on which bots are measured, so that no agent is trained on those.
_FIRST_NUMBER, _LAST_NUMBER = 10**9, 10**18

# An observation is one run of bytes, of which these are the parts.
_SUITS_AT = COLUMN_COUNT * _DEPTH
_DOWN_AT = 2 * _SUITS_AT
_HOME_AT = _DOWN_AT + COLUMN_COUNT
_DEALS_AT = _HOME_AT + len(SUITS)


class SpiderEnv(gymnasium.Env[Observation, np.int64]):
    """One episode is one deal, with no undo. Each set that goes home is a reward of 1."""

    metadata = {"render_modes": ["ansi", "human"], "render_fps": 4}  # noqa: RUF012

    def __init__(self, suits: SuitCount = 1, render_mode: str | None = None) -> None:
        if suits not in SUIT_COUNTS:
            raise ValueError(f"suits must be 1, 2 or 4, not {suits!r}")
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f"render_mode must be 'ansi' or 'human', not {render_mode!r}")
        self.suits: SuitCount = SUIT_COUNTS[SUIT_COUNTS.index(suits)]  # a plain int, not NumPy's
        self.render_mode = render_mode
        self.action_space = spaces.Discrete(len(STEPS))
        parts: spaces.Space[Any] = spaces.Dict(
            {
                "ranks": spaces.Box(0, SET_SIZE, (COLUMN_COUNT, _DEPTH), np.uint8),
                "suits": spaces.Box(0, len(SUITS), (COLUMN_COUNT, _DEPTH), np.uint8),
                "down": spaces.Box(0, _MOST_FACE_DOWN, (COLUMN_COUNT,), np.uint8),
                "home": spaces.Box(0, SETS_TO_WIN, (len(SUITS),), np.uint8),
                "deals_left": spaces.Box(0, MAX_DEALS, (1,), np.uint8),
            }
        )
        self.observation_space = parts
        self._cells = bytearray(_DEALS_AT + 1)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """`options={"number": 7}` plays that deal. Otherwise the seed chooses one."""
        super().reset(seed=seed)
        number = (options or {}).get("number")
        if number is None:
            number = self.np_random.integers(_FIRST_NUMBER, _LAST_NUMBER)
        self._game = Playthrough(numbered_deal(self.suits, int(number)))
        self._look(range(COLUMN_COUNT))
        return self._show(illegal=False)

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """An action outside the mask changes nothing, and sets `info["illegal"]`."""
        game, number = self._game, _checked(action)
        sets, is_legal = len(game.table.home), self._mask[number]
        if is_legal:
            game.play(step := STEPS[number])
            self._look(step[:2] if isinstance(step, Move) else range(COLUMN_COUNT))
        observation, info = self._show(illegal=not is_legal)
        return observation, float(info["sets"] - sets), game.status != "playing", False, info

    def action_masks(self) -> Mask:
        """1 for each legal action, as `info["action_mask"]` has it."""
        return np.frombuffer(self._mask.copy(), np.int8)

    def visible_state(self) -> State:
        """What a bot would be given now."""
        return self._game.state()

    def render(self) -> Any:
        text = state_text(self.visible_state(), commands=False) if self.render_mode else None
        return print(text, end="\n\n") if self.render_mode == "human" else text

    def _look(self, changed: Iterable[int]) -> None:
        table = self._game.table
        _write(self._cells, table, changed)
        self._mask = _mask(self._game.targets, can_deal(table))

    def _show(self, *, illegal: bool) -> tuple[Observation, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        game = self._game
        info = {
            "action_mask": self.action_masks(),
            "illegal": illegal,
            "won": game.status == "won",
            "sets": len(game.table.home),
            "turned": game.turned,
        }
        return _observation(self._cells), info


def observation_of(state: State) -> Observation:
    """What the environment would show, so that a trained agent can be a bot."""
    cells = bytearray(_DEALS_AT + 1)
    _write(cells, table_of(state), range(COLUMN_COUNT))
    return _observation(cells)


def action_mask_of(state: State) -> Mask:
    return np.frombuffer(_mask(state.targets or [], state.can_deal), np.int8)


def command_of(action: SupportsIndex) -> Command:
    return commands.command_of(STEPS[_checked(action)])


def action_of(command: Command | Mapping[str, Any]) -> int:
    step = step_of(command)
    if step not in NUMBER_OF:
        raise ValueError(f"no run is longer than {LONGEST_RUN} cards")
    return NUMBER_OF[step]


def _checked(action: SupportsIndex) -> int:
    number = operator.index(action)
    if not 0 <= number < len(STEPS):
        raise ValueError(f"an action runs from 0 to {len(STEPS) - 1}, not {number}")
    return number


def _write(cells: bytearray, table: Table, columns: Iterable[int]) -> None:
    for index in columns:
        down, up = table.columns[index]
        free_first, start = up[: -_DEPTH - 1 : -1], index * _DEPTH
        for at, codes in ((start, _RANK), (start + _SUITS_AT, _SUIT)):
            cells[at : at + _DEPTH] = bytes(map(codes.__getitem__, free_first)).ljust(_DEPTH, b"\0")
        cells[_DOWN_AT + index] = down
    cells[_HOME_AT:] = [*map(table.home.count, SUITS), table.deals_left]


def _observation(cells: bytearray) -> Observation:
    copy = np.frombuffer(cells.copy(), np.uint8)
    return {
        "deals_left": copy[_DEALS_AT:],
        "down": copy[_DOWN_AT:_HOME_AT],
        "home": copy[_HOME_AT:_DEALS_AT],
        "ranks": copy[:_SUITS_AT].reshape(COLUMN_COUNT, _DEPTH),
        "suits": copy[_SUITS_AT:_DOWN_AT].reshape(COLUMN_COUNT, _DEPTH),
    }


def _mask(targets: Targets, may_deal: bool) -> bytearray:
    mask = bytearray(len(STEPS))
    for source, by_count in enumerate(targets):
        for action, places in enumerate(by_count, start=source * COLUMN_COUNT * LONGEST_RUN):
            for target in places:
                mask[action + target * LONGEST_RUN] = 1
    mask[_DEAL_ACTION] = may_deal
    return mask


gymnasium.register("Spider-v0", f"{__name__}:SpiderEnv", max_episode_steps=1000)
