"""alegaatr-plus in play, with the shipped models and with spoiled ones."""

from dataclasses import replace
from functools import cache
from pathlib import Path
from statistics import fmean

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import robosim
from robosim.aat.model import MODEL_FORMAT
from robosim.core.simulator import Simulator
from robosim.domains import find_domain
from robosim.domains.table.rules.clock import ticks
from tests.table.tables import PAPER_PEOPLE, SHIPPED_PLUS, generators_used, random_world

PLUS = "alegaatr-plus"
FIXTURES = Path(__file__).parents[1] / "fixtures"
EIGHT = [*PAPER_PEOPLE, "wary", "sometimes", "tiring", "distracted"]
SEEDS = range(100, 105)


def shipped(domain="table", **keys):
    scenario = robosim.load_scenario(domain=domain, **keys)
    return Simulator(find_domain(domain)).model_for(PLUS, scenario)


def with_weights(model, make):
    return replace(model, weights={name: make(each) for name, each in model.weights.items()})


def fond_of(generator):
    model = with_weights(shipped(), np.zeros_like)
    model.weights["direct.bias"][model.repertoire.names.index(generator)] = 1
    return model


@cache
def finished(selector):
    worlds = (random_world(seed, bystander=kind) for kind in EIGHT for seed in SEEDS)
    return [robosim.run(each, selector) for each in worlds]


def test_it_sets_the_table_sooner_than_its_script():
    ours, script = (fmean(run.episode.score for run in finished(x)) for x in (PLUS, "ask-first"))
    assert all(run.episode.completed for run in finished(PLUS))
    assert ours < 0.97 * script


@pytest.mark.parametrize(
    ("domain", "keys", "worlds"),
    [
        ("table", {"bystander": "helpful"}, 2),
        ("games", {"partner": "bully"}, 2),
        ("pursuit", {"team": "team-aware"}, 12),
        ("stag-hunt", {"partners": "team-aware-stag"}, 8),
        ("junior-high", {"players": 5, "society": "ally"}, 2),
        ("forex", {}, 3),
        ("leading", {"scenario": "unknown-teammate"}, 20),
    ],
)
def test_a_shipped_model_does_better_than_zeros(domain, keys, worlds):
    def mean_score(model):
        options = {"selector": PLUS, "domain": domain, "models": [model], **keys}
        return fmean(robosim.run(seed=seed, **options).episode.score for seed in range(worlds))

    model = shipped(domain, **keys)
    lead = mean_score(model) - mean_score(with_weights(model, np.zeros_like))
    assert lead < 0 if find_domain(domain).score.minimise else lead > 0


def test_it_cooperates_with_itself_in_the_prisoners_dilemma():
    assert robosim.run(selector=PLUS, domain="games", partner="self").episode.score > 2.5


def test_its_interval_holds_the_time_left_about_four_times_in_five():
    inside = [
        low <= run.episode.score - each.situation.time <= high
        for run in finished(PLUS)
        for each in run.decisions
        if each.choice.forecast
        for low, _, high in [each.choice.forecast.time_left]
    ]
    assert 0.7 < fmean(inside) < 0.9


def test_it_follows_the_least_time_or_says_why_not():
    for choice in (each.choice for run in finished(PLUS) for each in run.decisions):
        values = choice.forecast and choice.forecast.values
        assert choice.reason or values[choice.generator] == min(values.values())


def test_it_cannot_tell_people_apart_before_they_act():
    first = [run.decisions[0].choice for run in finished(PLUS)[:: len(SEEDS)]]
    assert first == [first[0]] * len(EIGHT)


def test_watching_its_forecast_changes_nothing():
    watched = robosim.start(random_world(SEEDS[0], bystander=EIGHT[0]), PLUS)
    while not watched.episode.over:
        watched.selector.forecast(watched.episode.situation())
        watched.advance_to(watched.episode.tick + ticks(1))
    assert generators_used(watched) == generators_used(finished(PLUS)[0])


def test_with_both_options_off_it_is_ask_first():
    world = random_world(3, bystander="helpful")
    ablated = f"{PLUS}:when-to-ask=off:arm-order=off"
    run = robosim.run(world, ablated, models=[fond_of("request-help")])
    assert generators_used(run) == generators_used(robosim.run(world, "ask-first"))


def test_a_model_that_would_ask_for_ever_is_overruled():
    run = robosim.run(random_world(1, time_limit=3600), PLUS, models=[fond_of("request-setup")])
    assert generators_used(run)[:4] == ["request-setup"] * 4
    assert any("gets a turn" in each.choice.reason for each in run.decisions)
    assert run.episode.completed


@settings(max_examples=6)
@given(st.integers(0, 10**6), st.sampled_from(EIGHT))
def test_it_finishes_whatever_its_network_says(seed, bystander):
    rng = np.random.default_rng(seed)
    nonsense = with_weights(shipped(), lambda each: rng.normal(size=each.shape).astype(np.float32))
    world = random_world(seed, bystander=bystander, time_limit=3600)
    assert robosim.run(world, PLUS, models=[nonsense]).episode.completed


@pytest.mark.parametrize("generator", ["flip-blocks", "request-help"])
def test_it_takes_over_from_an_operator_at_any_point(generator):
    run = robosim.start(random_world(4), PLUS)
    for _ in range(30):
        run.step(generator)
    assert run.finish().episode.completed


def test_a_model_of_the_first_release_refuses_a_task_that_it_does_not_know():
    world = robosim.build_scenario(task={"blocks": 4})
    with pytest.raises(robosim.InputError, match="knows only the paper's task"):
        robosim.run(world, PLUS, models=[FIXTURES / "plus-model-v1.npz"])
    assert robosim.run(world, PLUS).episode.completed


@pytest.mark.parametrize(
    "spoil",
    [lambda each: each[:-1], lambda each: each * np.float32("nan"), lambda each: each.astype(int)],
)
def test_a_damaged_model_is_refused(tmp_path, spoil):
    header, arrays = MODEL_FORMAT.read(SHIPPED_PLUS)
    arrays = {**arrays, "state.matrix": spoil(arrays["state.matrix"])}
    MODEL_FORMAT.write(path := tmp_path / "m.npz", header, arrays)
    with pytest.raises(robosim.InputError, match="damaged"):
        robosim.load_model(path)
