"""`robosim batch` and `robosim report`."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from robosim.cli import options
from robosim.cli.progress import with_progress
from robosim.core.domain import MAIN_DOMAIN, Domain
from robosim.core.settings import Settings
from robosim.domains import find_if_known
from robosim.errors import InputError
from robosim.lab import experiment as experiments
from robosim.lab.plan import Plan
from robosim.lab.running.batch import RESUME, export_episodes
from robosim.lab.running.store import RANK_BY, Results, read_results
lazy from robosim.lab.reports.page import write_report
lazy from robosim.lab.reports.report import batch_page

Selectors = Annotated[
    list[str] | None,
    options.list_of("NAME", "The rest are tested against the first. Sweep as NAME:OPTION=A/B."),
]
Scenarios = Annotated[
    list[str] | None, options.list_of("NAME", "Bundled names, files, folders, or 'bundled'.")
]
RankBy = Annotated[
    str | None, Option(metavar="NAME", help="Compare by this measure in place of the score.")
]


def batch(
    domain: Domain,
    settings: Settings,
    vary: Settings,
    sources: Annotated[
        list[str] | None,
        Argument(
            metavar="[EXPERIMENT] [SCENARIO]...",
            help="TOML files or bundled names. Options override an experiment.",
        ),
    ] = None,
    selectors: Selectors = None,
    scenarios: Scenarios = None,
    worlds: Annotated[
        int | None, Option("--worlds", "--trials", metavar="N", help="Seeds a scenario (100).")
    ] = None,
    seed: Annotated[int | None, Option(metavar="N", help="Picks the set of worlds (0).")] = None,
    rank_by: RankBy = None,
    model: options.ModelFiles = None,
    out: Annotated[
        Path | None, Option(metavar="DIR", help="The folder for results; the same one resumes.")
    ] = None,
    jobs: options.Jobs = None,
    cluster: Annotated[
        str | None, Option(metavar="ADDRESS", help="Run on this dask scheduler.")
    ] = None,
    wall_limit: Annotated[
        int,
        Option(metavar="SECONDS", min=1, max=10**6, help="Real time after which an episode fails."),
    ] = 120,
) -> None:
    files = [each for each in sources or () if experiments.is_experiment(domain, each)]
    if len(files) > 1:
        raise InputError(
            f"{files[0]} and {files[1]} are not scenarios; give one experiment at most"
        )
    named = [each for each in sources or () if each not in files]
    given = {
        "selectors": ",".join(selectors) if selectors else None,
        "scenarios": named + [part for each in scenarios or () for part in _paths(each)] or None,
        "worlds": worlds,
        "seed": seed,
        "rank_by": rank_by,
        "models": [str(path) for path in model] if model else None,
        "set": settings,
        "vary": vary,
    }
    asked = experiments.build_experiment(domain, given, "options")
    if files:
        base = experiments.load_experiment(domain, files[0])
    else:
        base = experiments.default_experiment(domain, asked)
    plan = Plan(domain, experiments.overridden(domain, base, asked))
    name = "" if domain.name == MAIN_DOMAIN else f"-{domain.name}"
    out = out or Path(f"robosim{name}-results")
    with resumable():
        results = plan.run(
            out, jobs=jobs, cluster=cluster, wall_limit=wall_limit, progress=with_progress
        )
        _publish(results, out, domain)
    if len(results.failed):
        first = results.failed.iloc[0]
        print(f"robosim: the first failure: {first['error']}", file=sys.stderr)
        print(f"To repeat it: {first['command']}", file=sys.stderr)
        raise typer.Exit(1)


def _paths(typed: str) -> list[str]:
    return [typed] if Path(typed).exists() else [part.strip() for part in typed.split(",") if part]


def report(
    folder: Annotated[Path, Argument(metavar="DIR", help="A batch's folder.")],
    rank_by: RankBy = None,
    plugin: options.Plugins = None,
) -> None:
    results = read_results(folder)
    if rank_by is not None:
        results = replace(results, settings={**results.settings, RANK_BY: rank_by})
    export_episodes(results, folder)
    _publish(results, folder, find_if_known(results.domain, plugin))


@contextmanager
def resumable() -> Iterator[None]:
    """Take SIGTERM like Ctrl-C, which stops the workers, and say how to go on."""
    status = 128 + signal.SIGINT

    def terminate(number: int, frame: object) -> None:
        nonlocal status
        status = 128 + number
        raise KeyboardInterrupt

    previous = signal.signal(signal.SIGTERM, terminate)
    try:
        yield
    except KeyboardInterrupt:
        print(f"robosim: stopped. {RESUME}", file=sys.stderr)
        raise typer.Exit(status) from None
    finally:
        signal.signal(signal.SIGTERM, previous)


def _publish(results: Results, folder: Path, domain: Domain | None) -> None:
    """Write the report and print its summary."""
    page = batch_page(results, domain)
    path = write_report(page, folder)
    print(page.as_text(["summary"], path))
