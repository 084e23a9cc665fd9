"""The commands that say whose a hand-in is, and whether it counts."""

from pathlib import Path
from typing import Annotated

import typer

from helpers.cli.results import Lesson, decide, here, say, say_changes_and_questions
from helpers.course.folder import Course

commands = typer.Typer()

HandIn = Annotated[str, typer.Argument(help="Its code in `fairlab handins`, or its file's name.")]


@commands.command()
def handins(lesson: Lesson) -> None:
    """List every hand-in of a lesson: its code, whose it is, and whether it counts."""
    from helpers.grading.commands import list_handins
    from helpers.grading.run import open_store
    from helpers.tables.text import tidy

    with open_store(*here(lesson)) as store:
        found = sorted(list_handins(store), key=lambda row: (row[1].casefold(), row[3]))
    head = ("Code", "Student", "State", "File's date", "Handed in", "File")
    rows = [list(map(tidy, row)) for row in [head, *found]]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        typer.echo("  ".join(map(str.ljust, row, widths)).rstrip())


@commands.command()
def assign(
    lesson: Lesson,
    handin: HandIn,
    students: Annotated[list[str], typer.Argument(help="A name or id. For a group, each member.")],
    new: Annotated[bool, typer.Option("--new", help="The course does not know them yet.")] = False,
) -> None:
    """Say whose a hand-in is."""
    from helpers.grading import commands as decisions

    decide(lesson, lambda store: decisions.assign(store, handin, students, new=new))


@commands.command()
def prefer(lesson: Lesson, handin: HandIn) -> None:
    """Make this the one that counts, among a student's hand-ins."""
    from helpers.grading import commands as decisions

    decide(lesson, lambda store: decisions.prefer(store, handin))


@commands.command()
def remove(lesson: Lesson, handin: HandIn) -> None:
    """Ignore a hand-in. Its notebook and hand marks are kept."""
    from helpers.grading import commands as decisions

    decide(lesson, lambda store: decisions.remove(store, handin))


@commands.command()
def undo(lesson: Lesson) -> None:
    """Take back the last download that was graded, if it was the wrong one."""
    from helpers.grading.storage.downloads import undo_download

    decide(lesson, undo_download)


@commands.command()
def date(
    lesson: Lesson,
    when: Annotated[str, typer.Argument(help='On the course\'s clock, as "2026-10-06 14:30".')],
    codes: Annotated[list[str] | None, typer.Argument(help="As in `fairlab handins`.")] = None,
    rest: Annotated[
        bool,
        typer.Option("--rest", help="Every hand-in whose lateness is in doubt, except Canvas's."),
    ] = False,
) -> None:
    """Say when hand-ins came, for the late rule."""
    from helpers.grading import commands as decisions

    decide(lesson, lambda store: decisions.date(store, when, codes or [], rest=rest))


@commands.command()
def merge(student: str, other_name: str) -> None:
    """Say that two rows of grades.csv are one person."""
    from helpers.grading.commands import merge as merge_people

    said, summaries = merge_people(Course.at(Path.cwd()), student, other_name)
    say(said)
    for summary in summaries:
        say(f"{summary.folder.name} is up to date. {summary.advice[-1]}")
        say_changes_and_questions(summary)
