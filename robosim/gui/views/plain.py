"""The view of a domain that has none of its own: its frame, as names and values."""

from collections.abc import Iterator
from typing import Any

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QWheelEvent

from robosim.core.domain import Domain, resolve
from robosim.errors import InputError
from robosim.gui.views.base import Moment, View
from robosim.gui.widgets import theme
from robosim.gui.widgets.shapes import RIGHT, draw_card, draw_text
from robosim.gui.widgets.words import tr

VALUES_IN_A_LINE = 8


def make_view(domain: Domain | None) -> View:
    if domain is None or domain.view is None:
        return PlainView()
    try:
        view = resolve(domain.view)()
    except (ImportError, AttributeError, TypeError, ValueError) as error:
        raise InputError(f"the view of {domain.name} cannot load: {error}") from error
    if not isinstance(view, View):
        raise InputError(f"the view of {domain.name} should be a robosim.gui.views.base.View")
    return view


def lines_of(value: Any, name: str = "") -> Iterator[tuple[str, str]]:
    """A name and its value for each line. List entries count from one."""
    if isinstance(value, dict):
        for key, each in value.items():
            yield from lines_of(each, f"{name} · {key}" if name else key)
    elif not isinstance(value, list):
        yield name, _in_words(value)
    elif any(isinstance(each, list | dict) for each in value):
        for number, each in enumerate(value, 1):
            yield from lines_of(each, f"{name} {number}".strip())
    else:
        for start in range(0, max(1, len(value)), VALUES_IN_A_LINE):
            part = value[start : start + VALUES_IN_A_LINE]
            yield "" if start else name, ",  ".join(map(_in_words, part))


def _in_words(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{value:.6g}" if isinstance(value, float) else "–" if value is None else str(value)


class PlainView(View):
    guide = "The card lists the state of the world. Scroll it with the mouse wheel."
    _first = 0.0
    """The line that it is scrolled to."""

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._first -= event.angleDelta().y() / 40
        self.update()

    def status(self, moment: Moment) -> str:
        return moment.events[-1].text if moment.events and not moment.blind else ""

    def draw(self, painter: QPainter, moment: Moment, box: QRectF) -> None:
        look, lines = theme.current(), list(lines_of(moment.frame))
        draw_card(painter, box)
        painter.setFont(theme.font(1.1 * self.zoom()))
        height, inner = 1.5 * painter.fontMetrics().height(), box.adjusted(14, 8, -14, -8)
        room = max(1, int(inner.height() / height) - 1)
        self._first = max(0, min(self._first, len(lines) - room))
        first = int(self._first)
        shown = lines[first : first + room]
        widest = max((painter.fontMetrics().horizontalAdvance(n) for n, _ in shown), default=0)
        split = min(widest + 24, inner.width() / 2)
        for row, (name, words) in enumerate(shown):
            line = QRectF(inner.left(), inner.top() + row * height, inner.width(), height)
            if row % 2:
                painter.fillRect(line.adjusted(-6, 0, 6, 0), theme.tint(look.muted, 0.08))
            draw_text(
                painter, line.adjusted(0, 0, split - line.width() - 8, 0), tr(name), look.muted
            )
            draw_text(painter, line.adjusted(split, 0, 0, 0), tr(words), look.text)
        if len(lines) > room:
            inner.setTop(inner.bottom() - height)
            span = f"{first + 1}–{first + room}"
            place = tr("Lines {span} of {count}. Scroll for more.", span=span, count=len(lines))
            draw_text(painter, inner, place, look.muted, RIGHT)
