"""alegaatr-plus, on the shipped model and on spoilt ones."""

from dataclasses import replace
from functools import cache
from statistics import fmean

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from robosim import load_model, start
from robosim.domains.table.catalog import CATALOG
from robosim.domains.table.rules.clock import ticks
from robosim.domains.table.selectors.plus.features import widths
from robosim.domains.table.selectors.plus.network import Network
from tests.table.tables import (
    OUT_OF_REACH,
    PAPER_PEOPLE,
    SHIPPED_PLUS,
    generators_used,
    random_world,
    solved_except,
)

PLUS = "alegaatr-plus"
SEEDS = range(8100, 8115)
NAMES = CATALOG.repertoire.names
STATE, OPTION = widths(CATALOG.repertoire)


@cache
def finished(selector):
    return [
        start(random_world(seed, bystander=bystander), selector).finish()
        for bystander in PAPER_PEOPLE
        for seed in SEEDS
    ]


def with_delays(weights):
    network = Network((np.float32(weights)[:, None],), (np.zeros(1, np.float32),))
    return replace(load_model(SHIPPED_PLUS), delays=(network,))


def fond_of(generator):
    return with_delays(-10 * np.eye(STATE + OPTION)[STATE + NAMES.index(generator)])


def test_it_closes_most_of_the_gap_between_alegaatr_and_informed():
    plus, paper, informed = (
        fmean(run.episode.time for run in finished(name)) for name in (PLUS, "alegaatr", "informed")
    )
    assert all(run.episode.completed for run in finished(PLUS))
    assert plus - informed < (paper - informed) / 3


def test_its_interval_holds_the_time_left_about_four_times_in_five():
    inside = [
        each.choice.forecast.time_left[0]
        <= run.episode.time - each.situation.time
        <= each.choice.forecast.time_left[2]
        for run in finished(PLUS)
        for each in run.decisions
    ]
    assert 0.7 < fmean(inside) < 0.9


def test_it_follows_the_least_time_in_the_running_or_says_why_not():
    for choice in (each.choice for run in finished(PLUS) for each in run.decisions):
        forecast = choice.forecast
        assert forecast.minimise
        assert tuple(forecast.values) == NAMES
        assert choice.generator not in choice.set_aside
        least = min(
            value for name, value in forecast.values.items() if name not in choice.set_aside
        )
        assert forecast.values[choice.generator] == least or choice.reason


def test_watching_its_forecast_changes_nothing():
    watched = start(random_world(SEEDS[0], bystander="malicious"), PLUS)
    while not watched.episode.over:
        watched.advance_to(watched.episode.tick + ticks(1))
        low, middle, high = watched.selector.forecast(watched.episode.situation()).time_left
        assert 0 < low <= middle <= high
    unwatched = finished(PLUS)[-len(SEEDS)]
    assert generators_used(watched) == generators_used(unwatched)


def test_it_cannot_tell_bystanders_apart_before_they_act():
    first = [run.decisions[0].choice for run in finished(PLUS)[:: len(SEEDS)]]
    assert first == [first[0]] * len(PAPER_PEOPLE)


def test_it_gives_no_time_left_while_it_waits_for_help_that_does_not_come():
    run = start(solved_except(red_square=OUT_OF_REACH), PLUS).finish()
    assert run.decisions[-1].choice.forecast.time_left is None
    assert {"request-help", "request-setup"} <= set(generators_used(run)[-20:])


def test_with_both_options_off_it_is_ask_first():
    world = random_world(3, bystander="helpful")
    ablated = start(
        world, f"{PLUS}:when-to-ask=off:arm-order=off", models=[fond_of("request-help")]
    )
    scripted = start(world, "ask-first")
    assert generators_used(ablated.finish()) == generators_used(scripted.finish())


def test_a_model_that_would_ask_for_ever_is_overruled():
    run = start(random_world(1, time_limit=2000), PLUS, models=[fond_of("request-setup")]).finish()
    assert generators_used(run)[:8] == ["request-setup"] * 8
    assert "nothing has been gained for 40 s" in run.decisions[8].choice.reason
    assert run.episode.completed


@settings(max_examples=12)
@given(st.integers(0, 10**6), st.sampled_from(list(PAPER_PEOPLE)))
def test_it_finishes_whatever_its_networks_say(seed, bystander):
    nonsense = with_delays(np.random.default_rng(seed).normal(0, 5, STATE + OPTION))
    world = random_world(seed, bystander=bystander, time_limit=3000)
    assert start(world, PLUS, models=[nonsense]).finish().episode.completed


@pytest.mark.parametrize("generator", ["flip-blocks", "request-help"])
def test_it_takes_over_from_an_operator_at_any_point(generator):
    run = start(random_world(4), PLUS)
    for _ in range(30):
        run.step(generator)
    assert run.finish().episode.completed
