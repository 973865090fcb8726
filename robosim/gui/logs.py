"""Lists of what has happened so far: the switches with their reasons, and the transcript."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QFrame, QListWidget, QListWidgetItem

from robosim.gui.shapes import clock, marker_icon
from robosim.table.frame import EventKind
from robosim.table.recording.explain import explain
from robosim.table.recording.history import Story, up_to

Entry = tuple[int, str, int | None]
"""A tick, the words, and the generator whose sign they carry."""
MOST_ENTRIES = 500


def switch_entries(story: Story, tick: int, advice: bool) -> list[Entry]:
    entries: list[Entry] = []
    for index in [at for at in story.switches() if story.turns[at].tick <= tick][-MOST_ENTRIES:]:
        turn = story.turns[index]
        sign = None if turn.generator is None else story.repertoire.names.index(turn.generator)
        words = f"{story.label(turn.generator)}\n{explain(story, index, advice)}"
        entries.append((turn.tick, words, sign))
    return entries


def event_entries(story: Story, tick: int, advice: bool) -> list[Entry]:
    return [
        (each.tick, f"“{each.text}”" if each.kind is EventKind.SPEECH else each.text, None)
        for each in up_to(story.events, tick)[-MOST_ENTRIES:]
    ]


class Log(QListWidget):
    """Double-clicking an entry, or Enter, asks for its moment."""

    sought = Signal(int)

    def __init__(self, name: str, source: Callable[[Story, int, bool], list[Entry]]) -> None:
        super().__init__()
        self._source = source
        self._entries: list[Entry] = []
        self.setAccessibleName(name)
        self.setToolTip("Double-click an entry to go to its moment.")
        self.setWordWrap(True)
        self.setSpacing(4)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.itemActivated.connect(self._seek)

    def show_moment(self, story: Story, tick: int, advice: bool) -> None:
        entries, bar = self._source(story, tick, advice), self.verticalScrollBar()
        if entries == self._entries:
            return
        following = bar.value() == bar.maximum()
        pairs = enumerate(zip(entries, self._entries, strict=False))
        kept = next((at for at, (new, old) in pairs if new != old), len(self._entries))
        while self.count() > min(kept, len(entries)):
            self.takeItem(self.count() - 1)
        for at, words, sign in entries[self.count() :]:
            icon = QIcon() if sign is None else marker_icon(sign)
            self.addItem(QListWidgetItem(icon, f"{clock(at)}   {words}"))
        self._entries = entries
        if following:
            self.scrollToBottom()

    def _seek(self, item: QListWidgetItem) -> None:
        self.sought.emit(self._entries[self.row(item)][0] + 1)
