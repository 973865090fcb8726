"""`robosim gui`."""

import typer

from robosim.cli import options

commands = typer.Typer()


@commands.command()
def gui(
    scenario: options.ScenarioName = "paper-figure-5",
    selector: options.Selector = "alegaatr",
    bystander: options.Bystander = None,
    pace: options.Pace = None,
    seed: options.Seed = None,
    time_limit: options.TimeLimit = None,
    needs_help: options.NeedsHelp = False,
    model: options.ModelFiles = None,
    plugin: options.Plugins = None,
) -> None:
    """Open the window."""
    from robosim import api
    from robosim.domains.table.recording.recorder import Equipment, Recorder
    from robosim.gui.startup import open_window

    equipment = Equipment.load(plugin, model, selector)
    world = api.load_scenario(
        scenario,
        plugins=plugin,
        seed=seed,
        bystander=bystander,
        pace=pace,
        time_limit=time_limit,
        needs_help=needs_help or None,
    )
    open_window(Recorder(world, selector, equipment), equipment)
