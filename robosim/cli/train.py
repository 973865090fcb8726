"""`robosim train`."""

from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Option

from robosim.cli import options
from robosim.cli.progress import with_progress


def train(
    out: Annotated[Path, Option(metavar="FILE", help="Where to write the model.")],
    selector: Annotated[
        str,
        Option(metavar="NAME", help="alegaatr (its variants share the model) or alegaatr-plus."),
    ] = "alegaatr",
    worlds: Annotated[
        int | None,
        Option(metavar="N", help="Random worlds (16 beside five custom ones; 4000 for plus)."),
    ] = None,
    paces: Annotated[
        str | None,
        Option(metavar="A,B", help="The bystanders' paces in seconds (2,3,6; 1.5 to 14 for plus)."),
    ] = None,
    seed: Annotated[int, Option(metavar="N", help="Another number gives other worlds.")] = 0,
    jobs: options.Jobs = None,
    plugin: options.Plugins = None,
    force: Annotated[bool, Option("--force", help="Replace FILE if it exists.")] = False,
) -> None:
    """Train a model, for use with --model."""
    from robosim import api
    from robosim.aat.model import Model
    from robosim.files.disk import check_writable

    check_writable(out, replace=force)
    model = api.train(
        selector,
        worlds=worlds,
        paces=None if paces is None else paces.split(","),
        seed=seed,
        jobs=jobs,
        plugins=plugin,
        progress=partial(with_progress, description="Training"),
    )
    model.save(out)
    if isinstance(model, Model):
        print(f"{'generator':16}{'samples':>8}{'U':>7}")
        for name, samples in zip(model.repertoire.names, model.samples, strict=True):
            print(f"{name:16}{len(samples.correction):8}{samples.baseline:7.2f}")
    print(f"Wrote {out} (model {model.digest}).")
