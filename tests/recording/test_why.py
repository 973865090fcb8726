import pytest

import robosim
from robosim.core.simulator import Simulator
from robosim.domains import BUILT_IN, find_domain
from robosim.recording.explain import explain
from robosim.recording.file import read_recording, save_recording
from robosim.recording.recorder import Recorder
from tests.recording.undoing import check_run


def world(name, seed=0, scenario=None):
    domain = find_domain(name)
    return domain, robosim.load_scenario(
        scenario or domain.window_scenario or None, domain=domain, seed=seed
    )


def leads(name, selector, until, **options):
    domain, scenario = world(name, **options)
    recorder = Recorder(Simulator(domain), scenario, selector)
    recorder.advance_to(until * recorder.story.clock.ticks)
    return [explain(recorder.story, index).lead for index in recorder.story.switches()[1:]]


@pytest.mark.parametrize("name", BUILT_IN)
def test_undoing_the_cause_brings_the_earlier_choice_back(name):
    domain, scenario = world(name, seed=3)
    kinds = check_run(domain, scenario, domain.default_selector, 20)
    kinds += check_run(domain, scenario, "random", 12)
    assert kinds["chance"]


@pytest.mark.parametrize(
    "selector", ["alegaatr-knn", "alegaatr-explore", "alegaatr-plus", "ask-first", "eee", "spp"]
)
def test_so_it_does_for_every_kind_of_selector(selector):
    assert check_run(*world("table", seed=5), selector, 14)


def test_a_generator_that_was_best_all_along_is_said_to_have_work_again():
    domain, scenario = world("table")
    story = Recorder(Simulator(domain), scenario, "alegaatr").finish().story
    returns = 0
    for index in story.switches()[1:]:
        before, now = story.turns[index - 1].choice, story.turns[index].choice
        values = before.forecast.values
        if (
            values[now.generator] > values[before.generator]
            and before.generator not in now.set_aside
        ):
            returns += 1
            assert explain(story, index).lead == f"{story.label(now.generator)} has work again."
    assert returns


def test_chance_the_clock_and_a_rule_are_owned_up_to():
    assert set(leads("games", "random", 12)) == {"It is chance: a draw decided."}
    assert leads("pursuit", "alegaatr", 4)[0] == "It is the clock: the opening is over."
    assert leads("table", "ask-first", 30)[0].startswith("A rule chose")


def test_a_saved_run_explains_itself_with_no_model(tmp_path):
    domain, scenario = world("games")
    recorder = Recorder(Simulator(domain), scenario, "alegaatr")
    recorder.advance_to(20)
    save_recording(recorder.recording, tmp_path / "a.robosim")
    story = read_recording(tmp_path / "a.robosim", lambda name: None).story
    said = [explain(story, index) for index in story.switches()]
    assert said == [explain(recorder.story, index) for index in story.switches()]
    assert any("by its record" in each.details for each in said)


PLUGIN = """
import threading
import robosim

class Odd(robosim.Selector):
    name = "odd"
    def __init__(self, setup):
        self.names = setup.repertoire.names
        self.lock = {lock}
    def choose(self, situation):
        return self.names[{choice}]
"""


@pytest.mark.parametrize(
    ("lock", "choice", "words"),
    [
        (None, "int(situation.time) % 2", "It is the clock"),
        ("threading.Lock()", "int(situation.time) % 2", "was not traced"),
    ],
)
def test_a_plug_in_is_explained_if_it_can_be_copied(tmp_path, lock, choice, words):
    (path := tmp_path / "odd.py").write_text(PLUGIN.format(lock=lock, choice=choice))
    domain = find_domain("games", [path])
    recorder = Recorder(Simulator(domain), robosim.load_scenario(domain=domain), "odd")
    recorder.advance_to(4)
    assert recorder.story.switches() == [0, 1, 2, 3]
    assert words in str(explain(recorder.story, 3))
