import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import robosim as api

EVEN_START = [
    ([[2, 4, 2, 0], [4, 2, 0, 2], [0, 0, 8, 0], [1, 1, -4, 2]], [101, 101, 105.5, 91.25]),
    (
        [[0, 8, 0, 0], [6, 2, 0, 0], [0, 0, 2, -6], [-4, 0, 0, 4]],
        [85.8784, 111.8409, 100.6086, 85.4222],
    ),
    (
        [[1, 3, 0, -4], [3, 1, 0, -4], [0, 2, 6, 0], [0, 0, 5, 3]],
        [92.7104, 117.9184, 108.4498, 52.998],
    ),
    (
        [[4, 4, 0, 0], [0, 0, -8, 0], [2, 2, 2, 2], [0, 0, 0, 8]],
        [94.2095, 145.9324, 64.9451, 50.5525],
    ),
]
FEUD = [
    [168.8977, 129.0523, 65.25, 0],
    [160.0361, 146.0704, 68.4078, 0],
    [163.1298, 144.7483, 57.6975, 9.4946],
]


def played(selector="keeper", **keys):
    return api.run(selector=selector, domain="junior-high", **keys).episode.environment


def test_the_first_worked_example_from_a_file(robosim, tmp_path):
    moves, expected = zip(*EVEN_START, strict=True)
    (path := tmp_path / "given.toml").write_text(f"moves = {list(moves)}")
    summary = json.loads(robosim("junior-high", "run", path, "--json").out)
    assert np.round(summary["popularity"], 4).tolist() == list(expected)
    assert np.round(summary["influence"][0], 4).tolist() == [21.6345, 42.4454, 3.3225, -8.6748]
    assert summary["score"] == summary["popularity"][-1][-1]


def test_the_second_worked_example_refunds_overkill_and_then_play_goes_on(robosim):
    popularity = json.loads(robosim("junior-high", "run", "feud", "--json").out)["popularity"]
    assert np.round(popularity[:3], 4).tolist() == FEUD
    assert len(popularity) == 20


@pytest.mark.parametrize(("society", "constant"), [("keeper", 73.9700), ("thief", 171.4780)])
def test_a_keeper_earns_the_reference_constants(society, constant):
    assert round(played(society=society).score, 4) == constant


def test_thirty_players_who_give_evenly_grow_by_six_percent():
    assert played(moves=[(1 - np.eye(30)).tolist()] * 5).score == pytest.approx(100 * 1.06**5)


@settings(max_examples=15)
@given(seed=st.integers(0, 10**6), players=st.integers(2, 8))
def test_neither_the_seating_nor_the_number_of_tokens_matters(seed, players):
    rng = np.random.default_rng(seed)
    moves, start = rng.uniform(-1, 0.5, (6, players, players)), rng.uniform(1, 200, players)
    moves[:, range(players), range(players)] = rng.uniform(0, 0.3, (6, players))
    order, scale = rng.permutation(players), rng.uniform(1, 50, (6, players, 1))
    first = played(moves=moves.tolist(), set={"start": start.tolist()}).popularity
    moved = (moves * scale)[:, order][:, :, order]
    second = played(moves=moved.tolist(), set={"start": start[order].tolist()}).popularity
    assert second == pytest.approx(first[:, order], abs=1e-6)
    assert not ((first < 0) | ((first > 0) & (first < 1e-9))).any()


@pytest.mark.parametrize("start", ["random", "step", "power", "high-low"])
def test_uneven_starts_are_distinct_and_have_a_mean_of_100(start):
    first = played(society="keeper", rounds=1, start=start, players=30).popularity[0]
    assert len(set(first)) == 30
    assert first.mean() == pytest.approx(100)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        (["players=31"], "players: should be less than or equal to 30"),
        (["start=[1,2,3]", "players=4"], "start: has 3 numbers; give 4"),
        (["start=[5,-1]"], "none may be negative"),
        (["start=[0,0]"], "one must be at least"),
        (["start=[5,nan]"], "start[2]"),
        (["start=[5]"], "at least two players"),
        (["start=stepp"], "did you mean 'step'"),
        (["moves=[[[1,1],[1]]]"], "moves[1]: should have 2 rows of 2 numbers"),
        (["moves=[[[1,1],[1,-1]]]"], "moves[1][2]: a player cannot rob itself"),
        (["moves=[[[0,0],[1,1]]]"], "moves[1][1]: spends no tokens"),
        (["assassins=10"], "only 9 other seats"),
        (["society=ally,ally", "players=2"], "more than there are seats"),
        (["society=cab"], "did you mean 'cabs'"),
    ],
)
def test_a_faulty_scenario_is_refused_with_its_cause(robosim, keys, message):
    done = robosim("junior-high", "run", *(word for each in keys for word in ("--set", each)))
    assert done.status == 2
    assert message in done.err
