"""The commands for marking written answers, a question at a time."""

from pathlib import Path
from typing import Annotated

import typer

from helpers.cli.results import Lesson, here, say_changes_and_questions, say_how_it_stands, say_list

commands = typer.Typer()

_NO_QUESTIONS = "This assignment has no written question, so there is nothing to mark by hand."


@commands.command()
def sheets(
    lesson: Lesson,
    marker: Annotated[
        list[str] | None, typer.Option(help="A marker's name. Repeat it to share the answers out.")
    ] = None,
    marked_too: Annotated[
        bool, typer.Option("--all", help="The answers that have a mark too.")
    ] = False,
) -> None:
    """Make a page and a workbook for each question, with the answers that wait for a mark."""
    from helpers.grading.make_sheets import hand_out
    from helpers.grading.run import open_store, update_results

    with open_store(*here(lesson)) as store:
        summary = update_results(store)
        made = hand_out(store, summary.results, marker or [], marked_too=marked_too)
    say_changes_and_questions(summary)
    if not made:
        more = "" if marked_too else " To go through the marked ones, add --all."
        has_questions = store.scheme.in_assignment("written")
        typer.echo(f"No answer waits for a mark.{more}" if has_questions else _NO_QUESTIONS)
        return
    typer.echo(f"In {next(iter(made)).parent}, each as .html and as .xlsx:")
    for path, answers in made.items():
        typer.echo(f"{answers:5}  {path.stem}")
    typer.echo(f"Mark in either. Then give the saved files to: fairlab marks {lesson} FILE...")


@commands.command()
def marks(
    lesson: Lesson,
    files: Annotated[list[Path], typer.Argument(help="Workbooks, CSV files or a folder of them.")],
) -> None:
    """Take in marked sheets. The exit status is 1 if a row could not be read."""
    from helpers.grading.read_sheets import take_back
    from helpers.grading.run import open_store, update_results

    with open_store(*here(lesson)) as store:
        receipt = take_back(store, files)
        summary = update_results(store)
    for taken, number in receipt.taken.items():
        typer.echo(f"{number:5}  {taken}")
    if not receipt.taken and not receipt.not_entered:
        typer.echo("No row has a mark or a comment. Were the files saved?")
    say_list(f"These do not count. To decide them: fairlab sheets {lesson}", receipt.not_counted)
    say_list(
        f"Later comments have replaced these. To change that: fairlab sheets {lesson} --all",
        receipt.replaced_comments,
    )
    say_list("These were not entered. Correct them, and give the file again.", receipt.not_entered)
    say_how_it_stands(summary)
    raise typer.Exit(1 if receipt.not_entered or not receipt.taken else 0)
