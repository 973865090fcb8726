"""Every assumption's veracity, under its generator."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPaintEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QLabel, QProgressBar, QScrollArea, QWidget

from robosim.aat.repertoire import Repertoire
from robosim.gui.playback.playhead import Playhead
from robosim.gui.widgets import theme
from robosim.gui.widgets.shapes import NO_PEN, RIGHT, draw_text, label, marker_icon, painter_on, tip
from robosim.lab.palette import style
from robosim.recording.explain import support_in_words
from robosim.recording.words import amount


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
    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.setAccessibleName("Checkers")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._repertoire: Repertoire | None = None
        self.meters: list[tuple[int, Meter]] = []
        """Each with its checker's place in the veracity vector."""
        self.summaries: dict[str, QLabel] = {}

    def show_moment(self, at: Playhead) -> None:
        story, forecast = at.story, at.forecast
        if story.repertoire != self._repertoire:
            self._build(story.repertoire)
        reading = story.reading_at(at.told)
        for column, meter in self.meters:
            meter.setValue(round(100 * reading.veracity[column]))
        for name, summary in self.summaries.items():
            words = ""
            if forecast is not None and name in forecast.values:
                words = f"Predicts {amount(forecast.values[name])}"
                if name in forecast.support:
                    words += f", from {support_in_words(forecast.support[name])}"
            summary.setText(words)
            summary.setVisible(bool(words))

    def _build(self, repertoire: Repertoire) -> None:
        self._repertoire, self.meters, self.summaries = repertoire, [], {}
        page = QWidget()
        grid = QGridLayout(page)
        grid.setVerticalSpacing(5)
        grid.setColumnStretch(1, 1)
        intro = "Each generator works well when its assumptions hold. 1 is true, 0 is false."
        grid.addWidget(label(intro, "muted", wrap=True), 0, 0, 1, 3)
        if shared := len(set(repertoire.columns)) == 1 and bool(repertoire.checkers):
            grid.addWidget(label("Of every generator", "heading"), 1, 1, 1, 2)
            self._add_meters(grid, repertoire, 0)
        for index, generator in enumerate(repertoire.generators):
            grid.setRowMinimumHeight(grid.rowCount(), 8)
            sign, row = QLabel(), grid.rowCount()
            sign.setPixmap(marker_icon(index).pixmap(16))
            grid.addWidget(sign, row, 0)
            grid.addWidget(label(generator.label, "heading", wrap=True), row, 1, 1, 2)
            self.summaries[generator.name] = summary = label(role="muted", wrap=True)
            grid.addWidget(summary, row + 1, 1, 1, 2)
            if not shared:
                self._add_meters(grid, repertoire, index)
        grid.setRowStretch(grid.rowCount(), 1)
        self.setWidget(page)

    def _add_meters(self, grid: QGridLayout, repertoire: Repertoire, index: int) -> None:
        assumed = (c for c in repertoire.columns[index] if not repertoire.checkers[c].context)
        for at, column in enumerate(assumed, grid.rowCount()):
            checker, meter = repertoire.checkers[column], Meter(style(index).colour)
            words = label(checker.assumption, wrap=True)
            words.setToolTip(tip(checker.name))
            meter.setAccessibleName(checker.assumption)
            grid.addWidget(words, at, 1)
            grid.addWidget(meter, at, 2)
            self.meters.append((column, meter))
