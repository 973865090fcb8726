from itertools import pairwise
from statistics import fmean

import pytest

from robosim import start
from robosim.domains.table.interventions import ChangeBystander
from tests.table.tables import events, go_on, hold, random_world, solved_except


def moves(run):
    return len(events(run, "person"))


@pytest.mark.parametrize(
    ("bystander", "generator", "acts"),
    [
        ("unresponsive", "request-help", False),
        ("unresponsive", "request-setup", False),
        ("helpful", "request-help", True),
        ("helpful", "request-setup", False),
        ("fully-responsive", "request-help", True),
        ("fully-responsive", "request-setup", True),
        ("fully-responsive", "set-up-table", False),
    ],
)
def test_who_answers_which_request(bystander, generator, acts):
    assert bool(moves(hold(random_world(2, bystander=bystander), generator, 20))) == acts


def test_a_helpful_person_clears_every_anomaly_and_places_nothing():
    run = hold(random_world(2, bystander="helpful", needs_help=True), "request-help", 90)
    frame = run.episode.frame()
    assert not any(block.anomalies for block in frame.blocks)
    assert frame.placed == 0


@pytest.mark.parametrize("pace", [1, 7])
def test_pace_is_the_mean_time_of_a_move(pace):
    runs = [
        hold(random_world(seed, bystander="fully-responsive", pace=pace), "request-setup", 200)
        for seed in range(5)
    ]
    gaps = [b.tick - a.tick for run in runs for a, b in pairwise(events(run, "person"))]
    assert all(run.episode.completed for run in runs)
    assert fmean(gaps) / 60 == pytest.approx(pace, rel=0.08)
    assert len(set(gaps)) > 10


def test_a_person_finishes_the_move_begun_and_then_stops():
    run = hold(random_world(2, bystander="fully-responsive"), "request-setup", 1)
    assert moves(run) == 0
    assert moves(go_on(run, None, 60)) == 1


def test_a_saboteur_acts_sooner_when_spoken_to_and_tires_after_six_moves():
    world = random_world(2, bystander="malicious")
    assert moves(hold(world, "request-setup", 60)) > moves(hold(world, None, 60)) > 0
    tired = hold(solved_except("malicious", red_square={"flipped": True}), "request-setup", 500)
    assert moves(tired) == 6
    anomalies = {each for block in tired.episode.frame().blocks for each in block.anomalies}
    assert not anomalies & {"out of reach", "off the table"}


def test_a_scenario_can_lift_the_saboteurs_limits():
    person = {"kind": "malicious", "max_moves": "unlimited", "within_reach": False}
    run = hold(solved_except(person, red_square={"flipped": True}), "request-setup", 300)
    anomalies = {each for block in run.episode.frame().blocks for each in block.anomalies}
    assert moves(run) > 6
    assert anomalies & {"out of reach", "off the table"}


def test_a_scenario_or_a_user_can_change_the_bystander_in_mid_run():
    person = {"changes": [{"at": 40, "kind": "fully-responsive", "pace": 1}]}
    scripted = hold(solved_except(person, red_square={"flipped": True}), "request-setup", 100)
    assert 40 < scripted.episode.time < 42

    by_hand = hold(solved_except(red_square={"flipped": True}), "request-setup", 20)
    by_hand.send(ChangeBystander("Fully Responsive", 1))
    assert 20 < by_hand.finish().episode.time < 23


@pytest.mark.parametrize("seed", range(3))
def test_helpful_and_unresponsive_people_look_alike_until_asked_for_help(seed):
    def seen(bystander):
        run = start(random_world(seed, bystander=bystander)).finish()
        return [
            (each.generator, situation.veracity, situation.earned, situation.view.table.blocks)
            for each in run.decisions
            for situation in [each.situation]
        ]

    helpful, unresponsive = seen("helpful"), seen("unresponsive")
    asked = [generator for generator, *_ in helpful].index("request-help") + 1
    assert helpful[:asked] == unresponsive[:asked]
    assert helpful != unresponsive
