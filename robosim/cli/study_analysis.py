"""The commands of `robosim study` that analyse its data. Their imports take a second each."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from robosim.cli import options
from robosim.cli.progress import with_progress
from robosim.domains import find_domain
from robosim.errors import InputError
from robosim.files.disk import check_writable
from robosim.study.data.outputs import FIT, claim_output
from robosim.study.data.records import read_stations
lazy from robosim.study.analysis import planning
lazy from robosim.study.analysis.bystanders import fitting
lazy from robosim.study.analysis.export import export as export_study
lazy from robosim.study.analysis.measures import Dataset
lazy from robosim.study.analysis.report.page import publish

Folders = Annotated[
    list[Path],
    Argument(metavar="DIR...", help="Each station's folder. The files are written in the first."),
]
PRINTED = ("summary", "answering", "table-4", "orders", "exclusions")


def report(folders: Folders, plugin: options.Plugins = None) -> None:
    """Analyse the study as its design calls for, in DIR/report."""
    page, path = publish(Dataset(read_stations(folders, plugin), plugin), folders)
    print(page.as_text(PRINTED, path))


def export(
    folders: Folders,
    force: Annotated[bool, Option("--force", help="Replace the last export.")] = False,
    plugin: options.Plugins = None,
) -> None:
    """Write tidy CSV files and their codebook, in DIR/export."""
    print(f"Exported to {export_study(read_stations(folders, plugin), folders, force)}")


def power(
    folders: Annotated[
        list[Path], Argument(metavar="DIR...", help="The study's folder, or each station's.")
    ],
    effect: Annotated[
        float | None,
        Option(metavar="D", help="An effect size, such as 0.5. It needs no pilot."),
    ] = None,
    difference: Annotated[
        float | None,
        Option(metavar="X", help="In the measure's own unit. The pilot gives only the spread."),
    ] = None,
    measure: Annotated[
        str | None,
        Option(metavar="NAME", help="Such as answered, or a question or subscale (the score)."),
    ] = None,
    factor: Annotated[str | None, Option(metavar="NAME", help="Only this one's test.")] = None,
    wanted: Annotated[
        float, Option("--power", metavar="SHARE", help="The chance of finding the effect.")
    ] = 0.8,
    plugin: options.Plugins = None,
) -> None:
    """Estimate the participants needed, from the pilots or from a stated effect."""
    wanted = wanted / 100 if wanted >= 50 else wanted
    if not 0.5 <= wanted <= 0.99:
        raise InputError("--power: should be from 0.5 to 0.99")
    for name, size in (("--effect", effect), ("--difference", difference)):
        if size is not None and not abs(size) < 1e9:
            raise InputError(f"{name}: should be a number below a billion")
    if effect is None:
        estimate = planning.from_pilot(folders, measure or "score", difference, plugin)
    elif difference is not None or measure:
        raise InputError("--effect: uses no pilot, so drop --difference and --measure, or drop it")
    else:
        estimate = planning.from_effect_size(folders[0], effect, plugin)
    table = estimate.only(factor).table(wanted).to_string(index=False)
    print(*estimate.notes, "", table, "", *estimate.footnotes(), sep="\n")


def fit(
    folders: Folders,
    level: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="Only the trials at this level. May be repeated."),
    ] = None,
    force: Annotated[bool, Option("--force", help="Replace the last population.")] = False,
    plugin: options.Plugins = None,
) -> None:
    """Fit simulated people to the bystanders, in DIR/fit, for batch and train."""
    records = read_stations(folders, plugin)
    levels = fitting.known_levels(records, level or ())
    observed = fitting.observe(records, levels)
    path = claim_output(folders, FIT) / fitting.file_name(levels)
    check_writable(path, replace=force)
    population = fitting.fit_population(observed, records.scripted)
    population.save(path)
    trials = sum(len(each.trials) for each in observed)
    print(f"Fitted to {population.fitted_to}: {len(observed)}, with {trials} trials.\n")
    print(fitting.traits_table(population).to_string(index=False, float_format="{:.2f}".format))
    print(f"\nWrote {path}. Give it to run, batch or train as --bystander.", flush=True)
    if len(observed) > 1:
        domain = find_domain(records.protocol.domain, plugin)
        times = fitting.held_out_times(records, observed, domain, with_progress)
        print("\nAs a check, simulated people fitted to each half played the other's trials:\n")
        print(fitting.times_table(times).to_string(index=False, float_format="{:.1f}".format))


COMMANDS = (report, export, power, fit)
