"""`fairlab export slides`."""

import sys
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from helpers.errors import UserError

if TYPE_CHECKING:
    from helpers.course.folder import Course

commands = typer.Typer()


@commands.command()
def slides(
    lessons: Annotated[list[str] | None, typer.Argument(help="Default: all of them.")] = None,
    to: Annotated[Path, typer.Option(help="The folder for the decks.")] = Path("slides"),
) -> None:
    """Write a lesson's lecture as a PowerPoint deck that you can edit."""
    from helpers.course.folder import Course
    from helpers.sittings import split_sitting

    course = Course.at(Path.cwd())
    _require_extra()
    named = [course.assignment(typed) for typed in lessons or ()]
    for name in named:
        if split_sitting(name)[1] and name != course.lesson(name):
            typer.echo(f"{name} is a sitting. Its lesson has one lecture for all of its sittings.")
    chosen, failures = dict.fromkeys(map(course.lesson, named)) or course.lessons(), 0
    for lesson in chosen:
        try:
            if not (why := _why_no_outline(course, lesson)):
                _export(course, lesson, to / f"{lesson}.pptx")
            elif named:
                raise UserError(why)
            else:
                typer.echo(why)
        except UserError as error:
            typer.echo(f"fairlab: {error}", err=True)
            failures += 1
    raise typer.Exit(1 if failures else 0)


def _require_extra() -> None:
    if find_spec("pptx") is None:
        raise UserError(
            "Slides need python-pptx, which is in the extra `teach`. In a clone, run this in the "
            "clone's folder:\n"
            '  .venv/bin/pip install --constraint requirements.txt --editable ".[teach]"\n'
            f"If you installed fairlab with pip, run:\n"
            f'  "{sys.executable}" -m pip install python-pptx'
        )


def _why_no_outline(course: "Course", lesson: str) -> str:
    from helpers.course.folder import OUTLINE
    from helpers.paths import SOLUTIONS

    path, ours = course.text(lesson).with_name(OUTLINE), SOLUTIONS / lesson / OUTLINE
    if path.is_file():
        return ""
    advice = (
        f"`fairlab update` brings it. If you have edited the lesson, copy {ours} there."
        if ours.is_file()
        else "Write one there, as docs/slides.md describes."
    )
    return f"There is no outline at {path.relative_to(course.root)}. {advice}"


def _export(course: "Course", lesson: str, wanted: Path) -> None:
    from helpers.course.build import require_released
    from helpers.tables.text import counted
    from helpers.teaching.slides.export import make_deck, save

    require_released(course, lesson)
    content, slides = make_deck(course, lesson)
    if (path := save(content, wanted)) != wanted:
        typer.echo(f"{wanted} has been edited, so it was left as it is.")
    minutes = sum(slide.minutes for slide in slides)
    typer.echo(f"Wrote {path}: {counted(len(slides), 'slide')}, for {minutes:g} minutes.")
