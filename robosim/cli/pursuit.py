"""`robosim pursuit`."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Option

from robosim.cli import case_studies as shared
from robosim.cli import options
from robosim.cli.batch import Cluster, Out

commands = typer.Typer(help="The paper's predators and prey.", no_args_is_help=True)

StepLimit = Annotated[
    int, Option(metavar="N", min=1, max=100_000, help="When an unfinished hunt ends.")
]


@commands.command()
def run(
    size: Annotated[str, Option(metavar="N|WxH", help="The grid.")] = "10",
    selector: Annotated[
        str, Option(metavar="NAME", help="alegaatr, or a predator such as team-aware.")
    ] = "alegaatr",
    team: Annotated[
        str,
        Option(
            metavar="KIND",
            help="deterministic, non-deterministic, mixed, one predator, or three with commas.",
        ),
    ] = "mixed",
    step_limit: StepLimit = 1000,
    seed: shared.Seed = 0,
    model: shared.ModelFile = None,
    plot: shared.Plot = None,
    force: shared.Force = False,
    as_json: options.Json = False,
) -> None:
    """Run one hunt, and print what happened."""
    from robosim.aat.selectors.kinds import parse_selector
    from robosim.domains.pursuit import start
    from robosim.domains.pursuit.episode import Hunt
    from robosim.files.disk import check_writable
    from robosim.lab.decisions import decision_rows

    hunt = Hunt(*start.parse_size(size), start.draw_teammates(team, seed), seed, step_limit)
    if plot:
        check_writable(plot, replace=force)
    hunted = start.start_hunt(hunt, selector, start.open_model(model) if model else None).finish()
    summary: dict[str, Any] = {
        "captured": hunted.episode.captured,
        "steps": hunted.episode.tick,
        "size": f"{hunt.width}x{hunt.height}",
        "selector": str(parse_selector(selector, start.SELECTOR_KINDS)),
        "teammates": hunt.teammates,
        "seed": seed,
        "decisions": decision_rows(hunted.decisions),
    }
    if plot:
        measure = hunted.episode.repertoire.measure
        shared.save_plot(plot, summary["decisions"], measure, "Step", _title(summary))
    shared.show(summary, _in_words(summary), as_json)


def _title(summary: dict[str, Any]) -> str:
    return f"{summary['size']}: {summary['selector']} with {', '.join(summary['teammates'])}"


def _in_words(summary: dict[str, Any]) -> Iterator[str]:
    yield f"{_title(summary)}, seed {summary['seed']}"
    for generator, stretch in groupby(summary["decisions"], key=lambda row: row["generator"]):
        first = next(stretch)
        yield f"{first['t']:6}  {generator:27}{shared.predicted(first)}"
    ending = "Captured in" if summary["captured"] else "Not captured at the limit of"
    yield f"{ending} {summary['steps']} step{'s' * (summary['steps'] != 1)}."


@commands.command()
def train(
    out: shared.ModelOut,
    runs: Annotated[
        int, Option(metavar="N", min=5, max=2000, help="For each generator, phase and grid.")
    ] = 100,
    seed: shared.SetSeed = 0,
    force: shared.Force = False,
) -> None:
    """Train a model, for use with --model."""
    from robosim.domains.pursuit import training
    from robosim.files.disk import check_writable

    check_writable(out, replace=force)
    model = training.train(runs, seed)
    model.save(out)
    print(f"Wrote {out} (model {model.digest}).")


@commands.command()
def batch(
    sizes: Annotated[str | None, Option(metavar="N|WxH,...", help="The grids (5,10,15).")] = None,
    teams: Annotated[
        str | None, Option(metavar="KIND,...", help="Kinds of team or predators (the three kinds).")
    ] = None,
    selectors: shared.Selectors = None,
    trials: shared.Trials = 100,
    step_limit: StepLimit = 1000,
    seed: shared.SetSeed = 0,
    model: shared.ModelFile = None,
    out: Out = Path("robosim-pursuit-results"),
    jobs: options.Jobs = None,
    cluster: Cluster = None,
) -> None:
    """Compare AlegAATr with the seven predators as the paper does, and write a report."""
    from robosim.domains.pursuit import start
    from robosim.domains.pursuit.experiment import PAPER_SELECTORS, PAPER_SIZES, Experiment
    from robosim.lab.sweep import sweep

    grids = ("{}x{}".format(*start.parse_size(each)) for each in shared.split(sizes, PAPER_SIZES))
    experiment = Experiment(
        list(dict.fromkeys(grids)),
        list(dict.fromkeys(map(start.team_name, shared.split(teams, start.TEAMS)))),
        list(sweep(shared.split(selectors, PAPER_SELECTORS), start.SELECTOR_KINDS)),
        step_limit,
        seed,
        start.open_model(model) if model else None,
    )
    shared.compare("pursuit", experiment, trials, out, jobs, cluster)
