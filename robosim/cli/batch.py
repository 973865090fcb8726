"""`robosim batch` and `robosim report`."""

import typer

commands = typer.Typer()
