"""A few cards that point at the parts of the window, while the run plays on."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, QRectF, Qt, QTimer
from PySide6.QtGui import QPaintEvent, QRegion
from PySide6.QtWidgets import QFrame, QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from robosim.gui.widgets import theme
from robosim.gui.widgets.shapes import draw_card, label, painter_on, pen

GAP, RING = 10, 4


class Stop(NamedTuple):
    target: Callable[[], QWidget | None]
    """Looked up late, since a change of domain replaces parts."""
    heading: str
    words: str


class Ring(QWidget):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def surround(self, box: QRect) -> None:
        self.setGeometry(box.adjusted(-RING, -RING, RING, RING))
        inside = self.rect().adjusted(2 * RING, 2 * RING, -2 * RING, -2 * RING)
        self.setMask(QRegion(self.rect()).subtracted(QRegion(inside)))

    def paintEvent(self, event: QPaintEvent) -> None:
        with painter_on(self) as painter:
            painter.setPen(pen(theme.current().accent, 3))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(2, 2, -2, -2), 9, 9)


class Tour(QFrame):
    """It blocks nothing and takes no focus, so the window can be used around it."""

    def __init__(self, window: QWidget, stops: Sequence[Stop]) -> None:
        super().__init__(window)
        self._window, self._stops, self._at = window, stops, 0
        self._ring = Ring(window)
        self.setAccessibleName("Tour")
        self.heading, self.words = label(role="heading", wrap=True), label(wrap=True)
        self._count = label(role="muted")
        self.skip, self.next = QPushButton("Skip the tour"), QPushButton()
        column, row = QVBoxLayout(self), QHBoxLayout()
        column.setContentsMargins(14, 12, 14, 12)
        column.addWidget(self.heading)
        column.addWidget(self.words, 1)
        row.addWidget(self._count, 1)
        for button in (self.skip, self.next):
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            button.setAutoDefault(True)
            row.addWidget(button)
        column.addLayout(row)
        self.skip.clicked.connect(self.end)
        self.next.clicked.connect(self._go_on)
        self.end()

    def start(self) -> None:
        self._at = -1
        self._window.installEventFilter(self)
        self._go_on()

    def end(self) -> None:
        self._window.removeEventFilter(self)
        self._ring.hide()
        self.hide()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            QTimer.singleShot(0, self, self._place)
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        with painter_on(self) as painter:
            draw_card(painter, QRectF(self.rect()), theme.current().accent, 2)

    def _go_on(self) -> None:
        self._at += 1
        if self._at == len(self._stops):
            self.end()
            return
        stop, last = self._stops[self._at], self._at == len(self._stops) - 1
        self.heading.setText(stop.heading)
        self.words.setText(stop.words)
        self._count.setText(f"{self._at + 1} of {len(self._stops)}")
        self.next.setText("Done" if last else "Next")
        self.skip.setVisible(not last)
        for part in (self._ring, self):
            part.show()
            part.raise_()
        self._place()

    def _place(self) -> None:
        """Beside the target, on the first side that has room."""
        if self.isHidden():
            return
        window, target = self._window, self._stops[self._at].target() or self._window
        box = QRect(target.mapTo(window, QPoint()), target.size())
        self._ring.surround(box)
        self._ring.setVisible(target.isVisible())
        width = min(24 * self.fontMetrics().height(), window.width() - 2 * GAP)
        self.resize(width, self.heightForWidth(width))
        room, card = window.rect().adjusted(GAP, GAP, -GAP, -GAP), self.rect()
        card.moveCenter(box.center())
        places = (
            QPoint(box.right() + GAP, card.top()),
            QPoint(box.left() - GAP - card.width(), card.top()),
            QPoint(card.left(), box.top() - GAP - card.height()),
            QPoint(card.left(), box.bottom() + GAP),
        )
        fitting = (each for each in places if room.contains(QRect(each, card.size())))
        self.move(next(fitting, card.topLeft()))
