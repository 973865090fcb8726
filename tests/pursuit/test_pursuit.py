import json
from statistics import fmean

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import robosim as api
from robosim.domains.pursuit.checkers import CHECKERS, Sight
from robosim.grid.predators import PREDATORS
from robosim.grid.torus import Board, torus

GRID = torus(9, 9)
FAR_AWAY = ((0, 0), (8, 8), (0, 8))


def hunt(selector, **keys):
    return api.start(selector=selector, domain="pursuit", **keys)


def move(predator, here, others=FAR_AWAY, seed=0):
    board = Board(GRID, (4, 4), (here, *others))
    return PREDATORS[predator](0, np.random.default_rng(seed)).move(board)


@pytest.mark.parametrize(
    ("predator", "reference"), [("team-aware", 4.80), ("greedy-planner", 6.03), ("greedy", 12.63)]
)
def test_teams_of_one_kind_take_the_reference_steps(predator, reference):
    def steps(seed):
        episode = hunt(None, size=5, team=predator, seed=seed).episode
        episode.follow(predator)
        episode.advance(1000)
        return episode.tick

    assert fmean(map(steps, range(1500))) == pytest.approx(reference, rel=0.05)


@pytest.mark.parametrize("predator", PREDATORS)
def test_a_predator_beside_the_prey_steps_at_it(predator):
    assert move(predator, (4, 5)) == (4, 4)


def test_greedy_backs_off_from_a_blocked_cell_and_a_planner_goes_round():
    in_the_way = ((2, 4), (8, 8), (0, 8))
    assert move("greedy", (1, 4)) == (2, 4)
    assert move("greedy", (1, 4), in_the_way) == (0, 4)
    assert move("greedy-planner", (1, 4), in_the_way) in {(1, 3), (1, 5)}


def test_greedy_stays_one_time_in_three_when_hemmed_in():
    moves = [move("greedy", (1, 4), ((2, 4), (0, 4), (8, 8)), seed) for seed in range(600)]
    assert set(moves) == {(1, 4), *GRID.around[1, 4]}
    assert moves.count((1, 4)) / 600 == pytest.approx(1 / 3, abs=0.05)


def test_min_sum_leaves_its_nearest_cell_to_a_teammate_with_no_other():
    others = ((2, 4), (4, 3), (5, 4))
    assert move("greedy-planner", (3, 5), ((1, 4), *others[1:])) in {(3, 4), (4, 5)}
    assert move("min-sum", (3, 5), others) == (4, 5)


def test_greedy_probabilistic_mostly_heads_for_its_target():
    moves = [move("greedy-probabilistic", (0, 4), ((8, 0), *FAR_AWAY[1:]), s) for s in range(500)]
    assert moves.count((1, 4)) / 500 == pytest.approx(0.88, abs=0.04)


@given(st.integers(3, 8), st.integers(3, 8), st.tuples(*[st.sampled_from([*PREDATORS])] * 3))
def test_nobody_shares_a_cell_or_moves_more_than_one(width, height, team):
    run = hunt(
        "random", size=f"{width}x{height}", team=",".join(team), seed=width * height, step_limit=12
    )
    while not run.episode.over:
        before = run.episode.environment.board
        run.step()
        cells = run.episode.environment.board.occupied
        assert len(set(cells)) == 5
        assert max(map(before.torus.distance, before.occupied, cells, strict=True)) <= 1


def test_the_checkers_follow_the_appendix():
    before = Board(GRID, (4, 4), ((4, 0), (1, 4), (7, 4), (4, 7)))
    after = before._replace(predators=((4, 1), (2, 4), (7, 4), (4, 8)))
    values = [each.check(Sight(0, before, after)) for each in CHECKERS]
    assert values == pytest.approx((0.5, 0.5, 8 / 81, 9 / 17, 1 / 4, 2 / 81))


def test_the_shipped_model_is_what_training_gives_today():
    """The first hunts of any training are the same: Greedy among its own kind on 5×5."""
    fresh = api.train(domain="pursuit", worlds=5, jobs=1).samples[0]
    shipped = api.load_model(domain="pursuit").samples[0]
    assert fresh.veracity[:20] == pytest.approx(shipped.veracity[:20])
    steps_left = shipped.correction[:20] * shipped.baseline
    assert fresh.correction[:20] * fresh.baseline == pytest.approx(steps_left)


def test_alegaatr_mostly_follows_team_aware_on_a_grid_it_was_not_trained_on():
    runs = [hunt("alegaatr", size=15, team="min-sum", seed=s).finish() for s in range(20)]
    chosen = [each.generator for run in runs for each in run.decisions[2:]]
    assert all(run.episode.completed for run in runs)
    assert chosen.count("team-aware") > 0.6 * len(chosen)


def test_alegaatr_explore_leaves_the_best_prediction_in_a_hunt_that_drags_on():
    def departures(selector):
        """The share of decisions that do not follow the least predicted steps."""
        runs = [hunt(selector, seed=seed, step_limit=200).finish() for seed in range(20)]
        choices = [each.choice for run in runs for each in run.decisions]
        values = [(each.forecast.values, each.generator) for each in choices]
        return fmean(steps[chosen] > min(steps.values()) for steps, chosen in values)

    assert departures("alegaatr-knn") == 0
    assert 0.03 < departures("alegaatr-explore") < 0.5


def test_a_hunt_that_reaches_its_limit_says_so(robosim):
    command = ("pursuit", "run", "--size", "40 X 30", "--team", "Greedy", "--step-limit", 3)
    assert "Not captured at the limit of 3 steps, with greedy, greedy," in robosim(*command).out
    result = json.loads(robosim(*command, "--json").out)
    assert (result["captured"], result["steps"], result["size"]) == (False, 3, "40x30")


def test_a_trained_model_is_used_and_its_predictions_plotted(robosim, tmp_path):
    model, plot = tmp_path / "model.npz", tmp_path / "plot.svg"
    assert robosim("pursuit", "train", "--runs", 5, "--jobs", 1, "--out", model).status == 0
    assert "already exists" in robosim("pursuit", "train", "--out", model).err
    own = robosim("pursuit", "run", "--json", "--model", model, "--plot", plot)
    assert json.loads(own.out) != json.loads(robosim("pursuit", "run", "--json").out)
    assert "steps to capture" in plot.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("option", "typed", "advice"),
    [
        ("--size", "2", "from 3 to 500"),
        ("--size", "5x", "WIDTHxHEIGHT"),
        ("--team", "greedy,greedy", "give one, or 3"),
        ("--team", "mixd", "did you mean 'mixed'"),
    ],
)
def test_a_bad_option_is_refused_with_advice(robosim, option, typed, advice):
    result = robosim("pursuit", "run", option, typed)
    assert result.status == 2
    assert advice in result.err


@pytest.mark.usefixtures("no_workers")
def test_a_batch_counts_unfinished_hunts_and_run_repeats_its_rows(
    robosim, tmp_path, monkeypatch, undrawn_figures
):
    monkeypatch.setattr("robosim.lab.reports.page.save_figure", lambda figure, path: path.touch())
    options = ("--sizes", "5", "--teams", "mixed", "--selectors", "alegaatr,greedy", "--trials", 6)
    result = robosim(
        "pursuit", "batch", *options, "--step-limit", 6, "--jobs", 1, "--out", tmp_path
    )
    assert "Not every episode finished" in result.out
    assert (tmp_path / "figures" / "figure-3.svg").exists()
    rows = pd.read_csv(tmp_path / "episodes.csv")
    means = rows.groupby("selector")["steps"].mean() / np.ptp(rows["steps"])
    lead = pd.read_csv(tmp_path / "tables" / "table-5.csv")["difference"][0]
    assert lead == pytest.approx(means["alegaatr"] - means["greedy"])
    row = rows[rows["captured"]].iloc[0]
    again = robosim("pursuit", "run", "--size", 5, "--selector", row.selector, "--seed", row.seed)
    assert f"Captured in {row.steps} step" in again.out
