"""A batch: play each trial that the store lacks, and export the rows."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import closing
from pathlib import Path
from typing import Any

from robosim.errors import InputError
from robosim.lab.job import WALL_LIMIT, EpisodeSpec, Job, Play
from robosim.lab.store import STORE, Results, open_store
from robosim.lab.tables import made_folder, write_csv
from robosim.lab.workers import WorkerLostError, on_cluster, on_this_machine

EPISODES = "episodes.csv"
MAX_EPISODES = 250_000
RESUME = "The episodes stored so far are kept; run the same command to go on."

Progress = Callable[[Iterable[Any], int], Iterable[Any]]


def run_batch(
    domain: str,
    settings: Mapping[str, Any],
    trials: Iterable[EpisodeSpec],
    play: Play,
    folder: Path | None = None,
    *,
    jobs: int | None = None,
    cluster: str | None = None,
    wall_limit: float = WALL_LIMIT,
    progress: Progress = lambda items, total: items,
) -> Results:
    """Each row is a trial's columns, then what `play` returned for it, then `error`.

    `settings` is all that decides the results, save the number of trials: a folder is resumed only
    under the same settings. With no folder, nothing is written.
    """
    if folder is not None:
        _claim(folder)
    job = Job(play, wall_limit)
    with open_store(folder) as store:
        store.plan(domain, settings, trials)
        count, pending = store.pending()
        if cluster is None:
            arriving = on_this_machine(job, pending, jobs if count > 1 else 1)
        else:
            arriving = on_cluster(job, pending, cluster)
        try:
            with closing(arriving):
                for number, result in progress(arriving, count):
                    store.add(number, result)
        except WorkerLostError as error:
            raise InputError(f"{error}. {RESUME if folder else ''}".strip()) from error
        results = store.results()
    if folder is not None:
        export_episodes(results, folder)
    return results


def export_episodes(results: Results, folder: Path) -> None:
    write_csv(results.rows.filter(regex="^[^_]"), folder / EPISODES)


def _claim(folder: Path) -> None:
    if not (made_folder(folder) / STORE).exists():
        for name in (EPISODES, "report.html", "figures", "tables"):
            if (folder / name).exists():
                raise InputError(f"{folder}: has its own {name}; choose another --out")
