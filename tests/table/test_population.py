import json
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import robosim as api
from robosim.core.training import Training
from robosim.domains.table.rules.clock import seconds
from robosim.domains.table.rules.frame import EventKind
from robosim.domains.table.scenarios.population import MAX_PEOPLE, Population
from robosim.domains.table.scenarios.writing import save_scenario
from robosim.domains.table.training import alegaatr
from robosim.domains.table.world.fitted import Person
from robosim.lab.experiment import build_experiment
from robosim.lab.plan import Plan
from robosim.recording.file import save_recording
from robosim.recording.recorder import Recorder
from tests.table.tables import SIMULATOR, TABLE, events, go_on, hold, random_world

FIXTURE = Path(__file__).parents[1] / "fixtures" / "population-v1.toml"
PACES = [2.5, 5.0, 3.0]
ANOTHER = "people = [{willingness = 1, delay = 0, pace = 0.5}]"


@pytest.fixture
def people(tmp_path):
    return Path(shutil.copy(FIXTURE, tmp_path / "people.toml"))


def moves(kind, generator, duration, seed=0):
    run = hold(random_world(seed, bystander=f"fitted:{kind}", pace=2), generator, duration)
    return [seconds(each.tick) for each in events(run, EventKind.PERSON)]


def test_each_request_has_its_own_willingness():
    helper = "willingness=1:setup-willingness=0"
    assert moves(helper, "request-help", 20)
    assert not moves(helper, "request-setup", 20)
    assert not moves(helper, None, 20)
    assert moves("willingness=0:initiative=1", None, 20)


def test_the_delay_comes_before_the_first_move_alone():
    times = np.array(
        [moves("willingness=1:delay=3", "request-setup", 14, s)[:2] for s in range(30)]
    )
    assert times.mean(axis=0) == pytest.approx([5, 7], abs=0.5)


def test_one_who_has_made_up_their_mind_answers_after_the_robot_falls_silent():
    run = hold(random_world(0, bystander="fitted:willingness=1:delay=9"), "request-setup", 1)
    assert len(events(go_on(run, None, 40), EventKind.PERSON)) == 1


@pytest.mark.parametrize("pause", [0.3, 1.2])
def test_the_pause_is_part_of_the_pace(pause):
    kind = f"willingness=1:pause={pause}"
    gaps = [np.diff(moves(kind, "request-setup", 20, seed)).mean() for seed in range(5)]
    assert np.mean(gaps) == pytest.approx(2, abs=0.12)


def test_tiring_ends_the_help():
    assert len(moves("willingness=1:tiring=1", "request-setup", 60)) == 1


def test_a_world_meets_the_same_person_under_every_selector(people):
    rows = api.compare(["solo", "informed"], bystanders=[people], worlds=8, time_limit=5, jobs=1)
    assert (rows.groupby("seed")["drawn_person"].nunique() == 1).all()
    assert rows["drawn_pace"].tolist() == [PACES[each - 1] for each in rows["drawn_person"]]
    assert set(rows["drawn_person"]) == {1, 2, 3}
    assert set(rows["fitted_to"]) == {"scripted participants"}


def test_a_recording_outlives_the_file(robosim, people, tmp_path):
    options = ("--selector", "ask-first", "--time-limit", 20, "--record", tmp_path / "run.robosim")
    assert json.loads(robosim("run", "--bystander", people, *options, "--json").out)["drawn_person"]
    people.unlink()
    assert robosim("replay", tmp_path / "run.robosim", "--verify").status == 0


def test_a_batch_under_way_keeps_the_people_that_it_began_with(people):
    keys = {"selectors": ["solo"], "bystanders": [people, "helpful"], "worlds": 2, "time_limit": 5}
    plan = Plan(TABLE, build_experiment(TABLE, keys, "test"))
    people.write_text(ANOTHER)
    assert set(plan.run(jobs=1).rows["drawn_pace"].dropna()) <= set(PACES)


@pytest.mark.usefixtures("no_workers")
def test_a_batch_is_never_resumed_with_other_people(robosim, people, tmp_path, undrawn_figures):
    options = ("--selectors", "solo", "--time-limit", 5, "--jobs", 1, "--out", tmp_path / "out")
    for worlds in (1, 2):
        assert robosim("batch", "--bystander", people, "--worlds", worlds, *options).status == 0
    assert str(people) in pd.read_csv(tmp_path / "out" / "episodes.csv")["command"][1]
    people.write_text(ANOTHER)
    assert "data files" in robosim("batch", "--bystander", people, "--worlds", 3, *options).err


def test_a_scenario_names_the_file_from_its_own_folder_and_is_saved_without_the_people(people):
    path = people.with_name("scenario.toml")
    path.write_text('[Bystander]\nkind = "people.toml"\n')
    scenario = api.load_scenario(path)
    assert [each.pace for each in scenario.bystander.population.people] == PACES
    assert api.load_scenario(scenario, bystander="helpful").bystander.population is None
    save_scenario(scenario, people.with_name("copy.toml"))
    assert "willingness" not in people.with_name("copy.toml").read_text()


def test_gymnasium_draws_from_it(people):
    gymnasium = pytest.importorskip("gymnasium")
    env = gymnasium.make("robosim:robosim/Table-v0", bystander=people)
    people.unlink()
    env.reset(seed=1)
    assert env.unwrapped._run.episode.environment.results()["drawn_pace"] in PACES


@pytest.mark.parametrize("varied", [True, False])
def test_training_meets_these_people(monkeypatch, people, varied):
    def look(scenario, *_):
        raise StopAsyncIteration(scenario.bystander.person(scenario.seed))

    monkeypatch.setattr(alegaatr, "observe_world", look)
    scenario = api.load_scenario(bystander=None if varied else people)
    vary = {"bystander": [people]} if varied else {}
    training = Training(SIMULATOR, scenario, vary, worlds=20, jobs=1)
    with pytest.raises(StopAsyncIteration) as met:
        alegaatr.train(training)
    assert met.value.args[0].pace in PACES
    for world in map(training.world, range(10)):  # Those that alegaatr-plus learns from.
        assert world.bystander.person(world.seed).pace in PACES


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("people = []", "people: is empty"),
        ("people = [{willingness = 70, delay = 1, pace = 2}]", "people[1].willingness"),
        ("people = [{willingness = 1, pace = 2}]", "people[1].delay: is missing"),
        (f"version = 2\n{ANOTHER}", "reads version 1, not 2"),
    ],
)
def test_a_faulty_file_is_refused(robosim, people, text, message):
    people.write_text(text)
    refused = robosim("run", "--bystander", people)
    assert (refused.status, message in refused.err) == (2, True)


def test_the_largest_population_is_saved_and_recorded(tmp_path):
    chances = dict.fromkeys(
        ["willingness", "setup_willingness", "initiative", "persistence", "tiring"], 0.123
    )
    largest = Population(
        people=[Person(**chances, delay=123.45, pace=123.45, pause=12.34)] * MAX_PEOPLE
    )
    largest.save(path := tmp_path / "all.toml")
    scenario = api.load_scenario(bystander=path, time_limit=1)
    save_recording(Recorder(SIMULATOR, scenario, "solo").finish().recording, tmp_path / "r.robosim")
    kept = api.open_recording(tmp_path / "r.robosim").story.scenario.bystander.population
    assert kept.people == largest.people
