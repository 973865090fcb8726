import json
import subprocess
import sys

import numpy as np
import pytest

from robosim import InputError

gymnasium = pytest.importorskip("gymnasium")
check_env = pytest.importorskip("gymnasium.utils.env_checker").check_env

ID = "robosim:robosim/Table-v0"


@pytest.mark.filterwarnings("error")
def test_gymnasiums_checker_has_no_complaint():
    check_env(gymnasium.make(ID, render_mode="rgb_array").unwrapped)


@pytest.mark.parametrize("imports", ["robosim, gymnasium", "gymnasium"])
def test_it_is_registered_whichever_is_imported_first(imports):
    program = (
        f"import {imports}, sys; gymnasium.make({ID!r}).reset(); print('PySide6' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "False\n"


def test_the_same_seed_and_choices_give_the_episode_of_robosim_run(robosim):
    result = json.loads(robosim("run", "--seed", 5, "--bystander", "malicious", "--json").out)
    env = gymnasium.make(ID, bystander="malicious")
    env.reset(seed=5)
    steps = [
        env.step(env.unwrapped.generators.index(decision["generator"]))
        for decision in result["decisions"]
    ]
    _, rewards, terminated, truncated, infos = zip(*steps, strict=True)
    assert -sum(rewards) == pytest.approx(result["time_s"], abs=0.005)
    assert terminated == (False,) * (len(steps) - 1) + (True,)
    assert not any(truncated)
    assert set(infos[0]) == {"time_s", "action_mask"}
    assert infos[-1]["score"] == infos[-1]["time_s"] == result["time_s"]


def test_running_out_of_time_is_truncation():
    env = gymnasium.make(ID, time_limit=7)
    env.reset()
    assert [env.step(0)[1:4] for _ in range(2)] == [(-5, False, False), (-2, False, True)]


def test_sync_and_async_vector_environments_agree():
    def observations(mode, **vector_kwargs):
        envs = gymnasium.make_vec(
            ID, 2, mode, vector_kwargs, bystander=["helpful", "fully-responsive"], time_limit=30
        )
        envs.reset(seed=1)
        seen = [envs.step(np.array([4, 5]))[0] for _ in range(10)]
        envs.close()
        return np.array(seen)

    in_turn = observations("sync")
    assert np.array_equal(in_turn, observations("async", context="spawn"))
    assert not np.array_equal(in_turn[:, 0], in_turn[:, 1])


def test_a_seed_given_to_make_decides_the_first_world_and_those_after():
    def worlds(seed):
        env = gymnasium.make(ID, observation="features")
        return [env.reset(seed=seed)[0].tolist(), env.reset()[0].tolist()]

    first, second = worlds(5)
    made = gymnasium.make(ID, observation="features", seed=5)
    assert [made.reset()[0].tolist() for _ in range(2)] == [first, second] != worlds(6)
    assert first != second


def test_the_options_of_reset_hold_for_one_episode():
    env = gymnasium.make(ID)
    env.reset(seed=1, options={"time_limit": 3})
    assert env.step(0)[1:4] == (-3, False, True)
    env.reset(seed=1)
    assert env.step(0)[1:4] == (-5, False, False)
    with pytest.raises(InputError, match="did you mean 'time_limit'"):
        env.reset(options={"time_limt": 3})


def test_an_action_is_any_array_of_one_whole_number():
    def after(action):
        env = gymnasium.make(ID)
        env.reset(seed=1)
        return [env.step(action)[0].tolist() for _ in range(4)]

    assert after(np.array([2])) == after(np.array(2)) == after(2) != after(1)
    for action in (np.array([1, 2]), -1, 6, 1.5):
        with pytest.raises(InputError, match="from 0 to 5"):
            after(action)


def test_the_curriculum_draws_the_keys_that_are_not_given():
    def met(**keys):
        env = gymnasium.make("robosim:robosim/Games-v0", curriculum=True, **keys).unwrapped
        worlds = [env.reset(seed=n) and env.episode.scenario for n in range(20)]
        assert [each.seed for each in worlds] == list(range(20))
        return {each.partner for each in worlds}, {each.seat for each in worlds}

    partners, seats = met()
    assert len(partners) > 5
    assert seats == {1, 2}
    assert met(partner="cfr") == ({"cfr"}, {1, 2})
    assert met(set={"seat": 2}, partner=["cfr", "coop"]) == ({"cfr", "coop"}, {2})


@pytest.mark.parametrize(("copies", "payoff"), [("coop", 3), ("bully", -3)])
def test_copies_play_the_partners_named_self(copies, payoff):
    env = gymnasium.make("robosim:robosim/Games-v0", partner="self", copies=copies)
    env.reset()
    assert env.step(env.unwrapped.generators.index("coop"))[1] == payoff
