import json
from statistics import fmean

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import robosim as api
from robosim.core.episode import UserMove
from robosim.domains.stag_hunt.field import Field
from robosim.domains.stag_hunt.hunters import BEHAVIOURS, GENERATORS
from robosim.errors import InputError
from robosim.grid.torus import torus

EXAMPLE = {"hare": [0, 0], "stag": [4, 4], "hunters": [[2, 3], [8, 6], [4, 1]]}
"""On a 9×9 grid, it was run through the authors' program."""
APART = {"hare": [7, 2], "stag": [7, 12], "hunters": [[0, 7], [7, 8], [7, 6]]}


def start(selector="alegaatr", **keys):
    return api.start(selector=selector, domain="stag-hunt", **keys)


def hunts(selector, count, **keys):
    return [start(selector, seed=seed, **keys).finish().episode for seed in range(count)]


def checkers(run):
    names = (each.name for each in run.episode.repertoire.checkers)
    return dict(zip(names, run.episode.situation().veracity, strict=True))


@pytest.mark.parametrize(
    ("generator", "reached"), list(zip(GENERATORS, [(2, 2), (1, 3), (3, 3), (3, 3)], strict=True))
)
def test_each_generator_moves_as_in_the_authors_example(generator, reached):
    run = start(generator, size=9, start=EXAMPLE)
    run.step()
    assert run.episode.frame()["cells"][2][::-1] == reached


def test_the_first_features_are_the_authors_state():
    features = list(start(size=9, start=EXAMPLE).episode.features().values())
    places = [9, 9, 0.2222, 0.3333, 0, 0, 0.4444, 0.4444]
    distances = [0.0617, 0.0370, 0.0494, 0.0617, 0.0741, 0.0370]
    assert features[:14] == pytest.approx(places + distances, abs=5e-5)


@pytest.mark.parametrize(
    ("hare", "hunters", "catch"),
    [
        ((0, 0), [(4, 3), (4, 5), (1, 1)], ("", [0, 0, 0])),
        ((0, 0), [(4, 3), (8, 0), (1, 1)], ("hare", [0, 10, 0])),
        ((0, 0), [(0, 8), (4, 5), (1, 0)], ("hare", [5, 0, 5])),
        ((0, 0), [(4, 3), (4, 5), (3, 4)], ("stag", [20, 20, 20])),
        ((3, 3), [(4, 3), (4, 5), (3, 4)], ("stag", [20, 20, 20])),
    ],
)
def test_what_a_catch_pays(hare, hunters, catch):
    assert Field(torus(9, 9), hare, (4, 4), tuple(hunters)).catch() == catch


@pytest.mark.parametrize(
    ("selector", "partners", "size", "reward", "steps"),
    [
        ("team-aware-stag", "self", 9, 13.48, 6.42),
        ("greedy-hare", "team-aware-stag", 15, 8.78, 7.25),
    ],
)
def test_hunts_go_as_in_the_authors_program(selector, partners, size, reward, steps):
    played = hunts(selector, 300, partners=partners, size=size)
    assert fmean(each.score for each in played) == pytest.approx(reward, rel=0.1)
    assert fmean(each.tick for each in played) == pytest.approx(steps, rel=0.1)


names = st.sampled_from([*BEHAVIOURS, "recent", "self"])


@settings(max_examples=15)
@given(st.integers(0, 10**6), st.integers(3, 7), st.integers(3, 7), st.tuples(names, names))
def test_nobody_shares_a_cell_or_jumps_and_only_a_catch_pays(seed, width, height, partners):
    run = start("random", seed=seed, size=f"{width}x{height}", set={"partners": partners})
    episode, grid = run.episode, torus(width, height)
    assert not episode.environment.field.catch()[0]
    while not episode.over and episode.tick < 30:
        assert not any(episode.frame()["rewards"])
        run.step()
        frame = episode.frame()
        assert len(set(frame["cells"])) == 5
        assert max(map(grid.distance, frame["before"], frame["cells"], strict=True)) <= 1
    assert sum(frame["rewards"]) == pytest.approx({"": 0, "hare": 10, "stag": 60}[frame["caught"]])


@pytest.mark.parametrize(
    ("partners", "both", "one"),
    [("planner-stag", 1, 1), ("planner-hare", 0, 0), ("planner-stag,planner-hare", 0, 1)],
)
def test_the_checkers_see_where_the_partners_are_heading(partners, both, one):
    run = start(None, start=APART, partners=partners)
    assert checkers(run)["partners-hunt-stag"] == 0.5
    run.advance_to(2)
    assert checkers(run)["partners-hunt-stag"] == pytest.approx(both, abs=0.2)
    assert checkers(run)["partner-hunts-stag"] == pytest.approx(one, abs=0.2)


def test_alegaatr_beats_hunting_the_wrong_prey_with_each_kind_of_partner():
    for partners, wrong, count in (
        ("planner-hare", "planner-stag", 40),
        ("planner-stag", "planner-hare", 20),
        ("self", "planner-hare", 8),
    ):
        own, other = (
            fmean(each.score for each in hunts(selector, count, partners=partners))
            for selector in ("alegaatr", wrong)
        )
        assert own > other + 1


def test_a_users_move_replaces_the_first_partners_for_one_step():
    run = start("planner-stag", start=APART, partners="planner-stag")
    for move, reached in (("up", (8, 6)), ("stay", (8, 6)), ("Left", (7, 6))):
        run.send(UserMove(move))
        run.step()
        assert run.episode.frame()["cells"][3] == reached
    run.step()
    assert not run.episode.frame()["user_played"]
    assert run.episode.frame()["cells"][3] != reached


@pytest.mark.parametrize(
    "typed", ["Greedy Hare, SELF", "greedy_hare,self,", '["greedy-hare", "self"]']
)
def test_two_partners_may_be_typed_in_several_ways(robosim, typed):
    done = robosim("stag-hunt", "run", "--set", f"partners={typed}", "--json")
    assert json.loads(done.out)["partners"] == "greedy-hare,self"


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"partners": "self,self,self"}, "one name for both, or two"),
        ({"partners": "gredy-hare"}, "did you mean 'greedy-hare'"),
        ({"size": 2}, "from 3 to 500"),
        ({"size": 8, "start": EXAMPLE}, "rows from 0 to 7"),
        ({"start": {**EXAMPLE, "hare": [4, 4]}}, "two stand in one place"),
        ({"start": {**EXAMPLE, "hare": [2, 2]}}, "the hare is caught already"),
    ],
)
def test_an_impossible_scenario_is_refused(keys, words):
    with pytest.raises(InputError, match=words):
        start(**keys)


def test_a_hunt_that_reaches_the_limit_pays_nothing(robosim):
    done = robosim("stag-hunt", "run", "temptation", "--set", "step_limit=1")
    assert "Nothing was caught within the limit of 1 step." in done.out


def test_training_repeats_itself_and_its_model_plays(robosim, tmp_path):
    models = [api.train(domain="stag-hunt", worlds=2, seed=seed, jobs=1) for seed in (0, 1)]
    done = robosim("stag-hunt", "train", "--worlds", 2, "--jobs", 1, "--out", tmp_path / "m.npz")
    assert models[0].digest in done.out
    assert models[0].digest != models[1].digest
    assert robosim("stag-hunt", "run", "--model", tmp_path / "m.npz").status == 0


@pytest.mark.usefixtures("no_workers")
def test_the_default_batch_pools_the_nine_partners_and_scores_adaptability(
    robosim, tmp_path, undrawn_figures
):
    options = ("--selectors", "planner-stag", "--sizes", 15, "--worlds", 2, "--jobs", 1)
    assert "Adaptability" in robosim("stag-hunt", "batch", *options, "--out", tmp_path).out
    rows = pd.read_csv(tmp_path / "episodes.csv")
    summary = pd.read_csv(tmp_path / "tables/summary.csv").set_index("partners")["mean"]
    assert summary["all"] == pytest.approx(rows.score[rows.partners != "greedy-stag,self"].mean())
    scores = pd.read_csv(tmp_path / "tables/adaptability.csv").set_index("measure")["mean"]
    means = rows.groupby("partners")[["score", "team_reward"]].mean()
    team = means.team_reward[["self", "greedy-stag", "greedy-stag,self"]]
    assert scores["Competitive"] == pytest.approx(min(1, means.score["greedy-hare"] / 3.377))
    assert scores["Cooperative"] == pytest.approx(((team - 3.377) / 16.623).clip(0).mean())
