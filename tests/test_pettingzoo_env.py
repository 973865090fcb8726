import pickle

import numpy as np
import pytest

import robosim

pytest.importorskip("pettingzoo")


def test_each_seat_of_a_game_gets_its_own_payoff():
    env = robosim.parallel_env("prisoners-dilemma", domain="games", rounds=2)
    env.reset(seed=0)
    coop, defect = map(env.generators.index, ("coop", "cfr"))
    _, rewards, ended, *_ = env.step({"seat_0": coop, "seat_1": defect})
    assert (rewards, any(ended.values())) == ({"seat_0": -3, "seat_1": 5}, False)
    _, rewards, ended, *_ = env.step({"seat_0": defect, "seat_1": np.array([coop])})
    assert (rewards, all(ended.values()), env.agents) == ({"seat_0": 5, "seat_1": -3}, True, [])


def test_four_predators_hunt_as_in_a_run_also_after_pickling():
    env = robosim.parallel_env(domain="pursuit", seed=5, observation="both")
    seen, _ = env.reset()
    assert len({each.tobytes() for each in seen.values()}) == 4
    env, total = pickle.loads(pickle.dumps(env)), 0
    while env.agents:
        total += env.step(dict.fromkeys(env.agents, env.generators.index("team-aware")))[1][
            "seat_3"
        ]
    run = robosim.run("random", "team-aware", domain="pursuit", team="team-aware", seed=5)
    assert -total == run.episode.score


def test_a_missing_action_and_a_domain_with_one_seat_are_refused():
    env = robosim.parallel_env(domain="games")
    env.reset()
    with pytest.raises(robosim.InputError, match="one for each of seat_0, seat_1"):
        env.step({"seat_0": 0})
    with pytest.raises(robosim.InputError, match="has one seat"):
        robosim.parallel_env(domain="table")
