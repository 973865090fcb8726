"""Checkers, after Pedersen and Crandall. Each is a yes or no, and all generators share them."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from robosim.aat.model import Floats
from robosim.core.checkers import Checker
from robosim.domains.forex.bars import Flags
lazy from robosim.domains.forex.indicators import Indicators

AVERAGES = [f"{kind}{length}" for kind in ("EMA", "SMMA") for length in (200, 100, 50)]


class Sight(NamedTuple):
    """What the trader knows when a bar has closed."""

    conditions: tuple[bool, ...]
    """In the order of CONDITIONS."""
    measures: Floats
    measure_names: tuple[str, ...]
    signals: tuple[int, ...]
    """For each trading rule, 1 to buy, −1 to sell or 0."""
    side: int
    """Likewise for the open trade."""
    balance: float


class Condition(NamedTuple):
    name: str
    assumption: str
    holds: Callable[[Indicators], Flags]
    upside_down: bool = False
    """Whether it is tested on the prices turned upside down."""


def _both_ways(
    names: tuple[str, str],
    words: str,
    sides: tuple[str, str],
    holds: Callable[[Indicators], Flags],
) -> Iterator[Condition]:
    for name, side, upside_down in zip(names, sides, (False, True), strict=True):
        yield Condition(name, words.format(side), holds, upside_down)


def _of_average(name: str) -> Iterator[Condition]:
    yield Condition(
        f"above-{name.lower()}",
        f"The close is above {name}",
        lambda at: at.close > at.averages[name],
    )
    yield Condition(
        f"near-{name.lower()}",
        f"The close is within 3 ATR of {name}",
        lambda at: abs(at.close - at.averages[name]) < 3 * at.atr,
    )


def _adx(least: int) -> Condition:
    return Condition(f"adx-{least}", f"ADX is over {least}", lambda at: at.adx > least)


def _choppiness(most: int) -> Condition:
    return Condition(
        f"choppiness-{most}", f"Choppiness is under {most}", lambda at: at.choppiness < most
    )


def _long_trend(choppiness: int, efficiency: int) -> Iterator[Condition]:
    """Not in the paper, whose measures of trend look back only 14 bars."""
    yield Condition(
        f"long-choppiness-{choppiness}",
        f"200-bar choppiness is under {choppiness}",
        lambda at: at.long_choppiness < choppiness,
    )
    yield Condition(
        f"efficiency-{efficiency}",
        f"200-bar efficiency is over {efficiency}%",
        lambda at: 100 * at.efficiency > efficiency,
    )


CONDITIONS = (
    *(each for levels in ((50, 7), (46, 10), (42, 14)) for each in _long_trend(*levels)),
    *(each for name in AVERAGES for each in _of_average(name)),
    Condition("rsi-rising", "RSI is above its mean", lambda at: at.rsi > at.mean_rsi),
    *_both_ways(
        ("overbought", "oversold"), "RSI is {}", ("over 80", "under 20"), lambda at: at.rsi > 80
    ),
    *map(_adx, (40, 30, 20)),
    *map(_choppiness, (40, 50)),
    *_both_ways(("qqe-up", "qqe-down"), "QQE points {}", ("up", "down"), lambda at: at.qqe_up),
    Condition("squeeze", "The Bollinger bands are squeezed", lambda at: at.deviation < at.channel),
    *_both_ways(
        ("near-support", "near-resistance"),
        "The close is within an ATR of {}",
        ("support", "resistance"),
        lambda at: abs(at.close - at.support) < at.atr,
    ),
    *_both_ways(
        ("above-support", "below-resistance"),
        "The close is {}",
        ("above support", "below resistance"),
        lambda at: at.close > at.support,
    ),
    Condition("momentum", "Momentum is positive", lambda at: at.momentum > 0),
    *_both_ways(
        ("above-keltner", "below-keltner"),
        "The close is {} the Keltner channel",
        ("above", "below"),
        lambda at: at.close > at.middle + 2 * at.channel,
    ),
    *_both_ways(
        ("above-bollinger", "below-bollinger"),
        "The close is {} the Bollinger bands",
        ("above", "below"),
        lambda at: at.close > at.middle + 2 * at.deviation,
    ),
    Condition("near-level", "The close is near a round price", lambda at: at.near_level),
)


def _checker(index: int, condition: Condition) -> Checker:
    return Checker(
        condition.name, condition.assumption, lambda sight: 1.0 * sight.conditions[index]
    )


CHECKERS = tuple(_checker(*each) for each in enumerate(CONDITIONS))
