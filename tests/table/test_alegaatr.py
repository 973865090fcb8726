"""The paper's findings, on the shipped model."""

from itertools import groupby
from statistics import fmean

import pytest

from robosim import load_scenario, start
from robosim.domains.table.rules.goals import TARGETS
from tests.table.tables import (
    BUNDLED,
    PAPER_PEOPLE,
    at,
    events,
    generators_used,
    random_world,
    solved_except,
)

SEEDS = range(7000, 7030)


def test_figure_5_it_asks_for_the_setup_then_for_help_then_works_alone():
    run = start(load_scenario("paper-figure-5")).finish()
    (first, setup), (second, help_), *_ = (
        (name, len(list(stretch))) for name, stretch in groupby(generators_used(run))
    )
    assert (first, second) == ("request-setup", "request-help")
    assert 15 <= 5 * (setup + help_) <= 45
    assert run.episode.completed
    assert 120 <= run.episode.time <= 190


def test_figure_6_asking_costs_a_little_when_ignored_and_pays_when_answered():
    def mean_time(selector, bystander):
        runs = [start(random_world(seed, bystander=bystander), selector) for seed in SEEDS]
        assert all(run.finish().episode.completed for run in runs)
        return fmean(run.episode.time for run in runs)

    solo = mean_time("solo", "unresponsive")
    assert 115 <= solo <= 140
    assert solo < mean_time("alegaatr", "unresponsive") <= 1.3 * solo
    assert mean_time("alegaatr", "helpful") < solo
    assert mean_time("alegaatr", "fully-responsive") <= solo / 2
    assert mean_time("alegaatr", "malicious") > solo


def test_solo_never_asks_or_fumbles_where_the_robot_can_manage():
    runs = [start(random_world(seed), "solo").finish() for seed in SEEDS]
    assert not [event for run in runs for event in events(run, "speech")]
    assert sum(len(events(run, "failed grip")) for run in runs) <= 1


END_GAMES = {
    "flipped": {"red_square": {"flipped": True}},
    "outside": {"red_square": at(1.1, 0.1)},
    "crowded": {"red_square": at(0.53, 0.375)},
    "wedged between rows": {"red_square": at(0.57, 0.435), "red_circle": at(0.635, 0.435)},
    "swapped": {"red_square": at(*TARGETS["red circle"]), "red_circle": at(*TARGETS["red square"])},
    "flipped on another's target": {
        "red_square": at(*TARGETS["red circle"], flipped=True),
        "red_circle": at(0.33, 0.5),
    },
}


@pytest.mark.parametrize("bystander", PAPER_PEOPLE)
@pytest.mark.parametrize("end_game", END_GAMES)
def test_it_finishes_end_games(end_game, bystander):
    assert start(solved_except(bystander, **END_GAMES[end_game])).finish().episode.completed


@pytest.mark.parametrize("selector", ["alegaatr", "alegaatr-knn", "alegaatr-explore", "solo"])
def test_a_helper_who_arrives_late_is_still_asked(selector):
    assert start(load_scenario("late-helper"), selector).finish().episode.completed


@pytest.mark.parametrize("name", BUNDLED)
def test_each_bundled_scenario_ends_as_it_says(name):
    scenario = load_scenario(name)
    assert start(scenario).finish().episode.completed != ("limit" in scenario.description)


def test_without_its_guards_it_gets_stuck():
    unguarded = "alegaatr:has-work=off:stalled=off"
    runs = [start(random_world(seed, time_limit=300), unguarded) for seed in SEEDS[:5]]
    assert not all(run.finish().episode.completed for run in runs)
