"""The commands that open, copy and build the lessons."""

import textwrap
from pathlib import Path
from typing import Annotated

import typer

commands = typer.Typer()

Port = Annotated[int | None, typer.Option(help="The port to serve on.")]
Browser = Annotated[bool, typer.Option(help="Open a browser, or only print the address.")]


def server_options(port: int | None, browser: bool) -> list[str]:
    return ([f"--port={port}"] if port else []) + ([] if browser else ["--no-browser"])


@commands.command()
def lab(
    folder: Annotated[
        Path | None,
        typer.Argument(metavar="DIR", help="Default: the lessons here, or else my-lessons."),
    ] = None,
    port: Port = None,
    browser: Browser = True,
) -> None:
    """Open your own copy of the lessons in JupyterLab. Your work is never overwritten."""
    from helpers.course.lab import open_lessons
    from helpers.course.own_copy import choose_folder

    open_lessons(choose_folder(folder), server_options(port, browser))


@commands.command()
def init(folder: Annotated[Path, typer.Argument(metavar="DIR")]) -> None:
    """Make an instructor's course folder. Files that are already there stay as they are."""
    from helpers.course.folder import init_course

    copied = init_course(folder)
    typer.echo(f"{folder} is a course folder ({len(copied)} new files).")
    typer.echo("Give students the notebooks in lessons/. Keep solutions/ to yourself.")


@commands.command()
def build(
    lessons: Annotated[list[str] | None, typer.Argument(help="Default: all of them.")] = None,
    check: Annotated[bool, typer.Option("--check", help="Only say what is stale.")] = False,
) -> None:
    """Regenerate lessons/ from solutions/."""
    from helpers.course.build import build as build_lessons
    from helpers.course.folder import Course

    course = Course.at(Path.cwd())
    names = [course.lesson(typed) for typed in lessons] if lessons else course.lessons()
    notes: list[str] = []
    stale = build_lessons(course, names, write=not check, say=notes.append)
    for path in stale:
        done = "Wrote" if path.exists() else "Removed, as students do not need it"
        typer.echo(f"{'Stale' if check else done}: {path.relative_to(course.root)}")
    for note in notes:
        typer.echo(note)
    if not stale:
        typer.echo("Everything is up to date.")
    elif check:
        typer.echo("Run `fairlab build` to bring these up to date.")
        raise typer.Exit(1)


@commands.command("test")
def try_lessons(
    lessons: Annotated[list[str], typer.Argument(help="A lesson's number, or several.")],
) -> None:
    """Test a lesson that you have edited: its exercises, their mistakes and your solutions.

    The exit status is 1 if anything fails.
    """
    from helpers.course.folder import Course
    from helpers.course.lesson_trial import points_of, try_lesson
    from helpers.tables.text import counted

    course, count = Course.at(Path.cwd()), 0
    for lesson in [course.lesson(typed) for typed in lessons]:
        for subject, faults in try_lesson(course, lesson):
            typer.echo(f"{'✗' if faults else '✓'} {subject}")
            for fault in faults:
                typer.echo(textwrap.indent(fault, "    "))
            count += len(faults)
        points = (f"{name} has {most:g}" for name, most in points_of(course, lesson).items())
        typer.echo(f"Points, with the written questions: {', '.join(points)}.")
    if count:
        typer.echo(f"Found {counted(count, 'fault')}. After an edit, build and test again.")
        raise typer.Exit(1)
    typer.echo("Everything passes.")
