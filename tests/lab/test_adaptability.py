import numpy as np
import pandas as pd
import pytest

from robosim.lab.reports.adaptability import Adaptability, Pairing

SCORE = Adaptability(
    [Pairing("rivals", {"partner": ("bully", "thief")}, 0, 10)],
    [
        Pairing("friends", {"partner": "friend"}, 10, 30),
        Pairing("self-play", {"partner": "self"}, 0, 4, "team"),
    ],
)
EVEN = {"bully": [0, 10], "thief": [5, 5], "friend": [30, 10], "self": [8, 8]}


def rows_of(**selectors):
    return pd.DataFrame(
        {"selector": name, "partner": partner, "seed": seed, "score": reward, "team": reward}
        for name, partners in selectors.items()
        for partner, rewards in partners.items()
        for seed, reward in enumerate(rewards)
    )


def scores(rows):
    return SCORE.scores(rows).set_index(["selector", "measure"]).sort_index()


def test_rewards_are_averaged_then_clipped_and_only_then_is_the_lower_side_taken():
    found = scores(rows_of(even=EVEN, meek=EVEN | {"bully": [-4, 0]}))["mean"]
    assert found["even"].to_dict() == {
        "Competitive": 0.5,
        "Cooperative": 0.75,
        "Adaptability": 0.5,
        "Difference": 0,
    }
    assert found["meek", "Adaptability"] == pytest.approx(0.15)
    assert found["meek", "Difference"] == pytest.approx(-0.35)


def test_a_world_that_one_selector_lacks_is_left_out_for_all():
    for short in ([0, np.nan], [0]):
        found = scores(rows_of(even=EVEN, failing=EVEN | {"bully": short}))
        assert set(found["n"]) == {1}
        assert found["mean"]["even", "Competitive"] == 0.25
        assert found["low"].isna().all()


def test_there_is_no_score_without_every_partner():
    rows = rows_of(even=EVEN)
    assert SCORE.scores(rows[rows.partner != "thief"]).empty
    assert SCORE.scores(rows.drop(columns="partner")).empty


def test_intervals_have_the_width_of_theory_and_differences_are_paired():
    luck = np.random.default_rng(0).normal(0, 3, 400)

    def partners(skill):
        return {"bully": skill + luck, "thief": skill + luck, "friend": 28 + luck, "self": 4 + luck}

    found = scores(rows_of(first=partners(4), second=partners(5)))
    width = found["high"] - found["low"]
    assert width["first", "Adaptability"] == pytest.approx(2 * 1.96 * 0.3 / 20, rel=0.1)
    assert found.loc["second", "Difference"][["low", "high"]].tolist() == pytest.approx([0.1, 0.1])


@pytest.mark.usefixtures("no_workers")
def test_a_games_report_scores_each_game_by_its_own_bounds(robosim, tmp_path, undrawn_figures):
    options = ("--partners", "bully,bully-punish,coop-punish,self", "--selectors", "coop,cfr")
    games = ("prisoners-dilemma", "matching-pennies", "--rounds", 10, "--worlds", 1, "--jobs", 1)
    done = robosim("games", "batch", *games, *options, "--out", tmp_path)
    assert "Adaptability in prisoners-dilemma" in done.out
    found = pd.read_csv(tmp_path / "tables/adaptability.csv")
    assert set(found.scenario) == {"prisoners-dilemma"}
    means = found.set_index(["selector", "measure"])["mean"]
    assert (means["coop", "Competitive"], means["coop", "Cooperative"]) == (0, 1)
    assert means["cfr", "Competitive"] == 1
    assert means["cfr", "Adaptability"] < 0.2
