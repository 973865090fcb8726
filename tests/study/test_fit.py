"""`study fit`."""

import shutil
import tomllib

import pandas as pd
import pytest

from robosim.study.scripted.rehearsal import rehearse
from tests.study.studies import make_study, study_of, take_part, traces_of

BYSTANDERS = (
    'role = "bystander"\nselector = "ask-first"\nset.bystander.pace = 2\n'
    'conditions = [{name = "keen"}, {name = "loath"}]\n'
)


@pytest.fixture(autouse=True)
def few_replays(monkeypatch):
    monkeypatch.setattr("robosim.study.analysis.bystanders.fitting.REPLAYS", 4)


@pytest.fixture(scope="module")
def planted(tmp_path_factory):
    keys = (
        f"{BYSTANDERS}participants = 6\ntime_limit = 45\n"
        "[rehearsal]\nspread = 0\nwillingness = 0.95\ndelay = 1\npace = 3\ntiring = 0\n"
        'effects = [{level = "loath", delay = 2, pace = 6, tiring = 0.4}]'
    )
    return rehearse(study_of(tmp_path_factory.mktemp("planted"), keys))


def population(path):
    keys = tomllib.loads(path.read_text(encoding="utf-8"))
    return keys["fitted_to"], pd.DataFrame(keys["people"])


def test_each_levels_planted_traits_are_recovered(robosim, planted):
    traits = {}
    for level in ("keen", "loath"):
        assert robosim("study", "fit", planted, "--level", level.upper()).status == 0
        source, people = population(planted / "fit" / f"population-level-{level}.toml")
        assert (source, len(people)) == ("scripted participants", 6)
        traits[level] = people.mean()
    keen, loath = traits.values()
    assert [keen.delay, loath.delay] == pytest.approx([1, 3], abs=0.7)
    assert [keen.pace, loath.pace] == pytest.approx([3, 9], rel=0.1)
    assert keen.tiring < 0.05 < 0.25 < loath.tiring
    assert keen.setup_willingness > 0.75


def test_a_batch_takes_the_file_and_it_is_not_replaced_unasked(
    robosim, planted, tmp_path, undrawn_figures
):
    assert "scripted" in robosim("study", "fit", planted).out
    assert "--force" in robosim("study", "fit", planted).err
    options = ("--selectors", "solo", "--worlds", 2, "--time-limit", 5, "--jobs", 1)
    file = planted / "fit" / "population.toml"
    assert robosim("batch", "--bystander", file, *options, "--out", tmp_path).status == 0
    assert "fitted to: scripted participants" in (tmp_path / "report.html").read_text("utf-8")
    assert set(pd.read_csv(tmp_path / "episodes.csv")["fitted_to"]) == {"scripted participants"}


def test_withdrawal_leaves_a_population_as_if_they_had_never_come(robosim, tmp_path):
    study = study_of(tmp_path / "study", f"{BYSTANDERS}time_limit = 15")
    take_part(study, "P01")
    without = shutil.copytree(study, tmp_path / "without")
    take_part(study, "Zed", 1)
    for folder, *level in ((without,), (study,), (study, "--level", "keen")):
        assert robosim("study", "fit", folder, *level).status == 0
    assert len(population(study / "fit" / "population.toml")[1]) == 2
    assert not traces_of("Zed", study / "fit")

    said = robosim("study", "withdraw", study, "--participant", "Zed", "--yes")
    assert "model that you made with its population" in said.out
    assert not list(study.glob("fit/*"))
    robosim("study", "fit", study)
    again, never = ((each / "fit" / "population.toml").read_bytes() for each in (study, without))
    assert again == never


def test_what_cannot_be_fitted_is_refused(robosim, tmp_path):
    operators = make_study(tmp_path / "operators", time_limit=2)
    unasked = study_of(
        tmp_path / "unasked", 'role = "bystander"\nselector = "solo"\ntime_limit = 2'
    )
    for study, message in ((operators, "only bystanders"), (unasked, "never asked")):
        take_part(study, "P01")
        refused = robosim("study", "fit", study)
        assert (refused.status, message in refused.err) == (2, True)
        assert not (study / "fit").exists()
