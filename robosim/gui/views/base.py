"""What a domain's view is given, and what every view shares.

Subclass `View`, write `draw`, and name the class in the domain, as `view="module:Widget"`:

    class CoinView(View):
        def draw(self, painter, moment, box):
            painter.setFont(theme.font(3))
            draw_text(painter, box, moment.frame["side"], theme.current().text, CENTRE)

The window, GIFs and `render()` all use it. `robosim.gui.widgets.shapes` has things to draw with.
Take colours from `theme.current()`, so that both themes work. If people can take a seat in a
study, heed `Moment.blind`, and pass words through `robosim.gui.widgets.words.tr`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from PySide6.QtCore import QEasingCurve, QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QPushButton, QSizePolicy, QVBoxLayout, QWidget

from robosim.core.domain import Lazy
from robosim.core.environment import Event
from robosim.core.episode import UserMove
from robosim.core.measures import Clock
from robosim.gui.widgets import theme
from robosim.gui.widgets.shapes import (
    NO_PEN,
    RIGHT,
    draw_notice,
    draw_text,
    elapsed,
    painter_on,
)
from robosim.gui.widgets.words import tr
from robosim.recording.what_if import Ending

MOVE_KEYS = "QWERTYUIO"
"""For the user's first nine moves. The digits belong to the generators."""
MOVES_IN_A_ROW = 5
MOST_ZOOM = 1.25
"""A view's type grows with the view, and only this much with the window's zoom."""


@dataclass(frozen=True)
class Moment:
    """All that a view may show. Moments come in any order, so a view remembers none."""

    scenario: Any
    clock: Clock
    tick: int
    frame: Any
    """The environment's `frame()` at this tick, as JSON gives it back: tuples are lists."""
    share: float = 1.0
    """How much of the motion that leads to this frame has been shown, from 0 to 1."""
    events: Sequence[Event] = ()
    """Those up to this tick."""
    agent: str = "Agent"
    """The name of its selector."""
    ending: tuple[str, ...] = ()
    """Once the run is over, a headline and further lines."""
    cut_off: bool = False
    """Whether it ended unfinished."""
    live: bool = False
    """Whether an input joins the run. Otherwise it starts a branch."""
    seated: bool = False
    """Whether the user has taken a seat."""
    blind: bool = False
    """Whether the user is in a study, and must not be shown who plays, nor what is best."""
    moves: tuple[str, ...] = ()
    """Those that the user can make now."""
    highlighted: frozenset[str] = frozenset()
    """The things to light up: those of the `Obstacle` that the user points at."""

    @property
    def eased(self) -> float:
        """`share` for drawing: it starts and ends gently, and rests before the next tick."""
        curve = QEasingCurve(QEasingCurve.Type.InOutQuad)
        return curve.valueForProgress(min(1.0, self.share / 0.75))


class View(QWidget):
    """Draws the background, the clock, the ending card and the buttons for the user's moves."""

    sent = Signal(object)
    """Emit an input for the run, such as one of `Domain.inputs`. A view changes nothing itself."""

    guide = ""
    """For Help: the task, and what the mouse does here."""
    speaker = ""
    """Who talks, if the window should have a bar for `speech`."""
    partner = "partner"
    """Whose moves the plot marks."""
    move_buttons = True
    """False where `draw` gives every move a place in `targets`."""
    editor: Lazy = None
    """A window made from a scenario and the domain. Its signal `tried` gives a scenario to run."""
    study: Lazy = None
    """A function of the window and the domain, which opens the dialog of a user study."""

    def __init__(self) -> None:
        super().__init__()
        self.moment: Moment | None = None
        self.targets: dict[str, QRectF] = {}
        """`draw` may note here where a click makes each move."""
        self.hovered: str | None = None
        """The move under the pointer."""
        self.buttons: dict[str, QPushButton] = {}
        self._bar = QWidget()
        self._grid = QGridLayout(self._bar)
        self._grid.setContentsMargins(0, 0, 0, 0)
        column = QVBoxLayout(self)
        column.setContentsMargins(12, 0, 12, 44)
        column.addStretch(1)
        column.addWidget(self._bar)
        self._bar.hide()
        self.setAccessibleName(tr("World"))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.setMinimumSize(190, 100)

    # For a subclass to write

    def draw(self, painter: QPainter, moment: Moment, box: QRectF) -> None:
        """Draw the world inside `box`, in pixels."""
        raise NotImplementedError

    def status(self, moment: Moment) -> str:
        """A few words opposite the clock, such as the score so far."""
        return ""

    def speech(self, moment: Moment) -> str:
        """What `speaker` is saying."""
        return ""

    def conclude(self, frame: Any, ending: Ending) -> list[str]:
        """The ending card's headline, and any further lines."""
        if ending.cut_off:
            return [str(ending).capitalize()]
        return [f"{ending.metric.label}: {str(ending).removesuffix(ending.metric.unit).strip()}"]

    def ending_place(self) -> QPointF:
        """The middle of the ending card's lower edge."""
        return QPointF(self.width() / 2, self.height() - 4)

    def zoom(self) -> float:
        """A factor for type, which grows with the view so that it carries in a lecture room."""
        return round(min(2.0, max(0.8, min(self.width() / 660, self.height() / 500))), 1)

    # What every view does

    def sizeHint(self) -> QSize:
        return QSize(680, 520)

    def show_moment(self, moment: Moment) -> None:
        self.moment = moment
        if self.move_buttons:
            self._offer(moment)
        self.setAccessibleDescription(self.status(moment))
        self.update()

    def event(self, event: QEvent) -> bool:
        if event.type() != QEvent.Type.Paint:
            return super().event(event)
        with theme.zoom_at_most(MOST_ZOOM):
            return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with painter_on(self) as painter:
            self.draw_background(painter)
            if (moment := self.moment) is None:
                return
            height = 44 * self.zoom()
            bottom = self._bar.y() - 10 if self._bar.isVisible() else self.height() - height
            self.targets = {}
            painter.save()
            self.draw(painter, moment, QRectF(14, 14, self.width() - 28, max(1, bottom - 14)))
            painter.restore()
            painter.setFont(theme.font(1.35 * self.zoom(), bold=True))
            time = elapsed(moment.clock, moment.tick)
            if not moment.clock.in_seconds:
                tick = moment.tick + bool(moment.blind and moment.moves)  # The move to be made.
                time = tr(f"{moment.clock.axis} {{number}}", number=-(-tick // moment.clock.ticks))
            self.draw_footer(painter, time, self.status(moment), height)
            self.draw_ending(painter, moment)

    def draw_background(self, painter: QPainter) -> None:
        painter.fillRect(self.rect(), QColor(theme.current().window))
        painter.setPen(NO_PEN)
        painter.setBrush(QColor(theme.current().floor))
        painter.drawRoundedRect(self.rect(), 8, 8)

    def draw_footer(self, painter: QPainter, time: str, status: str, height: float) -> None:
        strip = QRectF(12, self.height() - height, self.width() - 24, height)
        draw_text(painter, strip, time, theme.current().text)
        strip.setLeft(strip.left() + painter.fontMetrics().horizontalAdvance(f"{time} "))
        draw_text(painter, strip, status, theme.current().text, RIGHT)

    def draw_ending(self, painter: QPainter, moment: Moment) -> None:
        if moment.ending and moment.share == 1:
            edge = theme.current().bad if moment.cut_off else theme.current().good
            draw_notice(painter, moment.ending, self.ending_place(), edge, 1.3, self.zoom())

    def keyed_moves(self, moment: Moment) -> Sequence[str]:
        """The moves that get the letters, in order."""
        return moment.moves

    def key_of(self, move: str) -> str:
        moves = self.keyed_moves(self.moment) if self.moment else ()
        return dict(zip(moves, tr(MOVE_KEYS).upper(), strict=False)).get(move, "")

    def make_move(self, move: str | None) -> None:
        if move is not None and self.moment and move in self.moment.moves:
            self.sent.emit(UserMove(move))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        under = (move for move, box in self.targets.items() if box.contains(event.position()))
        if (move := next(under, None)) != self.hovered:
            self.hovered, shape = move, Qt.CursorShape
            self.setCursor(shape.PointingHandCursor if move else shape.ArrowCursor)
            self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)
        if event.button() == Qt.MouseButton.LeftButton:
            self.make_move(self.hovered)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        keyed = {self.key_of(move): move for move in (self.moment.moves if self.moment else ())}
        if event.text() and event.text().upper() in keyed and not event.isAutoRepeat():
            self.make_move(keyed[event.text().upper()])
        else:
            super().keyPressEvent(event)

    def _offer(self, moment: Moment) -> None:
        """Between the user's turns the last buttons stay, disabled, so that nothing jumps."""
        if moment.moves and moment.moves != tuple(self.buttons):
            for old in self.buttons.values():
                old.hide()
                old.deleteLater()
            self.buttons = {}
            for index, move in enumerate(moment.moves):
                key = f" ({key})" if (key := self.key_of(move)) else ""
                button = self.buttons[move] = QPushButton(tr(move).replace("&", "&&") + key)
                button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
                button.setAutoDefault(True)
                button.clicked.connect(partial(self._press, move))
                self._grid.addWidget(button, *divmod(index, MOVES_IN_A_ROW))
        self._bar.setVisible(moment.seated and bool(self.buttons))
        self._bar.setEnabled(bool(moment.moves))

    def _press(self, move: str, _checked: bool = False) -> None:
        self.make_move(move)
