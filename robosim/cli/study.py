"""`robosim study`."""

import typer

commands = typer.Typer()
