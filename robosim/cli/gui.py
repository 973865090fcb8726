"""`robosim gui`."""

import typer

commands = typer.Typer()


@commands.command()
def gui() -> None:
    """Open the window."""
    raise NotImplementedError
