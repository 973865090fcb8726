import json
import subprocess
import sys

import pandas as pd
import pytest

import robosim as api
from tests.table.tables import SHIPPED


def test_python_and_the_command_line_give_the_same_episode(robosim):
    printed = json.loads(robosim("run", "--seed", 8, "--bystander", "helpful", "--json").out)
    whole = api.run(seed=8, bystander="helpful")
    stepped = api.start(api.load_scenario(seed=8), bystander="helpful")
    while not stepped.episode.over:
        stepped.step()
    compared = api.compare(["alegaatr"], bystanders=["helpful"], worlds=9, jobs=1)
    assert whole.episode.time == stepped.episode.time == printed["time_s"]
    assert compared.set_index("seed").time_s[8] == printed["time_s"]


def test_compare_takes_scenarios_built_in_python():
    scenario = api.build_scenario(blocks=[{"name": "red square", "x": 0.05, "y": 0.75}])
    kinds = ["unresponsive", "helpful"]
    episodes = api.compare(["solo"], scenarios=[scenario], bystanders=kinds, worlds=1, jobs=1)
    assert dict(zip(episodes.bystander, episodes.completed, strict=True)) == {
        "unresponsive": False,
        "helpful": True,
    }


@pytest.mark.parametrize("selector", ["alegaatr", "solo"])
def test_a_run_can_be_plotted(selector):
    axes = api.plot(api.run("one-stray", selector)).axes[0]
    drawn = [line for line in axes.get_legend_handles_labels()[0] if len(line.get_xdata()) > 3]
    assert len(drawn) == (6 if selector == "alegaatr" else 0)


def test_bad_input_raises_one_kind_of_error():
    with pytest.raises(api.InputError, match="unknown bystander"):
        api.run(bystander="nobody")
    with pytest.raises(api.InputError, match="trained for another selector"):
        api.run("random", "alegaatr-plus", models=[api.load_model()])
    with pytest.raises(api.InputError, match="other generators or checkers"):
        extra = api.checker("Extra", "All is well", "flip-blocks")(lambda robot: 1)
        api.run(models=[api.load_model()], plugins=[extra])


def test_the_command_line_refuses_a_model_that_it_would_pass_over(robosim):
    model = SHIPPED
    assert "another selector" in robosim("run", "--selector", "alegaatr-plus", "--model", model).err
    assert "second model" in robosim("run", "--model", model, "--model", model).err


def test_results_of_a_class_are_not_passed_off_as_those_of_its_next_version(tmp_path):
    def compare(generator, worlds):
        class Mine(api.Selector):
            name = "mine"

            def choose(self, situation):
                return generator

        options = {"worlds": worlds, "time_limit": 5, "jobs": 1, "out": tmp_path}
        return api.compare(["mine"], plugins=[Mine], **options)

    assert len(compare("request-setup", 1)) == 3
    assert len(compare("request-setup", 2)) == 6
    with pytest.raises(api.InputError, match="no longer plays the same"):
        compare("request-help", 3)


def test_samples_are_exported_with_the_checkers_of_their_generator(robosim, tmp_path):
    assert robosim("samples", "--out", tmp_path / "samples.csv").status == 0
    samples = pd.read_csv(tmp_path / "samples.csv")
    flips = samples[samples.generator == "flip-blocks"].dropna(axis=1)
    assert len(flips) == len(api.load_model().samples[1].correction)
    assert len(flips.columns) == 4 + 6
    assert (flips.eta * flips.U).tolist() == pytest.approx(flips.work.tolist())


def test_running_an_episode_imports_nothing_heavy():
    program = "import sys, robosim; robosim.run(); print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", program], text=True).split())
    assert not loaded & {"PySide6", "sklearn", "pandas", "scipy", "matplotlib", "gymnasium"}
