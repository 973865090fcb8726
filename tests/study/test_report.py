"""What `study report` shows."""

import shutil
from pathlib import Path

import pandas as pd
import pytest

from robosim.study.analysis.measures import Dataset
from robosim.study.analysis.report.page import publish
from robosim.study.data.records import read_station
from robosim.study.scripted.rehearsal import rehearse
from tests.study.studies import make_study, study_of, take_part

pytestmark = pytest.mark.usefixtures("undrawn_figures")
PLANTED = """
role = "bystander"
participants = 6
time_limit = 12
selector = "ask-first"
conditions = [{name = "keen"}, {name = "loath"}]
questions = [{name = "dull", text = "Dull?", ends = ["No", "Yes"], reverse = true}]
[rehearsal]
spread = 0
willingness = 1
rating = 2
effects = [{level = "loath", willingness = -1, rating = -4}]
"""


def table(study, name):
    return pd.read_csv(study / "report" / "tables" / f"{name}.csv")


def test_a_rehearsal_shows_what_was_planted_and_says_that_it_is_scripted(tmp_path):
    study = rehearse(study_of(tmp_path, PLANTED))
    page, _ = publish(Dataset(read_station(study)), [study])
    answering = table(study, "answering").set_index("condition")
    assert answering["times_answered"].tolist() == [6, 0, 6]
    assert answering.loc["keen", "answer_delay_s"] == pytest.approx(2, abs=0.6)
    rating = table(study, "levels").set_index("measure").loc["Rating: dull"]
    assert rating["low"] < -4 < rating["high"] < 0

    (axes,) = next(each for each in page.sections if each.title == "Rating: dull").figure.axes
    assert axes.get_xlim() == (1, 7)
    points = [len(each.get_xdata()) for each in axes.lines if each.get_marker() == "o"]
    assert points == [6, 6]

    figures = [each.figure for each in page.sections if each.figure]
    assert "scripted" in page.title
    assert all("not people" in each.get_suptitle() for each in figures)
    assert {e for path in study.glob("report/tables/*.csv") for e in pd.read_csv(path)["data"]} == {
        "scripted"
    }
    assert all("scripted" in e.read_text("utf-8") for e in study.glob("report/tables/*.tex"))


def test_free_text_is_listed_and_stays_text(robosim, tmp_path, monkeypatch):
    typed = "=1+1 <script>é</script>"
    monkeypatch.setattr("robosim.study.scripted.participant.FREE_TEXT", typed)
    take_part(make_study(tmp_path, time_limit=2), "P01")
    assert robosim("study", "report", tmp_path).status == 0
    page = (tmp_path / "report" / "report.html").read_text(encoding="utf-8")
    assert page.count("=1+1 &lt;script&gt;é") == 2
    assert table(tmp_path, "text-2")["Answer"].tolist() == [f"'{typed}"] * 2


def test_a_study_begun_under_0_1_0_reports_its_old_trials_with_the_new(robosim, tmp_path):
    stored = Path(__file__).parents[1] / "fixtures" / "study-begun-v1"
    study = shutil.copytree(stored, tmp_path / "study")
    old = read_station(study)
    take_part(study, "P02")
    for command in ("report", "export"):
        assert robosim("study", command, study).status == 0
    assert table(study, "score")["n"].tolist() == [2, 2]
    trials, clicks = (pd.read_csv(study / "export" / f"{e}.csv") for e in ("trials", "clicks"))
    assert trials.query("participant == 'P01' and included")["time_s"].tolist() == [
        each[who]["time_s"] for each in old.trials for who in ("outcome", "opponent")
    ]
    assert (clicks["participant"] == "P01").sum() == len(old.clicks) > 0
