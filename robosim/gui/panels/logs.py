"""Lists of what has happened so far: the switches with their reasons, and the transcript."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QListWidget, QListWidgetItem

from robosim.domains.table.recording.explain import explain
from robosim.domains.table.recording.history import Story, up_to
from robosim.domains.table.rules.frame import EventKind
from robosim.gui.panels.log_entry import Entry, EntryPainter

MOST_ENTRIES = 500


def switch_entries(story: Story, tick: int, advice: bool) -> list[Entry]:
    entries = []
    for index in [at for at in story.switches() if story.turns[at].tick <= tick][-MOST_ENTRIES:]:
        turn = story.turns[index]
        sign = None if turn.generator is None else story.repertoire.names.index(turn.generator)
        words = explain(story, index, advice)
        entries.append(Entry(turn.tick, words, story.label(turn.generator), sign))
    return entries


def event_entries(story: Story, tick: int, advice: bool) -> list[Entry]:
    return [
        Entry(each.tick, f"“{each.text}”" if each.kind is EventKind.SPEECH else each.text)
        for each in up_to(story.events, tick)[-MOST_ENTRIES:]
    ]


class Log(QListWidget):
    """It keeps its end in view until the reader scrolls away. Activating an entry seeks it."""

    sought = Signal(int)

    def __init__(self, name: str, source: Callable[[Story, int, bool], list[Entry]]) -> None:
        super().__init__()
        self._source = source
        self._entries: list[Entry] = []
        self._following = True
        self.setAccessibleName(name)
        self.setToolTip("Double-click an entry to go to its moment.")
        self.setItemDelegate(EntryPainter(self, self._entries))
        self.setWordWrap(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        # A bar that came and went would change the width that the words were wrapped to.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalScrollBar().valueChanged.connect(self._note_position)
        self.verticalScrollBar().rangeChanged.connect(self._follow)
        self.verticalScrollBar().setEnabled(False)
        self.itemActivated.connect(self._seek)

    def show_moment(self, story: Story, tick: int, advice: bool) -> None:
        entries = self._source(story, tick, advice)
        pairs = enumerate(zip(entries, self._entries, strict=False))
        kept = next((at for at, (new, old) in pairs if new != old), len(entries))
        while self.count() > kept:
            self.takeItem(self.count() - 1)
        self._entries[:] = entries
        self.addItems([str(each) for each in entries[self.count() :]])

    def _note_position(self, value: int) -> None:
        self._following = value == self.verticalScrollBar().maximum()

    def _follow(self, _least: int, most: int) -> None:
        self.verticalScrollBar().setEnabled(most > 0)
        if self._following:
            self.verticalScrollBar().setValue(most)

    def _seek(self, item: QListWidgetItem) -> None:
        self.sought.emit(self._entries[self.row(item)].tick + 1)
