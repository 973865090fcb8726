import csv
import hashlib
import shutil

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import trim_mean

import robosim as api
from robosim.core.settings import setting_of, with_settings
from robosim.core.simulator import Simulator
from robosim.core.training import Training
from robosim.domains import BUILT_IN, find_domain
from robosim.lab.benchmark.entrants import LoadedPart
from robosim.lab.benchmark.playing import Played
from robosim.lab.benchmark.scoring import interquartile_mean
from robosim.lab.benchmark.standings import Standings
from robosim.lab.benchmark.suite import SPLITS, load_suite

SUITE = load_suite()
SMALL = ["--domains", "chicken", "--partners", "training", "--worlds", 2, "--seed", 5]
PLUGIN = """
import robosim

class Mine(robosim.Selector):
    name = "mine"

    def choose(self, situation):
        return {}
"""


@pytest.fixture
def run(robosim, tmp_path, undrawn_figures):
    return lambda *more: robosim("benchmark", "--jobs", 1, "--out", tmp_path / "out", *more)


def table(folder, name):
    text = (folder / "out" / "tables" / f"{name}.csv").read_text("utf-8-sig")
    return list(csv.DictReader(text.splitlines()))


def test_the_first_suite_never_changes():
    digest = hashlib.sha256(SUITE.model_dump_json().encode()).hexdigest()[:12]
    assert (SUITE.number, digest) == (1, "0038b1dd43c6")


def test_every_domain_has_both_kinds_of_partner():
    met = {(part.domain, task.split) for part in SUITE.parts for task in part.tasks}
    assert met == {(domain, split) for domain in BUILT_IN for split in SPLITS}


@pytest.mark.parametrize("part", SUITE.parts, ids=lambda part: part.name)
def test_the_curriculum_draws_no_held_out_partner(part):
    loaded = LoadedPart(part, find_domain, ())
    training = Training(Simulator(loaded.domain), loaded.scenario)

    def kinds(world, keys):
        if hasattr(world, "teammate"):  # Drawn by the seed, so not among the keys.
            return {world.teammate}
        return {name for key in keys for name in setting_of(loaded.domain, world, key).split(",")}

    worlds = map(training.world, range(80))
    met = set().union(*(kinds(world, part.tasks[0].set) for world in worlds))
    for task in part.tasks:
        own = kinds(with_settings(loaded.domain, loaded.scenario, task.set), task.set)
        assert own <= met if task.split == "training" else own.isdisjoint(met), task.name


@pytest.mark.usefixtures("no_workers")
def test_a_plug_in_is_scored_beside_ours_and_only_what_is_new_is_played(run, tmp_path):
    (plugin := tmp_path / "mine.py").write_text(PLUGIN.format('"coop"'))
    (page := tmp_path / "page.md").write_text("<!-- begin benchmark -->\n<!-- end benchmark -->")
    (front := tmp_path / "front.md").write_text("<!-- begin headline -->\n<!-- end headline -->")

    def stores():
        return {each: each.stat().st_mtime_ns for each in tmp_path.rglob("batches/*/*/*")}

    options = [*SMALL, "--selectors", "random", "--against", "coop"]
    assert run(*options).status == 0
    before = stores()
    done = run(*options, "--plugin", plugin, "--write", page, "--write", front)
    assert done.status == 0
    assert before.items() < stores().items()
    assert {each.parent.name[:5] for each in stores().keys() - before.keys()} == {"mine-"}

    scores = {e["selector"]: float(e["score"]) for e in table(tmp_path, "summary")}
    assert scores["mine"] == scores["coop"] != scores["random"] == 0
    (own,) = (e for e in table(tmp_path, "tasks") if (e["selector"], e["task"]) == ("mine", "coop"))
    assert (own["best_selector"], float(own["score"])) == ("coop", 1)
    full, short = page.read_text(), front.read_text()
    assert all(f"| mine | {scores['mine']:.2f} (" in text for text in (full, short))
    assert all(column in full and column not in short for column in ("Plain mean", "| Part |"))
    for text in (done.out, full, short, (tmp_path / "out" / "report.html").read_text("utf-8")):
        assert "not the suite" in text

    plugin.write_text(PLUGIN.format('"bully"'))
    run(*options, "--plugin", plugin)
    (own,) = (
        e for e in table(tmp_path, "tasks") if (e["selector"], e["task"]) == ("mine", "bullied")
    )
    assert (own["best_selector"], float(own["score"])) == ("bully", 1)


def test_a_selector_that_cannot_play_fails_the_run_and_leaves_the_page(run, tmp_path):
    (plugin := tmp_path / "mine.py").write_text(PLUGIN.format("1 / 0"))
    markers = "<!-- begin benchmark -->\n<!-- end benchmark -->"
    (page := tmp_path / "page.md").write_text(markers)
    done = run(
        *SMALL, "--selectors", "mine", "--against", "coop", "--plugin", plugin, "--write", page
    )
    assert (done.status, page.read_text()) == (1, markers)
    assert "mine.py, line 8: ZeroDivisionError" in done.out


@pytest.mark.usefixtures("no_workers")
def test_a_folder_of_models_is_pooled_and_others_stand_beside_it(run, tmp_path):
    (models := tmp_path / "models").mkdir()
    one, two = models / "one.npz", models / "two.npz"
    for seed, path in enumerate((one, two)):
        api.train(domain="leading", worlds=2, seed=seed, jobs=1).save(path)
    shutil.copy(one, models / "z-copy.npz")
    done = run(
        *("--domains", "leading", "--partners", "training", "--worlds", 8, "--seed", 5),
        *("--selectors", "alegaatr", "--model", models, "--beside", one, "--beside", two),
    )
    assert "alegaatr is pooled over 2 trainings. alegaatr played with given models." in done.out
    both, first, second = (
        np.array([float(e["value"]) for e in table(tmp_path, "tasks") if e["selector"] == name])
        for name in ("alegaatr", "alegaatr@one", "alegaatr@two")
    )
    assert list(first) != list(second)
    assert both == pytest.approx((first + second) / 2)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--domains", "chess"], "chess"),
        (["--selectors", "alegater"], "alegaatr"),
        (["--partners", "both"], "held-out"),
        (["--worlds", 1], "worlds"),
        (["--against", "alegaatr:k=3/5"], "give one"),
        (["--model", "."], "has no model"),
        (["--beside", "missing.npz"], "missing.npz"),
        (["--write", "page.md"], "page.md"),
    ],
)
def test_bad_options_are_refused_before_any_play(run, tmp_path, monkeypatch, options, message):
    monkeypatch.chdir(tmp_path)
    done = run(*SMALL, *options)
    assert (done.status, list(tmp_path.iterdir())) == (2, [])
    assert message in done.err


@given(st.lists(st.tuples(st.floats(-5, 5), st.integers(1, 4)), min_size=1, max_size=9))
def test_the_weighted_interquartile_mean_is_that_of_repeated_scores(pairs):
    scores, weights = map(np.array, zip(*pairs, strict=True))
    expected = trim_mean(np.repeat(scores, 4 * weights), 0.25)
    assert interquartile_mean(scores, weights) == pytest.approx(expected, abs=1e-9)


def made_up(name, scores, rng, luck=0.0):
    """A part in which chance gets 10, the best 14, and "mine" `scores`, a training each."""
    (part,) = SUITE.narrowed([name], None, 60, None).parts
    shape = len(part.tasks), part.worlds
    chance, best, other, *own = (
        10 + 4 * each + luck * rng.normal(size=shape) for each in (0, 1, 0.2, *scores)
    )
    return Played(part, 1, "Score", chance, best, {"mine": own, "other": [other]})


def overall(*parts):
    pooled = Standings(SUITE, ["mine", "other"], "other", parts).pooled
    return pooled[pooled["selector"] == "mine"].iloc[-1]


def test_domains_weigh_equally_whatever_their_parts_tasks_and_trainings():
    rng = np.random.default_rng(0)
    games = (made_up(name, [1, 1, 1], rng) for name in ("chicken", "block-dilemma"))
    row = overall(*games, made_up("forex", [0], rng))
    assert list(row[["score", "mean", "difference", "closed"]]) == pytest.approx(
        [0.5, 0.5, 0.3, 0.375]
    )


def test_a_domain_of_several_parts_has_their_mean_unless_one_was_not_played():
    rng = np.random.default_rng(0)
    parts = [made_up("chicken", [1], rng), made_up("block-dilemma", [0], rng)]

    def games():
        rows = Standings(SUITE, ["mine", "other"], "other", parts).by_part
        return rows.query("part == 'games' and selector == 'mine'")

    assert list(games().iloc[-1][["score", "difference"]]) == pytest.approx([0.5, 0.3])
    del parts[1].trainings["mine"]
    assert games().empty


def test_intervals_hold_the_luck_of_worlds_and_of_training():
    rng = np.random.default_rng(0)
    rows = [overall(made_up("forex", [0.6], rng, luck=3)) for _ in range(12)]
    assert sum(each["mean_low"] < 0.6 < each["mean_high"] for each in rows) >= 10
    spread = np.std([each["mean"] for each in rows], ddof=1)
    assert (rows[0]["mean_high"] - rows[0]["mean_low"]) / 4 == pytest.approx(spread, rel=0.6)
    row = overall(made_up("forex", [0.4, 0.6, 0.8], rng))
    assert row["score_low"] < 0.5 < 0.7 < row["score_high"]


def test_a_task_whose_anchors_coincide_is_left_out():
    played = made_up("forex", [0.6], np.random.default_rng(0))
    played.best[1] = played.chance[1]
    row = overall(played)
    assert (row["tasks"], row["score"]) == (len(played.part.tasks) - 1, pytest.approx(0.6))
