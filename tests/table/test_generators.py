import pytest

from robosim.domains.table.robot.speech import LINES
from robosim.domains.table.rules.goals import PAPER, TARGETS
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


def test_set_up_table_moves_a_block_aside_when_two_have_swapped_targets():
    swapped = solved_except(
        red_square=at(*TARGETS["blue circle"]), blue_circle=at(*TARGETS["red square"])
    )
    assert hold(swapped, "set-up-table", 40).episode.completed


@pytest.mark.parametrize("stray", [{"flipped": True}, at(0.1, 0.3), OUT_OF_REACH, ON_THE_FLOOR])
def test_set_up_table_ignores_blocks_that_are_not_face_up_in_the_centre(stray):
    run = hold(solved_except(red_square=stray), "set-up-table", 0)
    before = run.episode.frame()
    after = go_on(run, "set-up-table", 30).episode.frame()
    assert (after.blocks, after.gripper) == (before.blocks, before.gripper)


@pytest.mark.parametrize(("generator", "x"), [("set-up-table", 0.33), ("gather-blocks", 0.1)])
def test_a_blind_generator_keeps_trying_a_block_it_cannot_grip(generator, x):
    run = hold(solved_except(red_square=at(x, 0.18), blue_square=at(x + 0.07, 0.18)), generator, 30)
    assert len(events(run, "failed grip")) > 5
    assert run.episode.situation().stalled == {generator}
    assert not go_on(run, "scatter-blocks", 15).episode.situation().stalled


def test_drops_scatter_and_land_face_up_half_the_time():
    landed = [
        block(
            hold(solved_except(seed=seed, red_square={"flipped": True}), "flip-blocks", 7.5),
            "red square",
        )
        for seed in range(200)
    ]
    assert 80 <= sum(each.flipped for each in landed) <= 120
    for spread in ([each.x for each in landed], [each.y for each in landed]):
        assert 0.055 < max(spread) - min(spread) <= 0.06


def test_gather_blocks_brings_in_what_it_can_reach():
    strays = solved_except(red_square=at(0.1, 0.1, flipped=True), red_circle=OUT_OF_REACH)
    run = hold(strays, "gather-blocks", 40)
    assert block(run, "red square").anomalies == ("flipped",)
    assert block(run, "red circle").anomalies == ("out of reach", "outside the centre")


def test_scatter_blocks_frees_a_stray_without_disturbing_placed_blocks():
    run = hold(solved_except(red_square=at(0.67, 0.375)), "scatter-blocks", 20)
    assert "ungrippable" not in block(run, "red square").anomalies
    assert run.episode.frame().placed == 8


def test_scatter_blocks_first_carries_off_a_grippable_neighbour():
    huddle = solved_except(
        red_square=at(0.12, 0.27),
        red_circle=at(0.19, 0.27),
        blue_square=at(0.1, 0.34),
        blue_circle=at(0.21, 0.34),
    )
    run = hold(huddle, "scatter-blocks", 14)
    assert any(PAPER.in_centre(*block(run, name)[1:3]) for name in ("blue square", "blue circle"))
    assert "ungrippable" in block(run, "red square").anomalies


def test_request_help_speaks_of_the_most_pressing_anomaly_first():
    mess = solved_except(
        "helpful",
        red_square=at(0.1, 0.3),
        red_triangle={"flipped": True},
        red_circle=at(0.53, 0.375),
        yellow_square=ON_THE_FLOOR,
        yellow_circle=OUT_OF_REACH,
    )
    lines = list(
        dict.fromkeys(event.text for event in events(hold(mess, "request-help", 50), "speech"))
    )
    topics = ["far corners", "floor", "tightly packed", "face-down", "dotted box"]
    assert all(topic in line for topic, line in zip(topics, lines, strict=True))


@pytest.mark.parametrize(
    ("bystander", "pool"),
    [("unresponsive", "idle"), ("fully-responsive", "helping"), ("malicious", "hindering")],
)
def test_request_setup_speaks_every_five_seconds_to_what_the_person_does(bystander, pool):
    speech = events(hold(random_world(1, bystander=bystander), "request-setup", 25), "speech")
    assert [event.tick for event in speech] == [0, 300, 600, 900, 1200]
    assert {event.text for event in speech[1:]} & set(LINES["setup"][pool])


def test_a_switch_stops_an_approach_but_not_a_carry():
    stray = solved_except(red_square=at(0.1, 0.3))
    approaching = go_on(hold(stray, "gather-blocks", 2), "request-help", 20)
    assert block(approaching, "red square").x == 0.1

    carrying = hold(stray, "gather-blocks", 7)
    assert block(carrying, "red square").holder == "gripper"
    go_on(carrying, "request-setup", 0.1)
    assert carrying.episode.frame().speech
    earned = go_on(carrying, "request-setup", 10).episode.situation().earned
    assert (earned["gather-blocks"], earned["request-setup"]) == (1, 0)
