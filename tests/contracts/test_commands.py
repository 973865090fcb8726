"""Every domain has every command, and a Gymnasium environment."""

import json
import shlex

import pandas as pd
import pytest

import robosim as api
from robosim.cli.app import OF_EVERY_DOMAIN
from robosim.core.settings import scenario_names
from robosim.domains import BUILT_IN, find_domain

pytestmark = pytest.mark.parametrize("name", BUILT_IN)


def test_it_is_listed_and_each_command_has_help(robosim, name):
    assert f"\n{name} " in "\n" + robosim("domains").out
    for command in (*OF_EVERY_DOMAIN, *find_domain(name).commands):
        assert f"{name} {command} [OPTIONS]" in robosim(name, command, "--help").out


def test_the_listed_scenarios_and_selectors_are_those_that_run_takes(robosim, name):
    def listed(command):
        lines = robosim(name, command).out.splitlines()
        return [line.split()[0] for line in lines if not line.startswith(" ")]

    domain = find_domain(name)
    assert listed("scenarios") == scenario_names(domain)
    assert {domain.default_selector, "random"} <= set(listed("selectors"))
    for scenario in listed("scenarios"):
        run = api.start(scenario, "random", domain=name)
        run.step()
        assert run.episode.tick > 0


def test_a_run_is_printed_recorded_verified_and_exported(robosim, tmp_path, name):
    record, table, figure = (tmp_path / each for each in ("a.robosim", "a.csv", "a.svg"))
    result = json.loads(robosim(name, "run", "--seed", 3, "--json", "--record", record).out)
    assert (result["domain"], result["seed"]) == (name, 3)
    assert result["score"] == api.run(domain=name, seed=3).episode.score
    assert "seed 3" in robosim(name, "run", "--seed", 3).out
    assert (
        "verified" in robosim("replay", record, "--verify", "--csv", table, "--figure", figure).out
    )
    assert set(pd.read_csv(table).generator) == {each["generator"] for each in result["decisions"]}
    assert b"<svg" in figure.read_bytes()
    assert "did you mean 'seed'" in robosim(name, "run", "--set", "seeed=1").err


@pytest.mark.usefixtures("no_workers")
def test_a_batch_is_reported_and_its_rows_can_be_run_alone(
    robosim, tmp_path, undrawn_figures, name
):
    """The contracts have a batch with the default selector, whose workers take longer to start."""
    options = ("--selectors", "eee,random", "--worlds", 2, "--vary", "description=a,b", "--jobs", 1)
    scenario = scenario_names(find_domain(name))[-1]
    done = robosim(name, "batch", "--scenarios", scenario, *options, "--out", tmp_path)
    assert (done.status, done.err) == (0, "")
    (tmp_path / "report.html").unlink()
    assert robosim("report", tmp_path) == done
    assert (tmp_path / "report.html").exists()
    rows = pd.read_csv(tmp_path / "episodes.csv")
    assert (set(rows.domain), set(rows.description)) == ({name}, {"a", "b"})
    for _, row in rows.groupby("selector").tail(1).iterrows():
        alone = json.loads(robosim(*shlex.split(row.command)[1:], "--json").out)
        assert alone["score"] == pytest.approx(row.score)
        length = api.run(scenario, row.selector, domain=name, seed=row.seed).episode.time
        assert row.filter(regex="^used_").sum() == pytest.approx(length, abs=0.05)


def test_gymnasium_gives_the_episode_of_run(name):
    gymnasium = pytest.importorskip("gymnasium")
    run = api.run(selector="random", domain=name, seed=2)
    env = gymnasium.make(f"robosim:robosim/{name.title().replace('-', '')}-v0")
    env.reset(seed=2)
    steps = [env.step(env.unwrapped.generators.index(each.generator)) for each in run.decisions]
    assert sum(step[1] for step in steps) == pytest.approx(run.episode.reward)
    assert steps[-1][2:4] == (run.episode.completed, not run.episode.completed)
