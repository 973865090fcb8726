import json
from itertools import product

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import robosim as api
from robosim.core.episode import UserMove
from tests.leading.test_leading_solver import BruteForce, matrices


def played(robosim, *arguments):
    return json.loads(robosim("leading", "run", *arguments, "--json").out)


def test_the_leader_for_the_true_type_plays_the_solved_sequence(robosim):
    found = played(robosim, "m4", "--selector", "m3-e0")
    assert [each["row"] for each in found["played"][:11]] == [0, 1, 1, 1, 2, 2, 2, 3, 3, 3, 3]
    assert (found["score"], found["regret"], found["payoff"]) == (123, 0, 30 * 100 - 123)
    assert played(robosim, "m4", "--selector", "m1-e0")["regret"] > 0


@settings(max_examples=20)
@given(matrices(3), st.integers(1, 4), st.integers(1, 5))
def test_nothing_beats_the_optimum_however_few_the_rounds(payoffs, memory, rounds):
    keys = {"payoffs": payoffs, "memory": memory, "rounds": rounds}
    run = api.start(domain="leading", selector="optimal", set=keys).finish()
    brute = BruteForce(payoffs, memory)
    every = product(range(len(payoffs)), repeat=rounds - 1)
    least = brute.best - payoffs[0][0] + min(sum(brute.costs([0], rows)) for rows in every)
    assert run.episode.score == pytest.approx(float(least))


def test_the_teammate_strays_as_often_as_epsilon_says(robosim):
    rounds = played(robosim, "m4", "--selector", "optimal", "--epsilon", 0.4, "--rounds", 1000)
    strayed = sum(each["column"] != each["intended"] for each in rounds["played"])
    assert strayed == pytest.approx(1000 * 0.4 * 3 / 4, abs=45)


@pytest.mark.parametrize(("memory", "epsilon"), [(1, 0), (3, 0), (2, 0.4)])
def test_the_checkers_find_the_type_from_the_columns_alone(memory, epsilon):
    keys = {"memory": memory, "epsilon": epsilon, "rounds": 200}
    run = api.start("m2", domain="leading", selector="random", set=keys)
    names = [each.name for each in run.episode.repertoire.checkers]
    before = dict(zip(names, run.episode.situation().veracity, strict=True))
    assert before[f"memory-{memory}"] == pytest.approx(1 / 3)
    run.step()
    for row in [1, 3, 2, 5, 0, 4] * 25:
        run.send(UserMove(f"a{row}"))
        run.step()
    after = dict(zip(names, run.episode.situation().veracity, strict=True))
    assert min(after[f"memory-{memory}"], after[f"epsilon-{100 * epsilon:.0f}"]) > 0.9


def test_a_matrix_too_large_for_some_leaders_is_left_to_the_others(robosim):
    found = played(robosim, "--set", "size=200", "--rounds", 40, "--selector", "alegaatr")
    assert {each["generator"][:2] for each in found["decisions"]} == {"m1"}


@pytest.mark.usefixtures("no_workers")
def test_a_batch_reports_regret_against_the_best_single_leader(robosim, tmp_path, undrawn_figures):
    options = "--selectors", "alegaatr,m1-e0,m3-e20", "--worlds", 12, "--jobs", 1
    assert not robosim("leading", "batch", "unknown-teammate", *options, "--out", tmp_path).status
    means = pd.read_csv(tmp_path / "episodes.csv").groupby("selector")["regret"].mean()
    (row,) = pd.read_csv(tmp_path / "tables" / "regret.csv").to_dict("records")
    assert row["Best single generator"] == means.drop("alegaatr").idxmin()
    assert row["Ratio"] == pytest.approx(means["alegaatr"] / means.drop("alegaatr").min())


def test_a_model_can_be_trained_for_one_matrix(robosim, tmp_path):
    model = tmp_path / "m4.npz"
    assert not robosim("leading", "train", "m4", "--worlds", 6, "--jobs", 1, "--out", model).status
    own, shipped = played(robosim, "m4", "--model", model), played(robosim, "m4")
    assert own["decisions"][1]["predictions"] != shipped["decisions"][1]["predictions"]
