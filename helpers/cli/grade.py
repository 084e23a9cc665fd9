"""The commands that check and mark notebooks."""

from pathlib import Path
from typing import Annotated

import typer

from helpers.cli.course import Browser, Port, server_options
from helpers.cli.results import Lesson, decide, here, say_how_it_stands
from helpers.sittings import split_sitting

commands = typer.Typer()

_KEPT = "It is kept for this lesson, in fairlab.toml."


@commands.command()
def check(
    notebook: Annotated[
        Path, typer.Argument(help="Its file, or a lesson's number such as 01 or 01a.")
    ],
) -> None:
    """Before you hand in a notebook: see what passes, and what is still empty.

    The exit status is 1 unless every exercise passes and every question has an answer.
    """
    from helpers.grading.own_notebook import find_notebook
    from helpers.grading.sandbox.confinement import why_unavailable
    from helpers.grading.self_check import check_notebook

    lesson, sitting = (notebook, "") if notebook.exists() else split_sitting(str(notebook))
    (path, others), confined = find_notebook(Path(lesson)), why_unavailable() is None
    if not confined:
        typer.echo("The notebook's code runs with your rights, as it does in JupyterLab.")
    report = check_notebook(path, sitting, confined=confined)
    typer.echo(report.text)
    if others:
        typer.echo(f"\nThat was {path}. Hand in the right file, as other copies have answers too:")
    for other in others:
        typer.echo(f'    To check that one instead: fairlab check "{other}"')
    raise typer.Exit(0 if report.is_complete else 1)


@commands.command()
def grade(
    lesson: Lesson,
    handins: Annotated[
        Path | None,
        typer.Argument(help="A folder or a zip. Without it, the results take in new manual marks."),
    ] = None,
    roster: Annotated[
        Path | None, typer.Option(help="A class list, as CSV or a workbook. The course keeps it.")
    ] = None,
    jobs: Annotated[
        int | None, typer.Option(min=1, help="Hand-ins at a time. Default: one per core, up to 8.")
    ] = None,
    cpu_seconds: Annotated[
        float | None, typer.Option(min=0.1, max=3600, help=f"Time for each statement. {_KEPT}")
    ] = None,
    memory_mb: Annotated[
        int | None, typer.Option(min=100, max=10**6, help=f"Memory for each hand-in. {_KEPT}")
    ] = None,
    unconfined: Annotated[
        bool, typer.Option("--unconfined", help="Let students' code do whatever you can do.")
    ] = False,
) -> None:
    """Mark a class, and write grades, feedback and a class report. Run it in a course folder."""
    from helpers.grading.run import Options
    from helpers.grading.run import grade as grade_class

    limits = {"cpu_seconds": cpu_seconds, "memory_mb": memory_mb}
    new_limits = {name: value for name, value in limits.items() if value is not None}
    options = Options(not unconfined, jobs)
    say_how_it_stands(grade_class(*here(lesson), handins, roster, new_limits, options))


@commands.command()
def accept(
    lesson: Lesson,
    students: Annotated[
        list[str] | None, typer.Argument(help="Names or ids. Default: everyone who is held.")
    ] = None,
    as_ticked: Annotated[
        bool, typer.Option("--as-ticked", help="Give the points that their notebook showed.")
    ] = False,
) -> None:
    """Let held marks through, once you have seen why they were held."""
    from helpers.grading.commands import accept as accept_holds

    decide(lesson, lambda store: accept_holds(store, students or [], as_ticked=as_ticked))


@commands.command("set")
def set_mark(
    lesson: Lesson,
    student: Annotated[str, typer.Argument(help="A name or id.")],
    item: Annotated[
        str, typer.Argument(help="An exercise's or question's id, excused or not-excused.")
    ],
    points: Annotated[str | None, typer.Argument(help="The mark.")] = None,
    words: Annotated[
        str | None, typer.Argument(metavar="[COMMENT]", help="For the student.")
    ] = None,
    comment: Annotated[str | None, typer.Option(help="The same, as an option.")] = None,
) -> None:
    """Give or overrule one mark, or excuse a student from a lesson."""
    from helpers.grading.commands import set_mark as set_one

    decide(lesson, lambda store: set_one(store, student, item, points, words or comment))


@commands.command()
def formgrader(port: Port = None, browser: Browser = True) -> None:
    """Open nbgrader's Formgrader, to mark written answers. Run it in a course folder."""
    from helpers.course.folder import Course
    from helpers.course.lab import start_jupyterlab

    course = Course.at(Path.cwd())
    start_jupyterlab(course.root, "/formgrader/gradebook", server_options(port, browser))
