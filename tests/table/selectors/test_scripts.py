"""ask-first and informed, and the estimates that they rest on."""

from statistics import fmean

import pytest

from robosim import load_scenario, start
from robosim.aat.inputs import Steer
from robosim.domains.table.interventions import ChangeBystander
from robosim.domains.table.rules.clock import seconds
from robosim.domains.table.selectors.timing import arm_busy_for, seen_pace
from tests.table.tables import (
    ON_THE_FLOOR,
    OUT_OF_REACH,
    events,
    generators_used,
    hold,
    random_world,
    solved_except,
)

SEEDS = range(8000, 8015)


def mean_time(selector, bystander):
    runs = [start(random_world(seed, bystander=bystander), selector) for seed in SEEDS]
    assert all(run.finish().episode.completed for run in runs)
    return fmean(run.episode.time for run in runs)


def changing(first, at, then, seed=1):
    person = solved_except({"kind": first, "changes": [{"at": at, "kind": then}]}).bystander
    return random_world(seed).model_copy(update={"bystander": person})


@pytest.mark.parametrize("bystander", ["unresponsive", "helpful", "malicious"])
def test_being_told_beats_finding_out_which_beats_pleading(bystander):
    times = [mean_time(selector, bystander) for selector in ("informed", "ask-first", "alegaatr")]
    assert times == sorted(set(times))


def test_ask_first_gains_by_talking_while_the_arm_carries():
    assert mean_time("ask-first", "helpful") < mean_time("ask-first:overlap=off", "helpful")


def test_ask_first_provokes_a_saboteur_unless_told_not_to():
    def baited(selector):
        runs = [start(random_world(seed, bystander="malicious"), selector) for seed in SEEDS[:4]]
        return any("saboteur" in each.choice.reason for r in runs for each in r.finish().decisions)

    assert baited("ask-first")
    assert not baited("ask-first:baiting=off")


def test_informed_never_speaks_to_someone_who_will_not_answer():
    assert not events(start(random_world(1), "informed").finish(), "speech")


def test_informed_asks_from_the_moment_that_the_person_turns_willing():
    run = start(changing("unresponsive", 20, "fully-responsive"), "informed").finish()
    assert generators_used(run).index("request-setup") == 20 // 5


def test_informed_still_finishes_when_what_it_was_told_stops_being_true():
    run = start(random_world(1, bystander="fully-responsive"), "informed")
    run.send(ChangeBystander("unresponsive"))
    assert run.finish().episode.completed


def test_ask_first_stops_asking_soon_after_the_person_leaves():
    run = start(changing("fully-responsive", 10, "unresponsive"), "ask-first").finish()
    assert run.episode.situation().view.helped
    assert generators_used(run)[2:8].count("request-setup") <= 3
    assert run.episode.completed


@pytest.mark.parametrize("selector", ["ask-first", "informed", "alegaatr-plus"])
@pytest.mark.parametrize("pace", [0.1, 4, 60])
def test_blocks_beyond_the_robot_are_fetched_at_any_pace(selector, pace):
    person = {"kind": "helpful", "pace": pace}
    world = solved_except(person, red_square=OUT_OF_REACH, blue_circle=ON_THE_FLOOR)
    assert start(world, selector).finish().episode.completed


@pytest.mark.parametrize("selector", ["ask-first", "informed", "alegaatr-plus"])
def test_a_helper_who_arrives_late_is_still_asked(selector):
    assert start(load_scenario("late-helper"), selector).finish().episode.completed


@pytest.mark.parametrize("pace", [2, 9])
def test_the_robot_reads_the_pace_from_how_long_blocks_are_held(pace):
    run = hold(random_world(1, bystander="fully-responsive", pace=pace), "request-setup", 5 * pace)
    assert seen_pace(run.episode.situation().view) == pytest.approx(pace, rel=0.25)


@pytest.mark.parametrize("generator", ["set-up-table", "gather-blocks", "scatter-blocks"])
def test_the_robot_knows_within_a_second_how_long_its_arm_is_busy(generator):
    errors = []
    for elapsed in range(3, 12):
        run = hold(random_world(elapsed), generator, elapsed)
        robot = run.episode.situation().view
        run.send(Steer(None))
        while run.episode.environment.world.arm.committed:
            run.advance_to(run.episode.tick + 3)
        if robot.committed:
            errors.append(abs(seconds(run.episode.tick) - elapsed - arm_busy_for(robot)))
    assert 0 < max(errors) < 1
