"""`robosim gui`."""

from typing import Annotated

from typer import Option

from robosim.cli import options
from robosim.core.domain import Domain
from robosim.core.settings import Settings, chosen_scenario
from robosim.core.simulator import Simulator
from robosim.gui.playback.rival import Rival
from robosim.gui.startup import open_window
from robosim.recording.recorder import Recorder


def gui(
    domain: Domain,
    settings: Settings,
    scenario: options.ScenarioName = None,
    selector: options.Selector = None,
    against: Annotated[
        str | None, Option(metavar="NAME", help="A second selector, shown beside the first.")
    ] = None,
    seed: options.Seed = None,
    model: options.ModelFiles = None,
) -> None:
    as_it_comes = not (scenario or selector or against or settings or model) and seed is None
    world = chosen_scenario(domain, scenario or domain.window_scenario or None, seed, settings)
    selector = selector or domain.default_selector
    simulator = Simulator.load(domain, model, world, selector)
    recorder = Recorder(simulator, world, selector)
    rival = Rival.playing(against, recorder.story, simulator) if against else None
    open_window(recorder, simulator, rival=rival, tour=as_it_comes and not domain.plugin_files)
