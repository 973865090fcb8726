"""A run as an animated GIF of the window's first view."""

import io
from collections.abc import Callable
from pathlib import Path

import numpy as np
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from robosim.domains.table.recording.history import Recording
from robosim.domains.table.rules.clock import ticks
from robosim.files.disk import write_atomically
from robosim.gui.offscreen import widget_picture
from robosim.gui.shell.main_view import MainView
from robosim.gui.views.table.view import TableView

SIZE = (1000, 560)
MOST_FRAMES = 240
SHORTEST_STEP = ticks(0.4)
FRAME_MILLISECONDS, ENDING_MILLISECONDS = 100, 3000


def save_gif(
    recording: Recording, path: Path, go_on: Callable[[float], bool] = lambda share: True
) -> None:
    """`go_on` is told the share done, and can call the export off."""
    story = recording.story
    main_view = MainView(TableView(reveal=True), story.repertoire)
    main_view.add_plot()
    main_view.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    main_view.setFixedSize(*SIZE)
    main_view.show()

    def picture(tick: int) -> Image.Image:
        frame = recording.film.at(tick)
        main_view.show_news(story, frame)
        main_view.show_frame(story, frame)
        QApplication.sendPostedEvents()
        return Image.fromarray(widget_picture(main_view))

    try:
        moments = [*range(1, story.end, max(SHORTEST_STEP, story.end // MOST_FRAMES)), story.end]
        looks = {each.generator: each.start + 1 for each in story.stretches(story.end)}
        samples = [picture(tick) for tick in (*looks.values(), story.end)]
        # One palette for all frames keeps still parts from flickering, and the file small.
        palette = Image.fromarray(np.vstack([np.asarray(each) for each in samples])).quantize(
            255, Image.Quantize.MAXCOVERAGE, 2
        )
        frames = []
        for done, tick in enumerate(moments):
            if not go_on(done / len(moments)):
                return
            frames.append(picture(tick).quantize(palette=palette, dither=Image.Dither.NONE))
    finally:
        main_view.hide()
        main_view.deleteLater()
    content = io.BytesIO()
    durations = [*[FRAME_MILLISECONDS] * (len(frames) - 1), ENDING_MILLISECONDS]
    frames[0].save(
        content, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0
    )
    write_atomically(path, content.getvalue())
