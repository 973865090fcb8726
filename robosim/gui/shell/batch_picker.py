"""The list of a batch's episodes, from which one is watched, or two side by side."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtWidgets import (
    QDialog,
    QHBoxLayout,
    QLineEdit,
    QPushButton,
    QTableView,
    QVBoxLayout,
    QWidget,
)

from robosim.errors import InputError
from robosim.gui.playback.batch import BatchFolder
from robosim.gui.playback.playback import Playback
from robosim.gui.playback.rival import Rival
from robosim.gui.widgets.shapes import LEFT, label

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
HINT = "Click a heading to sort. Ctrl-click two episodes of one world to watch them side by side."


class Episodes(QAbstractTableModel):
    """pandas sorts and filters, since Qt would ask Python for every cell of a large batch."""

    def __init__(self, batch: BatchFolder) -> None:
        super().__init__()
        self._sorted = self.shown = batch.table
        self._words: list[str] = []

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.shown)

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self.shown.columns)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role != Qt.ItemDataRole.DisplayRole:
            return None
        value = self.shown.iat[index.row(), index.column()]
        words = f"{value:.6g}" if isinstance(value, float) else str(value)
        return {"True": "yes", "False": "no", "nan": ""}.get(words, words)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if role == Qt.ItemDataRole.DisplayRole and orientation == Qt.Orientation.Horizontal:
            return str(self.shown.columns[section]).capitalize()
        return None

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        if column >= 0:
            self._sorted = self._sorted.sort_values(
                self._sorted.columns[column],
                ascending=order == Qt.SortOrder.AscendingOrder,
                kind="stable",
                key=lambda cells: cells.astype(str) if cells.dtype == object else cells,
            )
            self.keep(" ".join(self._words))

    def keep(self, text: str) -> None:
        """Only the rows that have every word of `text` in some cell."""
        self.beginResetModel()
        self.shown, self._words = self._sorted, text.lower().split()
        for word in self._words:
            cells = (self.shown[key].astype(str).str.lower() for key in self.shown)
            hits: Any = sum(each.str.contains(word, regex=False, na=False) for each in cells)
            self.shown = self.shown.loc[hits > 0]
        self.endResetModel()


class BatchPicker(QDialog):
    """It hides while an episode plays, unless it has something to say, and keeps its order."""

    def __init__(self, window: QWidget, playback: Playback, batch: BatchFolder) -> None:
        super().__init__(window)
        self._playback, self._batch, self._episodes = playback, batch, Episodes(batch)
        self.setWindowTitle(f"{len(batch.table):,} episodes in {batch.folder.resolve().name}")
        self.search = QLineEdit(placeholderText="Filter, as in: alegaatr helpful")
        self.search.setAccessibleName("Filter")
        self.table = table = QTableView(showGrid=False)
        table.setAccessibleName("Episodes")
        table.setModel(self._episodes)
        table.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        table.verticalHeader().hide()
        table.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        table.horizontalHeader().setStretchLastSection(True)
        table.horizontalHeader().setResizeContentsPrecision(50)
        table.horizontalHeader().setDefaultAlignment(LEFT)
        table.setSortingEnabled(True)
        table.resizeColumnsToContents()
        self.note, self.watch = label(role="refusal", wrap=True), QPushButton("Watch")
        self.note.hide()
        column, row = QVBoxLayout(self), QHBoxLayout()
        for part in (self.search, table, self.note):
            column.addWidget(part)
        row.addWidget(label(HINT, "muted", wrap=True), 1)
        row.addWidget(self.watch)
        column.addLayout(row)
        self.resize(44 * self.fontMetrics().height(), 28 * self.fontMetrics().height())
        self.search.textChanged.connect(self._episodes.keep)
        self._episodes.modelReset.connect(self._select_first)
        table.doubleClicked.connect(self._watch)
        self.watch.clicked.connect(self._watch)
        self._select_first()

    def _select_first(self) -> None:
        self.table.selectRow(0)

    def _watch(self) -> None:
        rows = [each.row() for each in self.table.selectionModel().selectedRows()]
        try:
            words = self._play([int(self._episodes.shown.index[row]) for row in rows])
        except InputError as error:
            words = str(error)
        self.note.setText(words)
        self.note.setVisible(bool(words))
        self.setVisible(bool(words))

    def _play(self, numbers: list[int]) -> str:
        if len(numbers) not in (1, 2):
            raise InputError("Select one episode, or two of the same world.")
        runs, warnings = zip(*map(self._batch.play, numbers), strict=True)
        rival = Rival.recorded(runs[1], runs[0].story) if runs[1:] else None
        self._playback.load(runs[0])
        if self._playback.subject is runs[0]:
            self._playback.compare(rival)
        return "\n".join(filter(None, warnings))
