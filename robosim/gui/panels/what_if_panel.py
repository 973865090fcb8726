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

from robosim.domains.table.recording.history import Story
from robosim.domains.table.recording.what_if import branch, endings, instead
from robosim.domains.table.rules.clock import DECISION_SECONDS
from robosim.gui.shell.playback import Playback
from robosim.gui.widgets.shapes import clock, label, marker_icon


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
        self.options.setHeaderLabels(["Generator", "Ends at", "Difference"])
        self.options.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.options.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.compare = QPushButton("Compare finishing times", autoDefault=True)
        self.play_on = QPushButton("Play on with the selected one", autoDefault=True)
        self.back = QPushButton("Back to the earlier run", autoDefault=True)
        how = (
            f"Another generator is followed for {DECISION_SECONDS} seconds, once the arm has let "
            "go of its block. Then the selector goes on, without your later inputs. Move the "
            "timeline to pick a decision."
        )
        column = QVBoxLayout(page := QWidget())
        for part in (self.heading, self.options, self.compare, self.play_on, self.back):
            column.addWidget(part)
        column.addWidget(label(how, "muted", wrap=True))
        column.addStretch(1)
        self.setWidget(page)
        self.compare.clicked.connect(self._compare)
        self.play_on.clicked.connect(self._play_on)
        self.options.itemActivated.connect(self._play_on)
        self.options.itemClicked.connect(playback.pause)
        self.back.clicked.connect(playback.leave_branch)

    def show_moment(self, story: Story, tick: int, advice: bool) -> None:
        decision = self._playback.decision_tick
        self.back.setEnabled(bool(self._playback.earlier))
        chosen = turn.generator if (turn := story.turn_at(decision)) else None
        if self._shown and self._shown[0] is story and self._shown[1:] == (decision, chosen):
            return
        self._shown = story, decision, chosen
        self.heading.setText(f"At {clock(decision)} the choice was {story.label(chosen)}")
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
            found = endings(branch(playback.recording, decision, playback.equipment))
            for index, (name, ending) in enumerate(found.items()):
                item = self.options.topLevelItem(index)
                assert item is not None
                item.setText(1, str(ending) if ending.completed else "unfinished")
                if chosen is not None:
                    item.setText(2, "chosen" if name == chosen else ending.against(found[chosen]))

    def _play_on(self) -> None:
        playback, before = self._playback, self._playback.subject
        name = playback.story.repertoire.names[max(0, self.options.currentIndex().row())]
        playback.send(*instead(name), at=playback.decision_tick)
        if playback.subject is not before:
            playback.play()
