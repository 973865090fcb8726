"""Telling which widget the user points at."""

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtWidgets import QWidget


class Pointer(QObject):
    pointed = Signal(object)
    """The key of the widget under the pointer, or None."""

    def watch(self, widget: QWidget, key: str) -> None:
        widget.setProperty("key", key)
        widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Enter:
            self.pointed.emit(watched.property("key"))
        elif event.type() == QEvent.Type.Leave:
            self.pointed.emit(None)
        return False
