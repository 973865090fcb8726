"""A report: one self-contained HTML page, with its figures and tables as files beside it."""

import base64
from collections.abc import Container, Sequence
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

import jinja2
from matplotlib.figure import Figure
from pandas import DataFrame

from robosim.files.disk import write_atomically
from robosim.lab.figures.forecast_figure import render_figure, save_figure
from robosim.lab.tables import made_folder, write_csv, write_latex

REPORT = "report.html"


@dataclass(frozen=True)
class Section:
    title: str
    text: str = ""
    figure: Figure | None = None
    table: DataFrame | None = None
    """Shown as it is, without its index. A column named Command is set as code."""
    name: str = ""
    """If given, the figure is saved as figures/NAME.svg and .pdf, the table as tables/NAME.tex."""
    numbers: DataFrame | None = None
    """The unrounded form of `table`, for tables/NAME.csv."""


@dataclass(frozen=True)
class Page:
    title: str
    answer: Sequence[str]
    """The finding in words, a paragraph each."""
    sections: Sequence[Section]
    warnings: Sequence[str] = ()

    def as_text(self, tables: Container[str], path: Path) -> str:
        """For the terminal: the tables of those names, the findings, and where the page is."""
        shown = (each.table for each in self.sections if each.name in tables)
        lines = [f"{each.to_string(index=False)}\n" for each in shown if each is not None]
        return "\n".join([*lines, *self.warnings, *self.answer, f"Report: {path}"])


def write_report(page: Page, folder: Path) -> Path:
    pictures = [_export(section, folder) for section in page.sections]
    source = (files("robosim_assets") / "report" / "page.html").read_text(encoding="utf-8")
    template = jinja2.Template(source, autoescape=True, trim_blocks=True, lstrip_blocks=True)
    html = template.render(page=page, sections=zip(page.sections, pictures, strict=True))
    write_atomically(folder / REPORT, html.encode(errors="backslashreplace"))
    return folder / REPORT


def _export(section: Section, folder: Path) -> str:
    """Write the section's files, and return its figure as base64 SVG."""
    name, table = section.name, section.table
    if name and table is not None:
        tables = made_folder(folder / "tables")
        write_csv(table if section.numbers is None else section.numbers, tables / f"{name}.csv")
        write_latex(table, tables / f"{name}.tex")
    if section.figure is None:
        return ""
    svg = render_figure(section.figure, "svg")
    if name:
        figures = made_folder(folder / "figures")
        write_atomically(figures / f"{name}.svg", svg)
        save_figure(section.figure, figures / f"{name}.pdf")
    return base64.b64encode(svg).decode()
