"""`robosim games`."""

import typer

commands = typer.Typer()
