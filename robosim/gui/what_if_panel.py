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

from robosim.gui.player import Player
from robosim.gui.shapes import clock, label, marker_icon
from robosim.table.clock import DECISION_SECONDS
from robosim.table.recording.history import Story
from robosim.table.recording.what_if import branch, endings, instead


class WhatIfPanel(QScrollArea):
    def __init__(self, player: Player) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QScrollArea.Shape.NoFrame)
        self._player = player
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
        self.options.itemClicked.connect(player.pause)
        self.back.clicked.connect(player.leave_branch)

    def show_moment(self, story: Story, tick: int, advice: bool) -> None:
        decision = self._player.decision_tick
        self.back.setEnabled(bool(self._player.earlier))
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
        player = self._player
        player.pause()
        with player.attempt():
            assert self._shown is not None
            _, decision, chosen = self._shown
            found = endings(branch(player.recording, decision, player.equipment))
            for index, (name, ending) in enumerate(found.items()):
                item = self.options.topLevelItem(index)
                assert item is not None
                item.setText(1, str(ending) if ending.completed else "unfinished")
                if chosen is not None:
                    item.setText(2, "chosen" if name == chosen else ending.against(found[chosen]))

    def _play_on(self) -> None:
        player, before = self._player, self._player.subject
        name = player.story.repertoire.names[max(0, self.options.currentIndex().row())]
        player.send(*instead(name), at=player.decision_tick)
        if player.subject is not before:
            player.play()
