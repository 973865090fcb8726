"""`robosim pursuit`."""

import typer

commands = typer.Typer()
