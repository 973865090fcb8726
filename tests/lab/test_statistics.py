import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from robosim.lab.reports.comparison import Comparison
from robosim.lab.statistics import Design, paired_differences, summarise, tukey_kramer

DESIGN = Design("time", "Time (s)", minimise=True, condition="setting", finished="done")


def episodes(times):
    """`times` is indexed by world, setting and selector."""
    index = pd.MultiIndex.from_product(
        map(range, times.shape), names=["world", "setting", "selector"]
    )
    rows = pd.DataFrame({"time": times.ravel(), "done": times.ravel() < 600}, index).reset_index()
    return rows.assign(selector=rows["selector"].map("abcd".__getitem__))


def test_with_no_true_difference_one_test_in_twenty_rejects_and_intervals_cover():
    rng = np.random.default_rng(5)
    rows = episodes(rng.gamma(9, 10, (30, 300, 1)) + rng.gamma(4, 5, (30, 300, 2)))
    tests = paired_differences(rows, DESIGN, "a")
    assert 0.02 < (tests["p"] < 0.05).mean() < 0.08
    assert 0.92 < ((tests["low"] < 0) & (tests["high"] > 0)).mean() < 0.98
    assert not (tests["p_holm"] < 0.05).any()


def test_a_world_met_in_many_settings_counts_once():
    once = np.random.default_rng(1).normal(100, 10, (12, 1, 2))
    alone = paired_differences(episodes(once), DESIGN, "a").iloc[-1]
    pooled = paired_differences(episodes(once.repeat(5, axis=1)), DESIGN, "a").iloc[-1]
    assert (pooled["setting"], pooled["n"]) == ("all", 12)
    assert pooled["p"] == pytest.approx(alone["p"])


@settings(max_examples=5)
@given(st.integers(0, 1000), st.integers(3, 20))
def test_the_tests_agree_with_scipy(seed, worlds):
    rows = episodes(np.random.default_rng(seed).normal(100, 10, (worlds, 1, 3))).iloc[:-1]
    a, b, c = (rows["time"][rows["selector"] == name] for name in "abc")
    tukey = stats.tukey_hsd(a, b, c).pvalue[0, 1:]
    assert list(tukey_kramer(rows, DESIGN, "a")["p"]) == pytest.approx(tukey)
    paired = [stats.ttest_rel(b, a).pvalue, stats.ttest_rel(c, a[:-1]).pvalue]
    assert list(paired_differences(rows, DESIGN, "a")["p"]) == pytest.approx(paired)


def test_a_timeout_counts_at_the_limit_and_not_as_finished():
    cell = summarise(episodes(np.array([100.0, 600.0]).reshape(2, 1, 1)), DESIGN).iloc[0]
    assert (cell["mean"], cell["finished"]) == (350, 0.5)


@pytest.mark.parametrize(("minimise", "word"), [(True, "worse"), (False, "better")])
def test_the_answer_knows_which_way_is_better(minimise, word):
    rows = episodes(np.random.default_rng(2).normal([100, 150], 5, (10, 1, 2)))
    answer = Comparison(rows, Design("time", "Score", minimise, "setting")).answer()
    assert answer[-1].startswith(f"b is {word} than a")


def test_a_world_that_lacks_a_setting_stays_out_of_the_pooled_mean():
    rows = episodes(np.tile([[[30.0], [150.0]]], (4, 1, 1))).iloc[:-1]
    summary = summarise(rows, DESIGN)
    assert summary[["n", "mean"]].to_numpy().tolist() == [[4, 30], [3, 150], [3, 90]]


@pytest.mark.parametrize("settings_named", [2, 1])
def test_failing_its_hard_episodes_does_not_make_the_worst_selector_win(settings_named):
    times = np.random.default_rng(3).normal([[30, 40], [150, 160]], 1, (12, 2, 2))
    rows = episodes(times).query("not (selector == 'b' and setting == 1 and world > 3)")
    rows = rows.assign(setting=rows["setting"] % settings_named)
    comparison = Comparison(rows, DESIGN)
    assert comparison.answer()[0].startswith("Over 4 worlds, a has the lowest mean")
    assert comparison.differences["difference"].iloc[-1] == pytest.approx(10, abs=2)
    if settings_named > 1:
        assert comparison.summary["mean"].tolist()[-2:] == pytest.approx([90, 100], abs=2)
        assert tukey_kramer(rows, DESIGN, "a")["difference"].iloc[-1] == pytest.approx(10, abs=2)


def test_the_best_must_beat_every_rival_to_be_named_the_winner():
    rows = episodes(np.random.default_rng(4).normal([150, 100, 100], 5, (20, 2, 3)))
    assert "no clear winner" in Comparison(rows, DESIGN).answer()[0]
    assert "b has the lowest" in Comparison(rows.query("selector != 'c'"), DESIGN).answer()[0]


def test_selectors_that_share_no_world_are_not_ranked():
    rows = episodes(np.ones((2, 1, 2))).iloc[1:3]
    assert "none can be ranked" in Comparison(rows, DESIGN).answer()[0]
