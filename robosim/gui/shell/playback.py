"""The playhead over a live run or an opened recording."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from PySide6.QtCore import QObject, Signal

from robosim.aat.inputs import HandBack, Steer
from robosim.domains.table.built_in import DEFAULT_SELECTOR
from robosim.domains.table.episode import TableEpisode
from robosim.domains.table.interventions import Lift, Put
from robosim.domains.table.recording.history import Recording, Story, TableInput
from robosim.domains.table.recording.recorder import Equipment, Recorder
from robosim.domains.table.recording.what_if import Ending, alegaatr_alone, branch
from robosim.domains.table.rules.frame import Frame
from robosim.domains.table.scenarios.scenario import Scenario
from robosim.errors import InputError
from robosim.gui.shell.pacer import Pacer

PERIOD = TableEpisode.ticks_per_decision
MOST_EARLIER_RUNS = 20


class Playback(QObject):
    """An input at the live end joins the run. Anywhere else it starts a branch from there."""

    moved = Signal()
    replaced = Signal()
    playing_changed = Signal()
    failed = Signal(str)
    kept = Signal()
    """The user chose to keep the present run."""

    def __init__(
        self, subject: Recorder | Recording, equipment: Equipment, parent: QObject | None = None
    ) -> None:
        super().__init__(parent)
        self.equipment = equipment
        self.subject = subject
        self.earlier: list[Recorder | Recording] = []
        """The runs that the present one branched from, latest last."""
        self.unsaved: set[Recording] = set()
        """The runs that the user has steered, or moved blocks in, since they were saved."""
        self.confirm_discard: Callable[[list[Recording]], bool] = lambda _: True
        self.tick = 0
        self.pacer = Pacer(self)
        self.pacer.due.connect(self._advance)

    @property
    def recording(self) -> Recording:
        return recording_of(self.subject)

    @property
    def story(self) -> Story:
        return self.recording.story

    @property
    def live(self) -> Recorder | None:
        """The run, if the playhead is at its newest tick."""
        at_head = self.tick == self.story.end
        return self.subject if at_head and isinstance(self.subject, Recorder) else None

    @property
    def ended(self) -> bool:
        return self.story.over and self.tick == self.story.end

    @property
    def decision_tick(self) -> int:
        """The decision in force at the playhead."""
        return min(self.tick, max(0, self.story.end - 1)) // PERIOD * PERIOD

    @property
    def next_selector(self) -> str:
        """The selector for a new run: the present one, unless its plug-in is not loaded."""
        selector = self.story.selector or DEFAULT_SELECTOR
        known = (each.name for each in self.equipment.catalog.selectors)
        return selector if selector.partition(":")[0] in known else DEFAULT_SELECTOR

    def frame(self) -> Frame:
        return self.live.run.episode.frame() if self.live else self.recording.film.at(self.tick)

    def comparisons(self) -> tuple[str, ...]:
        """For a run that is over: the run it branched from, and AlegAATr against an operator."""
        story, others = self.story, {}
        if self.earlier and (before := recording_of(self.earlier[-1]).story).over:
            others["The earlier run"] = Ending.told(before)
        if self.live and any(isinstance(each.input, Steer) for each in story.inputs):
            with suppress(InputError):  # With a plug-in's generators it may have no model.
                others["AlegAATr in the same world"] = alegaatr_alone(story, self.equipment)
        lines = []
        for who, ending in others.items():
            gap = Ending.told(story).against(ending)
            lines.append(f"{who}: {ending} (this run: {gap})" if gap else f"{who}: {ending}")
        return tuple(lines)

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """Report bad input, and leave the run as it is."""
        try:
            yield
        except InputError as error:
            self.pause()
            self.failed.emit(str(error))

    def may_discard(self, branch_only: bool = False) -> bool:
        """Ask the user, if any run that would be lost was played by hand and is not saved."""
        runs = map(recording_of, [self.subject] if branch_only else [self.subject, *self.earlier])
        if not (lost := [each for each in runs if each in self.unsaved]):
            return True
        self.pause()
        if not self.confirm_discard(lost):
            self.kept.emit()
            return False
        self.unsaved.difference_update(lost)
        return True

    def load(self, subject: Recorder | Recording) -> None:
        if not self.may_discard():
            return
        self.earlier.clear()
        self._replace(subject, 0)
        self.play()

    def start(self, scenario: Scenario, selector: str | None, manual: bool = False) -> None:
        with self.attempt():
            recorder = Recorder(scenario, selector, self.equipment)
            if manual:
                recorder.send(Steer(None))
            self.load(recorder)

    def play(self) -> None:
        if self._nothing_follows():
            self.seek(0)
        self.pacer.start()
        self.playing_changed.emit()

    def pause(self) -> None:
        self.pacer.stop()
        self.playing_changed.emit()

    def toggle(self) -> None:
        (self.pause if self.pacer.running else self.play)()

    def seek(self, tick: int) -> None:
        self.tick = min(max(0, tick), self.story.end)
        self.moved.emit()

    def step(self) -> None:
        """Stop one tick past the next decision, where what it chose can be seen."""
        self.pause()
        self._advance(PERIOD - (self.tick - 1) % PERIOD)

    def step_back(self) -> None:
        self.pause()
        self.seek((self.tick - 2) // PERIOD * PERIOD + 1)

    def send(self, *inputs: TableInput, at: int | None = None) -> None:
        """Send `inputs` at the playhead, or at an earlier tick."""
        tick = self.tick if at is None else at
        if self.story.over and tick == self.story.end:
            return
        with self.attempt():
            recorder = self.live if at is None else None
            if recorder is None:
                recorder = branch(self.recording, tick, self.equipment)
                runs = [*self.earlier, self.subject]
                older = (e for e in runs[:-MOST_EARLIER_RUNS] if recording_of(e) in self.unsaved)
                self.earlier = [*older, *runs[-MOST_EARLIER_RUNS:]]
                self._replace(recorder, tick)
            for each in inputs:
                recorder.send(each)
                if isinstance(each, Lift | Put) or (isinstance(each, Steer) and each.generator):
                    self.unsaved.add(recorder.recording)
            self.moved.emit()

    def set_manual(self, manual: bool) -> None:
        if manual != self.story.manual_at(self.tick):
            self.send(Steer(self.frame().generator) if manual else HandBack())

    def leave_branch(self) -> None:
        if self.earlier and self.may_discard(branch_only=True):
            self.pause()
            self._replace(self.earlier.pop(), self.tick)

    def _replace(self, subject: Recorder | Recording, tick: int) -> None:
        self.subject = subject
        self.tick = min(tick, self.story.end)
        self.replaced.emit()
        self.moved.emit()

    def _advance(self, ticks: int) -> None:
        with self.attempt():
            if isinstance(self.subject, Recorder):
                self.subject.advance_to(self.tick + ticks)
        self.seek(self.tick + ticks)
        if self._nothing_follows():
            self.pause()

    def _nothing_follows(self) -> bool:
        return self.ended or (self.tick == self.story.end and self.live is None)


def recording_of(subject: Recorder | Recording) -> Recording:
    return subject.recording if isinstance(subject, Recorder) else subject
