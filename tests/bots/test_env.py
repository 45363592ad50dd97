"""The Gymnasium environment."""

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from msgspec.structs import replace

from spider_solitaire import env as spider_env
from spider_solitaire.bots import legal_commands
from spider_solitaire.env import action_mask_of, action_of, command_of, observation_of
from spider_solitaire.rules import numbered_deal
from tests.support.cases import COUNTED_WIN

pytestmark = pytest.mark.filterwarnings("error::UserWarning")


def make(**options):
    return gymnasium.make("spider_solitaire.env:Spider-v0", **options)


@pytest.mark.parametrize("suits", [1, 4])
def test_it_passes_gymnasiums_checker(suits):
    check_env(make(suits=suits, render_mode="ansi").unwrapped)


def test_a_win_earns_a_reward_for_each_set():
    env = make()
    observation, _ = env.reset(options={"number": 4})
    assert (observation["ranks"][0, :2].tolist(), observation["down"][0]) == ([5, 0], 5)
    steps = [env.step(action_of(command)) for command in COUNTED_WIN["moves"]]
    observations, rewards, terminated, _, infos = zip(*steps, strict=True)
    assert (sum(rewards), sum(terminated), infos[-1]["won"]) == (8, 1, True)
    assert observations[-1]["home"].tolist() == [8, 0, 0, 0]
    assert observations[0]["deals_left"] > observations[-1]["deals_left"]


def test_the_mask_and_the_observation_follow_from_the_visible_state():
    env = make(suits=2)
    observation, info = env.reset(seed=1)
    env.action_space.seed(1)
    for _ in range(400):
        state, mask = env.unwrapped.visible_state(), info["action_mask"]
        assert observation in env.observation_space
        assert data_equivalence(observation, observation_of(state))
        assert mask.tolist() == action_mask_of(state).tolist()
        assert mask.tolist() == env.get_wrapper_attr("action_masks")().tolist()
        assert sorted(map(action_of, legal_commands(state))) == np.flatnonzero(mask).tolist()
        action = env.action_space.sample(mask)
        assert command_of(action) in legal_commands(state)
        observation, _, terminated, _, info = env.step(action)
        if terminated:
            observation, info = env.reset()


def test_hidden_cards_change_nothing_that_it_shows(monkeypatch):
    env, deal = make(suits=4, render_mode="ansi"), numbered_deal(4, 7)
    shown = env.reset(options={"number": 7}), env.render()
    columns = tuple(column._replace(down=column.down[::-1]) for column in deal.columns)
    other = replace(deal, columns=columns, stock=deal.stock[::-1])
    monkeypatch.setattr(spider_env, "numbered_deal", lambda *_: other)
    assert data_equivalence(shown, (env.reset(options={"number": 8}), env.render()))


def test_a_seed_chooses_the_deal():
    env = make(suits=4)
    first, again, other = (env.reset(seed=seed)[0]["ranks"].tolist() for seed in (1, 1, 2))
    assert first == again != other


def test_an_illegal_action_changes_nothing_and_counts_towards_the_step_limit():
    env = make(max_episode_steps=2)
    before, _ = env.reset(seed=1)
    assert env.step(0)[1:4] == (0, False, False)
    after, _, _, truncated, info = env.step(0)
    assert (truncated, info["illegal"], data_equivalence(before, after)) == (True, True, True)
    assert make().spec.max_episode_steps == 1000


def test_it_runs_as_a_vector():
    envs = gymnasium.make_vec("spider_solitaire.env:Spider-v0", num_envs=2, suits=2)
    _, info = envs.reset(seed=1)
    *_, info = envs.step(envs.action_space.sample(tuple(info["action_mask"])))
    assert not info["illegal"].any()


def test_bad_input_names_its_cause():
    with pytest.raises(ValueError, match="suits must be 1, 2 or 4"):
        make(suits=3)
    env = make()
    with pytest.raises(ValueError, match="a deal number runs from"):
        env.unwrapped.reset(options={"number": 0})
    env.reset()
    with pytest.raises(ValueError, match="from 0 to 1200, not -1"):
        env.step(-1)
