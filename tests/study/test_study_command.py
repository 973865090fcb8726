import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from robosim.errors import InputError
from robosim.study.scripted.participant import play_through
from robosim.study.sessions.admission import Arrival, admit
from tests.study.studies import CONDITIONS, drop_out, make_study, study_of, take_part, traces_of

pytestmark = pytest.mark.usefixtures("undrawn_figures")


@pytest.fixture
def study(tmp_path):
    return make_study(tmp_path / "a stüdy")


@pytest.fixture
def exported(robosim):
    def read(table, *folders):
        assert robosim("study", "export", *folders, "--force").status == 0
        return pd.read_csv(folders[0] / "export" / f"{table}.csv")

    return read


def edit(study, old, new):
    path = study / "protocol.toml"
    path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")


def test_the_papers_study_is_rehearsed_with_each_order_twice(robosim, exported, tmp_path):
    assert robosim("study", "new", tmp_path).status == 0
    for limit in (300, 600):
        edit(tmp_path, f"time_limit = {limit}", "time_limit = 5")
    said = robosim("study", "rehearse", tmp_path)
    assert (said.status, "scripted operator" in said.out) == (0, True)
    orders = pd.read_csv(tmp_path / "rehearsal" / "report" / "tables" / "orders.csv")
    assert orders["Participants"].tolist() == [2] * 6
    assert set(orders["data"]) == set(exported("trials", tmp_path / "rehearsal")["role"])
    assert "0 of 12 slots taken" in robosim("study", "status", tmp_path).out
    assert "holds no participant" in robosim("study", "report", tmp_path).err


def test_new_keeps_an_edited_protocol_and_its_placeholder_seats_only_pilots(robosim, tmp_path):
    robosim("study", "new", tmp_path)
    assert robosim("study", "new", tmp_path).status == 2
    assert "FILL IN" in robosim("study", "run", tmp_path, "--participant", "P01").err


def test_scripted_operators_are_never_reported_with_people(robosim, study):
    take_part(study, "P01")
    robosim("study", "rehearse", study)
    assert "never reported with" in robosim("study", "report", study, study / "rehearsal").err


@pytest.mark.parametrize("name", ["p01", "../up", "Ann Lee", "nul", "scripted-01", " "])
def test_a_taken_or_unusable_id_is_refused(robosim, study, name):
    drop_out(study, "P01")
    refused = robosim("study", "run", study, "--participant", name)
    assert (refused.status, "the id" in refused.err) == (2, True)


def test_a_folder_that_cannot_take_recordings_is_refused(robosim, study):
    (study / "recordings").write_text("in the way")
    assert "recordings" in robosim("study", "run", study, "--participant", "P01").err


def test_a_folder_seats_one_at_a_time(robosim, study):
    with admit(study, Arrival("P01")):
        assert "is in use" in robosim("study", "run", study, "--participant", "P02").err


def test_whoever_is_in_their_last_trial_has_not_finished(robosim, tmp_path):
    with admit(study_of(tmp_path, "matrix"), Arrival("P01")) as session:
        session.consent()
        session.next_trial().start()
        said = robosim("study", "status", tmp_path).out
    assert said.startswith("Game study") and "0 finished" in said and "in the last trial" in said


def test_a_person_freezes_the_protocol_and_a_pilot_does_not(robosim, study):
    take_part(study, "try", pilot=True)
    edit(study, "time_limit = 10", "time_limit = 11")
    assert take_part(study, "P01") == 1
    edit(study, "time_limit = 11", "TIME-LIMIT = 11.0  # The same.")
    assert "Changed since" not in robosim("study", "status", study).out
    edit(study, '"unresponsive"', '"malicious"')
    refused = robosim("study", "run", study, "--participant", "P02")
    assert "conditions[1].bystander was 'unresponsive', now 'malicious'" in refused.err


def test_a_change_of_world_rules_is_refused(robosim, study, monkeypatch):
    take_part(study, "P01")
    monkeypatch.setattr("robosim.study.design.plan.physics_of", lambda _: {"world rules": "new"})
    assert "world rules was" in robosim("study", "run", study, "--participant", "P02").err


def test_a_replacement_takes_the_slot_of_a_dropout(robosim, study):
    assert (drop_out(study, "P01"), take_part(study, "P02")) == (1, 2)
    with pytest.raises(InputError, match="all taken"):
        take_part(study, "P03")
    with pytest.raises(InputError, match="keeps their slot"):
        take_part(study, "P03", replaces="P02")
    assert take_part(study, "P03", replaces="P01") == 1
    report = robosim("study", "report", study).out
    assert "replaced" in report
    assert "participants have finished" not in report


@pytest.mark.parametrize("clicks", ["at-once", "next-mark"])
def test_a_trial_verifies_and_its_opponent_is_robosim_run(robosim, exported, tmp_path, clicks):
    study = make_study(tmp_path, f'clicks = "{clicks}"', time_limit=60)
    take_part(study, "P01")
    trials = exported("trials", study)
    assert set(trials["click_timing"]) == {clicks}
    for recording in trials["recording"]:
        assert robosim("replay", study / recording, "--verify").status == 0
    met = trials.query("chooser == 'alegaatr' and completed").iloc[0]
    alone = robosim("run", met["world"], "--seed", met["seed"], "--bystander", met["bystander"])
    assert f"Finished in {met['time_s']:.1f} s" in alone.out


def test_the_codebook_explains_every_column(exported, study):
    take_part(study, "P01")
    codebook = exported("codebook", study)
    for table in ("participants", "trials", "clicks", "answers"):
        explained = codebook[codebook["file"] == f"{table}.csv"]["column"]
        assert set(pd.read_csv(study / "export" / f"{table}.csv")) <= set(explained)


def test_two_stations_are_reported_together_if_their_protocols_agree(robosim, exported, tmp_path):
    one, two = make_study(tmp_path / "one"), make_study(tmp_path / "two")
    other = make_study(tmp_path / "other", "seed = 5")
    slots = [take_part(one, "P01"), take_part(two, "P01", slots="2-2"), take_part(other, "P01")]
    assert slots == [1, 2, 1]
    assert exported("participants", one, two)["participant"].tolist() == ["P01@1", "P01@2"]
    assert robosim("study", "report", one, two).status == 0
    assert "seed was 0, now 5" in robosim("study", "report", one, other).err
    assert "is a copy" in robosim("study", "report", one, one).err


def test_withdrawal_leaves_no_trace_even_at_another_station(robosim, tmp_path, monkeypatch):
    one, two = make_study(tmp_path / "one"), make_study(tmp_path / "two")
    take_part(one, "stays")
    take_part(two, "leaver7")
    for command in ("report", "export"):
        robosim("study", command, one, two)

    def traces():
        files = (each for each in tmp_path.rglob("*") if each.is_file())
        return [each for each in files if b"leaver7" in bytes(each) + each.read_bytes()]

    before = traces()
    monkeypatch.setattr("typer.confirm", lambda _: False)
    robosim("study", "withdraw", two, "--participant", "leaver7")
    assert traces() == before != []
    assert robosim("study", "withdraw", two, "--participant", "LEAVER7", "--yes").status == 0
    assert traces() == []
    assert not (one / "report" / "report.html").exists()
    assert "stays" in robosim("study", "status", one).out
    assert "1 withdrawn" in robosim("study", "status", two).out


def test_the_researchers_text_stays_text(robosim, exported, tmp_path):
    tables = CONDITIONS.replace("[[conditions]]\n", '[[conditions]]\nname = "=1+1"\n', 1)
    take_part(make_study(tmp_path, 'title = "<b>x</b>"', tables), "P01")
    robosim("study", "report", tmp_path)
    assert "<b>x" not in (tmp_path / "report" / "report.html").read_text(encoding="utf-8")
    assert "'=1+1" in set(exported("trials", tmp_path)["condition"])


def test_a_study_of_version_1_still_opens(robosim, exported, tmp_path):
    stored = Path(__file__).parents[1] / "fixtures" / "study-v1"
    study = shutil.copytree(stored, tmp_path / "study")
    assert "0 of 2 slots" in robosim("study", "status", study).out
    assert robosim("study", "report", study / "rehearsal").status == 0
    assert len(exported("trials", study / "rehearsal")) == 8
    assert len(exported("answers", study / "rehearsal")) == 8


def contents(folder):
    return {each: each.read_bytes() for each in folder.rglob("*") if each.is_file()}


def withdraw(robosim, folder, name):
    return robosim("study", "withdraw", folder, "--participant", name, "--yes")


def test_only_what_robosim_wrote_is_removed(robosim, study, tmp_path):
    take_part(study, "P01")
    take_part(study, "P02")
    robosim("study", "report", study)
    own = ["report/figures/summary.png", "report/tables/mine.csv", "recordings/P01/notes.txt"]
    for name in own:
        (study / name).write_text("mine")
    (tmp_path / "elsewhere").mkdir()
    (tmp_path / "elsewhere" / "trials.csv").write_text("mine")
    (study / "export").symlink_to(tmp_path / "elsewhere")
    assert robosim("study", "report", study).status == 0
    said = withdraw(robosim, study, "P01").out
    left = contents(study / "report") | contents(study / "recordings" / "P01")
    assert set(left) == {study / name for name in own}
    assert (tmp_path / "elsewhere" / "trials.csv").exists()
    assert all(word in said for word in ("summary.png", "mine.csv", "notes.txt", "elsewhere"))


@pytest.mark.parametrize("absolute", [False, True])
def test_withdrawal_in_a_copy_clears_the_copy_alone(robosim, tmp_path, absolute):
    (original := tmp_path / "original").mkdir()
    one, two = make_study(original / "one"), make_study(original / "two")
    take_part(one, "stays")
    take_part(two, "leaver7")
    robosim("study", "export", one, two)
    if absolute:  # As 0.1.0 stored it.
        with closing(sqlite3.connect(two / "study.sqlite")) as database, database:
            database.execute("UPDATE outputs SET folder = ?", [str(one / "export")])
    before, copy = contents(original), shutil.copytree(original, tmp_path / "copy")
    assert withdraw(robosim, copy / "two", "leaver7").status == 0
    assert (traces_of("leaver7", copy), contents(original)) == ([], before)
    said = withdraw(robosim, shutil.copytree(two, original / "backup"), "leaver7").out
    assert str(one / "export") in said and before.items() <= contents(original).items()


def test_a_reader_blocks_no_click_and_keeps_no_trace(robosim, study, tmp_path):
    take_part(study, "stays")
    with closing(sqlite3.connect(study / "study.sqlite")) as reader:
        reader.execute("BEGIN").execute("SELECT * FROM clicks").fetchall()
        take_part(study, "leaver7")
        copy = shutil.copytree(study, tmp_path / "copy")
        assert "2 finished" in robosim("study", "status", copy).out
        reader.rollback()
        assert withdraw(robosim, study, "leaver7").status == 0
        assert traces_of("leaver7", study) == []


PLUGIN = """
from pathlib import Path
import robosim

class Policy(robosim.Selector):
    name = "policy"
    def choose(self, situation):
        return Path("choice.txt").read_text()

class Moody(robosim.FullyResponsive):
    name = "moody"
    def next_move(self, scene):
        return super().next_move(scene) if Path("mood.txt").read_text() == "good" else None
"""


@pytest.mark.parametrize("changed", ["choice.txt", "mood.txt"])
def test_a_plug_in_whose_data_has_changed_is_refused(robosim, tmp_path, monkeypatch, changed):
    monkeypatch.chdir(tmp_path)
    data = {"policy.py": PLUGIN, "choice.txt": "request-setup", "mood.txt": "good"}
    for name, text in data.items():
        Path(name).write_text(text)
    tables = '[[conditions]]\nbystander = "moody"\n'
    study = make_study(tmp_path / "study", 'opponent = "policy"', tables)
    with admit(study, Arrival("P01"), ["policy.py"]) as session:
        play_through(session, np.random.default_rng(0))
    assert "Changed" not in robosim("study", "status", study, "--plugin", "policy.py").out
    Path(changed).write_text("flip-blocks")
    refused = robosim("study", "run", study, "--participant", "P01", "--plugin", "policy.py")
    assert "a plug-in acts differently" in refused.err


@pytest.mark.parametrize("world", ["random.toml", "mine.toml"])
def test_a_study_begun_under_0_1_0_goes_on_and_its_worlds_stay_frozen(robosim, tmp_path, world):
    stored = Path(__file__).parents[1] / "fixtures" / "study-begun-v1"
    study = shutil.copytree(stored, tmp_path / "study")
    text = (study / world).read_text()
    for name in ("P02", "P03"):
        (study / world).write_text(text.replace("seed = ", "seed = 1"))
        with pytest.raises(InputError, match=world):
            take_part(study, name)
        (study / world).write_text(text)
        take_part(study, name)
    assert "3 finished" in robosim("study", "status", study).out
