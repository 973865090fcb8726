"""The report of a pursuit batch: the paper's figure 3 and table 5."""

from dataclasses import replace

from robosim.lab.comparison import Comparison, batch_sections, batch_warnings
from robosim.lab.figures import means_figure
from robosim.lab.page import Page, Section
from robosim.lab.paper_table import lead_section
from robosim.lab.statistics import POOLED, Design, summarise
from robosim.lab.store import Results

BY_SIZE = Design("steps", "Steps to capture", True, "size", unit="seed", finished="captured")
BY_TEAM = Design("normalised", "Normalised steps", True, "team", unit="seed", decimals=3)
SCALE = "Steps are normalised from the fewest (0) to the most (1) on the same grid."


def pursuit_page(results: Results) -> Page:
    rows, answer, sections = results.played, [], []
    if len(rows):
        steps = rows["steps"].groupby(rows["size"])
        fewest, most = steps.transform("min"), steps.transform("max")
        rows = rows.assign(normalised=(rows["steps"] - fewest) / (most - fewest).clip(lower=1))
        comparison = Comparison(rows, BY_SIZE)
        answer = comparison.answer()
        sections = [*comparison.sections(), *lead_section(rows, BY_TEAM, "table-5", SCALE)]
    if len(mixed := rows[rows["team"] == "mixed"]):
        summary = summarise(mixed, BY_SIZE).query(f"size != '{POOLED}'")
        design = replace(BY_SIZE, label="Steps to capture, mixed teams")
        figure = means_figure(summary, design, one_scale=False)
        text = "Means with 95% intervals. An unfinished hunt counts at the limit."
        sections.append(Section("Mixed teams", text, figure, summary.round(2), "figure-3", summary))
    return Page("Pursuit", answer, sections + batch_sections(results), batch_warnings(results))
