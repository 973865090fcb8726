"""Other courses that a run could have taken."""

from typing import NamedTuple

from robosim.aat.inputs import HandBack, Input, Overrule
from robosim.core.episode import DomainRun
from robosim.core.measures import Metric
from robosim.core.simulator import Simulator
from robosim.errors import InputError
from robosim.recording.history import Recording, Story
from robosim.recording.recorder import Recorder
from robosim.recording.verify import first_difference, simulate_again


class Ending(NamedTuple):
    metric: Metric
    score: float
    completed: bool

    @classmethod
    def of(cls, run: DomainRun, metric: Metric) -> Ending:
        return cls(metric, run.episode.score, run.episode.completed)

    @classmethod
    def told(cls, story: Story) -> Ending:
        return cls(story.metric, story.score, story.completed)

    @property
    def cut_off(self) -> bool:
        """Then the score is the limit's, and no result."""
        return self.metric.finished is not None and not self.completed

    def __str__(self) -> str:
        if self.cut_off:
            return f"unfinished at {self.score:g} {self.metric.unit}".strip()
        return self.metric.show(self.score)

    def against(self, other: Ending) -> str:
        if self.cut_off or other.cut_off:
            return ""
        metric, lead = self.metric, self.score - other.score
        if not round(lead, metric.decimals):
            return "the same"
        is_time = metric.minimise and metric.finished
        less, more = ("sooner", "later") if is_time else ("lower", "higher")
        return f"{metric.show(abs(lead))} {more if lead > 0 else less}"


def branch(recording: Recording, tick: int, simulator: Simulator) -> Recorder:
    """A live run with the recording's past up to `tick`, and nothing left in the user's hand."""
    again = simulate_again(recording, simulator, tick)
    difference = first_difference(recording, again.recording)
    if difference is not None and difference.tick < tick:
        raise InputError(
            "This recording can be watched but not played on: simulated again, it "
            f"{difference.in_words(recording.story)}. "
            "Open it with the robosim version, --model and --plugin files that made it."
        )
    for each in again.run.episode.environment.unfinished_inputs():
        again.send(each)
    return again


def instead(generator: str) -> tuple[Input, ...]:
    """The inputs that follow `generator` for one decision, and leave the rest to the selector."""
    return HandBack(), Overrule(generator)


def endings(start: Recorder) -> dict[str, Ending]:
    """How the run ends with each generator at its next decision."""
    found = {}
    for name in start.story.repertoire.names:
        fork = start.run.fork()
        for sent in instead(name):
            fork.send(sent)
        found[name] = Ending.of(fork.finish(), start.story.metric)
    return found


def default_selector_alone(story: Story, simulator: Simulator) -> Ending:
    """In the same world, with the same changes of scenario in mid-run and no other input."""
    run = simulator.start(story.scenario, simulator.domain.default_selector)
    for sent in story.inputs:
        if getattr(sent.input, "changes_scenario", False):
            run.advance_to(sent.tick)
            run.send(sent.input)
    return Ending.of(run.finish(), story.metric)
