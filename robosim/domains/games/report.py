"""The report of a games batch: the paper's figures 1 and 2, and its table 3."""

from dataclasses import replace

from pandas import DataFrame

from robosim.domains.games.experiment import EXAMPLE
from robosim.lab.comparison import Comparison, batch_sections, batch_warnings
from robosim.lab.decisions import forecasts_of
from robosim.lab.figures import panels
from robosim.lab.forecast_figure import draw_forecasts
from robosim.lab.page import Page, Section
from robosim.lab.paper_table import lead_section
from robosim.lab.statistics import Design
from robosim.lab.store import Results

BY_GAME = Design("normalised", "Normalised payoff", False, "game", unit="seed", decimals=3)
BY_GROUP = replace(BY_GAME, condition="group")
SCALE = "A normalised payoff runs from the seat's lowest in the game (0) to its highest (1)."


def games_page(results: Results) -> Page:
    rows = results.played
    examples, rows = rows[rows["group"] == EXAMPLE], rows[rows["group"] != EXAMPLE]
    answer: list[str] = []
    sections = [_examples(examples)] if len(examples) else []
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


def _examples(examples: DataFrame) -> Section:
    figure, grid = panels(list(examples["partner"]), across=3, shared=False)
    for axes, row in zip(grid, examples.to_dict("records"), strict=True):
        partner = {"alegaatr": "itself", "switch": "cfr, then coop-punish"}.get(row["partner"])
        title = f"{row['game']}\nwith {partner or row['partner']}"
        draw_forecasts(axes, forecasts_of(row["_rounds"], "Û: payoff a round", "Round", title))
        axes.title.set_fontsize(10)
        axes.locator_params("x", integer=True)
    handles, labels = grid[0].get_legend_handles_labels()
    figure.legend(handles, labels, loc="outside lower center", ncols=6, frameon=False)
    text = "The band shows the generator followed. The switch comes in round 11."
    return Section("Implementation I: Predictions", text, figure, name="figure-1")


def _payoffs(cells: DataFrame) -> Section:
    means = cells.pivot_table("payoff", ["game", "group"], "selector", sort=False).reset_index()
    text = "In each game's own unit; the Block Dilemma's is cents."
    return Section("Payoff a round", text, table=means.round(2), name="payoffs", numbers=means)
