"""Trades worked out on paper, the authors' results, and what may not be known in advance."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import robosim
from tests.forex.prices import REFERENCE, real_bars, rule_alone, saved

PRICES = ["open", "high", "low", "close"]
QUIET = (0, 1, -1, 0)


def after_a_dip(path, later, side=1, **keys):
    """A long rise and a sharp dip, which Bollinger buys on a Friday at 22:00, at a mid of 1.2.

    `later` has the bars from then on, in pips from there. A `side` of −1 turns all upside down.
    """
    rise = [(level, level + 2, level, level + 2) for level in range(-400, 60, 2)]
    pips = side * np.array([*rise, (60, 60, 0, 0), *later])
    table = pd.DataFrame(
        (1.2 + pips[:, [0, 1, 2, 3] if side > 0 else [0, 2, 1, 3]] / 1e4), None, PRICES
    )
    hours = pd.date_range("2024-01-01", periods=1000, freq="h")
    hours = hours[hours.day_of_week < 5]
    first = hours.get_loc("2024-01-19 22:00") - len(rise) - 1
    table["time"] = hours[first : first + len(table)]
    keys = {"prices": saved(table, path / "dip.csv"), "test_from": "2024-01-19 22:00", **keys}
    run = robosim.start(selector="never-trade", domain="forex", **{"fees": 1, **keys})
    run.step("bollinger")
    return run.finish()


# 2% of 10,000 over 50 pips is 40,000 units, so a pip is worth 4. With a spread of 1 pip, the buy is
# at +0.5, and the bid reaches the stop at a mid of −49 and the target at a mid of +76.
ON_PAPER = {
    "target": ([QUIET, (0, 76, 0, 76)], {}, 300),
    "short of the target": ([QUIET, (0, 75.9, 0, 75)], {}, 0),
    "stop": ([QUIET, (0, 0, -49, -40)], {}, -200),
    "short of the stop": ([QUIET, (0, 0, -48.9, -40)], {}, 0),
    "both in the first bar": ([(0, 90, -60, 80)], {}, -200),
    "a gap fills at the stop": ([QUIET, (-200, -190, -210, -200)], {}, -200),
    "a weekend is one day's fee": ([QUIET, (0, 2, 0, 0), (0, 80, 0, 80)], {}, 300 - 4),
    "two days' fees": ([*[QUIET] * 26, (0, 0, -60, -60)], {"fees": 1.5}, -200 - 12),
    "no spread": ([(0, 75, 0, 75)], {"spread": 0}, 300),
    "widest spread": ([(0, 0, -45, -45)], {"spread": 5}, -200),
    "too wide a spread": ([(0, 0, -100, -100)], {"spread": 5.1}, 0),
    "prices are asks": ([(0, 76, 0, 76)], {"quote": "ask"}, 300),
    "6,666 units": ([(0, 31, 0, 31)], {"stop": 300, "target": 30}, 19.998),
}


@pytest.mark.parametrize("side", [1, -1])
@pytest.mark.parametrize(("later", "keys", "profit"), ON_PAPER.values(), ids=ON_PAPER)
def test_a_trade_ends_as_worked_out_on_paper(tmp_path, later, keys, profit, side):
    episode = after_a_dip(tmp_path, later, side, **keys).episode
    assert episode.score == pytest.approx(profit)
    assert episode.situation().earned["bollinger"] == pytest.approx(profit)


@pytest.mark.parametrize(("quote", "entry"), [("mid", 1.2001), ("ask", 1.2), ("bid", 1.2002)])
def test_a_buy_opens_at_the_ask(tmp_path, quote, entry):
    run = after_a_dip(tmp_path, [(0, 80, 0, 80)], quote=quote, spread=2)
    (trade,) = run.episode.environment.details(run.decisions)["trade_list"]
    assert (trade["side"], trade["opened"], trade["units"]) == ("buy", 1, 40_000)
    assert (trade["entry"], trade["exit"]) == pytest.approx((entry, entry + 0.0075), abs=1e-9)


def test_the_rules_trade_2017_as_the_authors_do():
    """Two differ by TA-Lib's definitions, as the benchmark shows."""
    expected = REFERENCE | {"psar": (39, 65, -2016), "supertrend": (25, 32, 548)}
    assert {name: rule_alone(name) for name in REFERENCE} == expected


@settings(max_examples=8)
@given(known=st.integers(0, 150), seed=st.integers(0, 10**6), kept=st.integers(1, 50))
def test_changing_later_prices_never_changes_an_earlier_decision(
    tmp_path_factory, known, seed, kept
):
    """Nor anything that a selector is shown, nor the model. The file may also end sooner."""
    path, table = tmp_path_factory.mktemp("later") / "prices.csv", real_bars(1000)

    def decisions(table):
        keys = {"prices": saved(table, path), "test_from": str(table.time[800])}
        run = robosim.run(domain="forex", **keys)
        features = run.episode.environment.features
        return [
            (each.choice, each.situation.veracity, features(each.situation.view))
            for each in run.decisions
        ]

    changed = table[: 801 + known + kept].copy()
    later = changed.index[800 + known :]
    changed.loc[later, PRICES] += np.random.default_rng(seed).normal(0, 0.01, (len(later), 1))
    before, after = decisions(table), decisions(changed)
    # The decision at `known` is the one for the first changed bar.
    assert before[: known + 1] == after[: known + 1]
    assert before[known + 1] != after[known + 1]


def test_the_shipped_model_is_what_training_gives():
    first_year = robosim.train(domain="forex", worlds=1, jobs=1)
    shipped = robosim.load_model(domain="forex")
    assert shipped.training == {"worlds": 40, "seed": 0}
    for new, old in zip(first_year.samples, shipped.samples, strict=True):
        if new.correction.any():
            assert np.array_equal(new.veracity, old.veracity[: len(new.veracity)])
            assert new.correction == pytest.approx(old.correction[: len(new.correction)])


def test_alegaatr_takes_the_best_predicted_trade_and_none_that_is_predicted_to_lose():
    decisions = robosim.run(domain="forex", seed=5).decisions
    weighed = [each for each in decisions if each.choice.forecast]
    assert {each.generator == "never-trade" for each in weighed} == {True, False}
    for each in weighed:
        values = each.choice.forecast.values
        assert values[each.generator] == max(values.values()) >= values["never-trade"] == 0
        assert not values.keys() & each.situation.without_work
