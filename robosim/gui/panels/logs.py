"""Lists of what has happened so far: the switches with their reasons, and the transcript."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QListWidget, QListWidgetItem

from robosim.core.environment import SPEECH
from robosim.gui.panels.log_entry import Entry, EntryPainter
from robosim.gui.playback.playhead import Playhead
from robosim.gui.widgets.shapes import when
from robosim.recording.explain import explain
from robosim.recording.history import up_to

MOST_ENTRIES = 500


def switch_entries(at: Playhead) -> list[Entry]:
    story, entries = at.story, []
    for index in [i for i in story.switches() if story.turns[i].tick <= at.told][-MOST_ENTRIES:]:
        turn = story.turns[index]
        sign = None if turn.generator is None else story.repertoire.names.index(turn.generator)
        time, words = when(story.clock, turn.tick), str(explain(story, index, at.advice))
        entries.append(Entry(turn.tick, time, words, story.label(turn.generator), sign))
    return entries


def event_entries(at: Playhead) -> list[Entry]:
    clock, entries = at.story.clock, []
    for each in up_to(at.story.events, at.tick)[-MOST_ENTRIES:]:
        # An event belongs to the round or step that its tick ends.
        tick = each.tick if clock.in_seconds else max(0, each.tick - 1)
        words = f"“{each.text}”" if each.kind == SPEECH else each.text
        entries.append(Entry(tick, when(clock, tick), words))
    return entries


class Log(QListWidget):
    """It keeps its end in view until the reader scrolls away. Activating an entry seeks it."""

    sought = Signal(int)

    def __init__(self, name: str, source: Callable[[Playhead], list[Entry]]) -> None:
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

    def show_moment(self, at: Playhead) -> None:
        entries = self._source(at)
        pairs = enumerate(zip(entries, self._entries, strict=False))
        kept = next((row for row, (new, old) in pairs if new != old), len(entries))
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
