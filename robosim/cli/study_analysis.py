"""The commands of `robosim study` that analyse its data. Their imports take a second each."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from robosim.cli import options
from robosim.study.data.records import read_stations

Folders = Annotated[
    list[Path],
    Argument(metavar="DIR...", help="Each station's folder. The files are written in the first."),
]
PRINTED = ("summary", "answering", "table-4", "orders", "exclusions")


def report(folders: Folders, plugin: options.Plugins = None) -> None:
    """Analyse the study as its design calls for, in DIR/report."""
    from robosim.study.analysis.measures import Dataset
    from robosim.study.analysis.report.page import publish

    page, path = publish(Dataset(read_stations(folders, plugin), plugin), folders)
    for section in page.sections:
        if section.name in PRINTED and section.table is not None:
            print(section.table.to_string(index=False), end="\n\n")
    print(*page.warnings, *page.answer, f"Report: {path}", sep="\n")


def export(
    folders: Folders,
    force: Annotated[bool, Option("--force", help="Replace the last export.")] = False,
    plugin: options.Plugins = None,
) -> None:
    """Write tidy CSV files and their codebook, in DIR/export."""
    from robosim.study.analysis import export

    print(f"Exported to {export.export(read_stations(folders, plugin), folders, force)}")


COMMANDS = (report, export)
