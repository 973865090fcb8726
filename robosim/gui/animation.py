"""A run as an animated GIF of the window's centre."""

import io
from collections.abc import Callable
from pathlib import Path

import numpy as np
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from robosim.core.domain import Domain
from robosim.files.disk import write_atomically
from robosim.gui.panels.main_view import MainView
from robosim.gui.playback.playhead import Playhead
from robosim.gui.views.plain import make_view
from robosim.gui.widgets.shapes import picture_of
from robosim.recording.history import Recording

SIZE = (1000, 560)
MOST_FRAMES = 240
SHORTEST_STEP = 0.4
"""In seconds of playing at normal speed."""
FRAME_MILLISECONDS, ENDING_MILLISECONDS = 100, 3000


def save_gif(
    recording: Recording,
    domain: Domain | None,
    path: Path,
    go_on: Callable[[float], bool] = lambda share: True,
) -> None:
    """`go_on` is told the share done, and can call the export off."""
    story, clock = recording.story, recording.story.clock
    step = max(1, round(SHORTEST_STEP * clock.ticks / clock.seconds), story.end // MOST_FRAMES)
    # A round or step is not seen in motion, so it needs longer to be read.
    shown = max(FRAME_MILLISECONDS, 0 if clock.in_seconds else 600 * clock.seconds / clock.ticks)
    main_view = MainView(make_view(domain), story.repertoire)
    main_view.add_plot()
    main_view.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    main_view.setFixedSize(*SIZE)
    main_view.show()

    def picture(tick: int) -> Image.Image:
        main_view.show_news(at := Playhead(story, tick))
        main_view.show_frame(at, recording.film.at(tick))
        QApplication.sendPostedEvents()
        return Image.fromarray(picture_of(main_view))

    try:
        moments = [*range(1, story.end, step), story.end]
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
    durations = [*[round(shown)] * (len(frames) - 1), ENDING_MILLISECONDS]
    frames[0].save(
        content, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0
    )
    write_atomically(path, content.getvalue())
