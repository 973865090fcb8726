"""One run, or two side by side: the centre of the window and of every exported picture."""

from typing import Any

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QSizePolicy, QWidget

from robosim.core.domain import Domain
from robosim.gui.panels.main_view import MainView
from robosim.gui.playback.playhead import Playhead
from robosim.gui.views.plain import make_view
from robosim.gui.widgets import theme
from robosim.gui.widgets.shapes import RIGHT, draw_marker, draw_text, painter_on, tip
from robosim.recording.history import Story
from robosim.recording.what_if import Ending
from robosim.recording.words import selector_name

GUARDS = ("has-work=off", "stalled=off")


class Caption(QWidget):
    """Whose run it is, and the generator that it follows."""

    def __init__(self) -> None:
        super().__init__()
        self.role = ""
        """Such as "Branch", where both runs have the same selector."""
        self._shown: tuple[str, str, int | None] = ("", "", None)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def text(self) -> str:
        return self._shown[0]

    def sizeHint(self) -> QSize:
        return QSize(200, round(1.7 * self.fontMetrics().height()))

    def show_news(self, at: Playhead) -> None:
        story, turn = at.story, None if at.ended else at.story.turn_at(at.told)
        who = "Operator" if at.manual else _selector_in_full(story)
        name = turn.generator if turn else None
        doing = story.label(name) if name else str(Ending.told(story)) if at.ended else ""
        sign = story.repertoire.names.index(name) if name else None
        shown = f"{self.role}: {who}" if self.role else who, doing, sign
        if shown != self._shown:
            self._shown = shown
            self.setAccessibleName(f"{shown[0]}. {doing}")
            self.setToolTip(tip(shown[0]))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        (who, doing, sign), box, ink = self._shown, QRectF(self.rect()), theme.current().text
        with painter_on(self) as painter:
            painter.setFont(theme.font(1.15, bold=True))
            draw_text(painter, box, who, ink)
            taken = painter.fontMetrics().horizontalAdvance(who)
            painter.setFont(theme.font())
            size = 0.8 * painter.fontMetrics().height()
            edge = box.right() - painter.fontMetrics().horizontalAdvance(doing) - size
            if edge - size > taken:
                draw_text(painter, box, doing, ink, RIGHT)
                if sign is not None:
                    draw_marker(painter, sign, QPointF(edge, box.center().y()), size)


class Stage(QWidget):
    """The left run is the main one. Its buttons are the legend of both."""

    def __init__(self, left: MainView) -> None:
        super().__init__()
        self.left = left
        self.right: MainView | None = None
        self.captions = Caption(), Caption()
        self.tools = QHBoxLayout()
        """For buttons beside the right caption."""
        self._domain: Domain | None = None
        self._brief = False
        self._heads = QWidget(), QWidget()
        self._grid = grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(0)
        for column, (head, caption) in enumerate(zip(self._heads, self.captions, strict=True)):
            row = QHBoxLayout(head)
            row.setContentsMargins(14, 4, 14, 0)
            row.addWidget(caption, 1)
            head.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
            grid.addWidget(head, 0, column)
            head.hide()
        row.addLayout(self.tools)
        grid.addWidget(left, 1, 0)
        grid.setRowStretch(1, 1)
        grid.setColumnStretch(0, 1)

    def set_right(self, story: Story | None, domain: Domain | None, earlier: bool = False) -> None:
        """With no `story`, the left run has the whole stage."""
        if self.right is not None and (story is None or domain is not self._domain):
            self._grid.removeWidget(self.right)
            self.right.hide()
            self.right.deleteLater()
            self.right = None
        if story is not None and self.right is None:
            self._domain, self.right = domain, MainView(make_view(domain), story.repertoire)
            self.right.view.setEnabled(False)
            self.right.buttons.hide()
            self.right.add_plot()
            self.right.set_stacked(True)
            self.right.set_brief(self._brief)
            self._grid.addWidget(self.right, 1, 1)
            self.right.splitter.splitterMoved.connect(self._level_left)
            self.left.splitter.splitterMoved.connect(self._level_right)
        for head, caption, role in zip(
            self._heads, self.captions, ("Branch", "Earlier run"), strict=True
        ):
            head.setVisible(story is not None)
            caption.role = role if earlier else ""
        self._grid.setColumnStretch(1, int(story is not None))
        self.left.set_stacked(story is not None)

    def set_brief(self, brief: bool) -> None:
        self._brief = brief
        for side in filter(None, (self.left, self.right)):
            side.set_brief(brief)

    def show_right(self, at: Playhead, frame: Any, left: Playhead, share: float = 1.0) -> None:
        assert self.right is not None
        gap = Ending.told(at.story).against(Ending.told(left.story))
        more = (f"Against the left: {gap}",) if gap and at.ended and left.ended else ()
        self.right.show_frame(at, frame, more, share=share)

    def show_news(self, left: Playhead | None, right: Playhead | None) -> None:
        """None for a run with nothing new."""
        for side, caption, at in zip(
            (self.left, self.right), self.captions, (left, right), strict=True
        ):
            if side is not None and at is not None:
                side.show_news(at)
                caption.show_news(at)

    def _level_left(self) -> None:
        if self.right is not None:
            self.left.splitter.setSizes(self.right.splitter.sizes())

    def _level_right(self) -> None:
        if self.right is not None:
            self.right.splitter.setSizes(self.left.splitter.sizes())


def _selector_in_full(story: Story) -> str:
    name, options = selector_name(story), (story.selector or "").split(":")[1:]
    if set(GUARDS) <= set(options):
        name += " without its guards"
        options = [each for each in options if each not in GUARDS]
    notes = [*options, *(["privileged"] if story.privileged else [])]
    return f"{name} ({', '.join(notes)})" if notes else name
