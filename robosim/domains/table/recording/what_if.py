"""Other courses that a run could have taken."""

from typing import NamedTuple

from robosim.aat.inputs import HandBack, Overrule
from robosim.domains.table.built_in import DEFAULT_SELECTOR
from robosim.domains.table.interventions import ChangeBystander, Put
from robosim.domains.table.recording.history import Recording, Story, TableInput
from robosim.domains.table.recording.recorder import Equipment, Recorder
from robosim.domains.table.recording.verify import first_difference, simulate_again
from robosim.domains.table.rules.clock import seconds
from robosim.domains.table.rules.frame import Holder
from robosim.domains.table.start import TableRun
from robosim.errors import InputError


class Ending(NamedTuple):
    seconds: float
    completed: bool

    @classmethod
    def of(cls, run: TableRun) -> "Ending":
        return cls(run.episode.time, run.episode.completed)

    @classmethod
    def told(cls, story: Story) -> "Ending":
        return cls(seconds(story.end), story.completed)

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s" if self.completed else f"unfinished at {self.seconds:g} s"

    def against(self, other: "Ending") -> str:
        """Empty unless both finished, since a timeout is no finishing time."""
        if not (self.completed and other.completed):
            return ""
        gain = other.seconds - self.seconds
        if abs(gain) < 0.05:
            return "the same"
        return f"{abs(gain):.1f} s {'sooner' if gain > 0 else 'later'}"


def branch(recording: Recording, tick: int, equipment: Equipment) -> Recorder:
    """A live run with the recording's past up to `tick`, and no block left in the user's hand."""
    again = simulate_again(recording, equipment, tick)
    difference = first_difference(recording, again.recording)
    if difference is not None and difference.tick < tick:
        raise InputError(
            f"This recording can be watched but not played on: simulated again, it {difference}. "
            "Open it with the robosim version, --model and --plugin files that made it."
        )
    for block in again.run.episode.frame().blocks:
        if block.holder is Holder.USER:
            again.send(Put(block.name, block.x, block.y, block.flipped))
    return again


def instead(generator: str) -> tuple[TableInput, ...]:
    """The inputs that follow `generator` for one decision, and leave the rest to the selector."""
    return HandBack(), Overrule(generator)


def endings(start: Recorder) -> dict[str, Ending]:
    """How the run ends with each generator at its next decision."""
    found = {}
    for name in start.story.repertoire.names:
        fork = start.run.fork()
        for sent in instead(name):
            fork.send(sent)
        found[name] = Ending.of(fork.finish())
    return found


def alegaatr_alone(story: Story, equipment: Equipment) -> Ending:
    """AlegAATr in the same world, with the same changes of bystander and no other input."""
    run = equipment.start(story.scenario, DEFAULT_SELECTOR)
    for sent in story.inputs:
        if isinstance(sent.input, ChangeBystander):
            run.advance_to(sent.tick)
            run.send(sent.input)
    return Ending.of(run.finish())
