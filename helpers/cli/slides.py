"""`fairlab export slides`."""

import typer

commands = typer.Typer()
