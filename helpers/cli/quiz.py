"""`fairlab export quiz`."""

import typer

commands = typer.Typer()
