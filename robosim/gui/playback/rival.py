"""The run that is shown beside the main one, in the same world and on the same clock."""

from dataclasses import dataclass
from typing import Any, Self

from robosim.core.domain import Domain
from robosim.core.simulator import Simulator
from robosim.errors import InputError
from robosim.files.schema import validate
from robosim.recording.film import as_recorded
from robosim.recording.history import Recording, Story
from robosim.recording.recorder import Recorder

Subject = Recorder | Recording


@dataclass
class Rival:
    subject: Subject
    simulator: Simulator | None = None
    """Set for a selector that plays alongside. It meets the main run's changes of scenario."""
    is_earlier: bool = False
    """Whether the main run branched from it."""

    @classmethod
    def playing(cls, selector: str, main: Story, simulator: Simulator) -> Self:
        domain, keys = simulator.domain, main.scenario.model_dump(mode="json")
        if domain.name != main.domain:
            raise InputError(f"This needs the domain {main.domain!r}. Give its --plugin file.")
        scenario = validate(domain.scenario, keys, "This run cannot start", domain.catalog)
        return cls(Recorder(simulator, scenario, selector), simulator)

    @classmethod
    def recorded(cls, recording: Recording, main: Story) -> Self:
        if not same_world(recording.story, main):
            worlds = (f"{e.scenario.name}, seed {e.scenario.seed}" for e in (main, recording.story))
            raise InputError(
                f"Runs side by side share a scenario, its settings and a seed, and these two do "
                f"not ({' and '.join(worlds)})."
            )
        return cls(recording)

    @property
    def story(self) -> Story:
        return self.subject.story

    def advance(self, main: Story, tick: int) -> None:
        if not isinstance(self.subject, Recorder):
            return
        if self.simulator is None:
            self.subject.advance_to(tick)
            return
        changes = [each for each in main.inputs if getattr(each.input, "changes_scenario", False)]
        met = self.story.inputs
        missed = any(each.tick < self.story.end for each in changes[len(met) :])
        if missed or met != changes[: len(met)]:
            tick = max(tick, self.story.end)
            self.subject = Recorder(self.simulator, self.story.scenario, self.story.selector)
        self.subject.replay(changes[len(self.story.inputs) :], tick)

    def beside(self, main: Story, earlier: Subject | None) -> Rival | None:
        """What takes its place when `main` becomes the main run."""
        if self.is_earlier:
            return None if earlier is None else Rival(earlier, is_earlier=True)
        if self.simulator is None or self.story.selector is None:
            return self if same_world(self.story, main) else None
        try:
            return Rival.playing(self.story.selector, main, self.simulator)
        except InputError:  # Another domain or game may not have this selector.
            return None


def same_world(first: Story, second: Story) -> bool:
    one, other = (
        (each.domain, each.clock, each.scenario.model_dump(exclude={"name", "description"}))
        for each in (first, second)
    )
    return one == other


def recording_of(subject: Subject) -> Recording:
    return subject.recording if isinstance(subject, Recorder) else subject


def can_go_on(subject: Subject) -> bool:
    return isinstance(subject, Recorder) and not subject.story.over


def frame_of(subject: Subject, tick: int, domain: Domain | None) -> Any:
    """At its newest tick a live run is ahead of its film."""
    if domain and isinstance(subject, Recorder) and tick == subject.story.end:
        return as_recorded(domain, subject.run.episode.frame())
    return recording_of(subject).film.at(tick)
