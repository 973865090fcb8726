import csv
import json
import os
import subprocess
import sys
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from robosim import load_scenario, open_recording, start
from robosim.aat.inputs import HandBack, Overrule, Steer
from robosim.domains.table.catalog import CATALOG
from robosim.domains.table.interventions import ChangeBystander, Lift, Put
from robosim.domains.table.rules.clock import ticks
from robosim.domains.table.rules.goals import TARGETS
from robosim.domains.table.scenarios.writing import save_scenario
from robosim.errors import InputError
from robosim.recording.explain import explain
from robosim.recording.exports import run_figure, save_csv
from robosim.recording.file import FORMAT, save_recording
from robosim.recording.recorder import Recorder
from robosim.recording.verify import verify
from robosim.recording.what_if import branch
from tests.table.tables import BUNDLED, SHIPPED, SIMULATOR

FIXTURE = Path(__file__).parents[1] / "fixtures" / "recording-v1.robosim"
generators, blocks = st.sampled_from(CATALOG.repertoire.names), st.sampled_from(list(TARGETS)[:2])
inputs = st.one_of(
    st.builds(Steer, generators),
    st.builds(Overrule, generators),
    st.builds(HandBack),
    st.builds(Lift, blocks),
    st.builds(Put, blocks, st.floats(-0.1, 1.3), st.floats(-0.1, 0.9), st.booleans()),
    st.builds(ChangeBystander, st.sampled_from(list(CATALOG.partners))),
)


def recorded(seconds, selector="alegaatr"):
    recorder = Recorder(SIMULATOR, load_scenario("paper-figure-5"), selector)
    recorder.advance_to(ticks(seconds))
    return recorder


@settings(max_examples=15)
@given(st.integers(0, 999), st.lists(st.tuples(st.integers(0, 200), inputs), max_size=12))
def test_any_inputs_verify_after_saving(tmp_path_factory, seed, script):
    recorder = Recorder(SIMULATOR, load_scenario(seed=seed), "alegaatr")
    for wait, sent in script:
        recorder.advance_to(recorder.story.end + wait)
        recorder.send(sent)
    path = tmp_path_factory.mktemp("runs") / "a.robosim"
    save_recording(recorder.recording, path)
    opened = open_recording(path)
    assert replace(opened.story, versions={}) == recorder.story
    assert verify(opened, SIMULATOR) is None


def test_the_film_shows_what_the_episode_showed():
    film = recorded(60).recording.film
    run = start(load_scenario("paper-figure-5"))
    for tick in range(0, ticks(60), 51):
        run.advance_to(tick)
        true, shown = run.episode.frame(), film.at(tick)
        assert (shown.generator, shown.speech) == (true.generator, true.speech)
        assert shown.gripper == pytest.approx(true.gripper, abs=1e-6)
        for seen, block in zip(shown.blocks, true.blocks, strict=True):
            assert seen[1:4] == pytest.approx(block[1:4], abs=1e-6) and seen[4:] == block[4:]


def test_recording_does_not_change_the_run(robosim, tmp_path):
    command = ("run", "--seed", 5, "--bystander", "malicious", "--json")
    assert robosim(*command, "--record", tmp_path / "a").out == robosim(*command).out
    assert (tmp_path / "a").stat().st_size < 100_000


def test_verify_names_the_first_tick_that_differs(robosim, tmp_path):
    recorder = recorded(7)
    recorder.send(Lift("red square"))
    recorder.advance_to(ticks(12))
    recorder.story.inputs.clear()
    save_recording(recorder.recording, tmp_path / "a")
    done = robosim("replay", tmp_path / "a", "--verify")
    assert done.status == 1 and "tick 423 (7.05 s), in the red square" in done.out
    with pytest.raises(InputError, match="watched but not played on"):
        branch(recorder.recording, ticks(10), SIMULATOR)


def test_a_branch_puts_down_the_block_in_the_users_hand():
    recorder = recorded(2)
    recorder.send(Lift("red square"))
    recorder.advance_to(ticks(9))
    assert branch(recorder.recording, ticks(5), SIMULATOR).finish().story.completed


def test_cut_foreign_and_inconsistent_files_get_a_message(robosim, tmp_path):
    (tmp_path / "cut").write_bytes(FIXTURE.read_bytes()[:-200])
    (tmp_path / "empty").touch()
    header, arrays = FORMAT.read(FIXTURE)
    FORMAT.write(tmp_path / "wordless", header | {"words": []}, arrays)
    FORMAT.write(tmp_path / "newer", header | {"version": 99}, arrays)
    FORMAT.write(tmp_path / "vast", header, arrays | {"story": np.full(5_000_000, ord("["), "u1")})
    for path, advice in {
        tmp_path / "vast": "over the limit",
        tmp_path / "cut": "cut short",
        tmp_path / "empty": "cut short",
        tmp_path / "wordless": "damaged",
        tmp_path / "newer": "upgrade",
        tmp_path / "absent": "cannot be read",
        SHIPPED: "not a recording",
    }.items():
        done = robosim("replay", path, "--verify")
        assert done.status == 2 and str(path) in done.err and advice in done.err


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces this limit")
@pytest.mark.parametrize(
    "spoil",
    [
        lambda story: story.update(readings=[{}] * 1_900_000),
        lambda story: story["readings"][0].update(veracity=["x"] * 3_900_000),
        lambda story: story["scenario"].update(blocks=[[]] * 1_900_000),
    ],
)
def test_millions_of_invalid_values_are_refused_within_a_gigabyte(tmp_path, spoil):
    save_recording(recorded(1).recording, path := tmp_path / "a")
    header, arrays = FORMAT.read(path)
    spoil(story := json.loads(arrays["story"].tobytes()))
    FORMAT.write(path, header, arrays | {"story": np.frombuffer(json.dumps(story).encode(), "u1")})
    capped = ["sh", "-c", 'ulimit -v 1000000 && exec "$@"', "sh", sys.executable, "-m", "robosim"]
    one_thread = os.environ | {"OPENBLAS_NUM_THREADS": "1"}  # Each reserves address space.
    done = subprocess.run(
        [*capped, "replay", path, "--verify"], capture_output=True, env=one_thread
    )
    assert (done.returncode, b"damaged" in done.stderr) == (2, True)


def test_a_recording_names_the_libraries_that_made_it(tmp_path):
    save_recording(recorded(1).recording, tmp_path / "a")
    named = open_recording(tmp_path / "a").story.versions
    assert named.items() >= {(name, version(name)) for name in ("robosim", "numpy", "pymunk")}


@pytest.mark.parametrize(
    ("option", "name"), [("--gif", "x.mp4"), ("--csv", "x.xlsx"), ("--record", "x.GIF")]
)
def test_a_file_is_not_written_under_another_formats_name(robosim, tmp_path, option, name):
    done = robosim("run", "one-stray", option, tmp_path / name)
    assert (done.status, "end the name in" in done.err) == (2, True)
    assert not list(tmp_path.iterdir())


def test_the_first_format_still_opens():
    opened = open_recording(FIXTURE)
    assert [each.input.kind for each in opened.story.inputs] == ["lift", "put", "steer"]
    assert opened.film.at(ticks(4)).blocks[0][:3] == ("red square", 0.25, 0.5)


def test_a_plugins_recording_opens_without_it_and_verifies_with_it(robosim, tmp_path):
    plugin, path = tmp_path / "mine.py", tmp_path / "a"
    plugin.write_text(
        "from robosim.domains.table.world.bystanders import Bystander\n"
        "class Statue(Bystander):\n    name = 'statue'\n"
    )
    robosim("run", "one-stray", "--plugin", plugin, "--bystander", "statue", "--record", path)
    assert open_recording(path).story.scenario.bystander.kind == "statue"
    assert "--plugin" in robosim("replay", path, "--verify").err
    assert robosim("replay", path, "--verify", "--plugin", plugin).status == 0


def test_the_csv_agrees_with_the_summary(robosim, tmp_path):
    summary = json.loads(robosim("run", "face-down", "--json", "--csv", tmp_path / "a.csv").out)
    with (tmp_path / "a.csv").open(encoding="utf-8-sig") as file:
        rows = {float(row["time_s"]): row for row in csv.DictReader(file)}
    assert rows[summary["time_s"]]["placed"] == "9"
    for decision in summary["decisions"]:
        row, name = rows[decision["t"]], decision["generator"]
        assert row["generator"] == name
        assert float(row[f"prediction:{name}"]) == decision["predictions"][name]


def test_speech_stays_text_in_a_spreadsheet(tmp_path):
    recording = recorded(1).recording
    recording.film.add(60, replace(recording.film.at(60), speech="=1+1"))
    save_csv(recording, tmp_path / "a.csv")
    assert ",'=1+1," in (tmp_path / "a.csv").read_text()


def test_outputs_are_not_overwritten_unasked(robosim, tmp_path):
    path = tmp_path / "a"
    path.write_text("mine")
    assert robosim("run", "one-stray", "--record", path).status == 2
    assert path.read_text() == "mine"
    assert robosim("run", "one-stray", "--record", path, "--force").status == 0
    assert "twice" in robosim("replay", path, "--csv", path, "--force").err
    assert ".svg" in robosim("replay", path, "--figure", tmp_path / "a.jpg").err


def test_figures_are_drawn_with_and_without_predictions(robosim, tmp_path):
    assert robosim("run", "--selector", "solo", "--figure", tmp_path / "a.svg").status == 0
    assert b"<svg" in (tmp_path / "a.svg").read_bytes()
    run = recorded(20).run
    curve = run_figure(run).axes[0].lines[0]
    assert list(curve.get_ydata()) == [
        each.choice.forecast.values["set-up-table"] for each in run.decisions
    ]


def test_a_switch_is_explained_by_its_own_numbers():
    story = recorded(600).story
    first = story.switches()[1]
    before, after = (
        turn.choice.forecast.values["request-setup"] for turn in story.turns[first - 1 : first + 1]
    )
    lead, details, _ = explain(story, first)
    assert "“Asking for the setup has paid off so far”" in lead
    assert f"Request Setup ({after:.2f})" in details and after < before
    for index in story.switches()[1:]:
        left = story.turns[index - 1].generator
        if rule := story.turns[index].choice.set_aside.get(left):
            assert explain(story, index).lead.startswith(f"{story.label(left)} {rule}")


@pytest.mark.parametrize("name", BUNDLED)
def test_a_saved_scenario_reads_back_the_same(name, tmp_path):
    save_scenario(load_scenario(name), tmp_path / "a.toml")
    assert load_scenario(tmp_path / "a.toml") == load_scenario(name)
