"""Files of each format version, which every later robosim must open. Never make them anew.

The table's first recording, its results and studies are opened in the tests of their commands.
"""

import csv
import json
import shutil
import tomllib
from pathlib import Path

import pandas as pd
import pytest

import robosim as api
from robosim.aat.model import MODEL_FORMAT
from robosim.domains import find_domain
from robosim.lab.conditions import Conditions
from robosim.lab.experiment import load_experiment

FIXTURES = Path(__file__).parent / "fixtures"
DOMAINS = FIXTURES / "domains-v1"


def test_a_scenario_keeps_every_key():
    scenario = api.load_scenario(FIXTURES / "scenario-v1.toml")
    person, (block,) = scenario.bystander, scenario.blocks
    assert (scenario.name, scenario.seed, scenario.time_limit) == ("Every key", 3, 200)
    assert (person.kind, person.pace, person.max_moves) == ("helpful", 2.5, "unlimited")
    assert not person.within_reach
    assert [(each.at, each.kind, each.pace) for each in person.changes] == [(150, "malicious", 6)]
    assert (block.x, block.y, block.angle, block.flipped) == (0.12, 0.31, 20, True)


def test_an_experiment_runs_with_the_files_that_it_names(robosim, tmp_path, undrawn_figures):
    assert (
        robosim("batch", FIXTURES / "experiment-v1.toml", "--out", tmp_path, "--jobs", 1).status
        == 0
    )
    rows = list(csv.DictReader((tmp_path / "episodes.csv").read_text("utf-8-sig").splitlines()))
    assert len(rows) == 3 * 2 * 2
    assert {row["scenario"] for row in rows} == {"random", "Every key"}
    assert "model-v1.npz" in rows[0]["command"]


@pytest.mark.parametrize("domain", [path.stem for path in sorted(DOMAINS.glob("*.toml"))])
def test_a_scenario_of_each_domain_keeps_every_key_and_plays(domain):
    path = DOMAINS / f"{domain}.toml"
    typed, scenario = tomllib.loads(path.read_text()), api.load_scenario(path, domain=domain)
    respelt = ("prices", "columns", "test_from", "size", "partners")
    assert holds(scenario.model_dump(mode="json"), {k: typed[k] for k in typed.keys() - respelt})
    assert api.run(scenario, "random").episode.over


def holds(found, typed):
    if isinstance(typed, dict):
        return all(holds(found[key], value) for key, value in typed.items())
    if isinstance(typed, list):
        return all(holds(*pair) for pair in zip(found, typed, strict=True))
    return found == typed


def test_an_experiment_keeps_its_groups():
    domain = find_domain("leading")
    experiment = load_experiment(domain, str(FIXTURES / "experiment-groups-v1.toml"))
    found = [(each.group.name, each.scenario) for each in Conditions(domain, experiment).all]
    assert [(name, each.memory, each.epsilon, each.rounds) for name, each in found] == [
        *(("drawn", memory, epsilon, 5) for memory in (1, 2) for epsilon in (0, 0.25)),
        ("given", 2, 0.1, 5),
    ]


@pytest.mark.parametrize(
    ("domain", "score", "turns", "key", "last"),
    [
        ("pursuit", 12, 12, "distance", 2),
        ("stag-hunt", 20, 3, "caught", "stag"),
        ("junior-high", 0, 4, "popularity", [144.08, 113.5, 0, 0]),
        ("forex", 296.8, 60, "close", 1.14365),
        ("leading", 42.3, 6, "payoff", 193),
        ("teaching", 86.5696, 5, "pulls", [7, 1]),
    ],
)
def test_a_recording_of_each_domain_opens_whole(domain, score, turns, key, last):
    recording = api.open_recording(DOMAINS / f"{domain}.robosim")
    story = recording.story
    assert (story.domain, round(story.score, 4), len(story.turns)) == (domain, score, turns)
    assert recording.film.at(story.end)[key] == last


def test_a_recording_of_an_open_table_keeps_its_task():
    recording = api.open_recording(DOMAINS / "table.robosim")
    assert recording.story.scenario == api.load_scenario(DOMAINS / "table.toml")
    blocks = recording.film.at(recording.story.end).blocks
    assert {each.name: each.placed for each in blocks} == {"red star": True, "blue circle": False}


def test_a_population_that_a_study_fitted_keeps_its_people():
    scenario = api.load_scenario(bystander=FIXTURES / "population-fitted-v1.toml")
    population = scenario.bystander.population
    assert (population.fitted_to, len(population.people)) == ("scripted participants", 12)
    assert (population.people[0].delay, population.people[0].pause) == (2.53, 0.42)


def test_a_game_is_solved(robosim):
    played = robosim(
        "games",
        "run",
        FIXTURES / "game-v1.toml",
        "--selector",
        "coop",
        "--partner",
        "coop",
        "--json",
    )
    assert json.loads(played.out)["payoff"] == 4


@pytest.mark.parametrize(
    ("name", "selector", "digest"),
    [
        ("model-v1.npz", "alegaatr", "719ce59510f989b5"),
        ("plus-model-v1.npz", "alegaatr-plus", "e6e3f6a0fa923b88"),
        ("table-plus-model-v1.npz", "alegaatr-plus", "5eaa72a3c0737e4d"),
    ],
)
def test_a_model_opens_whole_and_runs(name, selector, digest):
    model = api.load_model(FIXTURES / name)
    assert model.digest == digest
    assert api.run("one-stray", selector, models=[model]).episode.completed


def test_a_plus_model_of_any_domain_opens_whole_and_predicts_as_it_did():
    model = api.load_model(FIXTURES / "pursuit-plus-model-v1.npz", domain="pursuit")
    assert (model.patience, model.training["worlds"], len(model.inputs)) == (93, 200, 69)
    run = api.run(selector="alegaatr-plus", domain="pursuit", models=[model])
    predicted = list(run.decisions[0].choice.forecast.values.values())
    assert predicted == pytest.approx([9.3025, 9.0266, 9.3080], abs=1e-3)
    assert run.episode.completed


def test_a_games_model_predicts_and_plays_as_it_did(robosim):
    options = ("--model", FIXTURES / "games-model-v1.npz", "--partner", "coop-greedy", "--seed", 1)
    result = json.loads(robosim("games", "run", FIXTURES / "game-v1.toml", *options, "--json").out)
    predictions = result["rounds"][2]["predictions"]
    assert (result["payoff"], predictions["coop"], predictions["maxmin"]) == (4, 3.6875, 2.6972)


def test_a_pursuit_model_predicts_and_plays_as_it_did(robosim):
    options = ("--model", FIXTURES / "pursuit-model-v1.npz", "--team", "team-aware", "--json")
    result = json.loads(robosim("pursuit", "run", *options).out)
    assert result["captured"]
    assert list(result["decisions"][1]["predictions"].values()) == [108.6926, 7.8667, 126.7394]


@pytest.mark.parametrize(
    ("domain", "episodes", "table", "lead", "figures"),
    [
        ("games", 155, "table-3", -0.0506429, {"figure-1", "figure-2", "summary"}),
        ("pursuit", 6, "table-5", -0.0222222, {"figure-3", "finished", "summary"}),
    ],
)
def test_the_results_of_a_case_study_give_the_report_that_they_gave(
    robosim, tmp_path, monkeypatch, undrawn_figures, domain, episodes, table, lead, figures
):
    saved = set()
    monkeypatch.setattr(
        "robosim.lab.reports.page.save_figure", lambda figure, path: saved.add(path.stem)
    )
    shutil.copy(FIXTURES / f"{domain}-results-v1.sqlite", tmp_path / "results.sqlite")
    assert robosim("report", tmp_path).status == 0
    assert len(pd.read_csv(tmp_path / "episodes.csv")) == episodes
    leads = pd.read_csv(tmp_path / "tables" / f"{table}.csv")["difference"]
    assert leads[0] == pytest.approx(lead, abs=1e-6)
    assert saved >= figures


def test_recordings_of_version_2_open_whole():
    table = api.open_recording(FIXTURES / "recording-v2.robosim")
    assert (table.story.scenario.name, table.story.score) == ("One stray block", 8)
    assert (len(table.story.readings), table.film.at(480).placed) == (9, 8)
    game = api.open_recording(FIXTURES / "games-recording-v2.robosim")
    assert (game.story.domain, game.story.score, len(game.story.turns)) == ("games", 125, 2)
    assert game.film.at(game.story.end)["latest"][0][2:] == [200, 50]
    assert "numpy" in game.story.versions


@pytest.mark.parametrize("command", [["run"], ["batch"], ["games", "run"]])
def test_a_later_version_is_refused(robosim, tmp_path, command):
    (tmp_path / "later.toml").write_text("version = 2")
    assert "reads version 1, not 2; upgrade" in robosim(*command, tmp_path / "later.toml").err


def test_a_model_too_large_to_calculate_with_is_refused(robosim, tmp_path):
    header, arrays = MODEL_FORMAT.read(FIXTURES / "model-v1.npz")
    MODEL_FORMAT.write(
        tmp_path / "m.npz", header, arrays | {"veracity0": arrays["veracity0"] * 1e300}
    )
    assert "damaged" in robosim("run", "--model", tmp_path / "m.npz").err


@pytest.mark.parametrize("name", ["a\\u0000.toml", "x" * 300])
def test_a_name_that_no_file_can_have_is_refused(robosim, tmp_path, name):
    (tmp_path / "e.toml").write_text(f'scenarios = ["{name}"]')
    finished = robosim("batch", tmp_path / "e.toml", "--out", tmp_path / "out")
    assert finished.status == 2
    assert "scenarios[1]" in finished.err


def test_the_first_recording_opens_as_the_first_manual_showed():
    from robosim.table.recording.file import open_recording

    recording = open_recording(FIXTURES / "recording-v1.robosim")
    assert 0 <= recording.film.at(600).placed <= 9 and recording.story.turns
