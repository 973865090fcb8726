"""Each design's test, against the libraries' own."""

from itertools import product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from statsmodels.stats.anova import AnovaRM

from robosim.lab.statistics import holm
from robosim.study.analysis.statistics.findings import Findings
from robosim.study.analysis.statistics.models import _mixed_model
from robosim.study.analysis.statistics.sample import Layout, Sample

SEEDS = st.integers(0, 10**6)


def sample_of(within, between, seed, participants=12):
    """Each factor is given by its name, with a letter for each level."""
    layout, rng = Layout(within, between), np.random.default_rng(seed)
    values = rng.normal(size=(participants, len(layout.cells)))
    values += 3 * rng.normal(size=(participants, 1))
    return Sample(layout, values, np.arange(participants) % len(layout.groups))


@given(SEEDS)
def test_two_cells_get_the_paired_t_test(seed):
    sample = sample_of({"cue": "ab"}, {}, seed)
    (found,), expected = Findings(sample).differences, stats.ttest_rel(*sample.values.T[::-1])
    assert (found.p, found.low, found.high) == pytest.approx(
        (expected.pvalue, *expected.confidence_interval())
    )


@given(SEEDS, st.integers(5, 15))
def test_two_groups_get_welchs_test(seed, participants):
    sample = sample_of({}, {"cue": "ab"}, seed, participants)
    expected = stats.ttest_ind(sample.values[1::2, 0], sample.values[::2, 0], equal_var=False)
    (found,) = Findings(sample).differences
    assert (found.p, found.low, found.high) == pytest.approx(
        (expected.pvalue, *expected.confidence_interval())
    )


def test_crossed_factors_have_the_f_of_a_repeated_measures_analysis():
    sample = sample_of({"cue": "abc", "load": "xy"}, {}, 1)
    rows = pd.DataFrame(product(range(12), "abc", "xy"), columns=["who", "cue", "load"])
    rows["value"] = sample.values.ravel()
    expected = AnovaRM(rows, "value", "who", ["cue", "load"]).fit().anova_table["F Value"]
    assert [each.f for each in Findings(sample).tests.values()] == pytest.approx(list(expected))


def test_the_closed_form_is_the_mixed_model_of_statsmodels():
    sample = sample_of({"cue": "abc"}, {"load": "xy"}, 2)
    fitted = _mixed_model(sample)
    for term, test in Findings(sample).tests.items():
        assert fitted.test(sample.layout.contrast(term)).p == pytest.approx(test.p, abs=0.005)


def test_a_lost_trial_does_not_lose_its_participant():
    sample = sample_of({"cue": "abc"}, {}, 3)
    sample.values[:, 0] += 2
    sample.values[[0, 1, 2], [0, 1, 2]] = np.nan
    findings = Findings(sample)
    assert len(findings.model.sample.group) == 12
    assert findings.tests[("cue",)].p < 0.01
    assert findings.differences[0].low < -2 < findings.differences[0].high


def test_holms_correction_passes_over_tests_that_could_not_be_made():
    assert holm([0.04, np.nan, 0.01, 0.03]) == pytest.approx(
        [0.06, np.nan, 0.03, 0.06], nan_ok=True
    )
