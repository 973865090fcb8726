"""Scripted participants, in each role."""

import re
import shutil
from pathlib import Path
from statistics import fmean

import pytest

from robosim.study.data.records import read_station
from robosim.study.scripted.rehearsal import rehearse
from tests.study.studies import ROLES, study_of, take_part

pytestmark = pytest.mark.usefixtures("undrawn_figures")
FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.mark.parametrize(("template", "trials"), [("bystander", 5), ("block-dilemma", 9)])
def test_a_template_rehearses_to_a_report_that_says_it_is_scripted(
    robosim, tmp_path, template, trials
):
    robosim("study", "new", tmp_path, "--template", template)
    text = (path := tmp_path / "protocol.toml").read_text(encoding="utf-8")
    for key, small in (("participants", 3), ("time_limit", 8), ("rounds", 2)):
        text = re.sub(rf"(?m)^{key} = \d+", f"{key} = {small}", text)
    path.write_text(text, encoding="utf-8")
    said = robosim("study", "rehearse", tmp_path)
    assert (said.status, "scripted" in said.out.lower()) == (0, True)
    page = (tmp_path / "rehearsal" / "report" / "report.html").read_text(encoding="utf-8")
    assert "scripted" in page.lower()
    assert "not people" in robosim("study", "status", tmp_path / "rehearsal").out
    recordings = sorted(tmp_path.glob("rehearsal/recordings/*/*"))
    assert len(recordings) == 3 * trials
    assert all(each.parent.name.startswith("scripted-") for each in recordings)
    for each in recordings[:trials]:
        assert "verified" in robosim("replay", each, "--verify").out


@pytest.mark.parametrize("role", ["stag-hunt", "leading", "teaching"])
def test_a_script_takes_any_other_seat(robosim, tmp_path, role):
    records = read_station(rehearse(study_of(tmp_path, f"participants = 2\n{ROLES[role]}")))
    assert [records.absence(each) for each in records.participants] == ["", ""]
    assert len(records.moves) >= 4


def test_planted_traits_and_effects_show_in_what_is_stored(tmp_path):
    keys = (
        'role = "bystander"\nparticipants = 4\ntime_limit = 30\nselector = "ask-first"\n'
        'conditions = [{name = "keen"}, {name = "loath"}]\nset.bystander.pace = 2\n'
        'questions = [{name = "fun", text = "Fun?", ends = ["No", "Yes"]}]\n'
        "[rehearsal]\nspread = 0\nwillingness = 1\ntiring = 0\npace = 5\nrating = 2\n"
        'effects = [{level = "loath", willingness = -1, rating = -4}]'
    )
    records = read_station(rehearse(study_of(tmp_path, keys)))
    gaps, ratings = [], {"keen": [], "loath": []}
    for trial in records.trials:
        key = trial["participant"], trial["trial"]
        ticks = [e["tick"] for e in records.moves if (e["participant"], e["trial"]) == key]
        assert bool(ticks) == (trial["condition"] == "keen")
        gaps += [(ticks[-1] - ticks[0]) / 60 / (len(ticks) - 1)] if ticks else []
        ratings[trial["condition"]].append(int(records.answered[key]["fun"]))
    assert fmean(gaps) == pytest.approx(5, rel=0.1)
    assert fmean(ratings["keen"]) - fmean(ratings["loath"]) > 2


def test_a_study_of_version_2_opens_goes_on_and_reports(robosim, tmp_path):
    """Its P01 is a script that took a person's place, and stopped after one trial."""
    study = shutil.copytree(FIXTURES / "study-begun-v2", tmp_path / "study")
    before = read_station(study)
    assert before.moves and before.side_answers and len(before.answers) == 7
    assert "verified" in robosim("replay", study / before.trials[0]["recording"], "--verify").out
    take_part(study, "P01", resume=True)
    take_part(study, "P02")
    assert "2 finished" in robosim("study", "status", study).out
    assert read_station(study).moves[: len(before.moves)] == before.moves
    assert robosim("study", "report", study).status == 0
