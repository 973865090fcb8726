"""Each expected value is worked out from the formulas of appendix C.3."""

import pytest

from robosim import start
from robosim.domains.table.catalog import CATALOG
from robosim.domains.table.interventions import Lift, Put
from robosim.domains.table.rules.goals import TARGETS
from tests.table.tables import (
    ON_THE_FLOOR,
    OUT_OF_REACH,
    at,
    checkers,
    go_on,
    hold,
    solved_except,
)

FLIPPED = {"flipped": True}
PAIR = {"red_square": at(0.33, 0.18), "blue_square": at(0.40, 0.18)}
OUTSIDE_PAIR = {"red_square": at(0.14, 0.3), "blue_square": at(0.21, 0.3)}


def pair_at_height(y):
    return {"red_square": at(0.3, y), "blue_square": at(0.37, y)}


AT_THE_START = [
    ("ST_Unplaced", {"red_square": at(0.33, 0.3)}, 1),
    ("ST_Unplaced", {"red_square": at(0.33, 0.3, flipped=True)}, 0),
    ("ST_Unplaced", {"red_square": at(0.1, 0.3)}, 0),
    ("ST_Unplaced", PAIR, 0),
    ("ST_Middle", PAIR, 1),
    ("ST_Middle", OUTSIDE_PAIR, 7 / 16),
    ("ST_Middle", {"red_square": ON_THE_FLOOR}, 8 / 16),
    ("ST_Grip", {"red_square": FLIPPED}, 1),
    ("ST_Grip", PAIR, 7 / 18),
    ("ST_Reach", PAIR, 1),
    ("ST_Reach", {"red_square": OUT_OF_REACH}, 8 / 18),
    ("ST_Up", PAIR, 1),
    ("ST_Up", {"red_square": FLIPPED, "blue_circle": FLIPPED}, 7 / 18),
    ("ST_Up", dict.fromkeys(TARGETS, FLIPPED), 0),
    ("FB_Flipped", {"red_square": FLIPPED}, 1),
    ("FB_Flipped", PAIR, 0),
    ("FB_Reachable", {"red_square": FLIPPED}, 1),
    ("FB_Reachable", {"red_square": OUT_OF_REACH | FLIPPED, "red_circle": FLIPPED}, 0.5),
    ("FB_Reachable", {"red_square": OUT_OF_REACH | FLIPPED}, 0),
    ("FB_Grippable", {"red_square": FLIPPED}, 1),
    ("FB_Grippable", {"red_square": at(0.53, 0.375) | FLIPPED, "red_circle": FLIPPED}, 0.5),
    ("FB_Grippable", {"red_square": at(0.53, 0.375) | FLIPPED}, 0),
    ("FB_Middle", {"red_square": FLIPPED}, 1),
    ("FB_Middle", {"red_square": at(0.1, 0.3) | FLIPPED, "red_circle": FLIPPED}, 0.5),
    ("FB_Middle", {"red_square": at(0.1, 0.3) | FLIPPED}, 0),
    ("GB_NotCentered", {"red_square": at(0.1, 0.3)}, 1),
    ("GB_NotCentered", PAIR, 0),
    ("GB_Reach", OUTSIDE_PAIR, 1),
    ("GB_Reach", OUTSIDE_PAIR | {"red_circle": OUT_OF_REACH}, 2 / 6),
    ("GB_Reach", {"red_circle": OUT_OF_REACH}, 0),
    ("GB_Grip", {"red_circle": OUT_OF_REACH}, 1),
    ("GB_Grip", OUTSIDE_PAIR | {"red_circle": at(1.0, 0.3)}, 1 / 6),
    ("GB_Grip", OUTSIDE_PAIR, 0),
    ("SB_Together", {"red_square": at(0.53, 0.375)}, 1),
    ("SB_Together", {"red_square": FLIPPED}, 0),
    ("SB_UnReachable", pair_at_height(0.13), 1),
    ("SB_UnReachable", pair_at_height(0.10), 0.6),
    ("SB_UnReachable", pair_at_height(0.04), 0.2),
    ("SB_UnReachable", {"red_square": OUT_OF_REACH, "blue_square": at(0.12, 0.75)}, 0),
    ("RH_Anomalies", {"red_square": FLIPPED}, 1),
    ("RH_Anomalies", {"red_square": ON_THE_FLOOR}, 1),
    ("RH_Anomalies", {"red_square": at(0.33, 0.3)}, 0),
    ("RS_Blocks2Place", {"red_square": FLIPPED}, 1),
    ("RS_Blocks2Place", {"red_square": {}}, 0),
]


@pytest.mark.parametrize(("name", "blocks", "expected"), AT_THE_START)
def test_a_checker_of_the_table_gives_the_papers_value(name, blocks, expected):
    assert checkers(start(solved_except(**blocks), None))[name] == pytest.approx(expected)


def test_the_generators_have_as_many_checkers_as_in_the_paper():
    assert [len(each.checkers) for each in CATALOG.generators] == [7, 6, 5, 4, 4, 4]


def test_checkers_of_the_past_start_at_one():
    of_the_table = {name for name, *_ in AT_THE_START}
    values = checkers(start(solved_except(**PAIR), None))
    assert [value for name, value in values.items() if name not in of_the_table] == [1] * 11


def move_by_hand(run, name, x, y, flipped=False):
    run.send(Lift(name))
    run.send(Put(name, x, y, flipped))
    return go_on(run, None, 1)


def test_not_bad_weighs_the_persons_help_against_their_harm():
    strays = {"red_square": at(0.1, 0.3, flipped=True), "red_circle": at(1.1, 0.3, flipped=True)}
    run = start(solved_except(**strays), None)
    move_by_hand(run, "blue square", 0.33, 0.375)  # E = 1
    assert checkers(run)["NotBad"] == 0.5
    move_by_hand(run, "red square", *TARGETS["red square"])  # H = 3
    assert checkers(run)["NotBad"] == pytest.approx((2 / 3) / (11 / 10))
    move_by_hand(run, "red square", 0.1, 0.3, flipped=True)  # E = 4
    assert checkers(run)["NotBad"] == 0


def test_a_requests_not_bad_falls_by_lambda_and_remembers_harm_at_the_next_decision():
    run = start(solved_except(**PAIR), None)
    move_by_hand(run, "red circle", 0.87, 0.255)
    assert (checkers(run)["RS_NotBad"], checkers(run)["RH_NotBad"]) == (0.1, 1)
    move_by_hand(run, "red circle", 0.87, 0.255, flipped=True)
    assert checkers(run)["RS_NotBad"] == pytest.approx(0.1 + 0.9 * 0.1)
    assert checkers(run)["RH_NotBad"] == 0.1
    assert checkers(go_on(run, None, 5))["RH_NotBad"] == pytest.approx(1 - 0.9**6)


@pytest.mark.parametrize(("generator", "prefix"), [("request-help", "RH"), ("request-setup", "RS")])
def test_now_responding_counts_seconds_of_asking_only(generator, prefix):
    name = f"{prefix}_NowResponding"
    run = hold(solved_except(**PAIR, red_circle=FLIPPED), generator, 6)
    assert checkers(go_on(run, None, 60))[name] == 1
    assert checkers(go_on(run, generator, 1))[name] == 0.5
    assert checkers(go_on(run, generator, 5))[name] == 0
    assert checkers(move_by_hand(run, "red circle", *TARGETS["red circle"]))[name] == 1


@pytest.mark.parametrize(
    ("name", "generator", "blocks", "bystander", "per_minute"),
    [
        ("ST_Progress", "set-up-table", {"red_square": at(0.33, 0.3)}, "unresponsive", 8 * 1),
        ("FB_Progress", "flip-blocks", {"red_square": FLIPPED}, "unresponsive", 8 * 1),
        ("GB_Progress", "gather-blocks", {"red_square": at(0.1, 0.3)}, "unresponsive", 8 * 1),
        ("SB_Progress", "scatter-blocks", PAIR, "unresponsive", 7 * 2),
        ("RH_Progress", "request-help", {"red_square": at(0.1, 0.3) | FLIPPED}, "helpful", 5 * 4),
    ],
)
def test_progress_is_achievement_over_time(name, generator, blocks, bystander, per_minute):
    # The far block keeps the episode going; a helper brings it in, for two anomalies.
    scenario = solved_except(bystander, yellow_circle=at(1.15, 0.75), **blocks)
    assert checkers(hold(scenario, generator, 60))[name] == pytest.approx(per_minute / 60)


def test_request_setups_progress_counts_placings_and_anomalies():
    run = hold(solved_except(**PAIR, red_circle=FLIPPED), "request-setup", 20)
    move_by_hand(run, "red circle", *TARGETS["red circle"])
    assert checkers(run)["RS_Progress"] == pytest.approx(5 * 2 / 20)


def test_progress_trusts_a_first_move_and_then_falls_to_the_papers_zero():
    run = hold(solved_except(**PAIR), "set-up-table", 8)
    assert checkers(run)["ST_Progress"] == 1
    assert checkers(go_on(run, "set-up-table", 4))["ST_Progress"] == 0.5
    assert checkers(go_on(run, "set-up-table", 4))["ST_Progress"] == 0


def test_three_checkers_wait_while_the_gaze_is_off_the_centre():
    run = hold(solved_except(red_square=at(0.05, 0.3)), "gather-blocks", 5)
    run.send(Lift("blue circle"))
    run.send(Put("blue circle", *TARGETS["blue circle"], flipped=True))
    away = checkers(go_on(run, "gather-blocks", 1))
    assert (away["ST_Up"], away["FB_Flipped"]) == (1, 1)
    assert checkers(go_on(run, "gather-blocks", 10))["ST_Up"] == pytest.approx(8 / 18)
