"""The comparison's tables. All intervals come from one paired bootstrap for each bed."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import product

import numpy as np
import pandas as pd

from robosim.aat.model import Floats
from robosim.aat.seeds import stream
from robosim.core.domain import resolve
from robosim.core.measures import typeset
from robosim.lab.benchmark.scoring import RESAMPLES, Estimate
from robosim.lab.reports.page import Section
from robosim.learning.aatention.comparison.beds import Bed
from robosim.learning.aatention.comparison.entrants import (
    ALEGAATR,
    CONTRASTS,
    CONTROLS,
    FROZEN,
    HEAD,
    OF_ONE_SOURCE,
    RANDOM,
    SINGLE,
    SOURCE_NAMES,
    VARIANTS,
    Entrant,
)

ABSENT = "–"
BEST_SINGLE = Entrant("The best single generator", SINGLE, None)
SIDES = {"Competitive": "comp.", "Cooperative": "coop.", "Adaptability": "adapt."}


class Outcome:
    """One bed's episodes."""

    def __init__(self, bed: Bed, rows: Mapping[Entrant, pd.DataFrame]) -> None:
        self.bed, self.name, self.rows = bed, bed.plan.name, dict(rows)
        self.sign = -1 if bed.minimise else 1
        singles = [each for entrant, each in rows.items() if entrant.label == SINGLE]
        if singles:
            self.rows[BEST_SINGLE] = max(singles, key=lambda each: self.sign * each["value"].mean())
        self.yardstick = ALEGAATR if ALEGAATR in rows else FROZEN
        self._weights = _resampled(rows[RANDOM], stream(0, self.name))

    def means(self, entrant: Entrant) -> Floats:
        """That of the episodes, and then that of each resample."""
        return np.asarray(self._weights @ self.rows[entrant]["value"].to_numpy(float))

    def lead(self, entrant: Entrant, over: Entrant = RANDOM) -> Floats:
        return self.sign * (self.means(entrant) - self.means(over))

    def share(self, entrant: Entrant, over: Entrant = RANDOM) -> Floats | None:
        """In per cent of the yardstick's lead over random choice. None if it has no clear lead."""
        whole = self.lead(self.yardstick)
        if Estimate.of(whole).low <= 0:
            return None
        return np.asarray(100 * self.lead(entrant, over) / np.maximum(whole, 1e-9 * whole[0]))


def _resampled(rows: pd.DataFrame, rng: np.random.Generator) -> Floats:
    """Each episode's weight. Trainings are drawn, then each one's worlds in each condition."""
    trainings = rows["training"].nunique()
    drawn = rng.multinomial(trainings, [1 / trainings] * trainings, RESAMPLES)
    counts = np.ones((1 + RESAMPLES, len(rows)))
    for _, stratum in rows.reset_index(drop=True).groupby(["training", "condition"]):
        size, times = len(stratum), drawn[:, int(stratum["training"].iloc[0])]
        counts[1:, stratum.index] = rng.multinomial(size * times, [1 / size] * size)
    return counts / len(rows)


def sections(outcomes: Sequence[Outcome]) -> list[Section]:
    apart = " and ".join(each.name for each in outcomes if not each.bed.plan.pooled)
    gain = "Gain over each control, in per cent of that lead"
    gain += f"; the mean leaves out {apart}" if apart else ""
    listed = [
        ("Share of AlegAATr's lead over random choice (%)", "kept", _kept(outcomes)),
        (gain, "transfer", _transfer(outcomes)),
        ("Table IV: mean score and standard error", "table-4", _scores(outcomes)),
        ("Table V: competitive, cooperative and adaptability scores", "table-5", _sides(outcomes)),
    ]
    return [Section(title, table=table, name=name) for title, name, table in listed if len(table)]


def _number(value: float, decimals: int = 0) -> str:
    return typeset(value, f"z.{decimals}f")


def _decimals(outcome: Outcome) -> int:
    """Enough for three figures of the largest mean."""
    largest = max(abs(each["value"].mean()) for each in outcome.rows.values()) or 1
    return int(np.clip(2 - np.floor(np.log10(largest)), 0, 6))


def _interval(samples: Floats | None, decimals: int = 0) -> str:
    if samples is None:
        return ABSENT
    return "{} ({} to {})".format(*map(partial(_number, decimals=decimals), Estimate.of(samples)))


def _kept(outcomes: Sequence[Outcome]) -> pd.DataFrame:
    def row(each: Outcome) -> dict[str, object]:
        slowest = max(each.rows[entrant]["milliseconds"].median() for entrant in VARIANTS)
        note = "" if each.yardstick == ALEGAATR else f" (no checkers: {FROZEN.label}'s lead)"
        return {
            "Bed": each.name + note,
            "Worlds": len(each.rows[RANDOM]),
            "The lead": _interval(each.lead(each.yardstick), _decimals(each)),
            **{entrant.label: _interval(each.share(entrant)) for entrant in VARIANTS},
            f"{HEAD.label}'s own lead": _interval(each.lead(HEAD), _decimals(each)),
            "A decision (ms)": f"{slowest:.1f}",
        }

    return pd.DataFrame(map(row, outcomes))


def _transfer(outcomes: Sequence[Outcome]) -> pd.DataFrame:
    def rows() -> Iterator[dict[str, str]]:
        for tenth, (entrant, control) in product((False, True), CONTRASTS):
            pair = [each._replace(tenth=tenth) for each in (entrant, control)]
            gains = {each.name: Estimate.of(each.lead(*pair)) for each in outcomes}
            shares = [each.share(*pair) for each in outcomes if each.bed.plan.pooled]
            known = [each for each in shares if each is not None]
            yield {
                "Data": "A tenth" if tenth else "All",
                "Selector": entrant.label,
                "Control": control.label,
                "Mean gain": _interval(np.mean(known, axis=0) if known else None),
                "Better in": ", ".join(name for name, e in gains.items() if e.low > 0) or ABSENT,
                "Worse in": ", ".join(name for name, e in gains.items() if e.high < 0) or ABSENT,
            }

    return pd.DataFrame(rows())


def _scores(outcomes: Sequence[Outcome]) -> pd.DataFrame:
    def cell(outcome: Outcome, entrant: Entrant) -> str:
        if entrant not in outcome.rows:
            return ABSENT
        means, decimals = outcome.means(entrant), _decimals(outcome)
        return f"{_number(means[0], decimals)} ± {_number(means[1:].std(), decimals)}"

    def label(entrant: Entrant) -> str:
        trained = entrant in (*VARIANTS, *OF_ONE_SOURCE)
        return entrant.label + (f" ({SOURCE_NAMES[entrant.sources or ()]})" if trained else "")

    return pd.DataFrame(
        {"Selector": label(entrant)}
        | {each.name + (" ↓" if each.sign < 0 else ""): cell(each, entrant) for each in outcomes}
        for entrant in (ALEGAATR, *OF_ONE_SOURCE, *VARIANTS, *CONTROLS, RANDOM, BEST_SINGLE)
        if any(entrant in each.rows for each in outcomes)
    )


def _sides(outcomes: Sequence[Outcome]) -> pd.DataFrame:
    shown, columns = (ALEGAATR, *VARIANTS, *CONTROLS, RANDOM, BEST_SINGLE), {}
    for outcome in outcomes:
        score = resolve(outcome.bed.domain.adaptability)
        score = score.get(outcome.bed.scenario.name) if isinstance(score, Mapping) else score
        rows = [outcome.rows[e].assign(selector=e.label) for e in shown if e in outcome.rows]
        if score and len(table := score.scores(pd.concat(rows, ignore_index=True))):
            for measure, short in SIDES.items():
                means = table[table["measure"] == measure].set_index("selector")["mean"]
                columns[f"{outcome.name} {short}"] = means.map("{:.2f}".format)
    return pd.DataFrame(columns).fillna(ABSENT).rename_axis("Selector").reset_index()
