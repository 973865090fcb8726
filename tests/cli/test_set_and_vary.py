"""--set and --vary, and the same in an experiment file."""

import json
import shlex

import pandas as pd
import pytest

import robosim as api


@pytest.fixture
def batch(robosim, tmp_path, undrawn_figures):
    """The rows of a batch, each of which its own command must repeat."""

    def call(*words):
        done = robosim(*words, "--jobs", 1, "--out", tmp_path / "out")
        assert (done.status, done.err) == (0, "")
        rows = pd.read_csv(tmp_path / "out" / "episodes.csv")
        for row in rows.itertuples():
            alone = json.loads(robosim(*shlex.split(row.command)[1:], "--json").out)
            assert alone["score"] == pytest.approx(row.score)
        return rows

    return call


def test_a_dotted_key_does_what_its_shortcut_does(robosim):
    dotted = robosim("run", "--set", "Bystander.Kind=helpful", "--set", "bystander.pace = 2")
    assert dotted == robosim("run", "--bystander", "helpful", "--pace", 2) != robosim("run")


@pytest.mark.parametrize(
    ("setting", "payoff"),
    [
        ("payoffs=[[[7, 7], [0, 8]], [[8, 0], [1, 1]]]", 7),
        ("payoffs[1][1]=[4, 4]", 4),
        ("name=12", 3),
    ],
)
def test_a_list_or_one_of_its_entries_can_be_set(robosim, setting, payoff):
    done = robosim("games", "run", "--selector", "coop", "--set", setting, "--json")
    assert json.loads(done.out)["payoff"] == payoff


def test_python_sets_the_same_keys():
    scenario = api.load_scenario("one-stray", set={"blocks.1.x": 0.2, "bystander.pace": 9})
    assert (scenario.blocks[0].x, scenario.bystander.pace) == (0.2, 9)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("run --set bystander.pase=2", "did you mean 'pace'"),
        ("run --set bystander.pace=-1", "bystander.pace: should be greater than or equal to 0.1"),
        ("run --set bystander.pace=fast", "bystander.pace: should be a valid number"),
        ("run --set time_limit=nan", "time_limit: should be a finite number"),
        ("run --set time_limit", "write it as KEY=VALUE"),
        ("run --set bystander.pace.x=1", "single value"),
        ("run one-stray --set blocks.2.x=0.1", "numbered from 1"),
        ("run --set seed=1 --set seed=2", "given twice"),
        ("run --set pace=1 --pace 2", "given twice"),
        ("run --set bystander.pace=1 --pace 2", "twice"),
        ("run --set seed=1 --seed 2", "give only --seed"),
        ("train --set seed=1 --out m.npz", "give only --seed"),
        ("batch --paces 1 --vary pace=2", "twice"),
        ("batch --vary bystander.pase=1,2", "did you mean 'pace'"),
        ("batch --vary bystander.pace=1,-2", "greater than or equal to 0.1"),
        ("batch --vary pace=,", "vary.pace"),
        ("batch --vary seed=1,2", "use --seed and --worlds"),
        ("batch --vary bystander.pace=1,2 --set pace=3", "set or varied twice"),
        ("batch one-stray --needs-help", "applies only to random worlds"),
    ],
)
def test_a_bad_key_or_value_is_refused(robosim, tmp_path, monkeypatch, words, message):
    monkeypatch.chdir(tmp_path)
    done = robosim(*words.split())
    assert (done.status, done.out) == (2, "")
    assert message in done.err
    assert not list(tmp_path.iterdir())


@pytest.mark.usefixtures("no_workers")
def test_varied_keys_cross_and_each_is_a_column(batch):
    vary = ("--vary", "blocks.1.x=0.1,0.2", "--vary", "blocks.1.flipped=true,false")
    rows = batch("batch", "one-stray", *vary, "--selectors", "solo", "--worlds", 1)
    cells = set(zip(rows["blocks.1.x"], rows["blocks.1.flipped"], strict=True))
    assert cells == {(0.1, True), (0.1, False), (0.2, True), (0.2, False)}
    assert rows.score.nunique() == 4


def test_lists_can_be_varied(batch):
    vary = ("--vary", "payoffs.1.1=[3, 3],[4, 4]", "--set", "rounds=3")
    rows = batch("games", "batch", "prisoners-dilemma", *vary, "--selectors", "coop", "--worlds", 1)
    assert dict(zip(rows["payoffs.1.1"], rows.score, strict=True)) == {
        "[3.0, 3.0]": 3,
        "[4.0, 4.0]": 4,
    }


EXPERIMENT = """\
selectors = ["greedy", "team-aware"]
worlds = 2

[set]
step_limit = 7

[vary]
size = [5, "6x4"]

[[groups]]
name = "alike"
set.team = "self"

[[groups]]
name = "others"
selectors = ["min-sum"]
worlds = 1
vary.team = ["greedy", "modeller"]
"""


@pytest.mark.usefixtures("no_workers")
def test_an_experiment_file_sets_varies_and_groups(batch, tmp_path):
    (tmp_path / "e.toml").write_text(EXPERIMENT)
    rows = batch("pursuit", "batch", tmp_path / "e.toml")
    assert rows.groupby(["group", "selector", "team"]).size().to_dict() == {
        ("alike", "greedy", "self"): 4,
        ("alike", "team-aware", "self"): 4,
        ("others", "min-sum", "greedy"): 2,
        ("others", "min-sum", "modeller"): 2,
    }
    assert (set(rows["size"]), rows.steps.max()) == ({"5x5", "6x4"}, 7)


def test_options_override_an_experiments_keys(batch, tmp_path):
    text = 'selectors = "solo"\nbystanders = "helpful"\n'
    text += "[set]\ntime_limit = 9\n[vary]\nbystander.pace = [1, 2]"
    (tmp_path / "e.toml").write_text(text)
    rows = batch("batch", tmp_path / "e.toml", "--worlds", 1, "--paces", 7, "--time-limit", 6)
    assert (list(rows.score), list(rows.pace)) == ([6], [7])


@pytest.mark.usefixtures("no_workers")
def test_the_time_under_each_generator_adds_up_to_the_episode(batch):
    rows = batch("batch", "--selectors", "ask-first", "--bystanders", "helpful", "--worlds", 6)
    used = rows.filter(regex="^used_.*_s$")
    assert len(used.columns) == 6
    assert list(used.sum(axis=1)) == pytest.approx(list(rows.time_s), abs=0.03)
