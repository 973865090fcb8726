"""The files that the camera's pictures go into."""

import io
import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image
lazy import av

from robosim.errors import InputError
from robosim.files.disk import check_writable, write_atomically
from robosim.gui.pictures.camera import Camera, Scene
from robosim.gui.pictures.framing import GIF, STILL, Form, Framing

MOST_GIF_FRAMES = 240
SHORTEST_GIF_STEP = 0.4
"""In seconds of playing at normal speed."""
GIF_FRAME_MILLISECONDS = 100
FRAMES_A_SECOND = 20
"""As many as a recording of the table has."""
ENDING_SECONDS = 3

GoOn = Callable[[float], bool]


class _CancelledError(Exception):
    pass


def save_picture(
    form: Form, scene: Scene, framing: Framing, path: Path, go_on: GoOn = lambda share: True
) -> None:
    """`go_on` is told the share done, and can call the export off."""
    framing.check(form)
    check_writable(path)
    start, end = framing.ticks(form, scene.left.story.clock, scene.end)
    with closing(Camera(scene, framing.pixels(form), end)) as camera, suppress(_CancelledError):
        if form is STILL:
            content = _still(camera, end, path)
        elif form is GIF:
            content = _gif(camera, scene, start, end, go_on)
        else:
            content = _video(camera, scene, start, end, framing, go_on)
        write_atomically(path, content)


def _still(camera: Camera, tick: int, path: Path) -> bytes:
    if path.suffix.lower() not in STILL.suffixes:
        raise InputError(f"{path}: end the name in .png or .svg")
    if path.suffix.lower() == ".svg":
        return camera.drawing(tick)
    Image.fromarray(camera.pixels(tick)).save(content := io.BytesIO(), "PNG")
    return content.getvalue()


def _gif(camera: Camera, scene: Scene, start: int, end: int, go_on: GoOn) -> bytes:
    clock = scene.left.story.clock
    shortest = round(SHORTEST_GIF_STEP * clock.ticks / clock.seconds)
    step = max(1, shortest, (end - start) // MOST_GIF_FRAMES)
    # A round or step is not seen in motion, so it needs longer to be read.
    reading = 0 if clock.in_seconds else 600 * clock.seconds / clock.ticks
    stretches = (each for run in scene.runs for each in run.story.stretches(end))
    looks = {each.generator: each.start + 1 for each in stretches}
    samples = np.vstack([camera.pixels(tick) for tick in (*looks.values(), end)])
    # One palette for all frames keeps still parts from flickering, and the file small.
    palette = Image.fromarray(samples).quantize(255, Image.Quantize.MAXCOVERAGE, 2)
    first, *rest = (
        Image.fromarray(camera.pixels(tick)).quantize(palette=palette, dither=Image.Dither.NONE)
        for tick in _reporting([*range(max(1, start), end, step), end], go_on)
    )
    durations = [*[round(max(GIF_FRAME_MILLISECONDS, reading))] * len(rest), 1000 * ENDING_SECONDS]
    content = io.BytesIO()
    shown = durations if rest else durations[0]
    first.save(content, "GIF", save_all=True, append_images=rest, duration=shown, loop=0)
    return content.getvalue()


def _video(
    camera: Camera, scene: Scene, start: int, end: int, framing: Framing, go_on: GoOn
) -> bytes:
    """H.264 in the form that browsers and slide programs play."""
    clock, content = scene.left.story.clock, io.BytesIO()
    step = framing.speed * clock.ticks / clock.seconds / FRAMES_A_SECOND
    times = [*np.arange(start, end, step).round(6).tolist(), end]
    held = ENDING_SECONDS * FRAMES_A_SECOND if end == scene.end else 1
    with av.open(content, "w", "mp4") as container:
        height, width, _ = camera.pixels(start).shape
        form: dict[str, Any] = {"width": width, "height": height, "pix_fmt": "yuv420p"}
        options = {"crf": "20", "preset": "veryfast"}
        stream: Any = container.add_stream("libx264", FRAMES_A_SECOND, options, **form)
        for time in _reporting(times, go_on):
            tick = math.ceil(time)
            pixels = camera.pixels(tick, 1 - (tick - time))
            for _ in range(held if time == end else 1):
                container.mux(stream.encode(av.VideoFrame.from_ndarray(pixels, "rgb24")))
        container.mux(stream.encode())
    return content.getvalue()


def _reporting[T](moments: Sequence[T], go_on: GoOn) -> Iterator[T]:
    for done, each in enumerate(moments):
        if not go_on(done / len(moments)):
            raise _CancelledError
        yield each
