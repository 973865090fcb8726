"""Past decisions of a run, ready to be put to its selector again."""

from robosim.core.simulator import Simulator
from robosim.errors import InputError
from robosim.recording.counterfactual import Occasion
from robosim.recording.history import Recording, Turn
from robosim.recording.recorder import Recorder
from robosim.recording.verify import same_prediction, simulate_again


class Occasions:
    """A live run has its latest at hand. For others, the run is simulated again."""

    def __init__(self, subject: Recorder | Recording) -> None:
        self.subject = subject
        self._again: Recorder | None = None

    def at(self, index: int, simulator: Simulator) -> Occasion | None:
        """Of the turn at `index`. None if the selector cannot be copied."""
        subject = self.subject
        if isinstance(subject, Recorder) and index >= min(subject.occasions, default=0):
            return subject.occasions.get(index)
        recording = subject.recording if isinstance(subject, Recorder) else subject
        story, again = recording.story, self._again
        until = story.turns[index].tick + 1
        if again is None or index < min(again.occasions, default=0):
            again = self._again = simulate_again(recording, simulator, until, causes=False)
        again.replay(story.inputs[len(again.story.inputs) :], until)
        turns = again.story.turns
        if index >= len(turns) or not _same(story.turns[index], turns[index]):
            raise InputError("simulated again, this recording takes another course")
        return again.occasions.get(index)


def _same(old: Turn, new: Turn) -> bool:
    first, second = ((e.veracity, e.choice.forecast if e.choice else None) for e in (old, new))
    return (old.tick, old.generator) == (new.tick, new.generator) and same_prediction(first, second)
