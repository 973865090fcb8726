"""`robosim train`."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from robosim.cli import options
from robosim.cli.progress import with_progress

if TYPE_CHECKING:
    from robosim.table.catalog import Catalog


def train(
    out: Annotated[Path, Option(metavar="FILE", help="Where to write the model.")],
    selector: Annotated[
        str,
        Option(metavar="NAME", help="alegaatr (its variants share the model) or alegaatr-plus."),
    ] = "alegaatr",
    worlds: Annotated[
        int | None,
        Option(metavar="N", help="Random worlds (16 beside five custom ones; 3200 for plus)."),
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
    from robosim.aat.model import Model
    from robosim.files.disk import check_writable
    from robosim.files.names import match_name
    from robosim.table.plugins.extending import catalog_with

    catalog = catalog_with(plugin)
    trainable = {kind.name: kind.model for kind in catalog.selectors if kind.model is not None}
    model_class = trainable[match_name(selector, trainable, "selector with a model")]
    given = {"worlds": worlds, "paces": paces and paces.split(","), "seed": seed}
    settings = {key: value for key, value in given.items() if value is not None}
    check_writable(out, replace=force)
    trainer = _train_alegaatr if model_class is Model else _train_plus
    print(f"Wrote {out} (model {trainer(settings, catalog, jobs or -1, out)}).")


def _train_alegaatr(settings: dict[str, Any], catalog: "Catalog", jobs: int, out: Path) -> str:
    from robosim.files.schema import validate
    from robosim.table import training

    curriculum = validate(training.Curriculum, settings, "options")
    progress = partial(with_progress, description="Training")
    model = training.train(curriculum, catalog, jobs, progress)
    model.save(out)
    print(f"{'generator':16}{'samples':>8}{'U':>7}")
    for name, samples in zip(model.repertoire.names, model.samples, strict=True):
        print(f"{name:16}{len(samples.correction):8}{samples.baseline:7.2f}")
    return model.digest


def _train_plus(settings: dict[str, Any], catalog: "Catalog", jobs: int, out: Path) -> str:
    from itertools import count

    from robosim.files.schema import validate
    from robosim.table.plus_training.curriculum import PlusCurriculum
    from robosim.table.plus_training.rounds import ROUNDS, train_plus

    curriculum, rounds = validate(PlusCurriculum, settings, "options"), count(1)
    model = train_plus(
        curriculum,
        catalog,
        jobs,
        lambda each, total: with_progress(each, total, f"Round {next(rounds)} of {ROUNDS}"),
    )
    model.save(out)
    return model.digest
