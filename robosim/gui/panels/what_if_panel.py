"""Other choices at the decision under the playhead, and how each would end."""

from PySide6.QtWidgets import (
    QHeaderView,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from robosim.gui.playback.playback import Playback
from robosim.gui.playback.playhead import Playhead
from robosim.gui.widgets.shapes import label, marker_icon, when
from robosim.recording.history import Story
from robosim.recording.what_if import branch, endings, instead


class WhatIfPanel(QScrollArea):
    def __init__(self, playback: Playback) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QScrollArea.Shape.NoFrame)
        self._playback = playback
        self.setAccessibleName("What if")
        self._shown: tuple[Story, int, str | None] | None = None
        self.heading = label(role="heading", wrap=True)
        self.options = QTreeWidget()
        self.options.setRootIsDecorated(False)
        self.options.setAccessibleName("Generators to try")
        self.options.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.options.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.compare = QPushButton("Compare endings", autoDefault=True)
        self.play_on = QPushButton("Play on with the selected one", autoDefault=True)
        self.back = QPushButton("Back to the earlier run", autoDefault=True)
        self._how = label(role="muted", wrap=True)
        column = QVBoxLayout(page := QWidget())
        for part in (self.heading, self.options, self.compare, self.play_on, self.back):
            column.addWidget(part)
        column.addWidget(self._how)
        column.addStretch(1)
        self.setWidget(page)
        self.compare.clicked.connect(self._compare)
        self.play_on.clicked.connect(self._play_on)
        self.options.itemActivated.connect(self._play_on)
        self.options.itemClicked.connect(playback.pause)
        self.back.clicked.connect(playback.leave_branch)

    def show_moment(self, at: Playhead) -> None:
        story, decision, clock = at.story, at.decision_tick, at.story.clock
        self.back.setEnabled(bool(self._playback.earlier))
        chosen = turn.generator if (turn := story.turn_at(min(decision, at.told))) else None
        if self._shown and self._shown[0] is story and self._shown[1:] == (decision, chosen):
            return
        self._shown = story, decision, chosen
        choice = f"the choice was {story.label(chosen)}" if turn else "no choice is shown yet"
        self.heading.setText(f"At {when(clock, decision)} {choice}")
        self._how.setText(
            f"Another generator is followed for {clock.amount(clock.time(clock.decision_ticks))}. "
            "Then the selector goes on, without your later inputs, and with a scripted partner in "
            "any seat of yours. Move the timeline to pick a decision."
        )
        self.options.setHeaderLabels(["Generator", story.metric.label, "Difference"])
        row = max(0, self.options.currentIndex().row())
        self.options.clear()
        for index, generator in enumerate(story.repertoire.generators):
            item = QTreeWidgetItem(self.options, [generator.label])
            item.setIcon(0, marker_icon(index))
            if index == row:
                self.options.setCurrentItem(item)
        self._fit_options()

    def _fit_options(self) -> None:
        """Tall enough for every row, so that only the panel scrolls."""
        options = self.options
        rows = options.topLevelItemCount() * options.sizeHintForRow(0)
        around = options.header().sizeHint(), options.horizontalScrollBar().sizeHint()
        options.setFixedHeight(rows + sum(each.height() for each in around) + 4)

    def _compare(self) -> None:
        playback = self._playback
        playback.pause()
        with playback.attempt():
            assert self._shown is not None
            _, decision, chosen = self._shown
            found = endings(branch(playback.recording, decision, playback.simulator))
            for index, (name, ending) in enumerate(found.items()):
                item = self.options.topLevelItem(index)
                assert item is not None
                item.setText(1, "unfinished" if ending.cut_off else str(ending))
                if chosen is not None:
                    item.setText(2, "chosen" if name == chosen else ending.against(found[chosen]))

    def _play_on(self) -> None:
        playback, before = self._playback, self._playback.subject
        name = playback.story.repertoire.names[max(0, self.options.currentIndex().row())]
        playback.send(*instead(name), at=playback.playhead().decision_tick)
        if playback.subject is not before:
            playback.play()
