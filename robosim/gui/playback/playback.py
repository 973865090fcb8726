"""The playhead over a live run or an opened recording."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, Signal

from robosim.aat.inputs import HandBack, Input, Overrule, Steer
from robosim.core.catalog import Catalog
from robosim.core.domain import Domain
from robosim.core.episode import UserMove
from robosim.core.scenario import BaseScenario
from robosim.core.simulator import Simulator
from robosim.errors import InputError
from robosim.files.schema import validate
from robosim.gui.playback.domains import Domains
from robosim.gui.playback.pacer import Pacer
from robosim.gui.playback.playhead import Playhead, time_span
from robosim.gui.playback.rival import Rival, can_go_on, frame_of, recording_of
from robosim.recording.history import Recording, Story
from robosim.recording.recorder import Recorder
from robosim.recording.what_if import branch

MOST_EARLIER_RUNS = 20


class Playback(QObject):
    """An input at the live end joins the run. Anywhere else it starts a branch from there."""

    moved = Signal()
    replaced = Signal()
    compared = Signal()
    """Another run, or none, is beside the main one."""
    playing_changed = Signal()
    failed = Signal(str)
    kept = Signal()
    """The user chose to keep the present run."""

    def __init__(
        self, subject: Recorder | Recording, domains: Domains, parent: QObject | None = None
    ) -> None:
        super().__init__(parent)
        self.domains = domains
        self.subject = subject
        self.earlier: list[Recorder | Recording] = []
        """The runs that the present one branched from, latest last."""
        self.unsaved: set[Recording] = set()
        """The runs that the user has steered or acted in since they were saved."""
        self.confirm_discard: Callable[[list[Recording]], bool] = lambda _: True
        self.rival: Rival | None = None
        self.now = 0
        """The playhead. It passes the end of the main run while a rival goes on."""
        self.seated = False
        """Whether the user has the partner's seat, so that the run waits for their moves."""
        self._offered: dict[int, tuple[str, ...]] = {}
        """The moves that the user had at each tick of this run."""
        self._waiting = False
        self.pacer = Pacer(self.story.clock, self)
        self.pacer.due.connect(self._advance)

    @property
    def recording(self) -> Recording:
        return recording_of(self.subject)

    @property
    def story(self) -> Story:
        return self.recording.story

    @property
    def domain(self) -> Domain | None:
        """None for a recording whose domain is not loaded."""
        return self.domains.find(self.story.domain)

    @property
    def simulator(self) -> Simulator:
        return self.domains.simulator(self.story.domain)

    @property
    def catalog(self) -> Catalog | None:
        return self.domain.catalog_of(self.story.scenario) if self.domain else None

    @property
    def tick(self) -> int:
        """The playhead in the main run."""
        return min(self.now, self.story.end)

    @property
    def end(self) -> int:
        """The last tick that the playhead can be moved to."""
        if self.rival is None or can_go_on(self.subject):
            return self.story.end
        return max(self.story.end, self.rival.story.end)

    @property
    def live(self) -> Recorder | None:
        """The run, if the playhead is at its newest tick."""
        at_head = self.tick == self.story.end
        return self.subject if at_head and isinstance(self.subject, Recorder) else None

    @property
    def ended(self) -> bool:
        return self.story.over and self.tick == self.story.end

    @property
    def share(self) -> float:
        return 1.0 if self._waiting else self.pacer.share

    def playhead(self, advice: bool = True) -> Playhead:
        return Playhead(self.story, self.tick, advice, self.seated, self._shared_span())

    def rival_playhead(self, advice: bool = True) -> Playhead | None:
        if self.rival is None:
            return None
        story = self.rival.story
        return Playhead(story, min(self.now, story.end), advice, False, self._shared_span())

    def frame(self) -> Any:
        return frame_of(self.subject, self.tick, self.domain)

    def moves(self) -> tuple[str, ...]:
        """Those that the seated user can make. In the past, they are offered while paused."""
        if not self.seated or self.ended:
            return ()
        if self.live is None:
            return () if self.pacer.running else self._offered.get(self.tick, ())
        if moves := tuple(self.live.run.episode.environment.user_moves()):
            self._offered[self.tick] = moves
        return moves

    def user_plays(self) -> bool:
        """Whether the partner is the user, now or in the part of the run at the playhead."""
        start = self.playhead().decision_tick
        ticks = range(start, start + self.story.clock.decision_ticks)
        moved = (each.tick in ticks for each in self.story.inputs if type(each.input) is UserMove)
        return self.seated or ((self.ended or not self.live) and any(moved))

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
        self.seated &= isinstance(subject, Recorder) and subject.story.domain == self.story.domain
        self._replace(subject, 0)
        self.play()

    def start(
        self,
        domain: Domain,
        scenario: BaseScenario,
        selector: str | None = None,
        manual: bool = False,
    ) -> None:
        """With no `selector`, the present one goes on if it can play there."""
        with self.attempt():
            # A recording's scenario may name parts of a plug-in that is not loaded.
            keys = scenario.model_dump(mode="json")
            scenario = validate(domain.scenario, keys, "This run cannot start", domain.catalog)
            present = self.story.selector if domain.name == self.story.domain else None
            known = [each.name for each in domain.catalog_of(scenario).kinds]
            if selector is None:
                selector = present if present and present.partition(":")[0] in known else known[0]
            recorder = Recorder(self.domains.simulator(domain.name), scenario, selector)
            if manual:
                recorder.send(Steer(None))
            self.load(recorder)

    def compare(self, rival: Rival | None) -> None:
        self._set_rival(rival)
        self.compared.emit()
        self.seek(self.now)

    def play(self) -> None:
        if self.nothing_follows():
            self.seek(0)
        self.pacer.start(self.share if self.now else 0.0)
        self.playing_changed.emit()

    def pause(self) -> None:
        self.pacer.stop()
        self.playing_changed.emit()

    def toggle(self) -> None:
        (self.pause if self.pacer.running else self.play)()

    def seek(self, tick: int) -> None:
        self._waiting = self._waiting and tick == self.now
        self.now = min(max(0, tick), self.end)
        self.moved.emit()

    def step(self) -> None:
        self.pause()
        period, past = self._stops()
        self._advance(period - (self.now - past) % period)

    def step_back(self) -> None:
        self.pause()
        period, past = self._stops()
        self.seek((self.now - past - 1) // period * period + past)

    def send(self, *inputs: Input, at: int | None = None) -> bool:
        """Send `inputs` at the playhead, or at an earlier tick. Says whether they were taken."""
        tick = self.tick if at is None else at
        if self.story.over and tick == self.story.end:
            return False
        is_move = any(isinstance(each, UserMove) for each in inputs)
        with self.attempt():
            recorder = (self.live if at is None else None) or self._branch(tick, is_move)
            for each in inputs:
                recorder.send(each)
                if _by_hand(each):
                    self.unsaved.add(recorder.recording)
            if is_move:
                self.pacer.start()
                self.playing_changed.emit()
                self._advance(1)
            self.moved.emit()
            return True
        return False

    def set_manual(self, manual: bool) -> None:
        if manual != self.story.manual_at(self.tick):
            turn = self.story.turn_at(self.playhead().told)
            self.send(Steer(turn.generator if turn else None) if manual else HandBack())

    def set_seated(self, seated: bool) -> None:
        """Taking the seat in the past starts a branch, and after the end, a new run."""
        with self.attempt():
            if seated and not (self.live or self.ended):
                self._branch(self.tick, new_move=True)
            self.seated = seated
            if seated and self.ended:
                self.start(self.simulator.domain, self.story.scenario)
            elif seated:
                self.play()
        self.moved.emit()

    def leave_branch(self) -> None:
        if self.earlier and self.may_discard(branch_only=True):
            self.pause()
            self._replace(self.earlier.pop(), self.tick)

    def nothing_follows(self) -> bool:
        subjects = [self.subject, self.rival.subject] if self.rival else [self.subject]
        return self.now >= self.end and not any(map(can_go_on, subjects))

    def _shared_span(self) -> int:
        return max(time_span(self.story), time_span(self.rival.story)) if self.rival else 0

    def _stops(self) -> tuple[int, int]:
        """The ticks between steps. In seconds, a step ends where a new choice can just be seen."""
        return self.story.clock.decision_ticks, int(self.story.clock.in_seconds)

    def _branch(self, tick: int, new_move: bool) -> Recorder:
        """For a `new_move`, the one that the user made at that tick is left out."""
        story = self.story
        if new_move:
            kept = [e for e in story.inputs if e.tick != tick or type(e.input) is not UserMove]
            story = replace(story, inputs=kept)
        recorder = branch(Recording(story, self.recording.film), tick, self.simulator)
        runs, offered = [*self.earlier, self.subject], self._offered
        older = (e for e in runs[:-MOST_EARLIER_RUNS] if recording_of(e) in self.unsaved)
        self.earlier = [*older, *runs[-MOST_EARLIER_RUNS:]]
        self._replace(recorder, tick)
        self._offered |= {at: moves for at, moves in offered.items() if at < tick}
        return recorder

    def _replace(self, subject: Recorder | Recording, tick: int) -> None:
        self.subject, self._offered, self._waiting = subject, {}, False
        self.now, self.pacer.clock = min(tick, self.story.end), self.story.clock
        earlier = self.earlier[-1] if self.earlier else None
        self._set_rival(self.rival and self.rival.beside(self.story, earlier))
        self.replaced.emit()
        self.moved.emit()

    def _set_rival(self, rival: Rival | None) -> None:
        self.rival = None
        with self.attempt():
            if rival is not None:
                rival.advance(self.story, max(self.now, self.story.end))
            self.rival = rival

    def _advance(self, ticks: int) -> None:
        start, goal = self.now, self.now + ticks
        with self.attempt():
            while isinstance(self.subject, Recorder) and self.story.end < goal:
                self.now = self.story.end
                if self.story.over or self.moves():
                    break
                self.subject.advance_to(self.tick + 1 if self.seated else goal)
            if self.rival is not None:
                self.rival.advance(self.story, self.story.end if can_go_on(self.subject) else goal)
        self.now = min(goal, self.end)
        self._waiting = self.now == start
        # A last tick that was only just reached is given its time to be shown.
        if self.nothing_follows() and (self.now < goal or not self.pacer.running):
            self.pause()
        self.moved.emit()


def _by_hand(sent: Input) -> bool:
    """Whether it is the user's own play, which picking the same fields would not bring back."""
    if isinstance(sent, Steer):
        return sent.generator is not None
    return not (isinstance(sent, HandBack | Overrule) or getattr(sent, "changes_scenario", False))
