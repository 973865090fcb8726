"""`robosim benchmark`."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from robosim import api
from robosim.cli import options
from robosim.cli.batch import resumable
from robosim.cli.progress import with_progress
from robosim.lab.benchmark.report import as_headline, as_markdown, as_text
from robosim.lab.markdown import Passage
from robosim.lab.reports.page import REPORT

PASSAGES = {"benchmark": as_markdown, "headline": as_headline}


def benchmark(
    selectors: Annotated[
        list[str] | None,
        options.list_of("NAME", "Those to score (alegaatr-plus, alegaatr and three bandits)."),
    ] = None,
    against: Annotated[
        str | None, Option(metavar="NAME", help="The one that all are compared with (alegaatr).")
    ] = None,
    plugin: Annotated[
        list[Path] | None, Option(metavar="FILE.py", help="Enter the selectors of this file.")
    ] = None,
    model: Annotated[
        list[Path] | None,
        Option(
            metavar="FILE|DIR",
            help="In place of the shipped ones. Several trainings of a selector are pooled.",
        ),
    ] = None,
    beside: Annotated[
        list[Path] | None,
        Option(metavar="FILE|DIR", help="Models to enter under this name, beside the others."),
    ] = None,
    domains: Annotated[
        list[str] | None, options.list_of("NAME", "Only these domains or parts.")
    ] = None,
    partners: Annotated[
        str | None, Option(metavar="training|held-out", help="Only the tasks with these.")
    ] = None,
    seed: Annotated[
        int | None, Option(metavar="N", help="Other worlds than the suite's, to develop on.")
    ] = None,
    worlds: Annotated[
        int | None, Option(metavar="N", help="For each task, in place of the suite's number.")
    ] = None,
    out: Annotated[
        Path, Option(metavar="DIR", help="The folder for results. What it holds is reused.")
    ] = Path("robosim-benchmark"),
    write: Annotated[
        list[Path] | None,
        Option(
            metavar="FILE.md",
            help="Put the tables between <!-- begin benchmark --> and <!-- end benchmark -->, "
            "or a short one between such lines for 'headline'. May be repeated.",
        ),
    ] = None,
    jobs: options.Jobs = None,
) -> None:
    passages = [Passage(path, *PASSAGES) for path in write or ()]
    with resumable():
        standings = api.benchmark(
            selectors,
            against=against,
            plugins=plugin,
            models=model,
            beside=beside,
            domains=domains,
            partners=partners,
            seed=seed,
            worlds=worlds,
            out=out,
            jobs=jobs,
            progress=with_progress,
        )
    print(as_text(standings), f"Report: {out / REPORT}", sep="\n")
    if standings.failed:
        raise typer.Exit(1)
    for passage in passages:
        passage.write(PASSAGES[passage.name](standings))
