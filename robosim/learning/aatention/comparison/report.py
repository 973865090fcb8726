"""The whole comparison, as a page and as Markdown."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from robosim.core.training import Progress
from robosim.lab.markdown import markdown_table
from robosim.lab.reports.page import Page, Section, write_report
from robosim.lab.tables import write_csv
from robosim.learning.aatention.comparison.beds import Bed
from robosim.learning.aatention.comparison.entrants import Entrant, entrants_of
from robosim.learning.aatention.comparison.running import TRAININGS, Comparison
from robosim.learning.aatention.comparison.tables import Outcome, sections
from robosim.learning.aatention.network import SOURCES

METHOD = (
    "Every selector plays the same worlds, which three trainings share out. In brackets are 95% "
    "intervals from a paired bootstrap over trainings and worlds, not corrected for their number. "
    "A share is left out where there is no clear lead to share. ↓ marks a cost."
)


def compared(
    comparison: Comparison, beds: Sequence[Bed], each_source: bool, progress: Progress
) -> list[Section]:
    """It also writes episodes.csv."""
    cells = [(bed, entrant) for bed in beds for entrant in entrants_of(bed, each_source)]
    played: dict[Bed, dict[Entrant, pd.DataFrame]] = {bed: {} for bed in beds}
    for bed, entrant in progress(cells, len(cells)):
        played[bed][entrant] = comparison.episodes(bed, entrant)
    episodes = pd.concat([rows for each in played.values() for rows in each.values()])
    write_csv(episodes, comparison.folder / "episodes.csv")
    errors = pd.DataFrame(
        comparison.network(SOURCES, seed).training["errors"] for seed in range(TRAININGS)
    )
    errors = errors.map("{:.2f}".format).rename_axis("Training").reset_index()
    title = "The network's held-out squared error, as a share of that of each checker's mean"
    outcomes = [Outcome(bed, rows) for bed, rows in played.items()]
    return [*sections(outcomes), Section(title, table=errors, name="errors")]


def write_page(parts: Sequence[Section], folder: Path) -> Path:
    return write_report(Page("AATention against its controls", [METHOD], parts), folder)


def as_markdown(parts: Sequence[Section]) -> str:
    tables = [f"### {e.title}\n\n{markdown_table(e.table)}" for e in parts if e.table is not None]
    return "\n\n".join([METHOD, *tables])
