"""`robosim replay`."""

from pathlib import Path
from typing import Annotated

import typer

from robosim.api import open_recording
from robosim.cli import exports, options
from robosim.core.domain import MAIN_DOMAIN
from robosim.core.simulator import Simulator
from robosim.domains import find_domain, find_if_known
from robosim.gui.startup import open_window
from robosim.recording import verify as checking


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
    force: options.Force = False,
) -> None:
    wanted = exports.Exports(None, csv, figure, gif)
    wanted.check(force, source=file)
    recording = open_recording(file, plugins=plugin)
    story, domain = recording.story, find_if_known(recording.story.domain, plugin)
    simulator = Simulator(find_domain(MAIN_DOMAIN))
    if domain is not None:
        simulator = Simulator.load(domain, model, story.scenario)
    wanted.write(recording, domain)
    if verify:
        if difference := checking.verify(recording, simulator):
            made_by = ", ".join(map(" ".join, story.versions.items())) or "robosim 0.1.0"
            print(
                f"{file}: simulated again, it {difference.in_words(story)}. "
                f"Was it made with another version, --model or --plugin? It names {made_by}."
            )
            raise typer.Exit(1)
        length = story.clock.amount(story.clock.time(story.end))
        print(f"{file}: verified ({length}, {len(story.inputs)} inputs).")
    elif not wanted.paths:
        open_window(recording, simulator, plugin or ())
