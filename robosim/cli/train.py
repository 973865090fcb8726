"""`robosim train`."""

from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Option

from robosim.cli import options
from robosim.cli.progress import with_progress


def train(
    out: Annotated[Path, Option(metavar="FILE", help="Where to write the model.")],
    worlds: Annotated[
        int | None, Option(metavar="N", help="Random worlds, beside the five custom ones (16).")
    ] = None,
    paces: Annotated[
        str | None, Option(metavar="A,B", help="The bystanders' paces in seconds (2,3,6).")
    ] = None,
    seed: Annotated[int, Option(metavar="N", help="Another number gives other worlds.")] = 0,
    jobs: options.Jobs = None,
    force: Annotated[bool, Option("--force", help="Replace FILE if it exists.")] = False,
) -> None:
    """Train a model, for use with --model."""
    from robosim.files.disk import check_writable
    from robosim.files.schema import validate
    from robosim.table import training

    given = {"worlds": worlds, "paces": paces and paces.split(","), "seed": seed}
    settings = {key: value for key, value in given.items() if value is not None}
    curriculum = validate(training.Curriculum, settings, "options")
    check_writable(out, replace=force)
    progress = partial(with_progress, description="Training")
    model = training.train(curriculum, jobs=jobs or -1, progress=progress)
    model.save(out)
    print(f"{'generator':16}{'samples':>8}{'U':>7}")
    for name, samples in zip(model.repertoire.names, model.samples, strict=True):
        print(f"{name:16}{len(samples.correction):8}{samples.baseline:7.2f}")
    print(f"Wrote {out} (model {model.digest}).")
