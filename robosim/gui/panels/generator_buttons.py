"""A button for each generator. They are also the legend of every plot."""

import math
from collections.abc import Mapping

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeySequence, QPainter, QPaintEvent, QTextOption
from PySide6.QtWidgets import QGridLayout, QWidget

from robosim.aat.repertoire import GeneratorInfo, Repertoire
from robosim.gui.panels.pointer import Pointer
from robosim.gui.widgets import theme
from robosim.gui.widgets.button import DrawnButton
from robosim.gui.widgets.shapes import (
    CENTRE,
    LEFT,
    NO_BRUSH,
    draw_card,
    draw_marker,
    draw_text,
    magnification,
    magnified,
    painter_on,
    pen,
    tip,
)
from robosim.gui.widgets.words import tr
from robosim.lab.figures.palette import style

MOST_IN_A_ROW = 8
USUAL_WIDTH = 150
ADVISED = "★ advised"


class GeneratorButton(DrawnButton):
    def __init__(self, index: int, generator: GeneratorInfo, longest_label: str) -> None:
        super().__init__(generator.label)
        self._longest_label = longest_label
        self._index, self._key = index, str(index + 1) if index < 9 else ""
        self._description = generator.description
        self.lit = False
        self.note = self._obstacle = ""
        self.setText(generator.label)
        self.setShortcut(QKeySequence(self._key))
        self.setToolTip(tip(self._description))
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)

    def sizeHint(self) -> QSize:
        return QSize(USUAL_WIDTH, 2 * self.fontMetrics().height() + round(22 * magnification()))

    def show_state(self, lit: bool, note: str, obstacle: str = "") -> None:
        if (lit, note, obstacle) != (self.lit, self.note, self._obstacle):
            self.lit, self.note, self._obstacle = lit, note, obstacle
            note = f"{note}: {obstacle}" if obstacle else note
            self.setAccessibleDescription(tr("Active. {note}", note=note) if lit else note)
            self.setToolTip(tip(f"{self._description}\n{note}".strip()))  # It may not fit below.
            self.update()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Shortcut:
            self.click()  # Qt would show the button down for 100 ms, and click only then.
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        look, colour = theme.current(), style(self._index).colour
        room, most = QRectF(self.rect()), self.width() / USUAL_WIDTH
        with painter_on(self) as painter, magnified(painter, room, most) as box:
            edge = colour if self.lit or self.underMouse() else None
            draw_card(painter, box, edge, 2.5 if self.lit else 1)
            if self.lit or self.isDown():
                painter.setBrush(theme.tint(colour, 0.22))
                painter.drawRoundedRect(box.adjusted(1.25, 1.25, -1.25, -1.25), 8, 8)
            if self.hasFocus():
                painter.setPen(pen(look.accent, 1.5))
                painter.setBrush(NO_BRUSH)
                painter.drawRoundedRect(box.adjusted(4, 4, -4, -4), 5, 5)
            self._draw_words(painter, box)

    def _draw_words(self, painter: QPainter, box: QRectF) -> None:
        look, line = theme.current(), box.height() / 2 - 8
        ink = look.text if self.isEnabled() else look.muted
        upper = QRectF(28, 8 if self.note else line / 2 + 8, box.width() - 34, line)
        painter.setFont(theme.font(bold=True))
        # A key beside the label shows on all buttons or on none.
        measured = self.text() if self.note else self._longest_label
        needed = painter.fontMetrics().horizontalAdvance(measured) + line * (not self.note)
        if needed > upper.width():
            # Too narrow for the note and the key: the label takes both lines.
            draw_marker(painter, self._index, QPointF(14, box.center().y()), 11)
            painter.setPen(QColor(ink))
            painter.drawText(box.adjusted(25, 2, -3, -2), self.text(), QTextOption(LEFT))
            if ADVISED in self.note:
                draw_text(painter, QRectF(box.right() - 19, 2, 16, line), ADVISED[0], ink, CENTRE)
            return
        draw_marker(painter, self._index, QPointF(16, upper.center().y()), 11)
        draw_text(painter, upper, self.text(), ink)
        painter.setFont(theme.font(0.88))
        lower = QRectF(11, 8 + line if self.note else upper.top(), box.width() - 20 - line, line)
        draw_text(painter, lower, self.note, look.text if self.lit else look.muted)
        if self._key:
            key = QRectF(lower.right() + 2, lower.top(), line, line)
            painter.setPen(pen(theme.tint(look.muted, 0.45)))
            painter.setBrush(NO_BRUSH)
            painter.drawRoundedRect(key.adjusted(0.5, 1.5, -0.5, -0.5), 3, 3)
            draw_text(painter, key, self._key, look.muted, CENTRE)


class GeneratorButtons(QWidget):
    """Keys 1 to 9 press them too."""

    chosen = Signal(str)

    def __init__(self, repertoire: Repertoire) -> None:
        super().__init__()
        self.buttons: dict[str, GeneratorButton] = {}
        self._repertoire: Repertoire | None = None
        self.pointer = Pointer(self)
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(8)
        self.offer(repertoire)

    def offer(self, repertoire: Repertoire) -> None:
        if repertoire == self._repertoire:
            return
        for old in self.buttons.values():
            old.hide()
            old.deleteLater()
        self._repertoire, self.buttons, count = repertoire, {}, len(repertoire.generators)
        columns = math.ceil(count / math.ceil(count / MOST_IN_A_ROW))
        longest = max((each.label for each in repertoire.generators), key=len)
        for index, generator in enumerate(repertoire.generators):
            button = self.buttons[generator.name] = GeneratorButton(index, generator, longest)
            button.setObjectName(generator.name)
            self.pointer.watch(button, generator.name)
            button.clicked.connect(self._announce)
            self._grid.addWidget(button, *divmod(index, columns))

    def light(
        self,
        active: str | None,
        notes: Mapping[str, str] | None = None,
        obstacles: Mapping[str, str] | None = None,
    ) -> None:
        """`notes` gives a second line to each button, and `obstacles` more for its tooltip."""
        for name, button in self.buttons.items():
            button.show_state(
                name == active, (notes or {}).get(name, ""), (obstacles or {}).get(name, "")
            )

    def _announce(self) -> None:
        self.chosen.emit(self.sender().objectName())
