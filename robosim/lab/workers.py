"""Playing numbered trials on this machine's cores or on a dask cluster, in any order."""

import os
import threading
import time
import warnings
from collections.abc import Generator, Iterable
from concurrent.futures.process import BrokenProcessPool
from itertools import islice
from typing import Any

from robosim.errors import InputError
from robosim.lab.job import EpisodeSpec, Job, Row, attempt

Numbered = Iterable[tuple[int, EpisodeSpec]]
Results = Generator[tuple[int, Row], None, None]

CLUSTER_CHUNK = 16
CLUSTER_WAIT_SECONDS = 20


class WorkerLostError(InputError):
    def __init__(self) -> None:
        super().__init__("a worker was killed or lost, perhaps for lack of memory")


def on_this_machine(job: Job, trials: Numbered, jobs: int | None) -> Results:
    from joblib import Parallel, delayed

    pool = Parallel(
        n_jobs=jobs or -1,
        return_as="generator_unordered",
        max_nbytes=None,
        initializer=_end_with_parent,
        initargs=(os.getpid(),),
    )
    results = pool(delayed(_play_chunk)(job, [each]) for each in trials)
    try:
        for chunk in results:
            yield from chunk
    except BrokenProcessPool as error:
        raise WorkerLostError from error
    finally:
        with warnings.catch_warnings(action="ignore"):
            results.close()


def _end_with_parent(parent: int) -> None:
    """A parent that is killed outright cannot stop its workers, so they watch for it."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    if os.name == "posix":  # Elsewhere an orphan keeps the id of its parent.
        threading.Thread(target=watch, daemon=True).start()


def on_cluster(job: Job, trials: Numbered, address: str) -> Results:
    try:
        import distributed
    except ImportError as error:
        raise InputError("--cluster needs dask: pip install distributed") from error
    dask: Any = distributed
    try:
        client = dask.Client(address, timeout=CLUSTER_WAIT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"--cluster {address}: no scheduler answers; check the address") from error
    with client:
        try:
            client.wait_for_workers(1, timeout=CLUSTER_WAIT_SECONDS)
        except TimeoutError as error:
            raise InputError(f"the cluster has no workers; run: dask worker {address}") from error
        # As a task's result the job is sent once, and made again if its worker is lost.
        sent = client.submit(_first, [job], pure=False)
        waiting, running = iter(trials), dask.as_completed(loop=client.loop)
        window = 64 + 4 * sum(client.nthreads().values())

        def top_up() -> None:
            while running.count() < window and (chunk := list(islice(waiting, CLUSTER_CHUNK))):
                running.add(client.submit(_play_chunk, sent, chunk, pure=False))

        try:
            top_up()
            for future in running:
                yield from future.result()
                top_up()
        except (dask.KilledWorker, dask.client.FutureCancelledError, OSError) as error:
            raise WorkerLostError from error


def _first(jobs: list[Job]) -> Job:
    return jobs[0]


def _play_chunk(job: Job, chunk: Numbered) -> list[tuple[int, Row]]:
    return [(number, attempt(job, trial)) for number, trial in chunk]
