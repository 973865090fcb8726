"""The report of a games batch: the paper's figures 1 and 2, its table 3, and adaptability."""

from collections.abc import Hashable, Mapping
from dataclasses import asdict, replace
from typing import Any

from pandas import DataFrame

from robosim.core.environment import SELF
from robosim.core.measures import Metric
from robosim.lab.figures.forecast_figure import Forecasts, draw_forecasts
from robosim.lab.figures.groups import panels
from robosim.lab.reports.adaptability import Adaptability, Pairing, with_adaptability
from robosim.lab.reports.comparison import Comparison, batch_sections, batch_warnings
from robosim.lab.reports.page import Page, Section
from robosim.lab.reports.paper_table import lead_section
from robosim.lab.reports.report import forecasts_in, general_page
from robosim.lab.running.store import Results
from robosim.lab.statistics import Design

EXAMPLE = "example"
BY_GAME = Design(
    "normalised", "Normalised payoff", False, "game", unit="seed", decimals=3, bounds=(0, 1)
)
BY_GROUP = replace(BY_GAME, condition="group")
SCALE = "A normalised payoff runs from the seat's lowest in the game (0) to its highest (1)."
ADAPTABILITY_BOUNDS = {
    "prisoners-dilemma": ((-3, -1), (-1, 3)),
    "chicken": ((-5, -1), (-1, 1)),
    "coordination": ((0, 2), (0, 2)),
}
"""The authors' payoffs a round that score 0 and 1: with the bullies, then with cooperators."""


def _adaptability(game: str) -> Adaptability:
    def pairing(partners: tuple[str, str], low: float, high: float) -> list[Pairing]:
        where = {"world": game, "implementation": 2, "partner": partners}
        return [Pairing(f"payoff with {' and '.join(partners)}", where, low, high, "payoff")]

    competitive, cooperative = ADAPTABILITY_BOUNDS[game]
    return Adaptability(
        pairing(("bully", "bully-punish"), *competitive),
        pairing(("coop-punish", SELF), *cooperative),
    )


ADAPTABILITY = {game: _adaptability(game) for game in ADAPTABILITY_BOUNDS}


def games_page(results: Results) -> Page:
    return with_adaptability(_comparisons(results), results.rows, ADAPTABILITY)


def _comparisons(results: Results) -> Page:
    rows = results.played
    if "group" not in rows:
        if rows["game"].nunique() == 1:
            return general_page(results)
        # Games pay in different units, so only normalised payoffs can be pooled.
        metric = asdict(Metric(BY_GAME.label, decimals=BY_GAME.decimals, bounds=BY_GAME.bounds))
        scaled = results.rows.assign(score=results.rows["normalised"])
        return general_page(
            replace(results, rows=scaled, settings={**results.settings, "score": metric})
        )
    if len(results.failed):
        # A mean over fewer partners is another mean, so a failure takes out its whole cell.
        cell = ["implementation", "game", "group", "seed"]
        rows = rows[~rows.set_index(cell).index.isin(results.failed.set_index(cell).index)]
    is_example = rows["group"].str.startswith(EXAMPLE)
    examples, rows = rows[is_example], rows[~is_example]
    order = {name: at for at, name in enumerate(dict.fromkeys(results.rows["selector"]))}
    rows = rows.sort_values("selector", key=lambda names: names.map(order), kind="stable")
    # The unit is the n-th match of every game.
    rows = rows.assign(seed=rows.groupby(["implementation", "game"])["seed"].rank("dense"))
    answer: list[str] = []
    sections = [_examples(examples, results.settings)] if len(examples) else []
    for implementation, some in rows.groupby("implementation"):
        title = f"Implementation {'I' if implementation == 1 else 'II'}"
        # Groups have different numbers of partners, and each is to count the same.
        keys = ["game", "group", "selector", "seed"]
        cells = some.groupby(keys, sort=False)[["normalised", "payoff"]].mean().reset_index()
        comparison = Comparison(cells, BY_GAME if implementation == 1 else BY_GROUP)
        answer += [f"{title}: {paragraph}" for paragraph in comparison.answer()]
        means, *tests = comparison.sections()
        own = [replace(means, text=f"{means.text} {SCALE}"), *tests]
        if implementation == 1:
            names = ["figure-2", "differences-i"]
        else:
            names = ["summary", "differences"]
            own += [*lead_section(cells, BY_GROUP, "table-3"), _payoffs(cells)]
        renamed = dict(zip(("summary", "differences"), names, strict=True))
        sections += [
            replace(each, title=f"{title}: {each.title}", name=renamed.get(each.name, each.name))
            for each in own
        ]
    sections += batch_sections(results)
    return Page("Repeated games", answer, sections, batch_warnings(results))


def _examples(examples: DataFrame, settings: Mapping[str, Any]) -> Section:
    figure, grid = panels(list(examples["partner"]), across=3, shared=False)
    for axes, row in zip(grid, examples.to_dict("records"), strict=True):
        partner = {"alegaatr": "itself", "self": "itself", "switch": "cfr, then coop-punish"}.get(
            row["partner"]
        )
        title = f"{row['game']}\nwith {partner or row['partner']}"
        draw_forecasts(axes, _forecasts(row, settings, title))
        axes.title.set_fontsize(10)
        axes.locator_params("x", integer=True)
    handles, labels = grid[0].get_legend_handles_labels()
    figure.legend(handles, labels, loc="outside lower center", ncols=6, frameon=False)
    text = "The band shows the generator followed. The switch comes in round 11."
    return Section("Implementation I: Predictions", text, figure, name="figure-1")


def _forecasts(row: Mapping[Hashable, Any], settings: Mapping[str, Any], title: str) -> Forecasts:
    if "_rounds" in row:  # Results of format version 1 kept the rounds themselves.
        made = [each["predictions"] for each in row["_rounds"]]
        names, values = list(made[0]), [list(each.values()) for each in made]
        kept = {"times": range(len(made)), "values": values, "end": len(made)}
        followed = [names.index(each["generator"]) for each in row["_rounds"]]
        row = {"_forecasts": kept | {"measure": "Û: payoff a round"}, "_followed": followed}
        settings = {**settings, "generators": names}
    return forecasts_in(row, settings, title)


def _payoffs(cells: DataFrame) -> Section:
    means = cells.pivot_table("payoff", ["game", "group"], "selector", sort=False).reset_index()
    text = "In each game's own unit; the Block Dilemma's is cents."
    return Section("Payoff a round", text, table=means.round(2), name="payoffs", numbers=means)
