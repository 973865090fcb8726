"""A user's prices: reading them, and training, batches and recordings on them."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import robosim as api
from robosim.core.simulator import Simulator
from robosim.core.training import Training
from robosim.domains.forex.domain import DOMAIN
from robosim.errors import InputError
from tests.forex.prices import real_bars, saved

SHORT = real_bars(320)


def market_of(path, **keys):
    return api.start(selector=None, domain="forex", prices=path, **keys).episode.environment.market


def text(table=SHORT, form=None, **options):
    table = table.assign(time=table.time.dt.strftime(form)) if form else table
    return table.to_csv(index=False, **options)


def date_and_time(day, hour):
    parts = {"date": SHORT.time.dt.strftime(day), "time": SHORT.time.dt.strftime(hour)}
    return SHORT.assign(**parts)[["date", *SHORT]]


def with_line(number, line):
    lines = text().splitlines()
    return "\n".join([*lines[: number - 1], line, *lines[number - 1 :]])


EARLY = SHORT[SHORT.time < "2017-01-13"]
YEN = SHORT.assign(**{name: (100 * SHORT[name]).round(3) for name in SHORT.columns[1:]})
SAME = {
    "any case and order": (text(SHORT.iloc[:, ::-1].rename(columns=str.upper)), {}),
    "newest first": (text(SHORT[::-1]), {}),
    "a spreadsheet's": ("\ufeff" + text(form="%d/%m/%Y %H:%M", sep=";", decimal=","), {}),
    "month first": (text(form="%m/%d/%Y %H:%M"), {}),
    "unnamed times": (text().removeprefix("time"), {}),
    "unix times": (text(SHORT.assign(time=SHORT.time.dt.as_unit("s").astype(int))), {}),
    "time zone": (text(SHORT.assign(time=SHORT.time + pd.Timedelta("1h")), "%FT%T+01:00"), {}),
    "null row": (with_line(9, "2017-01-02 04:30:00,null,null,null,null"), {}),
    "weekend filler": (text() + "2017-01-02 04:30:00" + f",{SHORT.close[6]}" * 4, {}),
    "MetaTrader 5": (
        text(date_and_time("%Y.%m.%d", "%T").rename(columns=lambda n: f"<{n.upper()}>"), sep="\t"),
        {},
    ),
    "MetaTrader 4": (
        text(date_and_time("%Y.%m.%d", "%R").assign(volume=5), header=False),
        {"columns": "date,time,open,high,low,close"},
    ),
    "HistData": (text(form="%Y%m%d %H%M%S", sep=";", header=False), {"columns": list(SHORT)}),
    "title": ("EUR/USD hourly\n\n" + text(), {"skip_lines": 2}),
    "short years": (text(form="%d/%m/%y %R"), {"time_format": "%d/%m/%y %H:%M"}),
    "yen": (text(YEN), {"pip": 0.01}),
    "twelve hours": (text(form="%m/%d/%Y %I:%M:%S %p"), {}),
    "milliseconds": (text(SHORT.assign(time=SHORT.time.dt.as_unit("ms").astype(int))), {}),
    "empty first line": ("\ufeff\n" + text(), {}),
    "decimal commas, no header": (text(sep=";", decimal=",", header=False), {"columns": [*SHORT]}),
}
REFUSED = {
    "day or month": (text(EARLY, "%d/%m/%Y %R"), "line 4: '02/01/2017 00:00' .* set day_first"),
    "no header": (text(header=False), "named 'open'.* columns = "),
    "title": ("EUR/USD\n" + text(), "set skip_lines"),
    "no times": (text(SHORT.rename(columns={"time": "when"})), "named 'time'"),
    "bad time": (with_line(7, "soon,1,1,1,1"), "line 7: 'soon' .* set time_format"),
    "bad price": (with_line(7, "2018-01-01 00:00:00,1,n/a,1,1"), "line 7: 'n/a' is no high price"),
    "high and low": (with_line(7, "2018-01-01 00:00:00,1,1,2,1"), "line 7: .* below its low"),
    "time twice": (with_line(7, "2017-01-01 22:00:00,1,1,1,1"), "line 7: .* has two bars"),
    "yen": (text(YEN), "set pip"),
    "few bars": (text(SHORT[:150]), r"too few bars \(150\)"),
    "point moved": (with_line(7, "2018-01-01 00:00:00,1,10.524,1,1"), "line 7: .* decimal point"),
    "as displayed": (text(float_format="%.2f"), "rounded to ten pips"),
    "empty": ("", "is empty"),
}


@pytest.mark.parametrize(("content", "keys"), SAME.values(), ids=SAME)
def test_a_file_reads_as_the_clean_one_does(tmp_path, content, keys):
    (path := tmp_path / "prices.csv").write_text(content)
    market = market_of(str(path), **keys)
    assert np.array_equal(market.time, SHORT.time)
    assert np.array_equal(market.prices, (SHORT.iloc[:, 1:] * 1e5).round())


@pytest.mark.parametrize(("content", "message"), REFUSED.values(), ids=REFUSED)
def test_a_refusal_says_what_to_do(tmp_path, content, message):
    (path := tmp_path / "prices.csv").write_text(content)
    with pytest.raises(InputError, match=f"prices.csv: .*{message}"):
        market_of(str(path))


@pytest.mark.parametrize(("day_first", "last"), [(True, "2017-01-12"), (False, "2017-12-01")])
def test_day_first_settles_the_order(tmp_path, day_first, last):
    (path := tmp_path / "prices.csv").write_text(text(EARLY, "%d/%m/%Y %R"))
    assert market_of(str(path), day_first=day_first).when(-1).startswith(last)


@pytest.fixture
def scenario(tmp_path):
    """In a folder other than the working one, with 700 training bars and 300 to test on."""
    table = real_bars(1200)
    saved(table, tmp_path / "eur.csv")
    (path := tmp_path / "eur.toml").write_text(
        f'prices = "eur.csv"\ntest_from = {table.time[900].isoformat()}'
    )
    return path


def change_last_bar(scenario):
    saved(real_bars(1201), scenario.with_suffix(".csv"))


def test_training_and_testing_share_no_bar(scenario):
    world = api.load_scenario(scenario, domain="forex")
    assert api.start(world).episode.environment.period == range(900, 1200)
    asked = api.train(scenario=world, jobs=1)
    assert asked.digest == api.load_model(scenario=world).digest
    for other in (
        {"test_from": pd.Timestamp("2017-02-15")},
        {"prices": None, "market": "simulated"},
    ):
        with pytest.raises(InputError, match="was trained for other"):
            api.start(world.model_copy(update=other), models=[asked])
    with pytest.raises(InputError, match=r"training needs 300 bars .* set test_from later"):
        api.start(world, test_from="2017-01-13")


def test_a_simulated_market_is_refused_beside_prices(robosim, scenario):
    prices, market = ("--prices", scenario.with_suffix(".csv")), ("--market", "simulated")
    for words in ((*prices, *market), (*market, *prices), (scenario, *market)):
        assert "exclude each other" in robosim("forex", "run", *words).err
    replaced = api.load_scenario("patternless", domain="forex", prices=prices[1])
    assert replaced.market == "file"
    assert Training(Simulator(DOMAIN), replaced).world(0).market == "file"


def test_gymnasium_trains_on_the_earlier_bars(scenario):
    pytest.importorskip("gymnasium")
    from robosim.adapters.gym import DomainEnv

    def steps(seed):
        env, count = DomainEnv(scenario, domain="forex"), 1
        env.reset(seed=seed)
        while not env.step(0)[3]:
            count += 1
        return count

    assert (steps(None), steps(0)) == (700, 300)


def test_a_recording_plays_without_its_file_and_notices_a_change(robosim, scenario):
    record = scenario.with_suffix(".robosim")
    result = json.loads(robosim("forex", "run", scenario, "--json", "--record", record).out)
    assert not result["simulated"] and result["trades"]
    assert "verified" in robosim("replay", record, "--verify").out
    change_last_bar(scenario)
    assert "eur.csv: has changed" in robosim("replay", record, "--verify").err
    run, frames = api.start(api.load_scenario(scenario, domain="forex")), {}
    for tick in (0, 1, 150, 300):
        run.advance_to(tick)
        frames[tick] = run.episode.frame() | {"period": [900, 1200]}
    scenario.with_suffix(".csv").unlink()
    assert robosim("replay", record, "--csv", scenario.with_name("out.csv")).status == 0
    film = api.open_recording(record).film
    assert {tick: film.at(tick) for tick in frames} == frames


def test_a_batch_plays_each_period_once_beside_never_trading(robosim, scenario, undrawn_figures):
    out = scenario.with_name("out")
    (experiment := scenario.with_name("experiment.toml")).write_text(
        'selectors = ["alegaatr"]\nprices = "eur.csv"\n[set]\nbars = 240'
    )
    done = robosim("forex", "batch", experiment, "--out", out, "--jobs", 1)
    assert (done.status, done.err) == (0, "")
    assert "Over 2 worlds" in done.out and "no result here is evidence" in done.out
    rows = pd.read_csv(out / "episodes.csv")
    assert list(rows.selector) == ["alegaatr", "never-trade"] * 2
    assert rows.last_bar[0] < rows.first_bar[2]
    assert f"--prices {Path(scenario).with_suffix('.csv')}" in rows.command[0]
    change_last_bar(scenario)
    assert "other settings" in robosim("forex", "batch", experiment, "--out", out).err


@pytest.mark.usefixtures("no_workers")
def test_the_same_bars_in_two_scenarios_are_one_world(robosim, scenario, undrawn_figures):
    (twin := scenario.with_name("twin.toml")).write_text(scenario.read_text() + "\nspread = 2")
    options = ("--selectors", "psar", "--jobs", 1, "--out", scenario.with_name("out"))
    assert "Over 1 world," in robosim("forex", "batch", scenario, twin, *options).out


def test_the_default_says_that_it_is_simulated_and_a_spread_is_in_pips(robosim):
    out = robosim("forex", "run", "--set", "bars=50").out
    assert "Simulated market" in out and "Never trade: 0" in out
    assert "in pips, so write 2 for 0.0002" in robosim("forex", "run", "--spread", 0.0002).err
