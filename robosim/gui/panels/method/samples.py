"""The training samples that weigh most in a prediction, and what came of them."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, QRectF
from PySide6.QtGui import QColor, QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from robosim.aat.repertoire import CheckerInfo
from robosim.aat.working import Likeness, Working
from robosim.gui.widgets import theme
from robosim.gui.widgets.shapes import NO_PEN, RIGHT, draw_text, painter_on, tip
from robosim.recording.words import amount

MOST_ROWS = 4
NOTICEABLE = 0.005
COLUMNS = ("Weight", "Samples", "Their η", "Came to")
INDENT = 16


class Row(NamedTuple):
    share: float
    cells: tuple[str, ...]
    differences: tuple[str, ...] = ()
    """From the present checkers, the greatest first."""


def sample_rows(
    working: Working, checkers: Sequence[CheckerInfo], now: Sequence[float]
) -> list[Row]:
    """The last row sums up the rest, so that the weights make 100%."""

    def row(each: Likeness, *differences: str) -> Row:
        share = f"{each.share:.0%}" if each.share >= 0.01 else "<1%"
        outcome = amount(working.outcome(each.correction))
        cells = share, f"{each.samples:,}", amount(each.correction), outcome
        return Row(each.share, cells, differences)

    rows, heaviest = [], working.heaviest(MOST_ROWS)
    for each in heaviest:
        gaps = sorted(range(len(now)), key=lambda at: -abs(each.veracity[at] - now[at]))
        words = [
            f"{each.veracity[at]:.2f} for “{checkers[at].assumption}”"
            for at in gaps
            if abs(each.veracity[at] - now[at]) >= NOTICEABLE
        ]
        rows.append(row(each, *words or ["Every checker as now"]))
    total = 0 if working.weighed is None else len(working.weighed.weight)
    share = 1 - sum(each.share for each in heaviest)
    if (others := total - sum(each.samples for each in heaviest)) and share > 1e-9:
        correction = working.correction - sum(each.share * each.correction for each in heaviest)
        rows.append(row(Likeness((), others, share, correction / share), "All the others"))
    return rows


class SampleTable(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.rows: Sequence[Row] = ()
        self._colour = ""
        self.setAccessibleName("Training samples")

    def show_rows(self, rows: Sequence[Row], colour: str) -> None:
        if (rows, colour) != (self.rows, self._colour):
            self.rows, self._colour = rows, colour
            self.setAccessibleDescription("; ".join(", ".join(each.cells) for each in rows))
            self.update()
        # Room for all rows, so that nothing moves while a checker is dragged.
        self.setFixedHeight(round(self._top(MOST_ROWS + 1)))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            rows = (e for at, e in enumerate(self.rows) if event.y() < self._top(at + 1))
            lines = next(rows, Row(0, ())).differences
            QToolTip.showText(event.globalPos(), tip("\n".join(lines)), self)
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        look, line = theme.current(), self.fontMetrics().height()
        with painter_on(self) as painter:
            self._draw_cells(painter, 0, COLUMNS, look.muted)
            for at, row in enumerate(self.rows):
                top, width = self._top(at), self.width() - INDENT
                painter.setPen(NO_PEN)
                painter.setBrush(theme.tint(self._colour, 0.25))
                painter.drawRoundedRect(QRectF(INDENT, top, max(2, width * row.share), line), 3, 3)
                painter.fillRect(QRectF(INDENT, top - 2, width, 1), QColor(look.line))
                painter.setFont(self.font())
                self._draw_cells(painter, top, row.cells, look.text)
                first, *more = row.differences
                painter.setFont(theme.font(0.88))
                below, rest = QRectF(INDENT, top + line, width, line), ""
                if more:
                    rest = f" +{len(more)}"
                    draw_text(painter, below, rest, look.muted, RIGHT)
                below.setWidth(width - painter.fontMetrics().horizontalAdvance(rest))
                draw_text(painter, below, first, look.muted)

    def _top(self, row: int) -> float:
        line = self.fontMetrics().height()
        return line + 4 + row * (2 * line + 3)

    def _draw_cells(self, painter: QPainter, top: float, cells: Sequence[str], ink: str) -> None:
        width = (self.width() - INDENT) / len(COLUMNS)
        for at, cell in enumerate(cells):
            box = QRectF(INDENT + at * width + 3, top, width - 4, self.fontMetrics().height())
            draw_text(painter, box, cell, ink, *([RIGHT] if at else []))
