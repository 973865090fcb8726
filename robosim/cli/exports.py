"""The options that write a run to files, which `run` and `replay` share."""

from dataclasses import dataclass
from pathlib import Path
from pkgutil import resolve_name
from typing import Annotated

from typer import Option

from robosim.core.domain import Domain
from robosim.errors import InputError
from robosim.files.disk import check_writable
from robosim.recording.history import Recording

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
        for file, own in ((self.record, ".robosim"), (self.csv, ".csv"), (self.gif, ".gif")):
            if file and file.suffix.lower() in OTHER_FORMATS - {own}:
                raise InputError(
                    f"{file}: would not be a {file.suffix} file; end the name in {own}"
                )

    def write(self, recording: Recording, domain: Domain | None) -> None:
        """Each writer is imported only if it is wanted."""
        if self.record:
            resolve_name("robosim.recording.file:save_recording")(recording, self.record)
        if self.csv:
            resolve_name("robosim.recording.exports:save_csv")(recording, self.csv)
        if self.figure:
            resolve_name("robosim.recording.exports:save_forecasts")(recording, self.figure)
        if self.gif:
            resolve_name("robosim.gui.startup:application")(offscreen=True)
            resolve_name("robosim.gui.animation:save_gif")(recording, domain, self.gif)
