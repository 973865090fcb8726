"""The list of commands."""

from typing import Annotated

import typer

from robosim.cli import batch, games, gui, listings, pursuit, replay, run, samples, study, train

app = typer.Typer(
    help="AlegAATr arranges blocks on a table. With no command, robosim opens the window.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(run.run)
app.command()(train.train)
app.command()(samples.samples)
app.command()(listings.scenarios)
app.command()(listings.selectors)
app.add_typer(gui.commands)
app.add_typer(replay.commands)
app.add_typer(batch.commands)
app.add_typer(study.commands, name="study")
app.add_typer(games.commands, name="games")
app.add_typer(pursuit.commands, name="pursuit")


@app.callback(invoke_without_command=True)
def start(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    if version:
        from importlib.metadata import version as installed_version

        print(f"robosim {installed_version('robosim')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        gui.gui()
