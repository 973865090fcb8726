"""`robosim replay`."""

from pathlib import Path
from typing import Annotated

import typer

from robosim.cli import exports, options

commands = typer.Typer()


@commands.command()
def replay(
    file: Annotated[Path, typer.Argument(help="A recording, from 'run --record' or the window.")],
    verify: Annotated[
        bool,
        typer.Option("--verify", help="Simulate it again, and name the first tick that differs."),
    ] = False,
    model: options.ModelFiles = None,
    plugin: options.Plugins = None,
    csv: exports.Csv = None,
    figure: exports.Figure = None,
    gif: exports.Gif = None,
    force: exports.Force = False,
) -> None:
    """Play a recording in the window, or check or export it with no window."""
    from robosim.domains.table.recording import verify as checking
    from robosim.domains.table.recording.file import open_recording
    from robosim.domains.table.recording.recorder import Equipment
    from robosim.domains.table.rules.clock import seconds
    from robosim.gui.startup import open_window

    wanted = exports.Exports(None, csv, figure, gif)
    wanted.check(force, source=file)
    recording, equipment = open_recording(file), Equipment.load(plugin, model)
    wanted.write(recording)
    if verify:
        if difference := checking.verify(recording, equipment):
            print(
                f"{file}: simulated again, it {difference}. "
                "Was it made with another version, --model or --plugin?"
            )
            raise typer.Exit(1)
        story = recording.story
        print(f"{file}: verified ({seconds(story.end):g} s, {len(story.inputs)} inputs).")
    elif not wanted.paths:
        open_window(recording, equipment)
