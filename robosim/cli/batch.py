"""`robosim batch` and `robosim report`, and the parts that every domain's batch command shares."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Argument, Option

from robosim.cli import options
from robosim.cli.progress import with_progress
from robosim.errors import InputError

if TYPE_CHECKING:
    from robosim.lab.page import Page
    from robosim.lab.store import Results

commands = typer.Typer()

PAGES = {
    "table": "robosim.domains.table.report:table_page",
    "games": "robosim.domains.games.report:games_page",
    "pursuit": "robosim.domains.pursuit.report:pursuit_page",
}
"""For each domain, its function from Results to Page."""

Out = Annotated[Path, Option(metavar="DIR", help="The folder for results; the same one resumes.")]
Cluster = Annotated[str | None, Option(metavar="ADDRESS", help="Run on this dask scheduler.")]
WallLimit = Annotated[
    int,
    Option(metavar="SECONDS", min=1, max=10**6, help="Real time after which an episode fails."),
]


def _list_of(metavar: str, words: str, *flags: str) -> Any:
    return Option(*flags, metavar=f"{metavar},...", help=words)


@commands.command()
def batch(
    experiment: Annotated[
        str | None,
        Argument(help="A TOML file, or a bundled one such as baselines. Options override it."),
    ] = None,
    selectors: Annotated[
        list[str] | None,
        _list_of("NAME", "The rest are tested against the first. Sweep as NAME:OPTION=A/B."),
    ] = None,
    bystanders: Annotated[
        list[str] | None, _list_of("KIND", "(The paper's three, or each scenario's own.)")
    ] = None,
    paces: Annotated[
        list[str] | None, _list_of("SECONDS", "Mean times for a move (4).", "--pace", "--paces")
    ] = None,
    scenarios: Annotated[
        list[str] | None, _list_of("NAME", "random, bundled, bundled names, files or folders.")
    ] = None,
    worlds: Annotated[int | None, Option(metavar="N", help="Seeds a scenario (100).")] = None,
    seed: Annotated[int | None, Option(metavar="N", help="Picks the set of worlds (0).")] = None,
    time_limit: options.TimeLimit = None,
    needs_help: options.NeedsHelp = False,
    model: options.ModelFiles = None,
    plugin: options.Plugins = None,
    out: Out = Path("robosim-results"),
    jobs: options.Jobs = None,
    cluster: Cluster = None,
    wall_limit: WallLimit = 120,
) -> None:
    """Compare selectors on the same worlds, and write a report."""
    from robosim.domains.table.experiment import Experiment, Plan, load_experiment
    from robosim.domains.table.plugins.extending import catalog_with
    from robosim.files.schema import validate

    catalog = catalog_with(plugin)
    lists = {"selectors": selectors, "bystanders": bystanders, "paces": paces}
    given = {
        **{key: ",".join(typed) for key, typed in lists.items() if typed},
        "scenarios": [part for each in scenarios or () for part in _split_paths(each)] or None,
        "worlds": worlds,
        "seed": seed,
        "time_limit": time_limit,
        "needs_help": needs_help or None,
        "models": [str(path) for path in model] if model else None,
    }
    fields = dict(load_experiment(experiment, catalog)) if experiment else {}
    fields |= {key: value for key, value in given.items() if value is not None}
    plan = Plan(validate(Experiment, fields, "options", catalog.bystanders), catalog)
    with resumable():
        results = plan.run(
            out, jobs=jobs, cluster=cluster, wall_limit=wall_limit, progress=with_progress
        )
        conclude(results, out)


def _split_paths(typed: str) -> list[str]:
    return [typed] if Path(typed).exists() else [part.strip() for part in typed.split(",") if part]


@commands.command()
def report(folder: Annotated[Path, Argument(metavar="DIR", help="A batch's folder.")]) -> None:
    """Write the report of a batch again, from its stored results."""
    from robosim.lab.batch import export_episodes
    from robosim.lab.store import read_results

    results = read_results(folder)
    export_episodes(results, folder)
    _publish(results, folder)


@contextmanager
def resumable() -> Iterator[None]:
    """Take SIGTERM like Ctrl-C, which stops the workers, and say how to go on."""
    from robosim.lab.batch import RESUME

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


def conclude(results: "Results", folder: Path) -> None:
    """Write the report and print its summary. The exit status is 1 if an episode failed."""
    _publish(results, folder)
    if len(results.failed):
        first = results.failed.iloc[0]
        print(f"robosim: the first failure: {first['error']}", file=sys.stderr)
        if "command" in first:
            print(f"To repeat it: {first['command']}", file=sys.stderr)
        raise typer.Exit(1)


def _publish(results: "Results", folder: Path) -> None:
    from robosim.lab.page import write_report

    if results.domain not in PAGES:
        raise InputError(f"{folder}: holds results of {results.domain!r}, which has no report")
    module, function = PAGES[results.domain].split(":")
    page: Page = getattr(import_module(module), function)(results)
    path = write_report(page, folder)
    for section in page.sections:
        if section.name == "summary" and section.table is not None:
            print(section.table.to_string(index=False), end="\n\n")
    print(*page.warnings, *page.answer, f"Report: {path}", sep="\n")
