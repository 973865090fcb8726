"""`robosim replay`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from robosim.api import open_recording
from robosim.cli import exports, options
from robosim.core.domain import MAIN_DOMAIN
from robosim.core.settings import load_scenario
from robosim.core.simulator import Simulator
from robosim.domains import find_domain, find_if_known
from robosim.errors import InputError
from robosim.gui.pictures.framing import Framing
from robosim.gui.playback.rival import Rival, recording_of
from robosim.gui.startup import open_window
from robosim.recording import verify as checking
from robosim.recording.history import Recording
from robosim.recording.recorder import Recorder
lazy from robosim.lab.running.store import read_results


def replay(
    file: Annotated[Path, typer.Argument(help="A recording, or a batch's folder to pick from.")],
    verify: Annotated[
        bool,
        typer.Option("--verify", help="Simulate it again, and name the first tick that differs."),
    ] = False,
    against: Annotated[
        str | None,
        typer.Option(metavar="NAME|FILE", help="A selector or a recording, shown beside it."),
    ] = None,
    model: options.ModelFiles = None,
    plugin: options.Plugins = None,
    csv: exports.Csv = None,
    figure: exports.Figure = None,
    gif: exports.Gif = None,
    video: exports.Video = None,
    still: exports.Still = None,
    resolution: exports.Pixels = "",
    start: exports.From = "",
    end: exports.To = "",
    speed: exports.Speed = 1.0,
    force: options.Force = False,
) -> None:
    framing = Framing(resolution, start, end, speed)
    wanted = exports.Exports(None, csv, figure, gif, video, still, framing)
    wanted.check(force, source=file)
    if file.is_dir():
        if wanted.paths or verify or against:
            raise InputError(f"{file}: is a folder; pick an episode in the window, and export that")
        _open_batch(file, model, plugin or [])
        return
    if against and not wanted.pictures and (wanted.paths or verify):
        raise InputError("--against: shows only in the window, --still, --gif and --video")
    recording = open_recording(file, plugins=plugin)
    story, domain = recording.story, find_if_known(recording.story.domain, plugin)
    simulator = Simulator(find_domain(MAIN_DOMAIN))
    if domain is not None:
        simulator = Simulator.load(domain, model, story.scenario)
    rival = _rival(against, recording, simulator, plugin) if against else None
    if rival is not None and wanted.pictures:
        rival.advance(story, sys.maxsize)
    wanted.write(recording, domain, recording_of(rival.subject) if rival else None)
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
        open_window(recording, simulator, plugin or (), rival=rival)


def _rival(
    against: str, recording: Recording, simulator: Simulator, plugins: list[Path] | None
) -> Rival:
    if against.lower().endswith(".robosim") or Path(against).is_file():
        return Rival.recorded(open_recording(against, plugins=plugins), recording.story)
    return Rival.playing(against, recording.story, simulator)


def _open_batch(folder: Path, models: list[Path] | None, plugins: list[Path]) -> None:
    domain = find_domain(read_results(folder).domain, plugins)
    scenario = load_scenario(domain, domain.window_scenario or None)
    simulator = Simulator.load(domain, models, scenario)
    open_window(Recorder(simulator, scenario, None), simulator, plugins, batch=folder)
