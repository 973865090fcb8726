"""A dock whose title bar follows the theme. Qt's own has dark icons on any background."""

from PySide6.QtCore import QPoint, QSize
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QDockWidget, QHBoxLayout, QToolButton, QWidget

from robosim.gui.widgets import theme
from robosim.gui.widgets.icons import icon
from robosim.gui.widgets.shapes import label


class Dock(QDockWidget):
    def __init__(self, panel: QWidget, window: QWidget) -> None:
        super().__init__(panel.accessibleName(), window)
        self.setObjectName(panel.accessibleName())
        self.setWidget(panel)
        self.buttons = {"float": QToolButton(), "close": QToolButton()}
        row = QHBoxLayout(bar := QWidget())
        row.setContentsMargins(9, 2, 6, 2)
        row.setSpacing(0)
        row.addWidget(label(self.windowTitle(), "heading"), 1)
        for name, words in (("float", "Float or dock the panel"), ("close", "Close the panel")):
            button = self.buttons[name]
            button.setToolTip(words)
            button.setAccessibleName(words)
            button.setIconSize(QSize(12, 12))
            row.addWidget(button)
        self.setTitleBarWidget(bar)
        self.buttons["float"].clicked.connect(self._swap_floating)
        self.buttons["close"].clicked.connect(self.close)

    def draw_icons(self) -> None:
        for name, button in self.buttons.items():
            button.setIcon(icon(name))

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.isFloating():  # With its own title bar it gets no frame from the system.
            with QPainter(self) as painter:
                painter.fillRect(self.rect(), QColor(theme.current().muted))
                painter.fillRect(self.rect().adjusted(1, 1, -1, -1), self.palette().window())

    def _swap_floating(self) -> None:
        self.setFloating(not self.isFloating())
        if self.isFloating():  # Left where it was, it would still look docked.
            self.move(self.pos() + QPoint(-48, -24))
