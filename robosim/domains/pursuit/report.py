"""The report of a pursuit batch: the paper's figure 3 and table 5."""

from dataclasses import replace

from robosim.lab.figures.groups import means_figure
from robosim.lab.reports.page import Page, Section
from robosim.lab.reports.paper_table import lead_section
from robosim.lab.reports.report import general_page
from robosim.lab.running.store import Results
from robosim.lab.statistics import POOLED, Design, summarise, unit_means

BY_SIZE = Design(
    "steps",
    "Steps to capture, mixed teams",
    True,
    "size",
    "seed",
    finished="captured",
    bounds=(0, None),
)
BY_TEAM = Design("normalised", "Normalised steps", True, "team", unit="seed", decimals=3)
SCALE = "Steps are normalised from the fewest (0) to the most (1) on the same grid."


def pursuit_page(results: Results) -> Page:
    """The general page over all teams, with the paper's table and figure after its tests."""
    conditions = results.settings["conditions"]
    page = general_page(results, [each for each in conditions if each != "team"])
    if set(conditions) != {"size", "team"}:
        return page
    rows = results.played
    steps = rows["steps"].groupby(rows["size"])
    fewest, most = steps.transform("min"), steps.transform("max")
    rows = rows.assign(normalised=(rows["steps"] - fewest) / (most - fewest).clip(lower=1))
    own = list(lead_section(rows, BY_TEAM, "table-5", SCALE))
    if len(mixed := rows[rows["team"] == "mixed"]):
        summary = summarise(mixed, BY_SIZE).query(f"size != '{POOLED}'")
        figure = means_figure(summary, BY_SIZE, one_scale=False, points=unit_means(mixed, BY_SIZE))
        text = "Means with 95% intervals. An unfinished hunt counts at the limit."
        own.append(Section("Mixed teams", text, figure, summary.round(2), "figure-3", summary))
    leading = ("sweep", "summary", "differences")
    after = sum(each.name.startswith(leading) for each in page.sections)
    return replace(page, sections=[*page.sections[:after], *own, *page.sections[after:]])
