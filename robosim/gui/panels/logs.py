"""Lists of what has happened so far: the switches with their reasons, and the transcript."""

from collections.abc import Callable
from itertools import chain

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QListWidget, QListWidgetItem

from robosim.core.environment import SPEECH
from robosim.gui.panels.log_entry import Entry, EntryPainter
from robosim.gui.playback.playhead import Playhead
from robosim.gui.widgets.shapes import when
from robosim.recording.explain import explain
from robosim.recording.history import CHANGE, Story, up_to

MOST_ENTRIES = 500


class SwitchEntries:
    """Each switch is put into words once."""

    def __init__(self) -> None:
        self._story: Story | None = None
        self._known: dict[tuple[int, bool], Entry] = {}

    def __call__(self, at: Playhead) -> list[Entry]:
        story = at.story
        if story is not self._story:
            self._story, self._known = story, {}
        past = [index for index in story.switches() if story.turns[index].tick <= at.told]
        return [self._entry(story, index, at.advice) for index in past[-MOST_ENTRIES:]]

    def _entry(self, story: Story, index: int, advice: bool) -> Entry:
        if (index, advice) not in self._known:
            turn = story.turns[index]
            sign = None if turn.generator is None else story.repertoire.names.index(turn.generator)
            time, words = when(story.clock, turn.tick), str(explain(story, index, advice))
            entry = Entry(turn.tick, time, words, story.label(turn.generator), sign)
            self._known[index, advice] = entry
        return self._known[index, advice]


def event_entries(at: Playhead) -> list[Entry]:
    clock, entries = at.story.clock, []
    both = (up_to(each, at.tick)[-MOST_ENTRIES:] for each in (at.story.changes, at.story.events))
    for each in sorted(chain(*both), key=lambda each: each.tick)[-MOST_ENTRIES:]:
        # An event belongs to the round or step that its tick ends.
        tick = each.tick if clock.in_seconds else max(0, each.tick - 1)
        words = f"“{each.text}”" if each.kind == SPEECH else each.text
        entry = Entry(tick, when(clock, tick), words)
        entries.append(entry._replace(words="", heading=words) if each.kind == CHANGE else entry)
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
