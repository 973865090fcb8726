"""`study power`."""

import re

import pytest
from statsmodels.stats.power import TTestIndPower, TTestPower

from tests.study.studies import make_study, study_of, take_part

LEVELS = 'levels = [{name = "a"}, {name = "b"}]'
RATED = 'questions = [{name = "fun", text = "Fun?", ends = ["No", "Yes"]}]'


@pytest.fixture(autouse=True)
def few_simulations(monkeypatch):
    monkeypatch.setattr("robosim.study.analysis.statistics.power.STUDIES", 300)


def figures(said, effect):
    """The power in percent, then the participants needed."""
    assert said.status == 0, said.err
    row = re.search(rf"(?m)^ *{effect} +(\d+)%(.*)$", said.out)
    return int(row[1]), *map(int, re.findall(r"\d+", row[2]))


@pytest.mark.parametrize(
    ("between", "formula", "groups"), [("false", TTestPower(), 1), ("true", TTestIndPower(), 2)]
)
def test_a_stated_effect_needs_what_the_formula_says(robosim, tmp_path, between, formula, groups):
    factor = f'[[factors]]\nname = "cue"\nbetween = {between}\n{LEVELS}'
    study_of(tmp_path, 'role = "bystander"\nparticipants = 12', factor)
    power, needed = figures(robosim("study", "power", tmp_path, "--effect", 0.9), "cue")
    assert power == pytest.approx(100 * formula.power(0.9, 12 / groups, 0.05), abs=7)
    assert needed == pytest.approx(groups * formula.solve_power(0.9, None, 0.05, 0.8), rel=0.2)


def test_pilots_give_the_spread_and_a_smaller_difference_needs_more(robosim, tmp_path):
    keys = f'role = "bystander"\ntime_limit = 2\n{RATED}\nfactors = [{{name = "cue", {LEVELS}}}]'
    study = study_of(tmp_path, keys)

    def power(difference):
        return robosim("study", "power", study, "--measure", "Fun", "--difference", difference)

    assert "--pilot" in power(1).err
    take_part(study, "T0", pilot=True)
    assert "Seat more pilots" in power(1).err
    for seed in (1, 2, 3):
        take_part(study, f"T{seed}", seed, pilot=True)
    assert "does not vary" in power(1).err  # Each of these four rated both cues alike.
    for seed in (4, 5, 6):
        take_part(study, f"T{seed}", seed, pilot=True)
    (_, small, noisier), (_, large, _) = (figures(power(each), "cue") for each in (0.5, 2))
    assert large < small < noisier


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--effect", "nan"], "--effect"),
        (["--effect", 1, "--power", 0.2], "--power"),
        (["--effect", 1, "--difference", 2], "no pilot"),
        (["--effect", 1, "--factor", "conditoin"], "condition"),
    ],
)
def test_bad_options_are_refused(robosim, tmp_path, options, message):
    refused = robosim("study", "power", make_study(tmp_path), *options)
    assert (refused.status, message in refused.err) == (2, True)
