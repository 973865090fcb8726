import json
import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

ID = "robosim:robosim/Table-v0"


@pytest.mark.filterwarnings("error")
def test_gymnasiums_checker_has_no_complaint(qapp):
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
    assert set(infos[-1]) == {"time_s", "action_mask"}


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
