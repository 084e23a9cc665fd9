"""`fairlab check`: a student's look at a notebook, through the same steps that will mark it."""

from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from helpers.cases import CASES
from helpers.course.folder import copy_missing
from helpers.errors import UserError
from helpers.exercises.cards import in_words
from helpers.exercises.checks_file import CHECKS, read_checks
from helpers.grading.handins.choosing import choose
from helpers.grading.handins.files import on_disk
from helpers.grading.handins.work import Work
from helpers.grading.sandbox.plan import plan
from helpers.grading.sandbox.pool import Pool
from helpers.grading.sandbox.runner import Settings
from helpers.grading.scheme import Part, Scheme, from_release
from helpers.grading.scoring.automatic import score_handin
from helpers.grading.scoring.conclusions import choice_in
from helpers.grading.scoring.record import Record
from helpers.grading.status import Status, Unmarkable
from helpers.paths import LESSONS

_NO_KEY = "Only your instructor has the key to your conclusions."


@dataclass(frozen=True)
class Report:
    text: str
    is_complete: bool


def check_notebook(path: Path, sitting: str = "", *, confined: bool) -> Report:
    with TemporaryDirectory() as scratch:
        try:
            work = _as_lesson(path.resolve(), Path(scratch))
            work.scheme = replace(work.scheme, sitting=sitting)
            if sitting and not work.scheme.in_assignment("test", "written"):
                raise UserError(
                    f"{work.scheme.lesson} has no sitting {sitting}. Name the whole lesson."
                )
            with Pool(work.scheme, Settings(confined=confined, is_a_trial=True), 1) as pool:
                return _report(path, work, score_handin(work, pool.run_one(plan(work))))
        except Unmarkable as fault:
            raise UserError(str(fault)) from fault


def _report(path: Path, work: Work, record: Record) -> Report:
    scheme, marks = work.scheme, record.marks
    lines = [f"{scheme.name}, as last saved in {path}", ""]
    for test in scheme.in_assignment("test"):
        lines.append(marks[test.id].card(test).text().replace("\n", "\n    "))
    questions = scheme.in_assignment("written")
    lines += [_written(work, question) for question in questions]
    lines += [f"Note: {note}" for note in record.notes]
    earned = sum(given.points or 0 for given in marks.values())
    most = sum(test.points for test in scheme.in_assignment("test"))
    lines += ["", _NO_KEY if scheme.conclusions else f"{earned:g} of {most:g} automatic points."]
    blank = sum(_is_empty(work, question) for question in questions)
    if questions:
        lines.append(f"Written answers still empty: {blank}. A person marks the written ones.")
    return Report("\n".join(lines), earned >= most and not blank)


def _is_empty(work: Work, question: Part) -> bool:
    return not work.answers[question.id] or question.id in work.beside | work.borrowed


def _written(work: Work, question: Part) -> str:
    line = (
        f"{'○ Still empty' if _is_empty(work, question) else '✎ Written'}: {in_words(question.id)}"
    )
    if question in work.scheme.conclusions:
        choices = CASES[work.scheme.lesson].choices[question.id]
        said = choice_in(work.answers[question.id], choices)
        line += f": {said}" if said else f"\n    Type one of {', '.join(choices)}, alone on a line."
    if question.id in work.beside:
        line += (
            "\n    If the text beside it is your answer, move it to where it says YOUR ANSWER HERE."
        )
    return line


def _edition_in(folder: Path, scratch: Path) -> Scheme | None:
    """The lesson as it was released with the folder's checks.json, laid out in `scratch`."""
    if (checks := read_checks(folder)) is None:
        return None
    release = scratch / f"{Path(checks.lesson).name}.ipynb"
    for name in (*checks.files, CHECKS):
        if (source := (folder / name).resolve()).is_relative_to(folder) and source.is_file():
            copy_missing(source, scratch / source.relative_to(folder))
    release.write_text(checks.notebook, encoding="utf-8")
    return from_release(release)


def _as_lesson(path: Path, scratch: Path) -> Work:
    if edition := _edition_in(path.parent, scratch):
        try:
            return choose([on_disk(path, (path.name,))], edition).work
        except Unmarkable as fault:
            if fault.status != Status.WRONG_LESSON:
                raise
    works, faults = [], []
    for lesson in sorted(LESSONS.glob("*/*.ipynb")):
        try:
            works.append(choose([on_disk(path, (path.name,))], from_release(lesson)).work)
        except Unmarkable as fault:
            faults.append(fault)
    if not works and faults[0].status != Status.WRONG_LESSON:
        raise faults[0]
    if not works:
        raise UserError(
            f"{path.name} is not one of the course's lessons. If your instructor wrote it, keep "
            f"their {CHECKS} in its folder."
        )
    if len(worked := [work for work in works if work.answered] or works) > 1:
        names = ", ".join(work.scheme.lesson for work in worked)
        raise UserError(
            f"{path.name} holds several lessons ({names}). Check one notebook at a time."
        )
    return worked[0]
