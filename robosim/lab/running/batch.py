"""A batch: play each trial that the store lacks, and export the rows."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from pathlib import Path
from typing import Any

from robosim.core.training import Progress, unreported
from robosim.errors import InputError
from robosim.lab.running.job import WALL_LIMIT, EpisodeSpec, Job, Play
from robosim.lab.running.replay_check import difference, replay_sample
from robosim.lab.running.store import STORE, Results, Store, open_store
from robosim.lab.running.workers import Played, Pool, WorkerLostError, on_cluster, on_this_machine
from robosim.lab.tables import made_folder, write_csv

EPISODES = "episodes.csv"
MAX_EPISODES = 250_000
RESUME = "The episodes stored so far are kept; run the same command to go on."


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
    progress: Progress = unreported,
) -> Results:
    """Each row is a trial's columns, then what `play` returned for it, then `error`.

    `settings` is all that decides the results, save the number of trials: a folder is resumed only
    under the same settings, and only if a sample of its episodes replays exactly. With no folder,
    nothing is written.
    """
    if folder is not None:
        claim(folder)
    job = Job(play, wall_limit)
    workers = on_this_machine(job, jobs) if cluster is None else on_cluster(job, cluster)
    with open_store(folder) as store:
        store.check_settings(domain, settings)
        try:
            with workers as pool:
                _check_replays(store, pool, progress)
                store.plan(domain, settings, trials)
                count, pending = store.pending()
                for _ in progress(_stored(pool.play(pending), store), count):
                    pass
        except WorkerLostError as error:
            raise InputError(f"{error}. {RESUME if folder else ''}".strip()) from error
        results = store.results()
    if folder is not None:
        export_episodes(results, folder)
    return results


def _stored(arriving: Iterable[Played], store: Store) -> Iterator[object]:
    """Store the results as they arrive, and yield each for the progress bar to count."""
    for played in arriving:
        store.add(played)
        yield from played


def _check_replays(store: Store, pool: Pool, progress: Progress) -> None:
    sample = dict(replay_sample(store.finished()))
    if not sample:
        return
    for number, row in progress(chain.from_iterable(pool.play(sample.items())), len(sample)):
        if change := difference(store.result(number), row):
            trial = sample[number]
            raise InputError(
                f"{store.name}: a stored episode no longer plays the same ({change}). A plug-in, "
                "or a file or module that it uses, has changed or draws unseeded random numbers; "
                f"choose another --out. The episode: {trial.get('command', trial)}"
            )


def export_episodes(results: Results, folder: Path) -> None:
    write_csv(results.rows.filter(regex="^[^_]"), folder / EPISODES)


def claim(folder: Path, ours: str = STORE) -> None:
    """Refuse a folder whose files would be replaced, unless `ours` shows that we wrote them."""
    if not (made_folder(folder) / ours).exists():
        for name in (EPISODES, "report.html", "figures", "tables"):
            if (folder / name).exists():
                raise InputError(f"{folder}: has its own {name}; choose another --out")
