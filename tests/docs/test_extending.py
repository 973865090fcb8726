"""Runs the examples of docs/extending.md as they stand there."""

import json
import runpy
from pathlib import Path

import pandas as pd
import pytest

import robosim as api
from tests.docs.pages import DOCS, commands, saved_files

PAGE = DOCS / "extending.md"
FILES, COMMANDS = saved_files(PAGE), commands(PAGE)


@pytest.fixture(autouse=True)
def in_a_folder_with_the_examples(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, code in FILES.items():
        Path(name).write_text(code, encoding="utf-8")


@pytest.fixture
def commands_for(robosim):
    """Runs the page's commands for one file, and returns the results of its `robosim run`."""

    def run_all(file):
        results = []
        for command in (command for command in COMMANDS if file in command):
            finished = robosim(*command, *["--json"] * ("run" in command))
            assert finished.status == 0, finished.err
            results += [json.loads(finished.out)] if "run" in command else []
        return results

    return run_all


def generators(result):
    return [decision["generator"] for decision in result["decisions"]]


def test_the_tour_of_the_api(capsys):
    runpy.run_path("api_tour.py")
    assert capsys.readouterr().out.startswith("True ")
    assert Path("figure-5.png").exists()


@pytest.mark.usefixtures("undrawn_figures")
def test_the_selector_runs_alone_and_in_a_batch_on_two_workers(commands_for):
    (result,) = commands_for("tidy_first.py")
    assert generators(result)[:2] == ["request-setup", "scatter-blocks"]
    assert len(FILES["tidy_first.py"].splitlines()) <= 20
    assert pd.read_csv("tidy/episodes.csv").completed.all()
    assert "tidy-first" in Path("tidy/report.html").read_text(encoding="utf-8")


def test_the_regressor_predicts_otherwise_than_the_mixture(commands_for, robosim):
    (result,) = commands_for("trees.py")
    mixture = json.loads(robosim("run", "--json").out)
    assert result["completed"]
    assert result["decisions"][0]["predictions"] != mixture["decisions"][0]["predictions"]


def test_alegaatr_chooses_the_seventh_generator_and_gains_by_it(commands_for, robosim):
    (result,) = commands_for("shortcut.py")
    assert "place-directly" in generators(result)
    assert result["time_s"] < json.loads(robosim("run", "paper-figure-5", "--json").out)["time_s"]


def test_the_seventh_generator_follows_the_task_or_keeps_to_the_papers_targets():
    papers = FILES["shortcut.py"].replace("table.task.targets", "robosim.TARGETS")
    Path("papers.py").write_text(papers, encoding="utf-8")
    stray = [{"name": "red square", "x": 0.1, "y": 0.3}]
    for plugin, task in (("shortcut.py", {"goal": "ring", "blocks": 16}), ("papers.py", {})):
        run = api.start(api.build_scenario(task=task, blocks=stray), None, plugins=[plugin])
        for _ in range(5):
            run.step("place-directly")
        assert run.episode.completed


def test_alegaatr_takes_over_when_the_bystander_tires(commands_for):
    (result,) = commands_for("weary.py")
    assert result["completed"]
    assert generators(result)[:4] == ["request-setup"] * 4
    assert "set-up-table" in generators(result)


def test_a_selector_built_on_alegaatr_in_two_domains(commands_for):
    assert [each["completed"] for each in commands_for("loyal.py")] == [True, True]

    def followed(selector, **options):
        return [each.generator for each in api.run(None, selector, **options).decisions]

    assert followed("loyal:margin=0", plugins=["loyal.py"]) == followed("alegaatr")
    assert len(set(followed("loyal:margin=9999", domain="pursuit", plugins=["loyal.py"]))) == 1


@pytest.mark.usefixtures("undrawn_figures")
def test_a_whole_domain_in_one_file(commands_for, capsys):
    (result,) = commands_for("doorway.py")
    assert len(FILES["doorway.py"].splitlines()) < 80
    assert (result["domain"], len(result["decisions"])) == ("doorway", 40)
    scores = pd.read_csv("door/episodes.csv").groupby("selector").score.mean()
    assert scores.idxmax() == "alegaatr"
    runpy.run_path("doorway.py", run_name="__main__")
    pytest.importorskip("gymnasium")
    assert "'what if', 'batch', 'gymnasium'" in capsys.readouterr().out


def test_two_seats_through_pettingzoo(capsys):
    pytest.importorskip("pettingzoo")
    runpy.run_path("seats.py")
    assert capsys.readouterr().out == "{'seat_0': 3.0, 'seat_1': 3.0}\n"


def test_a_notebook_can_show_the_plot_without_pyplot():
    assert api.plot(api.run("one-stray"))._repr_png_().startswith(b"\x89PNG")


def test_the_gymnasium_loop_and_its_policy_in_a_batch(commands_for, capsys):
    pytest.importorskip("gymnasium")
    runpy.run_path("learn.py")
    assert 0 < float(capsys.readouterr().out) <= 600.001
    commands_for("policy.py")
    assert pd.read_csv("policy/episodes.csv").query("selector == 'my-policy'").completed.all()


def test_the_core_on_a_problem_with_no_table(capsys):
    runpy.run_path("commute.py")
    assert capsys.readouterr().out.split() == ["bicycle", "bus"]
