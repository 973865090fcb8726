import json

import pytest

import robosim as api
from robosim.domains.table.interventions import Lift, Put
from tests.table.tables import at, events, go_on, hold, random_world, solved_except


def move_times(bystander, seconds, seed=0, **options):
    run = hold(random_world(seed, bystander=bystander, **options), "request-setup", seconds)
    return [event.tick / 60 for event in events(run, "person")]


def test_a_wary_person_counts_only_the_time_for_which_they_are_asked():
    run = hold(random_world(0, bystander="wary:after=12", pace=0.5), "request-setup", 10)
    go_on(go_on(run, None, 20), "request-setup", 5)
    assert 32 < events(run, "person")[0].tick / 60 < 33


def test_a_tiring_person_stops():
    assert len(move_times("tiring:moves=3", 60)) == 3
    assert {len(move_times("tiring", 60, seed)) for seed in range(25)} == {2, 3, 4, 5, 6}


@pytest.mark.parametrize(
    ("bystander", "share"), [("sometimes:chance=0.3", 0.3), ("distracted:stay=40:absence=10", 0.8)]
)
def test_people_who_come_and_go_answer_as_often_as_they_should(bystander, share):
    answered = [bool(move_times(bystander, 0.9, seed, pace=0.5)) for seed in range(100)]
    assert sum(answered) / 100 == pytest.approx(share, abs=0.12)


def test_a_crowd_gives_each_world_one_person_whatever_the_selector():
    def drawn(seed, selector):
        results = api.start(
            None, selector, seed=seed, bystander="crowd"
        ).episode.environment.results()
        return results["drawn_bystander"], results["drawn_pace"]

    people = [drawn(seed, "solo") for seed in range(40)]
    assert len({kind for kind, _ in people}) == 8
    assert 2 <= min(pace for _, pace in people) < 3 < 6 < max(pace for _, pace in people) <= 8
    assert people[:5] == [drawn(seed, "random") for seed in range(5)]


def test_options_have_one_spelling_and_bad_ones_are_refused(robosim):
    result = json.loads(robosim("run", "--bystander", "Sometimes:Chance=.30", "--json").out)
    assert result["bystander"] == "sometimes:chance=0.3"
    for typed, message in (("sometimes:chance=2", "chance"), ("wary:aftr=3", "did you mean")):
        refused = robosim("run", "--bystander", typed)
        assert refused.status == 2 and message in refused.err


def test_a_plug_in_takes_options_too():
    class Late(api.FullyResponsive):
        name = "late"

        def __init__(self, temperament, rng, *, until: float = 100):
            super().__init__(temperament, rng)
            self.until = until

        def next_move(self, scene):
            return super().next_move(scene) if scene.time >= self.until else None

    run = api.start(None, None, bystander="late:until=7", pace=0.5, plugins=[Late])
    assert 7 < events(go_on(run, "request-setup", 10), "person")[0].tick / 60 < 8


def test_patience_and_being_told_both_find_a_wary_person():
    def time(selector):
        return api.run(None, selector, bystander="wary:after=22").episode.time

    assert time("informed") <= time("ask-first:patience=25") < 70 < time("ask-first")
    hopeless = api.run(None, "informed", bystander="wary:after=500").episode
    assert hopeless.environment.results()["requests_made"] == 0


def costs(run):
    return run.episode.environment.results()


def test_requests_are_ignored_unless_a_useful_move_answers_them():
    def asked(bystander):
        return costs(hold(random_world(1, bystander=bystander), "request-setup", 20))

    willing, saboteur = asked("fully-responsive"), asked("malicious")
    assert (willing["requests_made"], willing["requests_ignored"]) == (4, 0)
    assert (willing["robot_idle_s"], willing["person_idle_s"], willing["concurrent_s"]) == (
        20,
        0,
        0,
    )
    assert saboteur["person_moves"] > 0 and saboteur["requests_ignored"] == 4
    assert asked("unresponsive")["person_idle_s"] == 20


def test_time_working_at_once_matches_the_frames():
    run, both, arm, person = api.start(None, "ask-first", bystander="helpful", seed=2), 0, 0, 0
    world = run.episode.environment.world
    while not run.episode.over:
        run.advance_to(run.episode.tick + 6)
        works, helps = world.arm.command is not None, world.hand.move is not None
        both, arm, person = both + (works and helps), arm + works, person + helps
    result = costs(run)
    assert result["concurrent_s"] == pytest.approx(both / 10, abs=0.6) and both > 30
    assert result["time_s"] - result["robot_idle_s"] == pytest.approx(arm / 10, abs=0.6)
    assert result["time_s"] - result["person_idle_s"] == pytest.approx(person / 10, abs=0.6)


def test_a_user_counts_as_the_person():
    run = hold(solved_except(red_square=at(0.1, 0.3)), "gather-blocks", 1)
    run.send(Lift("red square"))
    go_on(go_on(run, "gather-blocks", 9), "request-help", 1)
    run.send(Put("red square", 0.33, 0.3, False))
    result = costs(run)
    assert (result["person_moves"], result["failed_grips"], result["person_idle_s"]) == (1, 1, 1)
