import math
from statistics import fmean, pstdev

import pytest

import robosim as api
from robosim.domains.table.interventions import Lift, Put
from robosim.domains.table.world.sensor import Sensor
from tests.table.tables import at, events, go_on, hold, random_world, solved_except

BLURRED = {"noise": 0.01, "misses": 0.05, "mistakes": 0.05}


def seeing(scenario, **perception):
    return api.load_scenario(scenario, set={"perception": perception or BLURRED})


def move(run, name, x, y, flipped=False):
    run.send(Lift(name))
    run.send(Put(name, x, y, flipped))


def all_that_the_robot_knows(run):
    def known(situation):
        view = situation.view
        guards = situation.stalled, situation.without_work
        return situation.veracity, situation.earned, guards, view.table.blocks, view[5:]

    return [(each.generator, known(each.situation)) for each in run.decisions]


@pytest.mark.parametrize("selector", ["alegaatr", "ask-first"])
def test_two_worlds_that_give_the_same_percepts_give_the_same_checkers_and_choices(
    selector, monkeypatch
):
    strays = {"red_square": at(0.1, 0.3), "red_circle": at(0.87, 0.2, flipped=True)}
    one = seeing(solved_except(**strays))
    # Here two blocks are swapped, one is off its target, and a person takes another away.
    swapped = {"yellow_square": at(0.74, 0.495), "yellow_circle": at(0.46, 0.495)}
    other = seeing(solved_except(**strays, **swapped, blue_triangle=at(0.62, 0.375)))

    def play(scenario, meddle):
        run = api.start(scenario, selector)
        run.advance_to(500)
        if meddle:
            move(run, "yellow triangle", -0.1, 0.4)
        run.advance_to(1560)
        return all_that_the_robot_knows(run)

    looks, look, unaided = [], Sensor.look, play(other, meddle=True)
    monkeypatch.setattr(Sensor, "look", lambda *given: looks.append(look(*given)) or looks[-1])
    first = play(one, meddle=False)
    monkeypatch.setattr(Sensor, "look", lambda *given: looks.pop(0))
    assert play(other, meddle=True) == first != unaided
    assert len({generator for generator, *_ in first}) > 1


def test_face_down_blocks_look_alike():
    here, there = at(0.33, 0.2, flipped=True), at(0.87, 0.5, flipped=True)
    one, other = (
        all_that_the_robot_knows(hold(seeing(solved_except(**blocks)), "request-help", 20))
        for blocks in (
            {"red_square": here, "blue_circle": there},
            {"red_square": there, "blue_circle": here},
        )
    )
    assert one == other


def test_the_sensor_errs_as_much_as_it_is_told_to():
    scenario = seeing(solved_except(red_square={}), noise=0.01, misses=0.2, mistakes=0.1)
    tabletop = api.start(scenario, None).episode.environment.world.tabletop
    sensor = Sensor(tabletop, scenario.perception.errors(), api.stream(0, "test"))
    seen = [each for _ in range(200) for each in sensor.look(0)]
    real = [min(api.TARGETS, key=lambda n: math.dist(api.TARGETS[n], s.pose[:2])) for s in seen]
    pairs = list(zip(seen, real, strict=True))
    assert len(seen) / 1800 == pytest.approx(0.8, abs=0.025)
    assert fmean(each.name != name for each, name in pairs) == pytest.approx(0.1, abs=0.025)
    errors = [each.pose.x - api.TARGETS[name][0] for each, name in pairs]
    assert pstdev(errors) == pytest.approx(0.01, rel=0.05)


def test_noise_and_the_robots_own_moves_are_not_blamed_on_the_person():
    for seed in range(6):
        run = api.run(seeing(random_world(seed)))
        robot = run.decisions[-1].situation.view
        assert run.episode.completed and (robot.helped, robot.harmed) == (0, 0)


def test_what_the_person_does_is_inferred():
    run = hold(seeing(solved_except(red_square=at(0.1, 0.3), red_circle=at(1.1, 0.3))), None, 5)
    for deed, helped, harmed in (
        (("red square", 0.46, 0.255), 2, 0),
        (("blue circle", 0.74, 0.375, True), 2, 2),
        (("yellow square", -0.1, 0.4), 2, 8),
    ):
        move(run, *deed)
        robot = go_on(run, None, 20).episode.situation().view
        assert (robot.helped, robot.harmed) == (helped, harmed)


def test_a_badly_aimed_grip_fails_and_is_tried_again():
    runs = [
        hold(
            seeing(solved_except(seed=seed, red_square=at(0.5, 0.17)), noise=0.03),
            "set-up-table",
            60,
        )
        for seed in range(8)
    ]
    missed = [run for run in runs if any("thin air" in e.text for e in events(run, "failed grip"))]
    assert missed and all(run.episode.completed for run in missed)


def test_a_robot_that_wrongly_believes_it_has_finished_looks_again():
    run = api.start(seeing(solved_except(blue_triangle=at(0.616, 0.375)), noise=0.02), "solo")
    assert run.episode.situation().view.table.finished and not run.episode.completed
    assert run.finish().episode.completed and run.episode.time < 90


def test_a_recording_keeps_the_belief_and_verifies(robosim, tmp_path):
    path, options = tmp_path / "blurred.robosim", {"task.blocks": 12, "time_limit": 30}
    sets = [word for key, value in options.items() for word in ("--set", f"{key}={value}")]
    assert robosim("run", "poor-eyesight", *sets, "--record", path).status == 0
    assert "verified" in robosim("replay", path, "--verify").out
    run = api.start("poor-eyesight", set=options)
    run.advance_to(1503)
    live, kept = run.episode.frame(), api.open_recording(path).film.at(1503)
    for shown, stored in zip(live.blocks + live.belief, kept.blocks + kept.belief, strict=True):
        assert stored[1:4] == pytest.approx(shown[1:4], abs=1e-6)
        assert (stored.name, *stored[4:]) == (shown.name, *shown[4:])
