from dataclasses import replace

import numpy as np
import pytest

from robosim.aat.episode import Situation
from robosim.aat.model import Model, Samples
from robosim.aat.predictor import fitted_predictor
from robosim.aat.repertoire import CheckerInfo, GeneratorInfo, Repertoire
from robosim.aat.selectors.alegaatr import AatExploration, AatSelection
from robosim.aat.selectors.guards import Guards
from robosim.aat.selectors.kinds import parse_selector
from robosim.aat.selectors.variants import ALEGAATR_KINDS
from robosim.errors import InputError

REPERTOIRE = Repertoire(
    tuple(GeneratorInfo(name, "", "", ("x",), retry_first=name == "c") for name in "abc"),
    (CheckerInfo("x", ""),),
)
U_AND_ETA = [(2.0, 3.0), (10.0, 0.5), (1.0, 1.0)]
PREDICTOR = fitted_predictor(
    Model(REPERTOIRE, tuple(Samples(u, np.ones((1, 1)), np.array([eta])) for u, eta in U_AND_ETA))
)
NOTHING = dict.fromkeys("abc", 0.0)
START = Situation(0, (1.0,), None, NOTHING, NOTHING)


def test_aat_selection_follows_the_highest_product_of_eta_and_u():
    choice = AatSelection(PREDICTOR).choose(START)
    assert (choice.generator, choice.forecast.values) == ("a", {"a": 6, "b": 5, "c": 1})


@pytest.mark.parametrize(
    ("has_work", "stalled", "expected"), [(True, True, "c"), (True, False, "b"), (False, True, "a")]
)
def test_each_guard_can_be_switched_off(has_work, stalled, expected):
    situation = replace(START, without_work=frozenset("a"), stalled=frozenset("b"))
    selector = AatSelection(PREDICTOR, Guards(REPERTOIRE, has_work, stalled))
    assert selector.choose(situation).generator == expected


def test_with_nothing_left_the_stalled_take_turns_requests_first():
    situation = replace(START, without_work=frozenset("b"), stalled=frozenset("ac"))
    selector = AatSelection(PREDICTOR)
    assert [selector.choose(situation).generator for _ in range(4)] == ["c", "a", "c", "a"]


def test_aat_exploration_judges_by_record_with_probability_lambda_to_the_n():
    def choices(seed):
        selector = AatExploration(PREDICTOR, np.random.default_rng(seed), decay=0.7)
        a_earned_little = replace(START, active="a", used=NOTHING | {"a": 1})
        b_earned = replace(
            START, active="b", earned=NOTHING | {"b": 2}, used={"a": 1, "b": 1, "c": 0}
        )
        return [selector.choose(each).generator for each in (START, a_earned_little, b_earned)]

    runs = [choices(seed) for seed in range(400)]
    assert {tuple(run[:2]) for run in runs} == {("a", "b")}
    assert np.mean([run[2] == "a" for run in runs]) == pytest.approx(1 - 0.7, abs=0.06)


def test_a_selector_has_one_spelling_however_it_is_typed():
    spec = parse_selector("AlegAATr_kNN:Stalled=no:has work=on:k=5.0", ALEGAATR_KINDS)
    assert str(spec) == "alegaatr-knn:k=5:stalled=off"


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("alegatr", "did you mean 'alegaatr'"),
        ("alegaatr:k=3", "has_work, stalled"),
        ("alegaatr:stalled", "stalled=VALUE"),
        ("alegaatr-knn:k=0", "greater than or equal to 1"),
    ],
)
def test_a_bad_selector_is_refused_with_advice(typed, advice):
    with pytest.raises(InputError, match=advice):
        parse_selector(typed, ALEGAATR_KINDS)
