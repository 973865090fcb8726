import json
import math
from itertools import combinations

import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st

import robosim as api
from robosim.domains.table.rules.goals import GOALS, NAMES
from robosim.domains.table.rules.layout import overlap
from robosim.domains.table.scenarios.writing import save_scenario
from tests.table.tables import at, events, hold, solved_except

patterns = st.fixed_dictionaries(
    {"blocks": st.integers(1, 25), "goal": st.sampled_from(list(GOALS))},
    optional={
        "arm_speed": st.floats(0.5, 10),
        "decision_period": st.floats(1, 20),
        "reach": st.floats(0.9, 2.5),
    },
).map(lambda task: {"task": task})
PLACES = [(0.2 + 0.1 * column, 0.1 + 0.07 * row) for column in range(9) for row in range(7)]
own_targets = st.lists(st.sampled_from(PLACES), min_size=1, max_size=10, unique=True).map(
    lambda places: {
        "targets": [{"name": n, "x": x, "y": y} for n, (x, y) in zip(NAMES, places, strict=False)]
    }
)
perceptions = st.just({}) | st.fixed_dictionaries(
    {"noise": st.floats(0, 0.015), "misses": st.floats(0, 0.2), "mistakes": st.floats(0, 0.2)}
)
people = st.sampled_from(["unresponsive", "helpful", "malicious", "sometimes", "crowd"])


def possible(**keys):
    try:
        return api.build_scenario(**keys)
    except api.InputError:
        reject()


@given(patterns | own_targets, st.integers(0, 2**32), st.booleans())
def test_a_random_world_has_every_block_unplaced_and_apart(task, seed, needs_help):
    scenario = possible(seed=seed, needs_help=needs_help, **task)
    blocks, frame = scenario.starting_blocks(), api.start(scenario, None).episode.frame()
    assert [block.name for block in blocks] == list(scenario.build_task().targets)
    assert frame.placed == 0
    assert not any(overlap(a.pose, b.pose) for a, b in combinations(blocks, 2))
    anomalies = {each for block in frame.blocks for each in block.anomalies}
    assert bool(anomalies & {"out of reach", "off the table"}) == needs_help


@settings(max_examples=25)
@given(
    patterns | own_targets,
    perceptions,
    people,
    st.sampled_from(["alegaatr", "ask-first", "informed"]),
    st.integers(0, 2**32),
)
def test_any_task_is_finished_in_a_sound_world(task, perception, kind, selector, seed):
    scenario = possible(seed=seed, perception=perception, bystander={"kind": kind}, **task)
    run, task = api.start(scenario, selector), scenario.build_task()
    while not run.episode.over:
        run.step()
        assert task.in_reach(*run.episode.environment.world.arm.limb.pose(run.episode.tick)[:2])
    assert all(0 <= value <= 1 for each in run.decisions for value in each.situation.veracity)
    for block in run.episode.frame().blocks:
        assert math.dist(block[1:3], task.targets[block.name]) <= 0.0151 and not block.flipped


def test_the_default_task_is_the_papers():
    task = api.load_scenario().build_task()
    assert (task.width, task.depth, task.base, task.reach) == (1.2, 0.8, (0.6, -0.1), 0.92)
    assert task.targets == api.TARGETS and task.targets["yellow square"] == (0.46, 0.495)
    assert task.open_spot((0.1, 0.2), []) == api.open_spot((0.1, 0.2), []) == (0.333, 0.185)
    assert not {"task", "targets", "perception"} & set(api.load_scenario().model_dump())


def test_a_quicker_arm_moves_sooner_and_the_period_sets_the_decisions(robosim):
    def seconds(speed):
        stray = api.load_scenario(
            solved_except(red_square=at(0.33, 0.5)), set={"task.arm_speed": speed}
        )
        return hold(stray, "set-up-table", 30).episode.time

    assert seconds(2) == pytest.approx(seconds(1) / 2, abs=0.1)
    result = json.loads(robosim("run", "--set", "task.decision_period=2.5", "--json").out)
    assert [each["t"] for each in result["decisions"][:3]] == [0, 2.5, 5]


def test_a_script_that_decides_every_second_does_not_dither():
    run = api.run(None, "solo", seed=63000049, time_limit=200, set={"task.decision_period": 1})
    assert run.episode.completed


def test_the_limit_grows_with_the_blocks_unless_it_is_given(tmp_path):
    large = api.load_scenario(set={"task.blocks": 25})
    assert large.time_limit > 1600
    assert api.load_scenario(large, set={"task.blocks": 3}).time_limit == 600
    assert api.load_scenario(time_limit=600, set={"task.blocks": 25}).time_limit == 600
    save_scenario(large, tmp_path / "large.toml")
    assert "time_limit" not in (tmp_path / "large.toml").read_text()


@pytest.mark.parametrize(("blocks", "words"), [(16, "fewer than sixteen"), (1, "see the block")])
def test_the_robot_counts_its_own_blocks_aloud(blocks, words):
    scenario = api.build_scenario(
        task={"blocks": blocks}, blocks=[{"name": "red square", "x": -0.1}]
    )
    assert words in events(hold(scenario, "request-help", 1), "speech")[0].text


def targets(*places):
    return [{"name": name, "x": x, "y": y} for name, (x, y) in zip(NAMES, places, strict=False)]


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"targets": targets((0.5, 0.3), (0.53, 0.3))}, "red square and the red triangle overlap"),
        ({"targets": targets((0.5, 0.3), (0.57, 0.3))}, "no room for the fingers"),
        ({"targets": targets((0.05, 0.75))}, "out of the robot's reach"),
        ({"targets": targets((50, 30))}, "off the 1.2 × 0.8 m table"),
        ({"targets": targets((0.5, 0.3)) * 2}, "listed more than once"),
        ({"targets": targets((0.5, 0.3)), "task": {"blocks": 4}}, "but 1 targets are listed"),
        ({"task": {"reach": 0.5}}, "it needs a task.reach of 0.52"),
        ({"task": {"blocks": 25, "width": 1.2, "depth": 0.8}}, "no room to work"),
        ({"task": {"blocks": 26}}, "less than or equal to 25"),
        ({"task": {"goal": "rings"}}, "did you mean 'ring'"),
        ({"task": {"blocks": 2}, "blocks": [{"name": "blue square"}]}, "in this task"),
        ({"perception": {"noise": 1}}, "perception.noise"),
    ],
)
def test_an_impossible_task_is_refused_with_its_cause(keys, cause):
    with pytest.raises(api.InputError, match=cause):
        api.build_scenario(**keys)


def test_training_takes_a_task_and_people():
    keys = {"set": {"task.decision_period": 15}, "vary": {"task.blocks": [2, 4]}}
    model = api.train(worlds=1, paces=[3], bystanders=["wary:after=600"], jobs=1, **keys)
    samples = api.training_samples(model)
    assert not samples[samples.generator.str.startswith("request")].work.any()
    assert model.training["people"] == ["wary:after=600"]
    assert api.run(models=[model], set={"task.goal": "ring", "task.blocks": 5}).episode.completed


def test_each_generator_that_is_set_aside_says_why():
    blocks = [
        {"name": "red square", "x": 0.33, "y": 0.5},
        {"name": "blue circle", "x": 0.46, "y": 0.255, "flipped": True},
        {"name": "yellow circle", "x": 0.05, "y": 0.75},
    ]
    run = hold(api.build_scenario(blocks=blocks), "request-help", 20)
    situation, obstacles = run.episode.situation(), run.episode.environment.obstacles(0)
    assert set(obstacles) == situation.without_work | situation.stalled
    assert obstacles["set-up-table"].things == ("blue circle",)
    assert "covered" in obstacles["set-up-table"].words
    assert obstacles["gather-blocks"].things == ("yellow circle",)
    assert "20 s of asking" in obstacles["request-help"].words
