"""The options that write a run to files, which `run` and `replay` share."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated

from typer import Option

from robosim.core.domain import Domain
from robosim.errors import InputError
from robosim.files.disk import check_writable
from robosim.gui.pictures.framing import GIF, STILL, VIDEO, Form, Framing
from robosim.recording.history import Recording
lazy from robosim.gui.pictures.camera import Scene
lazy from robosim.gui.pictures.saving import save_picture
lazy from robosim.gui.startup import application
lazy from robosim.recording.exports import save_csv, save_forecasts
lazy from robosim.recording.file import save_recording

OTHER_FORMATS = {
    *(".avi", ".csv", ".gif", ".html", ".jpeg", ".jpg", ".json", ".mkv", ".mov", ".mp4", ".ods"),
    *(".parquet", ".pdf", ".png", ".svg", ".toml", ".tsv", ".webm", ".webp", ".xls", ".xlsx"),
}
"""A file with one of these endings must be what it says."""

Record = Annotated[
    Path | None, Option(metavar="FILE", help="Save a recording, for 'robosim replay'.")
]
Csv = Annotated[
    Path | None, Option(metavar="FILE", help="Save predictions and checkers over time.")
]
Figure = Annotated[
    Path | None,
    Option(
        "--figure",
        "--plot",
        metavar="FILE",
        help="Save predictions over time as .png, .svg or .pdf.",
    ),
]
Gif = Annotated[Path | None, Option(metavar="FILE", help="Save an animation of the run.")]
Video = Annotated[
    Path | None, Option(metavar="FILE", help="Save an .mp4 of the run. Needs the extra 'video'.")
]
Still = Annotated[
    Path | None, Option(metavar="FILE", help="Save the last moment, or --to, as .png or .svg.")
]
Pixels = Annotated[
    str, Option("--resolution", metavar="WxH", help="Of the still, GIF or video, in pixels.")
]
From = Annotated[
    str, Option("--from", metavar="TIME", help="Where a GIF or video starts, as 65 or 1:05.")
]
To = Annotated[
    str, Option("--to", "--at", metavar="TIME", help="Where it ends, and the moment of a still.")
]
Speed = Annotated[float, Option(metavar="FACTOR", help="Of the video.")]


@dataclass(frozen=True)
class Exports:
    record: Path | None
    csv: Path | None
    figure: Path | None
    gif: Path | None
    video: Path | None = None
    still: Path | None = None
    framing: Framing = field(default_factory=Framing)

    @property
    def pictures(self) -> dict[Form, Path]:
        asked = ((STILL, self.still), (GIF, self.gif), (VIDEO, self.video))
        return {form: path for form, path in asked if path}

    @property
    def paths(self) -> list[Path]:
        return [*filter(None, (self.record, self.csv, self.figure)), *self.pictures.values()]

    def check(self, force: bool, source: Path | None = None) -> None:
        """Refuse before anything is simulated or written."""
        taken = {source.resolve()} if source else set()
        for path in self.paths:
            if path.resolve() in taken:
                raise InputError(f"{path}: is given twice; give each file a name of its own")
            taken.add(path.resolve())
            check_writable(path, replace=force)
        if self.figure and self.figure.suffix.lower() not in (".png", ".svg", ".pdf"):
            raise InputError(f"{self.figure}: end the name in .png, .svg or .pdf")
        if self.still and self.still.suffix.lower() not in STILL.suffixes:
            raise InputError(f"{self.still}: end the name in .png or .svg")
        files = (self.record, self.csv, self.gif, self.video)
        for file, own in zip(files, (".robosim", ".csv", ".gif", ".mp4"), strict=True):
            if file and file.suffix.lower() in OTHER_FORMATS - {own}:
                raise InputError(
                    f"{file}: would not be a {file.suffix} file; end the name in {own}"
                )
        self._check_framing()

    def _check_framing(self) -> None:
        framing = self.framing
        for option, given, used, by in (
            ("--resolution", framing.size, self.pictures, "--still, --gif or --video"),
            ("--to", framing.end, self.pictures, "--still, --gif or --video"),
            ("--from", framing.start, self.gif or self.video, "--gif or --video"),
            ("--speed", framing.speed != 1, self.video, "--video"),
        ):
            if given and not used:
                raise InputError(f"{option}: has no effect without {by}")
        for form in self.pictures:
            framing.check(form)

    def write(
        self, recording: Recording, domain: Domain | None, beside: Recording | None = None
    ) -> None:
        """Each writer is imported only if it is wanted. Pictures also show the run `beside`."""
        end = max(each.story.end for each in (recording, beside or recording))
        for form in self.pictures:  # A time outside the run is refused before any file is made.
            self.framing.ticks(form, recording.story.clock, end)
        if self.record:
            save_recording(recording, self.record)
        if self.csv:
            save_csv(recording, self.csv)
        if self.figure:
            save_forecasts(recording, self.figure)
        if self.pictures:
            application(offscreen=True)
            for form, path in self.pictures.items():
                save_picture(form, Scene(domain, recording, beside), self.framing, path)
