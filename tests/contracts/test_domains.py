"""What every domain promises. A new one is tested here by being in the list of domains."""

from collections.abc import Mapping
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import robosim
from robosim.aat.choice import Forecaster
from robosim.conformance import CONTRACTS, EXTRAS, available_contracts
from robosim.core.simulator import Simulator
from robosim.core.training import Training
from robosim.domains import BUILT_IN, find_domain

OTHER_SCENARIOS = {
    "saboteur": {"domain": "table", "scenario": "saboteur", "time_limit": 60},
    "blocks": {"domain": "games", "scenario": "block-dilemma", "partner": "spp", "rounds": 14},
    "games-i": {"domain": "games", "scenario": "chicken-i", "implementation": 1, "partner": "self"},
    "pursuit-self": {
        "domain": "pursuit",
        "size": "12x9",
        "team": "modeller,self,random",
        "step_limit": 15,
    },
}
WITH_A_PROCESS = ("batch", "view")
DECISIONS = 40
"""At most, so that a domain with long episodes costs no more than the rest."""

CASES = {name: {"domain": name} for name in BUILT_IN} | OTHER_SCENARIOS
each_case = pytest.mark.parametrize("case", CASES.values(), ids=CASES)
seeds = st.integers(0, 10**6)
a_few = settings(max_examples=4)


@pytest.mark.parametrize("contract", CONTRACTS)
@pytest.mark.parametrize("name", BUILT_IN)
def test_a_domain_keeps_each_contract(name, contract):
    if contract in EXTRAS:
        pytest.importorskip(contract)
    assert robosim.check_domain(name, only=[contract]) == [contract]


@pytest.mark.parametrize("case", OTHER_SCENARIOS.values(), ids=OTHER_SCENARIOS)
def test_other_scenarios_keep_them_too(case):
    contracts = [each for each in available_contracts() if each not in WITH_A_PROCESS]
    assert robosim.check_domain(**case, only=contracts) == contracts


def last_tick(run):
    return DECISIONS * run.episode.ticks_per_decision


def going(run):
    return not run.episode.over and run.episode.tick < last_tick(run)


def played(run):
    run.advance_to(last_tick(run))
    return run


def trace(run):
    steps = [
        (each.tick, each.generator, each.situation.veracity, each.situation.earned)
        for each in run.decisions
    ]
    return steps, run.episode.tick, run.episode.reward, run.episode.frame()


def forecast(run):
    if isinstance(run.selector, Forecaster):
        return run.selector.forecast(run.episode.situation())
    return None


@each_case
def test_a_seed_decides_the_whole_run(case):
    first, again, other = (
        [
            trace(played(robosim.start(selector=name, seed=seed, **case)))
            for name in ("default", "random")
        ]
        for seed in (2, 2, 4)
    )
    assert first == again != other


@each_case
@a_few
@given(seed=seeds, steps=st.integers(0, 6))
def test_a_fork_goes_on_as_its_original_does(case, seed, steps):
    run = robosim.start(seed=seed, **case)
    for _ in range(steps):
        run.step()
    before, fork = trace(run), played(run.fork())
    assert trace(run) == before
    assert trace(played(run)) == trace(fork)


@each_case
@a_few
@given(seed=seeds, stride=st.integers(1, 7), looks=st.booleans())
def test_neither_pausing_nor_looking_changes_the_result(case, seed, stride, looks):
    run = robosim.start(seed=seed, **case)
    stride += run.episode.ticks_per_decision // 10
    while going(run):
        if looks:
            forecast(run)
        run.advance_to(min(last_tick(run), run.episode.tick + stride))
    assert trace(run) == trace(played(robosim.start(seed=seed, **case)))


@each_case
def test_looking_twice_shows_the_same(case):
    run = robosim.start(seed=1, **case)
    while going(run):
        assert forecast(run) == forecast(run)
        veracity = run.episode.situation().veracity
        run.episode.intervene()
        assert run.episode.situation().veracity == veracity
        run.step()


@each_case
@given(seed=seeds)
@settings(max_examples=10)
def test_every_checker_stays_between_zero_and_one(case, seed):
    run = played(robosim.start(selector="random", seed=seed, **case))
    for situation in (*(each.situation for each in run.decisions), run.episode.situation()):
        assert len(situation.veracity) == len(run.episode.repertoire.checkers)
        assert all(0 <= value <= 1 for value in situation.veracity)


@each_case
def test_every_generator_runs_and_is_credited_with_its_time(case):
    for name in robosim.start(selector=None, **case).episode.repertoire.names:
        run = robosim.start(selector="random", **case)
        while going(run):
            run.step(name)
        used = run.episode.situation().used
        assert [each for each in used if used[each]] == [name]


@each_case
def test_every_selector_plays_on_with_the_generators_that_it_has(case):
    scenario = robosim.load_scenario(seed=3, **case)
    for kind in find_domain(case["domain"]).catalog_of(scenario).kinds:
        run = played(robosim.start(scenario, kind.name))
        assert not going(run)
        assert {each.generator for each in run.decisions} <= set(run.episode.repertoire.names)


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_every_value_of_the_curriculum_can_be_played(case):
    domain, scenario = find_domain(case["domain"]), robosim.load_scenario(**case)
    training = Training(Simulator(domain), scenario)
    lists = domain.curriculum if isinstance(domain.curriculum, Mapping) else {}
    listed = [{key: [value]} for key, values in lists.items() for value in dict.fromkeys(values)]
    for index, vary in enumerate(listed or [{}] * 20):
        run = training.simulator.start(replace(training, vary=vary).world(index), "random")
        run.step()
        assert run.episode.tick
