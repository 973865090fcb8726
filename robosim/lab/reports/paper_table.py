"""Differences laid out as in the paper's tables 3 and 5."""

import math
from collections.abc import Iterator

from pandas import DataFrame

from robosim.core.measures import typeset
from robosim.lab.reports.page import Section
from robosim.lab.statistics import ALPHA, Design, tukey_kramer


def lead_section(rows: DataFrame, design: Design, name: str, note: str = "") -> Iterator[Section]:
    """The first group minus each other, a row a condition. Nothing, if there is no other."""
    reference = str(rows[design.group].iloc[0])
    numbers = tukey_kramer(rows, design, reference)
    if numbers.empty:
        return
    numbers["difference"] *= -1
    cells = numbers.assign(cell=list(map(_cell, numbers["difference"], numbers["p"], strict=True)))
    table = cells.pivot_table("cell", design.condition, design.group, "first", sort=False)
    text = (
        f"{design.label} of {reference} minus that of each other {design.group}; "
        f"{'negative' if design.minimise else 'positive'} favours {reference}. "
        f"A star marks Tukey-Kramer p < {ALPHA}. {note}"
    )
    title = f"{reference} minus each {design.group}"
    yield Section(title, text.strip(), table=table.reset_index(), name=name, numbers=numbers)


def _cell(difference: float, p: float) -> str:
    number = typeset(difference, "z.3f")
    if math.isnan(p):
        return number
    star = "*" if p < ALPHA else ""
    return f"{number}{star}, p {'< 0.001' if p < 0.001 else f'= {p:.3f}'}"
