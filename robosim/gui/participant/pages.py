"""Screens of text and pictures, and the labels and buttons that all screens use."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QInputEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import (
    QApplication,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QPushButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from robosim.gui.participant.pictures import PictureView
from robosim.gui.widgets import theme
from robosim.gui.widgets.shapes import label
from robosim.study.design.pictures import Picture, parts_of

TEXT_WIDTH = 820
PICTURES_IN_A_ROW = 2
SHEET = """
QPushButton {{ background: {card}; border: 1px solid {muted}; border-radius: 6px; padding: 0 9px; }}
QPushButton:hover {{ background: {hover}; }}
QPushButton:pressed {{ background: {line}; }}
QPushButton:disabled {{ border-color: {line}; }}
QRadioButton, QCheckBox {{ border: 2px solid transparent; border-radius: 6px; padding: 5px; }}
QRadioButton:checked, QCheckBox:checked {{ background: {hover}; }}
QPushButton:focus, QRadioButton:focus, QCheckBox:focus {{ border: 2px solid {accent}; outline: 0; }}
QRadioButton::indicator, QCheckBox::indicator {{
    width: 14px; height: 14px; border: 2px solid {muted}; background: {card};
}}
QRadioButton::indicator {{ border-radius: 9px; }}
QRadioButton::indicator:checked, QCheckBox::indicator:checked {{
    border-color: {accent}; background: {accent};
}}
"""

Actions = Sequence[tuple[str, Callable[[], object]]]
"""Each button's words, and what it does."""


def style_sheet() -> str:
    """The usual look hardly shows where the keyboard is."""
    look = theme.current()
    return SHEET.format(**vars(look), hover=theme.mixed(look.accent, look.card, 0.12))


def large_label(text: str, scale: float = 1.25, bold: bool = False, role: str = "") -> QLabel:
    made = label(text, role, wrap=True)
    made.setFont(theme.font(scale, bold))
    return made


def is_enter(event: QKeyEvent) -> bool:
    return event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class _SinglePressButton(QPushButton):
    """A burst of clicks counts once: the rest would press the next screen's button, unread."""

    _last_press = 0

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._starts_burst(event):
            super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._starts_burst(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not is_enter(event):
            super().keyPressEvent(event)
        elif self._starts_burst(event) and not event.isAutoRepeat():
            self.click()

    def _starts_burst(self, event: QInputEvent) -> bool:
        gap = event.timestamp() - _SinglePressButton._last_press
        _SinglePressButton._last_press = event.timestamp()
        return not 0 < gap < QApplication.doubleClickInterval()


def large_button(text: str, action: Callable[[], object]) -> QPushButton:
    button = _SinglePressButton(text.replace("&", "&&"))
    button.setFont(theme.font(1.25, bold=True))
    button.setMinimumSize(150, 44)
    button.clicked.connect(lambda: action())
    return button


class TextPage(QWidget):
    """A heading, text that scrolls if it must, and buttons that are always in view."""

    def __init__(
        self,
        heading: str,
        text: str,
        actions: Actions,
        folder: Path | None = None,
        enter: bool = False,
    ) -> None:
        """With a `folder` the text may hold pictures. `enter` gives Enter to the last button."""
        super().__init__()
        self._enter = enter
        self.buttons = [large_button(*each) for each in actions]
        content = QWidget()
        self.body, padded = QVBoxLayout(), QVBoxLayout(content)
        padded.setContentsMargins(0, 0, 12, 0)
        padded.addLayout(self.body)
        padded.addStretch(1)  # Aligning to the top instead would cut off text that wraps.
        self.body.setSpacing(14)
        for kind, parts in groupby(parts_of(text) if folder else [text], type):
            if folder and kind is Picture:
                self.body.addLayout(_gallery((e for e in parts if type(e) is Picture), folder))
            else:
                self.body.addWidget(large_label("".join(map(str, parts))))
        self.scroll_area = scroll = QScrollArea(widgetResizable=True)
        scroll.setFrameShape(QFrame.Shape.NoFrame)
        scroll.setWidget(content)
        for bar in (scroll.verticalScrollBar(), scroll.horizontalScrollBar()):
            bar.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)  # It is in English.
        buttons = QHBoxLayout()
        buttons.addStretch()
        for button in self.buttons:
            buttons.addWidget(button)
        sheet = QWidget()
        sheet.setMaximumWidth(TEXT_WIDTH)
        column = QVBoxLayout(sheet)
        column.setContentsMargins(12, 24, 12, 16)
        column.setSpacing(18)
        column.addWidget(large_label(heading, 2, bold=True))
        column.addWidget(scroll, 1)
        column.addLayout(buttons)
        QHBoxLayout(self).addWidget(sheet)
        self.setFocusProxy(scroll)  # So that the arrows and Page Down scroll the text.

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_enter(event) and self._enter:
            self.buttons[-1].keyPressEvent(event)
        else:
            super().keyPressEvent(event)


def _gallery(pictures: Iterable[Picture], folder: Path) -> QGridLayout:
    """Pictures with no text between them stand side by side."""
    grid = QGridLayout()
    for index, picture in enumerate(pictures):
        row, column = divmod(index, PICTURES_IN_A_ROW)
        caption = large_label(picture.caption, 1.1, role="muted")
        caption.setAlignment(Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop)
        grid.addWidget(PictureView(picture, folder), 2 * row, column)
        grid.addWidget(caption, 2 * row + 1, column)
        grid.setColumnStretch(column, 1)
    return grid
