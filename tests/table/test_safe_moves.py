"""The robot never loses a block, and never pushes to and fro for long."""

import math
from contextlib import suppress

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import robosim

NAMES = [f"{c} {f}" for c in ("red", "blue", "yellow") for f in ("square", "triangle", "circle")]
SELECTORS = ["alegaatr", "solo", "ask-first", "alegaatr-plus"]
FAR_PAIR = [(0.401, 0.77, 0), (0.466, 0.77, 0)]
BEYOND_PUSHING = [(0.183, 0.718, 0), (0.246, 0.718, 0)]
# The first is met squarely, but glances off the second.
GLANCING = [(1.195, 0.452, 0), (1.151, 0.386, 42), (1.116, 0.452, 66), (1.148, 0.522, 0)]
# Pushed down, the second slips aside into the third, which is level with it.
JOSTLING = [
    *[(0.972, 0.601, 88), (1.001, 0.684, 51), (1.081, 0.6841, 0), (1.055, 0.601, 62)],
    *[(1.136, 0.601, 27), (0.881, 0.601, 44), (0.926, 0.533, 17)],
]
TEETERING = [(0.17, 0, 0), (0.17, 0.06, 0), (0.5, 0.08, 0), (0.57, 0.08, 0)]


def table(poses, flipped=0, **keys):
    blocks = [
        {"name": NAMES[index], "x": x, "y": y, "angle": angle, "flipped": index < flipped}
        for index, (x, y, angle) in enumerate(poses)
    ]
    return robosim.build_scenario(blocks=blocks, **{"time_limit": 150} | keys)


def margin(x, y):
    return min(x, 1.2 - x, y, 0.8 - y, 0.92 - math.dist((x, y), (0.6, -0.1)))


def lost(run):
    return [block.name for block in run.episode.frame().blocks if margin(block.x, block.y) < 0]


def follow(run, generator, seconds):
    while run.episode.time < seconds and not run.episode.over:
        run.step(generator)
    return run


@pytest.mark.parametrize("selector", SELECTORS)
def test_a_pair_at_the_limit_of_reach_is_parted_and_placed(selector):
    assert robosim.run(table(FAR_PAIR), selector).episode.completed


@pytest.mark.parametrize("selector", SELECTORS)
def test_with_no_safe_push_the_robot_asks(selector):
    alone = robosim.run(table(BEYOND_PUSHING), selector)
    assert "scatter-blocks" in alone.episode.situation().without_work
    assert [block[1:3] for block in alone.episode.frame().blocks[:2]] == [
        pose[:2] for pose in BEYOND_PUSHING
    ]
    assert robosim.run(table(BEYOND_PUSHING), selector, bystander="helpful").episode.completed


def test_a_loose_block_that_bars_the_only_safe_push_is_carried_off():
    corner = [(0.036, 0.027, 0), (0.118, 0.027, 83), (0.034, 0.106, 39)]
    assert robosim.run(table(corner), "solo").episode.completed


@st.composite
def huddles(draw):
    """Blocks close together, grown from one that lies near an edge or the limit of reach."""
    rng = draw(st.randoms(use_true_random=True))
    x = y = -1
    while not 0 < margin(x, y) < 0.04:
        x, y = rng.uniform(0, 1.2), rng.uniform(0, 0.8)
    poses = [(x, y, 0)]
    for _ in range(12):
        (x, y, _), apart = rng.choice(poses), rng.uniform(0.06, 0.09)
        way = rng.choice([0, math.pi, rng.uniform(0, math.tau)])
        pose = x + apart * math.cos(way), y + apart * math.sin(way), rng.choice([0, 0, 20, 45])
        if margin(*pose[:2]) > 0 and len(poses) < len(NAMES):
            with suppress(robosim.InputError):
                table([*poses, pose])
                poses.append(pose)
    return poses


@settings(max_examples=40)
@example(FAR_PAIR)
@example(GLANCING)
@example(TEETERING)
@example(JOSTLING)
@given(huddles())
def test_scattering_loses_no_block_and_comes_to_an_end(poses):
    run = follow(robosim.start(table(poses, time_limit=600), None), "scatter-blocks", 400)
    assert not lost(run)
    assert "scatter-blocks" in run.episode.situation().without_work


def test_a_drop_on_a_full_table_shoves_no_block_over_the_edge():
    dropped = [(0.43, 0.17, 0)]
    to_the_edge = [(0.333, y, 0) for y in (0.1235, 0.0625, 0.0015)]
    filling = [(0.333, 0.33, 45), (0.333, 0.5, 45), (0.867, 0.27, 45), (0.867, 0.475, 45)]
    for seed in range(10):
        scenario = table(dropped + to_the_edge + filling, flipped=1, seed=seed)
        assert not lost(follow(robosim.start(scenario, None), "flip-blocks", 20))


@robosim.checker("Always", "It can always push")
def always(robot):
    return 1.0


class Shuffle(robosim.ArmGenerator):
    name = "shuffle"
    description = "Push the block outside the centre to and fro"
    checkers = (always,)

    def plan(self, table, gripper):
        if not table.outside:
            return None
        x, y = table.outside[0].point
        way = 1 if y < 0.3 else -1
        return robosim.Push((x, y - 0.05 * way), (x, y + 0.02 * way))


def test_pushing_to_and_fro_is_no_work_until_something_is_gained():
    stray = table([(0.15, 0.29, 0)], time_limit=600)
    run = robosim.start(stray, None, plugins=[Shuffle])
    assert "shuffle" not in follow(run, "shuffle", 20).episode.situation().without_work
    situation = follow(run, "shuffle", 60).episode.situation()
    assert "shuffle" in situation.without_work & situation.stalled
    assert "shuffle" not in follow(run, "gather-blocks", 80).episode.situation().stalled
