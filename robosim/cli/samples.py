"""`robosim samples`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from robosim.cli import options


def samples(
    out: Annotated[Path, Option(metavar="FILE", help="The CSV file to write.")],
    model: Annotated[Path | None, Argument(help="A model file (the shipped one).")] = None,
    plugin: options.Plugins = None,
    force: Annotated[bool, Option("--force", help="Replace FILE if it exists.")] = False,
) -> None:
    """Export a model's training samples as CSV."""
    from robosim import api
    from robosim.files.disk import check_writable
    from robosim.lab.tables import write_csv

    check_writable(out, replace=force)
    table = api.training_samples(api.load_model(model, plugins=plugin))
    write_csv(table, out)
    print(f"Wrote {len(table):,} samples to {out}.")
