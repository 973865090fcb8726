"""The report of a batch whose rows hold each episode's `regret`."""

from dataclasses import asdict, replace

import pandas as pd

from robosim.core.measures import Metric
from robosim.lab.reports.page import Page, Section
from robosim.lab.reports.report import general_page
from robosim.lab.running.store import Results

REGRET = Metric("Regret", minimise=True, decimals=3, bounds=(0, None))
RATIO = (
    "Regret is the expected payoff lost against the optimum that is told the teammate's type. "
    "The best single generator is picked with hindsight, as the one with the least mean regret."
)


def regret_page(results: Results) -> Page:
    """The general page, with regret for the score if every episode could be solved."""
    if "regret" not in results.played or results.played["regret"].isna().any():
        return general_page(results)
    settings = {**results.settings, "score": asdict(REGRET)}
    rows = results.rows.assign(score=results.rows["regret"])
    page = general_page(replace(results, settings=settings, rows=rows))
    if (table := _against_single_generators(results)).empty:
        return page
    shown = table.round(REGRET.decimals)
    section = Section("Against the best single generator", RATIO, None, shown, "regret", table)
    at = sum(each.name.startswith("sweep") for each in page.sections)
    return replace(page, sections=[*page.sections[:at], section, *page.sections[at:]])


def _against_single_generators(results: Results) -> pd.DataFrame:
    rows, found = results.played, []
    columns = list(dict.fromkeys([*results.settings["conditions"], "scenario"]))
    for condition, some in rows[~rows["privileged"]].groupby(columns, sort=False):
        means = some.groupby("selector", sort=False)["regret"].mean()
        single = means[[any(c.startswith(f"used_{s}_") for c in rows.columns) for s in means.index]]
        for selector, regret in means.drop(single.index).items() if len(single) else ():
            ratio = regret / single.min() if single.min() > 0 else None
            found.append((*condition, selector, regret, single.idxmin(), single.min(), ratio))
    named = ["Selector", "Regret", "Best single generator", "Its regret", "Ratio"]
    return pd.DataFrame(found, columns=[*map(str.capitalize, columns), *named])
