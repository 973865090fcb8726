"""Playing each trial in a worker process, so that a hang or a crash fails only that trial."""

import contextlib
import json
import os
import pickle
import re
import subprocess
import sys
import sysconfig
import threading
import weakref
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, cast

from robosim.errors import InputError
from robosim.files.versions import versions
lazy from robosim.files.pickling import pickled

Row = dict[str, Any]
"""Plain values by column. Columns that start with `_` are for reports, and are not exported."""
EpisodeSpec = Mapping[str, Any]
"""The columns that say which episode to play, as plain values."""
Play = Callable[[EpisodeSpec], Row]

WALL_LIMIT = 120.0
ONE_THREAD = {f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL")}
NOT_USERS_CODE = (
    *map(sysconfig.get_path, ("stdlib", "purelib", "platlib")),
    f"{Path(__file__).parents[2]}{os.sep}",
    "<frozen",
)


class Job:
    """Plays trials for any number of threads, and starts a worker whenever none is idle.

    `play` must pickle, and carry all that it needs: a cluster may share no files with us.
    `wall_limit` is the real time, in seconds, after which an episode fails.
    """

    def __init__(self, play: Play, wall_limit: float = WALL_LIMIT) -> None:
        try:
            sent = pickled(play)
        except (TypeError, pickle.PicklingError) as error:
            raise InputError(f"a plug-in cannot be sent to the workers: {error}") from error
        self.__setstate__((sent, wall_limit, versions()))

    def __getstate__(self) -> tuple[bytes, float, dict[str, str]]:
        return self._setup

    def __setstate__(self, setup: tuple[bytes, float, dict[str, str]]) -> None:
        self._setup = setup
        self._idle: list[Worker] = []
        self._started: weakref.WeakSet[Worker] = weakref.WeakSet()
        self._lock, self._closed = threading.Lock(), False

    def attempt(self, trial: EpisodeSpec) -> Row:
        """The trial's results, with `error` empty; or, if it failed, only `error`."""
        with self._lock:
            if self._closed:
                return {"error": "the batch was stopped"}
            worker = self._idle.pop() if self._idle else Worker(self._setup)
            self._started.add(worker)
        row = worker.attempt(trial)
        if worker.stop.alive:
            self._idle.append(worker)
        return row

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for worker in self._started:
                worker.stop()


class Worker:
    """A process that runs `worker_process`. It ends when this object is dropped."""

    def __init__(self, setup: tuple[bytes, float, dict[str, str]]) -> None:
        self._setup, self._ready = setup, False
        # multiprocessing would run the caller's script again, and is barred in dask's workers.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "robosim.lab.running.worker_process"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**ONE_THREAD, **os.environ, "PYTHONPATH": os.pathsep.join(map(str, sys.path))},
            process_group=0,  # Ctrl-C reaches only the parent, which stops its workers.
        )
        self.stop = weakref.finalize(self, _stop, self._process)

    def attempt(self, trial: EpisodeSpec) -> Row:
        if not self._ready and (error := self._ask(self._setup)["error"]):
            raise InputError(f"a worker could not start: {error}")
        self._ready = True
        return self._ask(trial)

    def _ask(self, request: object) -> Row:
        requests, replies = self._process.stdin, self._process.stdout
        assert requests and replies
        with contextlib.suppress(OSError):  # A dead worker is noticed below.
            requests.write(pickle.dumps(request))
            requests.flush()
        line = replies.readline()
        if line.startswith(b"{") and line.endswith(b"}\n"):
            return cast(Row, json.loads(line))
        dump = (line + replies.read()).decode("ascii", "replace")
        self.stop()
        if dump.startswith("Timeout"):
            return {"error": f"stopped after {self._setup[1]:g} s of real time{_place(dump)}"}
        return {"error": f"its process died with status {self._process.returncode}{_place(dump)}"}


def _stop(process: subprocess.Popen[bytes]) -> None:
    process.kill()
    process.wait()


def _place(dump: str) -> str:
    """The innermost line of the user's code in faulthandler's traceback of the main thread."""
    # faulthandler escapes all but ASCII.
    dump = re.sub(r"\\(x[0-9a-f]{2}|u[0-9a-f]{4})", lambda code: chr(int(code[1][1:], 16)), dump)
    frames = re.findall(r'File "(.*)", (line \d+ in .*)', dump.strip().split("\n\n")[-1])
    places = [", ".join(frame) for frame in frames]
    places.sort(key=lambda place: place.startswith(NOT_USERS_CODE))
    return f", at {places[0]}" if places else ""
