"""`robosim train` and `robosim samples`."""

from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from robosim import api
from robosim.aat.model import Model
from robosim.cli import options
from robosim.cli.progress import with_progress
from robosim.core.domain import Domain
from robosim.core.settings import Settings
from robosim.files.disk import check_writable
from robosim.lab.tables import write_csv


def train(
    domain: Domain,
    settings: Settings,
    vary: Settings,
    out: Annotated[Path, Option(metavar="FILE", help="Where to write the model.")],
    scenario: options.ScenarioName = None,
    selector: Annotated[
        str, Option(metavar="NAME", help="Whose model. AlegAATr's variants share one.")
    ] = Model.kind,
    worlds: Annotated[
        int | None,
        Option("--worlds", "--runs", metavar="N", help="How much to play; the docs have defaults."),
    ] = None,
    seed: Annotated[int, Option(metavar="N", help="Another number gives other worlds.")] = 0,
    warm_start: Annotated[
        str | None,
        Option(
            metavar="SELECTOR|FILE",
            help="Whom alegaatr-plus first imitates, or a network from 'aatention train'.",
        ),
    ] = None,
    jobs: options.Jobs = None,
    force: options.Force = False,
) -> None:
    check_writable(out, replace=force)
    model = api.train(
        selector,
        scenario=scenario,
        domain=domain,
        worlds=worlds,
        seed=seed,
        jobs=jobs,
        warm_start=warm_start,
        progress=partial(with_progress, description="Training"),
        set=settings,
        vary=vary,
    )
    model.save(out)
    if isinstance(model, Model):
        width = max(14, *map(len, model.repertoire.names)) + 2
        print(f"{'generator':{width}}{'samples':>8}{'U':>7}")
        for name, each in zip(model.repertoire.names, model.samples, strict=True):
            print(f"{name:{width}}{len(each.correction):8}{each.baseline:7.2f}")
    print(f"Wrote {out} (model {model.digest}).")


def samples(
    domain: Domain,
    settings: Settings,
    out: Annotated[Path, Option(metavar="FILE", help="The CSV file to write.")],
    model: Annotated[Path | None, Argument(help="A model file (the shipped one).")] = None,
    scenario: Annotated[
        str | None, Option(metavar="NAME", help="Where each scenario has its own model.")
    ] = None,
    force: options.Force = False,
) -> None:
    check_writable(out, replace=force)
    opened = api.load_model(model, scenario=scenario, domain=domain, set=settings)
    table = api.training_samples(opened)
    write_csv(table, out)
    print(f"Wrote {len(table):,} samples to {out}.")
