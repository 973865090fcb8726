"""`robosim aatention`."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from robosim.aat.seeds import MAX_SEED
from robosim.cli import options
from robosim.cli.batch import resumable
from robosim.cli.progress import with_progress
from robosim.core.simulator import Simulator
from robosim.core.training import Training
from robosim.domains import find_domain
from robosim.errors import InputError
from robosim.files.disk import check_writable
from robosim.files.extras import require_extra
from robosim.lab.markdown import Passage
from robosim.learning.aatention.comparison.beds import find_beds, open_place
from robosim.learning.aatention.comparison.running import Comparison
from robosim.learning.aatention.network import SOURCES
from robosim.learning.aatention.training import trainers
from robosim.learning.aatention.training.experience import Target, collect
lazy from robosim.learning.aatention.comparison.report import as_markdown, compared, write_page

commands = typer.Typer(no_args_is_help=True)

Seed = Annotated[int, Option(metavar="N", min=0, max=MAX_SEED, help="Decides worlds and weights.")]


@commands.command()
def train(
    out: Annotated[Path, Option(metavar="FILE", help="Where to write the network.")],
    domains: Annotated[
        str, options.list_of("DOMAIN[:SCENARIO]", "Where it is to learn.")
    ] = ",".join(SOURCES),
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
    find = partial(find_domain, plugins=plugin)
    places = {name: rest for name, *rest in (open_place(each, find) for each in _listed(domains))}
    sources = {}
    for name, (domain, scenario) in places.items():
        playing = partial(with_progress, description=f"Playing {domain.name}")
        plan = Training(Simulator(domain), scenario, {}, worlds, seed, jobs, playing)
        sources[name] = collect(plan, target).examples()
    network = trainers.teach(sources, seed, steps, partial(with_progress, description="Training"))
    network.save(out)
    print(f"Squared error on held-out episodes, as a share of that of the {target}' means:")
    for name, error in network.training["errors"].items():
        print(f"  {name}: {error:.2f}")
    print(f"Wrote {out}.")


@commands.command()
def compare(
    out: Annotated[
        Path, Option(metavar="DIR", help="The folder for results. What it holds is reused.")
    ] = Path("robosim-aatention"),
    domains: Annotated[
        str | None, options.list_of("DOMAIN[:SCENARIO]", "Only these, your own included.")
    ] = None,
    worlds: Annotated[
        int | None, Option(metavar="N", min=2, max=1000, help="For each condition and training.")
    ] = None,
    seed: Annotated[int, Option(metavar="N", min=0, max=MAX_SEED, help="Picks the worlds.")] = 0,
    each_source: Annotated[
        bool, Option("--each-source", help="Add networks trained in JHG alone and Chicken alone.")
    ] = False,
    write: Annotated[
        Path | None,
        Option(
            metavar="FILE.md",
            help="Put the tables between <!-- begin aatention --> and <!-- end aatention -->.",
        ),
    ] = None,
    plugin: options.Plugins = None,
    jobs: options.Jobs = None,
) -> None:
    """Remake the paper's tables IV and V, with more domains and with controls."""
    require_extra("train", "the comparison")
    passage, find = write and Passage(write, "aatention"), partial(find_domain, plugins=plugin)
    beds = find_beds([] if domains is None else _listed(domains), find, worlds)
    with resumable():
        sections = compared(Comparison(out, find, seed, jobs), beds, each_source, with_progress)
    if passage:
        passage.write(as_markdown(sections))
    print(as_markdown(sections), f"Report: {write_page(sections, out)}", sep="\n\n")


def _listed(typed: str) -> list[str]:
    if not (names := list(filter(None, map(str.strip, typed.split(","))))):
        raise InputError(f"--domains: names none; give some, such as {','.join(SOURCES)}")
    return names
