"""Every assumption's veracity, under its generator."""

from functools import partial

from PySide6.QtCore import QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QPaintEvent
from PySide6.QtWidgets import (
    QFrame,
    QGridLayout,
    QLabel,
    QProgressBar,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from robosim.aat.repertoire import Repertoire
from robosim.gui.panels.fold import Fold
from robosim.gui.panels.pointer import Pointer
from robosim.gui.playback.playback import Playback
from robosim.gui.playback.playhead import Playhead
from robosim.gui.widgets import theme
from robosim.gui.widgets.shapes import NO_PEN, RIGHT, draw_text, label, painter_on, tip
from robosim.lab.figures.palette import style
from robosim.recording.explain import support_in_words
from robosim.recording.words import amount, sentence, why_set_aside

INDENT = 34
INTRO = "Each generator works well when its assumptions hold. 1 is true, 0 is false."
UNREAD = "This selector reads no hand-written checker. The Method panel shows those it has learned."


class Meter(QProgressBar):
    def __init__(self, colour: str) -> None:
        super().__init__()
        self._colour = colour
        self.setFixedSize(44 + self.fontMetrics().horizontalAdvance("0.00 "), 18)

    def paintEvent(self, event: QPaintEvent) -> None:
        look, share = theme.current(), self.value() / self.maximum()
        with painter_on(self) as painter:
            painter.setPen(NO_PEN)
            for colour, length in ((look.line, 40), (self._colour, 40 * share)):
                painter.setBrush(QColor(colour))
                painter.drawRoundedRect(QRectF(0, 6, length, 6), 3, 3)
            draw_text(painter, QRectF(self.rect()), f"{share:.2f}", look.text, RIGHT)


class CheckerPanel(QScrollArea):
    """The generator followed is unfolded. A click on a heading keeps that one open, or shuts it."""

    def __init__(self, playback: Playback) -> None:
        super().__init__(widgetResizable=True)
        self._playback = playback
        self.setAccessibleName("Checkers")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.pointer = Pointer(self)
        self._repertoire: Repertoire | None = None
        self._followed: str | None = None
        self._kept_open: set[str] = set()
        self.meters: list[tuple[int, Meter]] = []
        """Each with its checker's place in the veracity vector."""
        self.folds: dict[str, Fold] = {}
        self.summaries: dict[str, QLabel] = {}
        self.reasons: dict[str, QLabel] = {}
        """Why each generator is set aside."""

    def show_moment(self, at: Playhead) -> None:
        story, forecast = at.story, at.forecast
        if story.repertoire != self._repertoire:
            self._build(story.repertoire)
        _show(self.note, UNREAD if self._learns_checkers(story.selector) else "")
        reading, turn = story.reading_at(at.told), story.turn_at(at.told)
        self._follow(turn.generator if turn else None)
        for column, meter in self.meters:
            meter.setValue(round(100 * reading.veracity[column]))
        advised = story.advised_at(at.told) if at.shows_predictions else None
        for name, fold in self.folds.items():
            value = forecast.values.get(name) if forecast else None
            fold.heading.show_figure("" if value is None else amount(value))
            support = forecast.support.get(name) if forecast else None
            words = "" if support is None else f"Predicted from {support_in_words(support)}"
            _show(self.summaries[name], words)
            why = why_set_aside(advised, name) if advised else ""
            _show(
                self.reasons[name], why and sentence(why.removeprefix("has ").removeprefix("is "))
            )

    def _learns_checkers(self, selector: str | None) -> bool:
        catalog, name = self._playback.catalog, (selector or "").partition(":")[0]
        return any(e.name == name and e.learns_checkers for e in (catalog.kinds if catalog else ()))

    def _follow(self, name: str | None) -> None:
        if name != self._followed:
            self._followed = name
            for each, fold in self.folds.items():
                fold.heading.setChecked(each == name or each in self._kept_open)
            QTimer.singleShot(0, self, self._bring_into_view)  # Once the folds are laid out.

    def _bring_into_view(self) -> None:
        if fold := self.folds.get(self._followed or ""):
            for part in (fold, fold.heading):
                self.ensureWidgetVisible(part, 0, 0)

    def _keep(self, name: str, is_open: bool) -> None:
        self._kept_open = self._kept_open | {name} if is_open else self._kept_open - {name}

    def _build(self, repertoire: Repertoire) -> None:
        self._repertoire, self._followed, self._kept_open = repertoire, None, set()
        self.meters, self.folds, self.summaries, self.reasons = [], {}, {}, {}
        column = QVBoxLayout(page := QWidget())
        column.setSpacing(4)
        self.note = label(wrap=True)
        column.addWidget(self.note)
        column.addWidget(label(INTRO, "muted", wrap=True))
        if shared := len(set(repertoire.columns)) == 1 and bool(repertoire.checkers):
            column.addWidget(Fold("Of every generator", self._meters(repertoire, 0)))
        for index, (name, generator) in enumerate(
            zip(repertoire.names, repertoire.generators, strict=True)
        ):
            summary = self.summaries[name] = label(role="muted", wrap=True)
            reason = self.reasons[name] = label(role="muted", wrap=True)
            reason.setContentsMargins(INDENT, 0, 0, 2)
            body = self._meters(repertoire, None if shared else index, summary)
            fold = self.folds[name] = Fold(generator.label, body, index, reason)
            fold.heading.setChecked(False)
            fold.heading.clicked[bool].connect(partial(self._keep, name))  # type: ignore[index]
            self.pointer.watch(fold, name)
            column.addWidget(fold)
        column.addStretch(1)
        self.setWidget(page)

    def _meters(self, repertoire: Repertoire, index: int | None, *more: QLabel) -> QWidget:
        grid = QGridLayout(body := QWidget())
        grid.setContentsMargins(INDENT, 0, 0, 4)
        grid.setVerticalSpacing(5)
        grid.setColumnStretch(0, 1)
        for column in () if index is None else repertoire.columns[index]:
            if not (checker := repertoire.checkers[column]).context:
                meter, row = Meter(style(index or 0).colour), grid.rowCount()
                words = label(checker.assumption, wrap=True)
                words.setToolTip(tip(checker.name))
                meter.setAccessibleName(checker.assumption)
                grid.addWidget(words, row, 0)
                grid.addWidget(meter, row, 1)
                self.meters.append((column, meter))
        for words in more:
            grid.addWidget(words, grid.rowCount(), 0, 1, 2)
        return body


def _show(words: QLabel, text: str) -> None:
    words.setText(text)
    words.setVisible(bool(text))
