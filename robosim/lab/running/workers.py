"""Playing numbered trials on this machine's cores or on a dask cluster, in any order."""

import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import islice
from queue import Empty, SimpleQueue
from typing import Any

lazy from distributed import Client, KilledWorker
lazy from distributed.client import FutureCancelledError
lazy from joblib import effective_n_jobs

from robosim.errors import InputError
from robosim.files.extras import require_extra
from robosim.lab.running.job import EpisodeSpec, Job, Row

Numbered = Iterable[tuple[int, EpisodeSpec]]
Played = list[tuple[int, Row]]

CLUSTER_CHUNK = 16
CLUSTER_WAIT_SECONDS = 20
GATHER_SECONDS = 0.25


class WorkerLostError(InputError):
    """The cluster cannot go on."""


@dataclass(frozen=True)
class Pool:
    submit: Callable[[Numbered], Any]
    """Starts a chunk of trials, and returns its future."""
    threads: int
    chunk_size: int = 1
    check: Callable[[], None] = lambda: None
    """Called while no results arrive. It raises if none can."""

    def play(self, trials: Numbered) -> Iterator[Played]:
        """The results, gathered a few times a second, since storing each alone would be slow."""
        waiting, running = iter(trials), set[Any]()
        done: SimpleQueue[Any] = SimpleQueue()
        arrived: Played = []
        due = time.monotonic() + GATHER_SECONDS
        while True:
            while len(running) < 64 + 4 * self.threads and (
                chunk := list(islice(waiting, self.chunk_size))
            ):
                running.add(future := self.submit(chunk))
                future.add_done_callback(done.put)
            if not running:
                yield arrived
                return
            with suppress(Empty):
                future = done.get(timeout=GATHER_SECONDS)
                try:
                    arrived += future.result(timeout=GATHER_SECONDS)
                    running.remove(future)
                except (
                    TimeoutError
                ):  # A cluster lost the result with its worker, and plays it anew.
                    done.put(future)
            if time.monotonic() > due:
                if not arrived:
                    self.check()
                yield arrived
                arrived, due = [], time.monotonic() + GATHER_SECONDS


@contextmanager
def on_this_machine(job: Job, jobs: int | None) -> Iterator[Pool]:
    threads = effective_n_jobs(jobs or -1)
    with ThreadPoolExecutor(threads) as executor:
        try:
            yield Pool(lambda chunk: executor.submit(_play_chunk, job, chunk), threads)
        finally:
            job.close()


@contextmanager
def on_cluster(job: Job, address: str) -> Iterator[Pool]:
    require_extra("cluster", "--cluster")
    try:
        client = Client(address, timeout=CLUSTER_WAIT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"--cluster {address}: no scheduler answers; check the address") from error

    def need_workers() -> None:
        deadline = time.monotonic() + CLUSTER_WAIT_SECONDS
        while not client.nthreads():
            if time.monotonic() > deadline:
                raise WorkerLostError(f"the cluster has no workers; run `dask worker {address}`")
            time.sleep(GATHER_SECONDS)

    def submit(chunk: Numbered) -> Any:
        return client.submit(_play_chunk, sent, chunk, pure=False)

    with client:
        try:
            need_workers()
            # As a task's result the job is sent once, and made again if its worker is lost.
            # dask drops it when the client leaves, which ends the processes that it started.
            sent = client.submit(_first, [job], pure=False)
            yield Pool(submit, sum(client.nthreads().values()), CLUSTER_CHUNK, need_workers)
        except (KilledWorker, FutureCancelledError, OSError) as error:
            raise WorkerLostError("the cluster's scheduler or workers were lost") from error


def _first(jobs: list[Job]) -> Job:
    return jobs[0]


def _play_chunk(job: Job, chunk: Numbered) -> Played:
    return [(number, job.attempt(trial)) for number, trial in chunk]
