"""`robosim gui`."""

from robosim.cli import options
from robosim.core.domain import Domain
from robosim.core.settings import Settings, load_scenario, with_settings
from robosim.core.simulator import Simulator
from robosim.gui.startup import open_window
from robosim.recording.recorder import Recorder


def gui(
    domain: Domain,
    settings: Settings,
    scenario: options.ScenarioName = None,
    selector: options.Selector = None,
    seed: options.Seed = None,
    model: options.ModelFiles = None,
) -> None:
    first = load_scenario(domain, scenario or domain.window_scenario or None)
    world = with_settings(domain, first, {"seed": seed, **settings})
    selector = selector or domain.default_selector
    simulator = Simulator.load(domain, model, world, selector)
    open_window(Recorder(simulator, world, selector), simulator)
