"""The command that makes a secret case for each student."""

from pathlib import Path
from typing import Annotated

import typer

from helpers.cli.results import say, say_changes_and_questions

commands = typer.Typer()


@commands.command()
def cases(
    lesson: Annotated[str, typer.Argument(help="11 for the capstone, or 04 for COMPAS.")],
    roster: Annotated[
        Path | None, typer.Option(help="A class list, unless the course has one already.")
    ] = None,
) -> None:
    """Make a simulated table for each student, whose conclusions are marked automatically."""
    from helpers.course.folder import Course
    from helpers.grading.issuing import case_for, issue
    from helpers.tables.text import counted

    course, case = Course.at(Path.cwd()), case_for(lesson)
    archive, tables, notes, summary = issue(course, case, roster)
    say(*notes)
    if summary:
        say_changes_and_questions(summary)
    typer.echo(f"Give the class {archive}. It has the notebook and {counted(tables, 'table')}.")
    typer.echo("Keep results/ to yourself, and back it up: it has the secret and the key.")
    typer.echo(f"To mark what they hand in: fairlab grade {case.name} HANDINS")
