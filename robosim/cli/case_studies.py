"""What `robosim games` and `robosim pursuit` share."""

import json
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Protocol

from typer import Option

from robosim.cli.batch import conclude, resumable
from robosim.cli.progress import with_progress
from robosim.errors import InputError

if TYPE_CHECKING:
    from robosim.lab.job import EpisodeSpec, Row

WALL_LIMIT = 900
"""Seconds for an episode, which may include training a model."""

Seed = Annotated[int, Option(metavar="N", min=0, max=2**63 - 1, help="Decides all luck.")]
SetSeed = Annotated[int, Option(metavar="N", min=0, max=10**8, help="Picks the set of episodes.")]
Plot = Annotated[Path | None, Option(metavar="FILE", help="Save the Û plot: .png, .svg or .pdf.")]
ModelFile = Annotated[Path | None, Option(metavar="FILE", help="A model from 'train'.")]
ModelOut = Annotated[Path, Option(metavar="FILE", help="Where to write the model.")]
Force = Annotated[bool, Option("--force", help="Replace FILE if it exists.")]
Trials = Annotated[int, Option(metavar="N", min=1, max=100_000, help="Episodes a condition.")]
Selectors = Annotated[
    str | None, Option(metavar="NAME,...", help="The rest are tested against the first.")
]


class Experiment(Protocol):
    def settings(self) -> "Row": ...

    def trials(self, count: int) -> Iterable["EpisodeSpec"]: ...

    def play(self, trial: "EpisodeSpec") -> "Row": ...


def split(typed: str | None, default: Iterable[str]) -> list[str]:
    return [part.strip() for part in (typed or "").split(",") if part.strip()] or list(default)


def compare(
    domain: str,
    experiment: Experiment,
    count: int,
    out: Path,
    jobs: int | None,
    cluster: str | None,
) -> None:
    from robosim.lab.batch import MAX_EPISODES, run_batch

    trials = list(islice(experiment.trials(count), MAX_EPISODES + 1))
    if len(trials) > MAX_EPISODES:
        raise InputError(f"this is over the limit of {MAX_EPISODES:,} episodes; lower --trials")
    with resumable():
        results = run_batch(
            domain,
            experiment.settings(),
            trials,
            experiment.play,
            out,
            jobs=jobs,
            cluster=cluster,
            wall_limit=WALL_LIMIT,
            progress=with_progress,
        )
        conclude(results, out)


def save_plot(path: Path, rows: Sequence[Mapping[str, Any]], *labels: str) -> None:
    """`labels` are the measure, the unit of time and the title."""
    from robosim.lab.decisions import forecasts_of
    from robosim.lab.forecast_figure import forecast_figure, save_figure

    save_figure(forecast_figure(forecasts_of(rows, *labels)), path)


def show(summary: Mapping[str, Any], lines: Iterable[str], as_json: bool) -> None:
    print(json.dumps(summary) if as_json else "\n".join(line.rstrip() for line in lines))


def predicted(row: Mapping[str, Any]) -> str:
    value = row["predictions"].get(row["generator"])
    return "" if value is None else f"predicted {value:.2f}"
