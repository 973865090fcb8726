"""What every domain promises the core."""

from collections.abc import Callable
from typing import NamedTuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from robosim.domains.games.game import load_game
from robosim.domains.games.start import new_match, selector_kinds, start_match
from robosim.domains.pursuit.episode import Hunt
from robosim.domains.pursuit.start import SELECTOR_KINDS, start_hunt
from robosim.domains.table.built_in import BUILT_IN
from robosim.domains.table.scenarios.files import load_scenario, override
from robosim.domains.table.start import start_run
from tests.games.matches import small_model


class Domain(NamedTuple):
    start: Callable
    """From a seed and a selector's name to a run."""
    kinds: tuple
    state: Callable
    """From an episode to all that is true of it."""


def table(seed, selector):
    world = override(load_scenario(), seed=seed, bystander="helpful", time_limit=60)
    return start_run(world, selector)


def games(name, implementation):
    def start(seed, selector):
        match = new_match(load_game(name), implementation, seed, rounds=12)
        return start_match(match, selector, "spp" if seed % 2 else "random", small_model(match))

    return Domain(start, selector_kinds(implementation), lambda episode: list(episode.history))


def pursuit(seed, selector):
    team = ("modeller", "greedy-probabilistic", "probabilistic-destinations")
    return start_hunt(Hunt(12, 9, team, seed, step_limit=15), selector)


DOMAINS = {
    "table": Domain(table, BUILT_IN.selectors, lambda episode: episode.frame()),
    "games-i": games("chicken-i", 1),
    "games-ii": games("block-dilemma", 2),
    "pursuit": Domain(pursuit, SELECTOR_KINDS, lambda episode: episode.board),
}
each_domain = pytest.mark.parametrize("domain", DOMAINS.values(), ids=DOMAINS)
seeds = st.integers(0, 10**6)
a_few = settings(max_examples=4)


def trace(domain, run):
    steps = [
        (each.tick, each.generator, each.situation.veracity, each.situation.earned)
        for each in run.decisions
    ]
    return steps, run.episode.tick, domain.state(run.episode)


@each_domain
def test_a_seed_decides_the_whole_run(domain):
    first, again, other = (trace(domain, domain.start(s, "alegaatr").finish()) for s in (2, 2, 4))
    assert first == again != other


@each_domain
@a_few
@given(seed=seeds, steps=st.integers(0, 6))
def test_a_fork_goes_on_as_its_original_does(domain, seed, steps):
    run = domain.start(seed, "alegaatr")
    for _ in range(steps):
        run.step()
    before, fork = trace(domain, run), run.fork().finish()
    assert trace(domain, run) == before
    assert trace(domain, run.finish()) == trace(domain, fork)


@each_domain
@a_few
@given(seed=seeds, stride=st.integers(1, 7), looks=st.booleans())
def test_neither_pausing_nor_looking_changes_the_result(domain, seed, stride, looks):
    run = domain.start(seed, "alegaatr")
    while not run.episode.over:
        if looks:
            run.selector.forecast(run.episode.situation())
        run.advance_to(run.episode.tick + stride)
    assert trace(domain, run) == trace(domain, domain.start(seed, "alegaatr").finish())


@each_domain
def test_looking_twice_shows_the_same(domain):
    run = domain.start(1, "alegaatr")
    while not run.episode.over:
        situation = run.episode.situation()
        assert run.selector.forecast(situation) == run.selector.forecast(run.episode.situation())
        assert situation.veracity == run.episode.situation().veracity
        run.step()


@each_domain
@given(seed=seeds)
@settings(max_examples=10)
def test_every_checker_stays_between_zero_and_one(domain, seed):
    run = domain.start(seed, "random").finish()
    for situation in (*(each.situation for each in run.decisions), run.episode.situation()):
        assert len(situation.veracity) == len(run.episode.repertoire.checkers)
        assert all(0 <= value <= 1 for value in situation.veracity)


@each_domain
def test_every_generator_runs_and_is_credited_with_its_time(domain):
    for name in domain.start(0, "random").episode.repertoire.names:
        run = domain.start(0, "random")
        while not run.episode.over:
            run.step(name)
        used = run.episode.situation().used
        assert [each for each in used if used[each]] == [name]


@each_domain
def test_every_selector_runs_to_the_end(domain):
    for kind in domain.kinds:
        run = domain.start(3, kind.name).finish()
        assert run.episode.over
        assert {each.generator for each in run.decisions} <= set(run.episode.repertoire.names)
