"""The options that write a run to files, which `run` and `replay` share."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from robosim.errors import InputError
from robosim.files.disk import check_writable

if TYPE_CHECKING:
    from robosim.domains.table.recording.history import Recording

Record = Annotated[
    Path | None, Option(metavar="FILE", help="Save a recording, for 'robosim replay'.")
]
Csv = Annotated[
    Path | None, Option(metavar="FILE", help="Save predictions and checkers, a row a second.")
]
Figure = Annotated[
    Path | None, Option(metavar="FILE", help="Save predictions over time as .png, .svg or .pdf.")
]
Gif = Annotated[Path | None, Option(metavar="FILE", help="Save an animation of the run.")]
Force = Annotated[bool, Option("--force", help="Replace files that exist.")]


@dataclass(frozen=True)
class Exports:
    record: Path | None
    csv: Path | None
    figure: Path | None
    gif: Path | None

    @property
    def paths(self) -> list[Path]:
        return [path for path in (self.record, self.csv, self.figure, self.gif) if path]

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

    def write(self, recording: "Recording") -> None:
        from robosim.domains.table.recording.exports import save_csv, story_figure
        from robosim.domains.table.recording.file import save_recording

        if self.record:
            save_recording(recording, self.record)
        if self.csv:
            save_csv(recording, self.csv)
        if self.figure:
            from robosim.lab.forecast_figure import save_figure

            save_figure(story_figure(recording.story), self.figure)
        if self.gif:
            from robosim.gui.startup import application

            application(offscreen=True)
            from robosim.gui.animation import save_gif

            save_gif(recording, self.gif)
