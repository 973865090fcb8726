import math
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from robosim import start
from robosim.aat.inputs import Steer
from robosim.domains.table.catalog import CATALOG
from robosim.domains.table.interventions import Lift, Put
from robosim.domains.table.rules.goals import PAPER, TARGETS
from robosim.domains.table.rules.layout import Pose, overlap
from robosim.domains.table.world.physics import slide
from tests.table.tables import (
    ON_THE_FLOOR,
    OUT_OF_REACH,
    at,
    block,
    events,
    go_on,
    hold,
    random_world,
    solved_except,
)


def seen(scenario):
    return start(scenario, None).episode.situation().view.table


def straight(first, end, steps=120):
    return [(first[0], first[1] + (end - first[1]) * step / steps) for step in range(steps + 1)]


@pytest.mark.parametrize(
    ("blocks", "anomalies"),
    [
        ({"red_square": at(0.474, 0.255, angle=30)}, 0),
        ({"red_square": OUT_OF_REACH | {"flipped": True}}, 3),
        ({"red_square": ON_THE_FLOOR}, 5),
        ({"red_square": at(0.37, 0.375)}, 0),
        ({"red_square": at(0.371, 0.375)}, 1),
        ({"red_square": at(0.37, 0.375, angle=45)}, 1),
        ({"red_square": at(0.33, 0.3), "red_circle": at(0.33, 0.36)}, 0),
    ],
)
def test_anomalies_are_counted_by_block_and_kind(blocks, anomalies):
    assert seen(solved_except(**blocks)).anomalies == anomalies


def test_the_robot_cannot_tell_flipped_blocks_apart():
    here, there = at(0.33, 0.2, flipped=True), at(0.87, 0.5, flipped=True)
    one = seen(solved_except(red_square=here, blue_circle=there))
    other = seen(solved_except(red_square=there, blue_circle=here))
    assert one.blocks == other.blocks


def test_a_push_moves_a_chain_and_turns_a_block_met_off_centre():
    poses = {"a": Pose(0.5, 0.3), "b": Pose(0.5, 0.37), "c": Pose(0.545, 0.44), "d": Pose(0.9, 0.3)}
    tracks = slide(PAPER, poses, straight((0.5, 0.25), 0.4))
    assert set(tracks) == {"a", "b", "c"}
    assert tracks["b"][-1].y > 0.48
    assert abs(tracks["c"][-1].angle) > 0.02


def test_a_block_pushed_over_the_edge_falls():
    x, y, _ = slide(PAPER, {"a": Pose(0.5, 0.05)}, straight((0.5, 0.1), -0.05))["a"][-1]
    assert not PAPER.on_table(x, y)


@pytest.mark.parametrize("point", [(0.61, 0.38), TARGETS["blue triangle"]])
def test_a_block_put_on_another_shoves_it(point):
    run = start(solved_except(red_square=at(0.1, 0.3)), None)
    run.send(Lift("red square"))
    run.send(Put("red square", *point, flipped=False))
    go_on(run, None, 2)
    assert not block(run, "blue triangle").placed
    assert not overlap(*(Pose(*block(run, name)[1:4]) for name in ("red square", "blue triangle")))


def test_a_hand_cannot_take_the_block_in_the_gripper_nor_the_gripper_one_in_a_hand():
    stray = solved_except(red_square=at(0.1, 0.3))
    carrying = hold(stray, "gather-blocks", 7)
    carrying.send(Lift("red square"))
    assert block(carrying, "red square").holder == "gripper"

    approaching = hold(stray, "gather-blocks", 2)
    approaching.send(Lift("red square"))
    assert block(go_on(approaching, "gather-blocks", 10), "red square").holder == "user"
    assert len(events(approaching, "failed grip")) == 1


@given(st.integers(0, 2**32), st.booleans())
def test_random_worlds_have_every_anomaly_and_need_help_only_when_asked_to(seed, needs_help):
    frame = start(random_world(seed, needs_help=needs_help), None).episode.frame()
    anomalies = {each for block in frame.blocks for each in block.anomalies}
    assert anomalies >= {"ungrippable", "outside the centre"}
    assert any(block.flipped for block in frame.blocks)
    assert bool(anomalies & {"out of reach", "off the table"}) == needs_help


names = st.sampled_from(list(TARGETS))
inputs = st.one_of(
    st.builds(Steer, st.sampled_from(CATALOG.repertoire.names)).map(lambda steer: [steer]),
    st.just([Steer("scatter-blocks")]),
    st.builds(
        lambda name, x, y, flipped: [Lift(name), Put(name, x, y, flipped)],
        names,
        st.floats(-0.05, 1.25) | st.floats(0.45, 0.6),
        st.floats(-0.05, 0.85) | st.floats(0.3, 0.4),
        st.booleans(),
    ),
)


@given(
    seed=st.integers(0, 2**32),
    bystander=st.sampled_from(list(CATALOG.partners)),
    pace=st.sampled_from([0.5, 4]),
    script=st.lists(st.tuples(inputs, st.integers(0, 30)), min_size=8, max_size=25),
)
def test_the_world_stays_sound_under_any_sequence_of_generators_and_meddling(
    seed, bystander, pace, script
):
    run = start(random_world(seed, bystander=bystander, pace=pace, needs_help=seed % 2), None)
    episode = run.episode
    for sent, looks in script:
        for each in sent:
            run.send(each)
        for _ in range(looks):
            run.advance_to(episode.tick + 23)
            frame = episode.frame()
            assert [block.name for block in frame.blocks] == list(TARGETS)
            assert all(math.isfinite(value) for block in frame.blocks for value in block[1:4])
            assert math.dist(frame.gripper[:2], PAPER.base) <= PAPER.reach + 1e-9
            holders = [block.holder for block in frame.blocks]
            assert holders.count("gripper") <= 1 and holders.count("hand") <= 1
        assert all(0 <= value <= 1 for value in episode.situation().veracity)
        resting = episode.environment.world.tabletop.survey.resting
        assert not any(overlap(a.pose, b.pose) for a, b in combinations(resting, 2))
