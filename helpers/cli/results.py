"""What the grading commands share: naming a lesson, and saying how its results stand."""

from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from helpers.course.folder import Course

if TYPE_CHECKING:
    from helpers.grading.reports.publish import Summary
    from helpers.grading.storage.store import LessonStore

Lesson = Annotated[str, typer.Argument(help="01, its first sitting 01a, or the full name.")]
_MOST_LINES = 20


def here(typed: str) -> tuple[Course, str]:
    course = Course.at(Path.cwd())
    return course, course.assignment(typed)


def decide(typed: str, decision: Callable[["LessonStore"], str]) -> None:
    """Make the decision, say what it did, and bring the results up to date."""
    from helpers.grading.run import open_store, update_results

    with open_store(*here(typed)) as store:
        said = decision(store)
        store.save()
        say(*said.splitlines())
        say_how_it_stands(update_results(store))


def say(*lines: str) -> None:
    from helpers.tables.text import tidy

    for line in lines:
        typer.echo(tidy(line))


def say_list(heading: str, items: Iterable[str], where: str = "") -> None:
    if lines := [f"- {item}" for item in items]:
        more = [f"- and {len(lines) - _MOST_LINES} more{where}."] * (len(lines) > _MOST_LINES)
        say(heading, *lines[:_MOST_LINES], *more)


def say_changes_and_questions(summary: "Summary") -> None:
    from helpers.grading.status import Status

    changed = (
        f"{r.label}: {r.export.change}" for r in summary.results if r.export and r.export.change
    )
    say_list("These have changed since they were last exported:", changed, ", in the class report")
    asked = (r for r in summary.results if r.questions or r.status == Status.NOT_RUN)
    lines = (f"{result.label}: {' '.join(result.questions or result.notes)}" for result in asked)
    say_list(
        "These need you, and are left out of the files to import:", lines, ", in the class report"
    )


def say_how_it_stands(summary: "Summary") -> None:
    from helpers.grading.status import Status

    folder, statuses = summary.folder, Counter(result.status for result in summary.results)
    # A student who handed in late may have two notebooks to run.
    most = max(summary.ran, len(summary.results))
    typer.echo(f"{folder.name}: ran {summary.ran} of {most} (those new or changed).")
    for status in filter(statuses.__contains__, Status):
        typer.echo(f"{statuses[status]:5}  {status}")
    typer.echo(f"Grades:       {folder / 'grades.csv'}")
    is_zipped = (folder / "feedback.zip").is_file()
    typer.echo(f"Feedback:     {folder / ('feedback.zip' if is_zipped else 'feedback')}")
    typer.echo(f"Class report: {folder / 'report.html'}")
    say_changes_and_questions(summary)
    say(*summary.advice)
