"""The commands that make the course ready for another service."""

from pathlib import Path
from typing import Annotated

import typer

from helpers.cli import quiz, slides
from helpers.cli.results import Lesson, here

export = typer.Typer(help="Make the course ready for another service.", no_args_is_help=True)
commands = typer.Typer()
commands.add_typer(export, name="export")
export.add_typer(slides.commands)
export.add_typer(quiz.commands)


@export.command()
def gradescope(
    lesson: Lesson,
    minutes: Annotated[int, typer.Option(min=5, help="The autograder's timeout there.")] = 10,
    memory_mb: Annotated[int, typer.Option(min=768, help="Its container's memory there.")] = 768,
) -> None:
    """Make an autograder archive, which gives the marks and diagnoses of `fairlab grade`."""
    from helpers.grading.gradescope import archive

    course, name = here(lesson)
    path = Path(f"{name}-gradescope.zip")
    automatic, by_hand = archive.export(course, name, path, minutes, memory_mb)
    typer.echo(f"Upload {path} as a programming assignment's autograder. It holds the solution.")
    typer.echo(f"Autograder points: {automatic:g}. To mark by hand: {by_hand:g}.")
    typer.echo(f"It keeps within a timeout of {minutes} minutes and {memory_mb:,} MB of memory.")


@export.command()
def colab(
    lessons: Annotated[list[str] | None, typer.Argument(help="Default: all of them.")] = None,
) -> None:
    """Write the lessons to colab/, with a first cell that sets the course up in Colab."""
    from helpers.course.colab import ARCHIVE, FOLDER
    from helpers.course.colab import export as export_lessons
    from helpers.course.folder import SETTINGS, Course
    from helpers.course.settings import settings_for

    course = Course.at(Path.cwd())
    named = [course.lesson(typed) for typed in lessons or ()]
    exported = export_lessons(course, named, course.root / FOLDER)
    links = []
    for lesson in exported:
        address = settings_for(course, lesson).address
        links.append(address and address.colab(f"{FOLDER}/{lesson}.ipynb"))
        typer.echo(links[-1] or f"{FOLDER}/{lesson}.ipynb")
    if all(links):
        typer.echo(f"These links work once {FOLDER}/ is pushed to the top of that repository.")
    else:
        typer.echo(f"Give students a notebook and {FOLDER}/{ARCHIVE}, which it asks for.")
        typer.echo(f"With a GitHub `address` in {SETTINGS}, a link is all that they need.")
