"""What a worker is sent, and how it plays one trial."""

import contextlib
import ctypes
import sys
import threading
import traceback
import uuid
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from robosim.errors import InputError
from robosim.files.versions import versions

Row = dict[str, Any]
"""Plain values by column. Columns that start with `_` are for reports, and are not exported."""
EpisodeSpec = Mapping[str, Any]
"""The columns that say which episode to play, as plain values."""
Play = Callable[[EpisodeSpec], Row]

WALL_LIMIT = 120.0


@dataclass(frozen=True)
class Job:
    play: Play = field(compare=False)
    """It must pickle, and carry all that it needs: a worker may share no files with us."""
    wall_limit: float = WALL_LIMIT
    """Real seconds after which an episode is given up."""
    expected_versions: Mapping[str, str] = field(default_factory=versions, compare=False)
    identity: uuid.UUID = field(default_factory=uuid.uuid4)


@lru_cache(maxsize=2)
def _first_copy(job: Job) -> Job:
    """A worker gets many copies of a job. Keeping to one keeps what was fitted for it."""
    if job.expected_versions != versions():
        raise InputError(f"a worker has {versions()}; install {job.expected_versions} there")
    return job


def attempt(job: Job, trial: EpisodeSpec) -> Row:
    """The trial's results, with `error` empty; or, if it raised or hung, only `error`."""
    play, outcome = _first_copy(job).play, []

    def work() -> None:
        try:
            outcome.append({**play(trial), "error": ""})
        except InputError as error:
            outcome.append({"error": str(error)})
        except BaseException as error:
            outcome.append({"error": f"{type(error).__name__}: {error}"})

    # A thread of its own can be left behind, even in a call that blocks for ever.
    thread = threading.Thread(target=work, daemon=True)
    thread.start()
    try:
        thread.join(job.wall_limit)
        if outcome:
            return outcome[0]
        return {"error": f"stopped after {job.wall_limit:g} s of real time{_place(thread)}"}
    finally:
        if not outcome:
            stop = ctypes.pythonapi.PyThreadState_SetAsyncExc
            stop(ctypes.c_ulong(thread.ident or 0), ctypes.py_object(SystemExit))


def _place(thread: threading.Thread) -> str:
    """The innermost line that it is running, of a plug-in if it is inside one."""
    with contextlib.suppress(KeyError):
        stack = list(traceback.walk_stack(sys._current_frames()[thread.ident or 0]))
        in_plugin = (at for at in stack if "robosim_plugin" in at[0].f_globals.get("__name__", ""))
        frame, line = next(in_plugin, stack[0])
        return f", at {frame.f_code.co_filename}, line {line}"
    return ""
