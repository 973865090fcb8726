"""A stage that is on no screen, and can be drawn at any moment and size."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QBuffer, QPoint, QRect, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QApplication, QVBoxLayout, QWidget

from robosim.core.domain import Domain
from robosim.gui.panels.main_view import MainView
from robosim.gui.pictures.framing import Size
from robosim.gui.playback.playhead import Playhead, time_span
from robosim.gui.stage import Stage
from robosim.gui.views.plain import make_view
from robosim.gui.widgets import theme
from robosim.gui.widgets.shapes import picture_of
from robosim.recording.history import Recording

ROOM = {1: (1000, 560), 2: (1280, 720)}
"""By the number of runs: the points that the stage is laid out in, and then scaled from."""


@dataclass(frozen=True)
class Scene:
    domain: Domain | None
    left: Recording
    right: Recording | None = None
    right_is_earlier: bool = False

    @property
    def runs(self) -> list[Recording]:
        return [self.left, self.right] if self.right else [self.left]

    @property
    def end(self) -> int:
        return max(each.story.end for each in self.runs)


class Camera:
    """Its plots have room up to the tick `until`. Close it after use."""

    def __init__(self, scene: Scene, size: Size, until: int) -> None:
        self._span = max(time_span(each.story, until) for each in scene.runs)
        self._scene, self._size = scene, QSize(*size)
        self._news: list[object] = [None, None]
        left = MainView(make_view(scene.domain), scene.left.story.repertoire)
        left.add_plot()
        self._stage, self._page = Stage(left), QWidget()
        if scene.right is not None:
            self._stage.set_right(scene.right.story, scene.domain, scene.right_is_earlier)
        column = QVBoxLayout(self._page)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self._stage, 1)
        column.addWidget(left.buttons)
        left.buttons.setContentsMargins(10, 4, 10, 6)
        room = ROOM[len(scene.runs)]
        self._scale = min(size[0] / room[0], size[1] / room[1]) / theme.zoom()
        self._page.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        self._page.setFixedSize(self._size / self._scale)
        self._page.show()

    def close(self) -> None:
        self._page.hide()
        self._page.deleteLater()

    def pixels(self, tick: int, share: float = 1.0) -> NDArray[np.uint8]:
        self._show(tick, share)
        return picture_of(self._page, self._size)

    def drawing(self, tick: int) -> bytes:
        """As SVG."""
        self._show(tick, 1.0)
        svg, file = QSvgGenerator(), QBuffer()
        svg.setOutputDevice(file)
        svg.setSize(self._size)
        svg.setResolution(self._page.logicalDpiY())
        svg.setViewBox(QRect(QPoint(), self._page.size()))
        svg.setTitle("robosim")
        svg.setDescription(self._stage.captions[0].accessibleName())
        with QPainter(svg) as painter:
            self._page.render(painter, QPoint())
        return bytes(file.data().data())

    def _show(self, tick: int, share: float) -> None:
        runs, stage = self._scene.runs, self._stage
        heads = [Playhead(e.story, min(tick, e.story.end), fixed_span=self._span) for e in runs]
        for side, (run, at) in enumerate(zip(runs, heads, strict=True)):
            if self._news[side] != (news := at.news()):
                self._news[side] = news
                stage.show_news(*((None, at) if side else (at, None)))
            frame, moved = run.film.at(at.tick), share if at.tick == tick else 1.0
            if side:
                stage.show_right(at, frame, heads[0], moved)
            else:
                stage.left.show_frame(at, frame, share=moved)
        QApplication.sendPostedEvents()
