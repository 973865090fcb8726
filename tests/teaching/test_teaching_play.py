import json
from statistics import fmean, stdev

import pytest

import robosim as api
from robosim.core.episode import UserMove


def played(robosim, *arguments):
    return json.loads(robosim("teaching", "run", *arguments, "--json").out)


@pytest.mark.parametrize(
    ("scenario", "learner", "selector"),
    [
        ("unlucky-start", "greedy", "never"),
        ("unlucky-start", "exploring", "optimal"),
        ("unlucky-start", "deaf", "when-wrong"),
        ("unlucky-start", "prejudiced", "optimal"),
        ("normal", "greedy", "optimal"),
    ],
)
def test_payoff_and_regret_add_up_to_the_solved_value(robosim, scenario, learner, selector):
    options = "--learner", learner, "--rounds", 5, "--json"
    best = max(json.loads(robosim("teaching", "solve", scenario, *options).out)["values"])
    totals = []
    for seed in range(100):
        run = api.start(
            scenario, domain="teaching", selector=selector, seed=seed, learner=learner, rounds=5
        )
        environment = run.finish().episode.environment
        # Means in place of payoffs leave only the luck that changes a choice.
        means = environment.bandit.means
        expected = sum(means[e.teacher_pull] + means[e.learner_pull] for e in environment.played)
        totals.append(expected + environment.results()["regret"])
    assert fmean(totals) == pytest.approx(best, abs=3.5 * stdev(totals) / 10)


def test_the_optimum_never_teaches_a_deaf_learner(robosim):
    told = played(robosim, "unlucky-start", "--selector", "optimal", "--learner", "deaf")
    assert (told["lessons"], told["privileged"]) == (0, True)
    assert played(robosim, "unlucky-start", "--selector", "optimal")["lessons"] > 0


@pytest.mark.parametrize("learner", ["greedy", "exploring", "deaf"])
def test_the_checkers_find_the_type_from_the_pulls_alone(learner):
    keys = {"arms.2.pulls": 300, "arms.2.total": 75, "rounds": 120}
    run = api.start("unlucky-start", domain="teaching", learner=learner, set=keys)
    assert run.episode.situation().veracity[:2] == pytest.approx((2 / 3, 2 / 3))
    while not run.episode.over:
        run.send(UserMove("arm 1"))
        run.step()
    expected = float(learner != "deaf"), float(learner != "exploring")
    assert run.episode.situation().veracity[:2] == pytest.approx(expected, abs=0.05)


def test_alegaatr_teaches_where_it_pays_and_not_where_it_does_not(robosim):
    assert played(robosim, "best-when-wrong")["played"][0]["teacher_pull"] == 1
    assert played(robosim, "best-when-wrong", "--set", "arms.1.mean=0.25")["lessons"] == 0


def test_past_the_solvers_limits_all_but_the_optimum_still_play(robosim):
    options = "--set", "kind=normal", "--set", "size=6", "--rounds", 100
    found = played(robosim, *options)
    assert (len(found["played"]), found["regret"]) == (100, None)
    assert (
        "can be solved for at most"
        in robosim("teaching", "run", *options, "--selector=optimal").err
    )


@pytest.mark.parametrize(("learner", "pull"), [("greedy", 1), ("optimistic", 2), ("prejudiced", 2)])
def test_imagined_wins_change_a_learners_favourite(learner, pull):
    arms = [{"mean": 0.5, "pulls": 8, "total": 4}, {"mean": 0.2, "pulls": 1, "total": 0}]
    run = api.run("unlucky-start", "never", domain="teaching", learner=learner, arms=arms)
    assert run.episode.environment.played[0].learner_pull == pull
