"""The size of a picture and the part of the run that it shows. Importing this loads no Qt."""

import re
from dataclasses import dataclass

from robosim.core.measures import Clock
from robosim.errors import InputError
from robosim.files.extras import require_extra

Size = tuple[int, int]
SMALLEST = (320, 180)
LONGEST_VIDEO = 3600
"""Seconds."""


@dataclass(frozen=True)
class Form:
    name: str
    suffixes: tuple[str, ...]
    size: Size
    largest: Size


STILL = Form("still", (".png", ".svg"), (1920, 1080), (7680, 4320))
GIF = Form("GIF", (".gif",), (1000, 560), (1920, 1080))
VIDEO = Form("video", (".mp4",), (1280, 720), (3840, 2160))


@dataclass(frozen=True)
class Framing:
    """As the user typed it. Empty text stands for the form's size, the start, or the end."""

    size: str = ""
    start: str = ""
    end: str = ""
    """A still shows this moment."""
    speed: float = 1.0
    """Of a video."""

    def check(self, form: Form) -> None:
        """Refuse what is wrong whatever the run."""
        self.pixels(form)
        for text in filter(None, (self.start.strip(), self.end.strip())):
            _units(text)
        if not 0.1 <= self.speed <= 1000:
            raise InputError(f"speed {self.speed:g}: give a factor from 0.1 to 1000")
        if form is VIDEO:
            require_extra("video", "a video")

    def pixels(self, form: Form) -> Size:
        if not self.size.strip():
            return form.size
        sides = re.fullmatch(r"\s*(\d{1,9})\s*[xX×]\s*(\d{1,9})\s*", self.size)
        width, height = map(int, sides.groups()) if sides else (0, 0)
        if not (
            SMALLEST[0] <= width <= form.largest[0] and SMALLEST[1] <= height <= form.largest[1]
        ):
            raise InputError(
                f"size {self.size[:30]!r}: give a {form.name}'s as WIDTHxHEIGHT, "
                "from {}x{} to {}x{}".format(*SMALLEST, *form.largest)
            )
        if form is VIDEO and (width % 2 or height % 2):
            raise InputError(f"size {width}x{height}: players need a video's sides to be even")
        return width, height

    def ticks(self, form: Form, clock: Clock, last: int) -> tuple[int, int]:
        """The first and the last. A range that goes on past the run ends with it."""
        start = round(_units(self.start) * clock.ticks) if self.start.strip() else 0
        end = round(_units(self.end) * clock.ticks) if self.end.strip() else last
        if (end if form is STILL else start) > last:
            late = self.end if form is STILL else self.start
            raise InputError(f"time {late.strip()}: the run lasts {clock.amount(clock.time(last))}")
        if form is STILL:
            return end, end
        if start > end:
            raise InputError(f"time {self.start.strip()}: is after {self.end.strip()}; swap them")
        end = min(end, last)
        seconds = (end - start) / clock.ticks * clock.seconds / self.speed
        if form is VIDEO and seconds > LONGEST_VIDEO:
            raise InputError("the video would last over an hour; raise its speed, or show less")
        return start, end


def _units(text: str) -> float:
    parts = re.fullmatch(
        r"(?:(\d{1,6}):(?=[0-5]\d(?!\d)))?(\d{1,9}(?:\.\d+|,\d\d?)?) ?s?", text.strip()
    )
    if parts is None:
        raise InputError(f"time {text[:30]!r}: give seconds, rounds or steps, as in 65 or 1:05")
    return 60 * int(parts[1] or 0) + float(parts[2].replace(",", "."))
