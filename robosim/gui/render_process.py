"""The renderer's child. It reads a pickled domain, and answers each moment with a picture."""

import os
import pickle
import sys

from robosim.errors import InputError
from robosim.gui.startup import application
lazy from robosim.gui.views.base import Moment
lazy from robosim.gui.views.plain import make_view
lazy from robosim.gui.widgets.shapes import picture_of

SIZE = (640, 512)


def serve() -> None:
    requests, replies = sys.stdin.buffer, os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # So that a plug-in can print.
    faults: list[BaseException] = []
    # Qt hands a fault in painting to this hook, and goes on.
    sys.excepthook = lambda _kind, error, _trace: faults.append(error)
    try:
        domain = pickle.load(requests)
        application(offscreen=True)
        view = make_view(domain)
        view.resize(*SIZE)
        while True:
            keys, clock, tick, frame, events = pickle.load(requests)
            seed = {"seed": keys.pop("seed")}  # A training world's is above those that are valid.
            scenario = domain.scenario.model_validate(keys).model_copy(update=seed)
            view.show_moment(Moment(scenario, clock, tick, frame, events=events))
            picture = picture_of(view)
            if faults:
                raise faults[0]
            pickle.dump(picture, replies)
            replies.flush()
    except EOFError, BrokenPipeError:
        os._exit(0)
    except Exception as error:
        pickle.dump(str(error) if isinstance(error, InputError) else repr(error), replies)
        replies.flush()
        requests.read()  # The parent may still be writing, and must get to read the reason.


if __name__ == "__main__":
    serve()
