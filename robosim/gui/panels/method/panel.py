"""One generator's prediction at the decision under the playhead, from checkers to Û = η·U."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QComboBox,
    QFrame,
    QHBoxLayout,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from robosim.aat.choice import Choice
from robosim.aat.learned import LearnsCheckers
from robosim.aat.repertoire import Repertoire
from robosim.aat.working import ShowsWorking, Working
from robosim.errors import InputError
from robosim.gui.panels.fold import Fold
from robosim.gui.panels.method.checkers import STEPS, CheckerRows
from robosim.gui.panels.method.learned import LearnedRows
from robosim.gui.panels.method.outcomes import OutcomeChart, outcomes_in_words
from robosim.gui.panels.method.samples import SampleTable, sample_rows
from robosim.gui.playback.playback import Playback
from robosim.gui.playback.playhead import Playhead
from robosim.gui.widgets import theme
from robosim.gui.widgets.shapes import label, marker_icon, when
from robosim.lab.figures.palette import style
from robosim.recording.counterfactual import Occasion
from robosim.recording.explain import support_in_words
from robosim.recording.history import Story, count_until
from robosim.recording.occasions import Occasions
from robosim.recording.recorder import MOST_OCCASIONS
from robosim.recording.track_record import track_record
from robosim.recording.words import amount, why_set_aside

HISTORY = 40
"""In units of time."""
LEARNED = (
    "This selector reads no hand-written checker. A network gives it these, from 0 to 1. "
    "They have no names, and need not stand for any assumption."
)


class MethodPanel(QWidget):
    """What is dragged goes to a copy of the selector. The run itself never changes."""

    def __init__(self, playback: Playback) -> None:
        super().__init__()
        self.setAccessibleName("Method")
        self._playback, self._occasions = playback, Occasions(playback.subject)
        self._at: Playhead | None = None
        self._index, self._shown = -1, object()
        self._repertoire: Repertoire | None = None
        self._occasion: Occasion | None = None
        self._lack = ""
        self._tried: dict[int, float] = {}
        self.time, self.generator = label(role="heading"), QComboBox()
        self.generator.setAccessibleName("Generator to look at")
        self.generator.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.reset = QPushButton("Reset", autoDefault=True)
        self.formula, self.terms = label(), label(role="muted", wrap=True)
        self.formula.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.formula.setContentsMargins(0, 3, 0, 0)  # Cut off at the line, Û would read as Ü.
        self.verdict, self.record = label(wrap=True), label(role="muted", wrap=True)
        self.checkers, self.samples, self.outcomes = CheckerRows(), SampleTable(), OutcomeChart()
        self.learned = LearnedRows()
        self._checkers_fold = Fold("Its checkers, with their history", self.checkers)
        self._learned_fold = Fold("Its learned checkers", self.learned)
        self._samples_fold = Fold("The training samples that weigh most", self.samples)
        self._lay_out()
        self.checkers.dragged.connect(self._try)
        self.reset.clicked.connect(self._put_back)
        self.generator.activated.connect(self._show_all)

    def show_moment(self, at: Playhead) -> None:
        story = at.story
        index = _decision(story, at.told) if at.shows_predictions else -1
        shown = story is (self._at and self._at.story), index, at.ended, theme.font()
        self._at = at
        if shown == self._shown or self.visibleRegion().isEmpty():
            return
        if not shown[0] or index != self._index:
            self._tried = {}
        self._index, self._shown = index, (True, *shown[1:])
        self._offer(story.repertoire)
        self._find_occasion()
        self._show_all()

    def _lay_out(self) -> None:
        top = QHBoxLayout()
        for part in (self.time, self.generator, self.reset):
            top.addWidget(part, int(part is self.generator))
        past = QVBoxLayout(holder := QWidget())
        past.setContentsMargins(16, 0, 0, 0)
        past.addWidget(self.outcomes)
        past.addWidget(self.record)
        rest = QVBoxLayout(page := QWidget())
        rest.setContentsMargins(0, 0, 4, 0)
        rest.addWidget(self.terms)
        rest.addWidget(self._checkers_fold)
        rest.addWidget(self._learned_fold)
        rest.addWidget(self._samples_fold)
        rest.addWidget(Fold("Past predictions, and what happened", holder))
        rest.addStretch(1)
        self._scrolled = QScrollArea(widgetResizable=True)
        self._scrolled.setFrameShape(QFrame.Shape.NoFrame)
        self._scrolled.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._scrolled.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._scrolled.setWidget(page)
        self.verdict.setAlignment(Qt.AlignmentFlag.AlignTop)
        column = QVBoxLayout(self)
        column.addLayout(top)
        column.addWidget(self.formula)
        column.addWidget(self.verdict)
        column.addWidget(self._scrolled, 1)
        column.addStretch(0)

    def _offer(self, repertoire: Repertoire) -> None:
        if repertoire != self._repertoire:
            self._repertoire = repertoire
            self.generator.clear()
            self.generator.addItem("")
            for index, generator in enumerate(repertoire.generators):
                self.generator.addItem(marker_icon(index), generator.label, generator.name)

    def _find_occasion(self) -> None:
        playback, self._occasion, self._lack = self._playback, None, ""
        if self._occasions.subject is not playback.subject:
            self._occasions = Occasions(playback.subject)
        try:
            if self._index >= 0:
                self._occasion = self._occasions.at(self._index, playback.simulator)
                self._lack = "" if self._occasion else "This selector cannot be copied."
        except InputError:
            self._lack = "Its working needs the version, --model and --plugin files that made it."

    def _show_all(self) -> None:
        assert self._at is not None
        at, story, known = self._at, self._at.story, self._index >= 0
        self.formula.setFont(theme.font(1.25, bold=True))
        self.verdict.setFixedHeight(2 * self.fontMetrics().lineSpacing() + 2)
        for part in (self.time, self.generator, self.reset, self.formula, self._scrolled):
            part.setVisible(known)
        if not known:
            waiting = "There is no decision of a selector to show."
            self.verdict.setText(waiting if at.advice or not at.manual else "Advice is hidden.")
            return
        turn = story.turns[self._index]
        followed = turn.generator or self._choice().generator
        self.time.setText(f"At {when(story.clock, turn.tick)}")
        self.generator.setItemText(0, "The one chosen")
        self.generator.setItemIcon(0, marker_icon(story.repertoire.names.index(followed)))
        self._name: str = self.generator.currentData() or followed
        outcomes = track_record(story, at.told)
        self.outcomes.show_outcomes(story, outcomes)
        self.record.setText(outcomes_in_words(story, outcomes, self._name))
        self._show_prediction()

    def _show_prediction(self) -> None:
        assert self._at is not None
        story, occasion, name = self._at.story, self._occasion, self._name
        turn, repertoire = story.turns[self._index], story.repertoire
        position = repertoire.names.index(name)
        columns, colour = repertoire.columns[position], style(position).colour
        veracity = tuple(self._tried.get(at, value) for at, value in enumerate(turn.veracity))
        answer, working = turn.choice, None
        if occasion is not None:
            situation = replace(occasion.situation, veracity=veracity)
            answer = occasion.ask(situation) if self._tried else answer
            if isinstance(occasion.selector, ShowsWorking):
                working = occasion.selector.working(situation, name)
        checkers = {at: repertoire.checkers[at] for at in columns}
        self.checkers.offer({at: each for at, each in checkers.items() if not each.context})
        self.checkers.setEnabled(occasion is not None)
        count = count_until(story.readings, turn.tick)
        readings = story.readings[max(0, count - HISTORY) : count]
        for at, slider in self.checkers.sliders.items():
            history = [each.veracity[at] for each in readings]
            slider.show_values(history, turn.veracity[at], veracity[at], colour)
        self.reset.setEnabled(bool(self._tried))
        self.formula.setText(_formula(working, answer, name))
        self.terms.setText(self._lack or self._show_learned(colour) or _terms(working))
        self._checkers_fold.setVisible(self._reads_checkers())
        self._learned_fold.setVisible(self.terms.text() == LEARNED)
        self.verdict.setText(self._verdict(story, answer))
        self._samples_fold.setVisible(working is not None and working.weighed is not None)
        if working is not None:
            now = [veracity[at] for at in columns]
            self.samples.show_rows(sample_rows(working, list(checkers.values()), now), colour)

    def _reads_checkers(self) -> bool:
        return not (self._occasion and isinstance(self._occasion.selector, LearnsCheckers))

    def _show_learned(self, colour: str) -> str:
        """Gives words for what stands in for hand-written checkers, if anything does."""
        occasion = self._occasion
        if occasion is None or not isinstance(occasion.selector, LearnsCheckers):
            return ""
        learned = occasion.selector.learned_checkers(occasion.situation, self._name)
        if learned is None:
            return "This control reads its inputs with no checkers between."
        self.learned.show_checkers(learned, colour)
        return LEARNED

    def _verdict(self, story: Story, answer: Choice | None) -> str:
        actual, name = self._choice(), self._name
        if answer is None:
            return "The selector fails with these values."
        label = story.label(answer.generator)
        if self._tried:
            still = "still " if answer.generator == actual.generator else ""
            was = actual.forecast.values.get(name) if actual.forecast else None
            before = "" if was is None else f" The prediction was {amount(was)}."
            return f"With your changes the choice would {still}be {label}.{before}"
        if why := why_set_aside(story.turns[self._index], name):
            return f"The selector chose {label}. This one {why}."
        if name in actual.records:
            record = amount(actual.records[name])
            return f"The selector chose {label}. This one was judged by its record, {record}."
        draggable = self._occasion and self._reads_checkers()
        hint = " Drag a checker to see what would change." if draggable else ""
        return f"The selector chose {label}.{hint}"

    def _choice(self) -> Choice:
        assert self._at is not None
        choice = self._at.story.turns[self._index].choice
        assert choice is not None
        return choice

    def _try(self, column: int, value: float) -> None:
        assert self._at is not None
        self._playback.pause()
        self._tried[column] = value
        if round(STEPS * value) == round(
            STEPS * self._at.story.turns[self._index].veracity[column]
        ):
            del self._tried[column]
        self._show_prediction()

    def _put_back(self) -> None:
        self._tried = {}
        self._show_prediction()


def _decision(story: Story, tick: int) -> int:
    """The latest turn with predictions, or else with any answer of the selector; −1 for none."""
    earlier = range(count_until(story.turns, tick))[::-1][:MOST_OCCASIONS]
    answers = [(at, choice) for at in earlier if (choice := story.turns[at].choice)]
    return next((at for at, choice in answers if choice.forecast), answers[0][0] if answers else -1)


def _formula(working: Working | None, answer: Choice | None, name: str) -> str:
    if working is None:
        value = answer.forecast.values.get(name) if answer and answer.forecast else None
        return "No prediction" if value is None else f"Prediction: {amount(value)}"
    correction, baseline, floor, _ = working
    result = amount(working.outcome(correction))
    if floor:
        return f"Û = {amount(floor)} + {amount(correction)} × {amount(baseline - floor)} = {result}"
    return f"Û = η·U = {amount(correction)} × {amount(baseline)} = {result}"


def _terms(working: Working | None) -> str:
    if working is None:
        return "This selector has no U and no η."
    words = "U is what the generator achieves when its assumptions hold. The correction η is "
    if working.weighed is None:
        words += "a model’s estimate from the checkers."
    else:
        words += f"a weighted mean of {support_in_words(len(working.weighed.weight))} like now."
    if working.floor:
        floor, baseline = amount(working.floor), amount(working.baseline)
        words += f" Here U is {baseline}, and η scales what it has over a poor reward of {floor}."
    return words
