"""A worker's main loop. It reads pickled requests, and answers each with a line of JSON.

The first request is the job and the rest are trials. On a crash or at the wall limit, faulthandler
answers with a traceback and the process ends, whatever the episode catches or blocks on.
"""

import faulthandler
import json
import os
import pickle
import sys
import threading
from collections.abc import Callable
from queue import SimpleQueue
from typing import Any, BinaryIO, TextIO

from robosim.errors import InputError
from robosim.files.versions import versions

LOADING_SECONDS = 600


class Watchdog:
    """Ends the process at the limit.

    As an import hook, it restarts the clock at each new module. Otherwise a worker's first episode,
    which loads the libraries, could fail for that alone.
    """

    def __init__(self, replies: TextIO, limit: float) -> None:
        self.limit, self._replies = limit, replies
        self._imported: set[str] = set()
        self._running = False

    def start(self) -> None:
        self._running = True
        faulthandler.dump_traceback_later(self.limit, exit=True, file=self._replies)

    def stop(self) -> None:
        self._running = False
        faulthandler.cancel_dump_traceback_later()

    def find_spec(self, name: str, path: object, target: object = None) -> None:
        if self._running and name not in self._imported:
            self._imported.add(name)
            self.start()


def serve() -> None:
    # The pipes move to descriptors of their own, so that a plug-in can print.
    incoming, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w")
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    if os.name == "posix":  # A plug-in's own children must not hold the pipe open.
        os.register_at_fork(after_in_child=lambda: os.dup2(nothing, replies.fileno()))
    requests: SimpleQueue[Any] = SimpleQueue()
    threading.Thread(target=_listen, args=(incoming, requests), daemon=True).start()
    faulthandler.enable(replies, all_threads=False)
    pickled, wall_limit, expected = requests.get()
    watchdog = Watchdog(replies, max(wall_limit, LOADING_SECONDS))
    sys.meta_path.insert(0, watchdog)
    play: Any = None

    def load(pickled: bytes) -> dict[str, Any]:
        nonlocal play
        if expected != versions():
            raise InputError(f"it has {versions()}; install {expected} there")
        play = pickle.loads(pickled)
        return {}

    def answer(work: Callable[[Any], dict[str, Any]], request: object) -> None:
        watchdog.start()
        try:
            # numpy's scalars become plain numbers through item().
            reply = json.dumps({**work(request), "error": ""}, default=lambda value: value.item())
        except InputError as error:
            reply = json.dumps({"error": str(error)})
        except BaseException as error:
            reply = json.dumps({"error": f"{type(error).__name__}: {error}"})
        watchdog.stop()
        print(reply, file=replies, flush=True)

    answer(load, pickled)
    watchdog.limit = wall_limit
    while True:
        answer(play, requests.get())


def _listen(incoming: BinaryIO, requests: SimpleQueue[Any]) -> None:
    """The pipe closes when the parent ends, even if it is killed, and then so does this process."""
    try:
        while True:
            requests.put(pickle.load(incoming))
    finally:
        os._exit(0)


if __name__ == "__main__":
    serve()
