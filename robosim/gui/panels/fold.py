"""A heading that folds away what is under it."""

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QColor, QPaintEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from robosim.gui.widgets import theme
from robosim.gui.widgets.button import DrawnButton
from robosim.gui.widgets.shapes import (
    NO_BRUSH,
    NO_PEN,
    RIGHT,
    draw_marker,
    draw_text,
    painter_on,
    pen,
    polygon,
)


class Heading(DrawnButton):
    def __init__(self, text: str, sign: int | None) -> None:
        super().__init__(text)
        self._sign, self.figure = sign, ""
        self.setCheckable(True)
        self.setText(text.replace("&", "&&"))

    def sizeHint(self) -> QSize:
        return QSize(100, self.fontMetrics().height() + 8)

    def show_figure(self, figure: str) -> None:
        if figure != self.figure:
            self.figure = figure
            self.setAccessibleDescription(figure)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        look, box, y = theme.current(), QRectF(self.rect()), self.height() / 2
        with painter_on(self) as painter:
            if self.hasFocus():
                painter.setPen(pen(look.accent))
                painter.setBrush(NO_BRUSH)
                painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), 4, 4)
            painter.setPen(NO_PEN)
            painter.setBrush(QColor(look.muted))
            down, across = ((2, y - 2), (10, y - 2), (6, y + 3)), ((4, y - 4), (9, y), (4, y + 4))
            painter.drawPolygon(polygon(*(down if self.isChecked() else across)))
            if self._sign is not None:
                draw_marker(painter, self._sign, QPointF(22, y), 11)
            draw_text(painter, box.adjusted(0, 0, -2, 0), self.figure, look.text, RIGHT)
            taken = painter.fontMetrics().horizontalAdvance(self.figure) + 8
            painter.setFont(theme.font(bold=True))
            words = box.adjusted(16 if self._sign is None else 34, 0, -taken, 0)
            draw_text(painter, words, self.accessibleName(), look.text)


class Fold(QWidget):
    """`note` stays in view under the heading, while `body` folds."""

    def __init__(
        self, text: str, body: QWidget, sign: int | None = None, note: QWidget | None = None
    ) -> None:
        super().__init__()
        self.heading, self.body = Heading(text, sign), body
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        for part in (self.heading, note, body):
            if part is not None:
                column.addWidget(part)
        self.heading.setChecked(True)
        self.heading.toggled.connect(body.setVisible)
