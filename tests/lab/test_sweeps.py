"""Reports of sweeps and of further measures, mostly on made-up results whose truth is known."""

import re
from dataclasses import asdict
from itertools import product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from robosim.core.measures import Metric
from robosim.domains.table.costs import COSTS
from robosim.lab.figures.curves import is_logarithmic
from robosim.lab.figures.forecast_figure import render_figure
from robosim.lab.reports.comparison import Comparison
from robosim.lab.reports.report import batch_page
from robosim.lab.running.store import Results
from robosim.lab.statistics import Design, leaders, summarise

TIME = Metric("Time (s)", minimise=True, decimals=1, bounds=(0, None))
ASKED = Metric("Requests", minimise=True, column="asked", bounds=(0, None))
HUNT = """
from dataclasses import replace
from robosim import Metric
from robosim.domains.pursuit import domain

SWITCHES = Metric("Changes of mind", minimise=True, column="switches")
DOMAIN = replace(domain.DOMAIN, name="hunt", measures=[SWITCHES])
"""


def made_up(truth, vary, selectors="ab", worlds=8, noise=1.0, **more):
    """`truth` gives the mean score from the selector and the varied values."""
    rng = np.random.default_rng(0)
    rows = pd.DataFrame(
        product(range(worlds), *vary.values(), selectors),
        columns=["world_number", *vary, "selector"],
    )
    means = [truth(*each) for each in rows[["selector", *vary]].itertuples(index=False)]
    score = np.abs(means + rng.normal(0, noise, len(rows)))
    rows = rows.assign(score=score, scenario="random", privileged=False, error="")
    described = {"selectors": list(selectors), "conditions": list(vary), "score": asdict(TIME)}
    return Results("made-up", {**described, "vary": vary, **more}, "", rows, len(rows))


def named(page):
    return {each.name: each for each in page.sections}


def test_a_crossover_leads_the_report_and_is_told_where_the_data_put_it():
    def truth(selector, person, pace):
        return 40 if selector == "a" else 10 * pace if person == "kind" else 80

    page = batch_page(made_up(truth, {"person": ["kind", "idle"], "pace": [1, 2, 4, 8, 16]}), None)
    assert page.answer[0] == "The lead passes from b to a between pace 2 and 8 (kind)."
    assert "b leads at pace 1 to 2; a leads at pace 8 to 16; elsewhere" in page.answer[1]
    assert "no clear change" in page.answer[2]
    first = page.sections[0]
    kind, idle = first.figure.axes
    assert (kind.get_title(), idle.get_title(), kind.get_xscale()) == ("kind", "idle", "log")
    assert render_figure(first.figure, "pdf").startswith(b"%PDF")
    numbers = first.numbers.query("condition == 'kind' and selector == 'b'")
    assert list(numbers["mean"]) == pytest.approx([10, 20, 40, 80, 160], abs=1.5)
    assert any(list(line.get_ydata()) == list(numbers["mean"]) for line in kind.lines)


def test_lines_that_cross_by_chance_name_no_leader():
    page = batch_page(made_up(lambda *_: 50, {"pace": [1, 2, 3, 4, 5, 6]}), None)
    gaps = named(page)["sweep"].numbers.pivot_table("mean", "pace", "selector").eval("a - b")
    assert gaps.min() < 0 < gaps.max()
    assert "no selector is clearly ahead" in page.answer[0]


def test_among_equals_a_leader_is_named_in_at_most_one_sweep_of_twenty():
    rng, design = np.random.default_rng(1), Design("time", "", True, "x")
    rows = pd.DataFrame(product(range(6), range(2), "abc"), columns=["world", "x", "selector"])
    found = [leaders(rows.assign(time=rng.normal(size=36)), design) for _ in range(40)]
    assert sum(map(bool, found)) <= 2


def test_overtaking_the_first_is_told_though_a_third_is_level():
    results = made_up(lambda name, n: 10 * n if name == "b" else 30, {"n": [1, 5]}, "abc")
    assert batch_page(results, None).answer[0] == "a overtakes b between n 1 and 5."


def test_two_numbers_give_heat_maps_with_differences_on_a_scale_centred_on_zero():
    vary = {"size": [1, 2], "pace": [1, 2, 3]}
    results = made_up(lambda name, size, pace: 30 if name == "a" else 10 * size * pace, vary)
    page = batch_page(results, None)
    means, differences = (each.figure.axes[0].collections[0] for each in page.sections[:2])
    assert np.asarray(means.get_array()) == pytest.approx(np.full((2, 3), 30), abs=1.5)
    expected = np.array([[-20, -10, 0], [-10, 10, 30]])
    assert np.asarray(differences.get_array()) == pytest.approx(expected, abs=2)
    assert differences.norm(0) == 0.5
    assert "from b to a between pace 1 and 2 (size 2)" in page.answer[0]


def test_each_group_of_an_experiment_has_its_own_sweep():
    one, other = (made_up(lambda _, n: n, {key: [10, 20]}) for key in ("pace", "size"))
    rows = pd.concat([one.rows.assign(group="g"), other.rows.assign(group="h")], ignore_index=True)
    described = {**one.settings, "conditions": ["group"], "vary": {"pace": [], "size": []}}
    page = batch_page(Results("made-up", described, "", rows, len(rows)), None)
    assert [each.numbers.columns[1] for each in page.sections[:2]] == ["pace", "size"]


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ([1, 2, 4, 8], True),
        ([0, 0.001, 0.01, 0.1], True),
        ([0, 0.005, 0.01, 0.02], False),
        ([1, 5, 10, 15, 20], False),
        ([-1, 1, 10, 100], False),
        ([1, 100], False),
    ],
)
def test_the_axis_is_logarithmic_where_the_values_are_spaced_so(values, expected):
    assert is_logarithmic(values) == expected


@settings(max_examples=8)
@given(st.lists(st.integers(1, 7), min_size=2, max_size=5))
def test_a_rating_shows_its_points_and_stays_on_its_scale(ratings):
    rows = pd.DataFrame({"rating": ratings, "world": range(len(ratings)), "selector": "a", "c": ""})
    means = Comparison(rows, Design("rating", "Rating", False, "c", bounds=(1, 7))).sections()[0]
    (axes,) = means.figure.axes
    assert axes.get_xlim() == (1, 7)
    assert list(axes.lines[0].get_xdata()) == ratings
    assert means.numbers[["low", "high"]].fillna(1).stack().between(1, 7).all()


def test_an_interval_stays_between_zero_and_the_time_limit():
    rows = pd.DataFrame({"time": [20, 600], "done": [True, False], "world": [0, 1]})
    design = Design("time", "", True, "c", finished="done", bounds=(0, None))
    cell = summarise(rows.assign(selector="a", c=""), design).iloc[0]
    assert (cell["low"], cell["high"]) == (0, 600)


def test_many_conditions_do_not_make_many_panels():
    results = made_up(lambda *_: 5, {"partner": [f"p{n}" for n in range(20)]}, "a", worlds=2)
    axes, _ = named(batch_page(results, None))["summary"].figure.axes
    assert len(axes.get_yticks()) == 21


def test_the_front_leaves_out_a_selector_that_is_slower_and_asks_more():
    times, asked = {"a": 10, "b": 30, "c": 40}, {"a": 9, "b": 0, "c": 5}
    results = made_up(times.get, {}, "abc", measures=[asdict(ASKED)])
    assert "measures" not in named(batch_page(results, None))
    results.rows["asked"] = results.rows["selector"].map(asked)
    sections = named(batch_page(results, None))
    assert list(sections["trade-off"].numbers["on_front"]) == [True, True, False]
    assert sections["trade-off"].figure.axes[0].get_xlim()[0] == 0
    assert list(sections["measures"].table["Requests"]) == ["9.00", "0.00", "5.00"]


@pytest.mark.usefixtures("no_workers")
def test_a_swept_option_is_an_axis_with_its_default_among_the_values(
    robosim, tmp_path, undrawn_figures
):
    options = ("--bystanders", "fully-responsive", "--worlds", 2, "--jobs", 1, "--out", tmp_path)
    assert robosim("batch", "--selectors", "eee:explore=0/0.5/1,solo", *options).status == 0
    numbers = pd.read_csv(tmp_path / "tables" / "sweep.csv")
    means = numbers.pivot_table("mean", "explore", "selector")
    episodes = pd.read_csv(tmp_path / "episodes.csv").groupby("selector")["score"].mean()
    assert list(means.index) == [0, 0.5, 1]
    played = episodes[["eee", "eee:explore=0.5", "eee:explore=1"]]
    assert list(means["eee"]) == pytest.approx(list(played))
    assert list(means["solo"]) == pytest.approx([episodes["solo"]] * 3)
    assert (tmp_path / "figures" / "sweep.svg").exists()
    measures = pd.read_csv(tmp_path / "tables" / "measures.csv")["measure"]
    assert set(measures) == {"score", *(each.column for each in COSTS)}
    assert re.search("<h2>(.*)</h2>", (tmp_path / "report.html").read_text("utf-8"))[1] == (
        "Time (s) against explore"
    )


@pytest.mark.usefixtures("no_workers")
def test_a_batch_is_ranked_by_any_measure_and_resumes_under_another(
    robosim, tmp_path, undrawn_figures
):
    out, experiment, plugin = tmp_path / "out", tmp_path / "hunt.toml", tmp_path / "hunt.py"
    plugin.write_text(HUNT)
    experiment.write_text(
        'selectors = ["random", "greedy"]\nsize = 5\nteam = "greedy"\nworlds = 2\n'
        'rank_by = "switches"\n'
    )
    batch = ("hunt", "batch", experiment, "--plugin", plugin, "--jobs", 1, "--out", out)
    refused = robosim(*batch, "--rank-by", "swiches")
    assert (refused.status, "switches" in refused.err, out.exists()) == (2, True, False)

    assert "mean changes of mind" in robosim(*batch).out
    means = pd.read_csv(out / "episodes.csv").groupby("selector", sort=False)["switches"].mean()
    assert list(pd.read_csv(out / "tables" / "summary.csv")["mean"]) == list(means)
    assert "mean changes of mind" in robosim("report", out).out
    assert "mean steps to capture" in robosim("report", out, "--rank-by", "Steps").out
    assert "mean steps to capture" in robosim(*batch, "--rank-by", "score").out
