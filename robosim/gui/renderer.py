"""Pictures of an episode, drawn by a child process so that the caller's never loads Qt."""

import os
import pickle
import subprocess
import sys
import weakref
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from robosim.core.domain import Domain
from robosim.core.episode import DomainEpisode
from robosim.errors import InputError
from robosim.files.pickling import pickled
from robosim.recording.film import as_recorded

LATEST_EVENTS = 200
_CHILDREN: weakref.WeakSet[_Child] = weakref.WeakSet()


class Renderer:
    """The child starts at the first picture. A copy, a pickle or a fork starts its own."""

    def __init__(self, domain: Domain) -> None:
        self._domain = domain
        self._child: _Child | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        return Renderer, (self._domain,)

    def picture(self, episode: DomainEpisode) -> NDArray[np.uint8]:
        """Rows by columns by red, green and blue."""
        scenario = episode.scenario.model_dump(mode="json")
        frame, events = as_recorded(self._domain, episode.frame()), episode.events[-LATEST_EVENTS:]
        try:
            if self._child is None or not self._child.stop.alive:
                self._child = _Child()
                self._child.send(self._domain)
            self._child.send((scenario, episode.clock, episode.tick, frame, events))
            answer: NDArray[np.uint8] | str = self._child.receive()
        except EOFError, OSError, pickle.UnpicklingError:
            answer = "the process that draws it has ended"
        except BaseException:
            self.close()  # An answer left in the pipe would be taken for the next picture.
            raise
        if isinstance(answer, str):
            self.close()
            raise InputError(f"{self._domain.name} cannot be rendered: {answer}")
        return answer

    def close(self) -> None:
        if self._child is not None:
            self._child.stop()


class _Child:
    """It ends when its input closes, which also happens if this process is killed."""

    def __init__(self) -> None:
        self.process: Any = subprocess.Popen(
            [sys.executable, "-P", "-m", "robosim.gui.render_process"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
            start_new_session=True,  # Ctrl-C is for the caller.
        )
        self.stop = weakref.finalize(self, _stop, self.process, os.getpid())
        _CHILDREN.add(self)

    def send(self, request: object) -> None:
        self.process.stdin.write(pickled(request))
        self.process.stdin.flush()

    def receive(self) -> Any:
        return pickle.load(self.process.stdout)


def _stop(process: Any, parent: int) -> None:
    """In a fork this only lets go of the pipes. The process stays the parent's."""
    if os.getpid() == parent:
        process.kill()
    for pipe in (process.stdin, process.stdout):
        with suppress(OSError):
            pipe.close()
    process.wait()


def _leave_to_parent() -> None:
    for child in list(_CHILDREN):
        child.stop()


if os.name == "posix":
    os.register_at_fork(after_in_child=_leave_to_parent)
