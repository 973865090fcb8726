"""`robosim aatention`."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from robosim.aat.seeds import MAX_SEED
from robosim.cli import options
from robosim.cli.progress import with_progress
from robosim.core.settings import load_scenario
from robosim.core.simulator import Simulator
from robosim.core.training import Training
from robosim.domains import find_domain
from robosim.errors import InputError
from robosim.files.disk import check_writable
from robosim.files.extras import require_extra
from robosim.learning.aatention.training import trainers
from robosim.learning.aatention.training.experience import Target, collect
from robosim.learning.aatention.training.lessons import Lesson

commands = typer.Typer(no_args_is_help=True)

SOURCES = "junior-high,games:chicken"
Seed = Annotated[int, Option(metavar="N", min=0, max=MAX_SEED, help="Decides worlds and weights.")]


@commands.command()
def train(
    out: Annotated[Path, Option(metavar="FILE", help="Where to write the network.")],
    domains: Annotated[
        str, options.list_of("DOMAIN[:SCENARIO]", "Where it is to learn.")
    ] = SOURCES,
    target: Annotated[
        Target, Option(case_sensitive=False, help="What it learns to predict.")
    ] = Target.CHECKERS,
    worlds: Annotated[
        int | None, Option(metavar="N", min=1, max=200_000, help="To play in each domain.")
    ] = None,
    steps: Annotated[
        int | None, Option(metavar="N", min=1, max=10**7, help="Of gradient descent, at most.")
    ] = None,
    seed: Seed = 0,
    plugin: options.Plugins = None,
    jobs: options.Jobs = None,
    force: options.Force = False,
) -> None:
    """Train a network, for 'robosim DOMAIN train --selector alegaaatr --warm-start FILE'."""
    require_extra("train", "training a network")
    check_writable(out, replace=force)
    plans = _trainings(domains, plugin, worlds=worlds, seed=seed, jobs=jobs)
    sources = {name: collect(plan, target).examples() for name, plan in plans.items()}
    progress = partial(with_progress, description="Training")
    network = trainers.teach(sources, seed, steps, progress=progress)
    network.save(out)
    print(f"Squared error on held-out episodes, as a share of that of the {target}' means:")
    for name, examples in sources.items():
        print(f"  {name}: {Lesson.of(network, examples).relative_error(network.weights):.2f}")
    print(f"Wrote {out}.")


def _trainings(
    typed: str, plugins: Sequence[Path] | None, **amounts: int | None
) -> dict[str, Training]:
    """By DOMAIN[:SCENARIO], of which `typed` has some between commas."""
    plans = {}
    for each in filter(None, map(str.strip, typed.split(","))):
        name, colon, scenario = map(str.strip, each.partition(":"))
        domain = find_domain(name, plugins)
        label = domain.name + colon + scenario
        progress = partial(with_progress, description=f"Playing {domain.name}")
        world = load_scenario(domain, scenario or None)
        plans[label] = Training(Simulator(domain), world, progress=progress, **amounts)  # type: ignore[arg-type]
    if not plans:
        raise InputError(f"--domains: names none; give some, such as {SOURCES}")
    return plans
