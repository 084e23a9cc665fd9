"""`fairlab export quiz`."""

from pathlib import Path
from typing import Annotated

import typer

commands = typer.Typer()


@commands.command()
def quiz(
    lessons: Annotated[list[str], typer.Argument(help="04, its sitting 04a, or several lessons.")],
    papers: Annotated[int, typer.Option(min=0, max=26, help="How many different papers.")] = 4,
    set_name: Annotated[
        str, typer.Option("--set", metavar="NAME", help="Draw new numbers, as for a resit.")
    ] = "",
    ideas: Annotated[bool, typer.Option(help="Ask the public questions on ideas too.")] = True,
    per_lesson: Annotated[
        int | None, typer.Option(min=1, help="Keep only this many questions of each lesson.")
    ] = None,
) -> None:
    """Write a quiz to quiz/: for Canvas, for Moodle, and as papers to print with their keys."""
    from helpers.course.folder import Course
    from helpers.tables.text import counted
    from helpers.teaching.quiz.export import export

    course = Course.at(Path.cwd())
    folder, made = export(
        course, lessons, papers=papers, set_name=set_name, with_ideas=ideas, per_lesson=per_lesson
    )
    folder = folder.relative_to(course.root)
    for note in made.notes:
        typer.echo(note)
    typer.echo(f"Quiz {made.name} has {counted(len(made.questions), 'question')}.")
    typer.echo(f"Canvas: {folder / 'canvas.zip'}")
    typer.echo(f"Moodle: {folder / 'moodle.xml'}")
    if papers:
        typer.echo(f"Papers: {folder / 'papers'}")
        typer.echo(f"Keys:   {folder / 'keys'}")
    typer.echo("Only the papers are for students. The other files hold the answers.")
