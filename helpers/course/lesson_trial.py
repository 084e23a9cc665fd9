"""`fairlab test`: an author's look at a lesson, before students get it."""

import os
import runpy
import shutil
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat import NotebookNode
from nbgrader.utils import is_grade, is_task

from helpers.course.build import require_released
from helpers.course.folder import Course
from helpers.course.kernels import without_ports
from helpers.course.stamp import read_notebook
from helpers.errors import UserError
from helpers.exercises.catalogue import load
from helpers.exercises.checks_file import read_checks
from helpers.exercises.trial import faults_in, tried_on_inputs
from helpers.sittings import sitting_letters, sitting_name
from helpers.tables.text import counted

_SECONDS_FOR_A_CELL = 300


def try_lesson(course: Course, lesson: str) -> Iterator[tuple[str, list[str]]]:
    """Each thing that was tried, with the faults that were found in it."""
    require_released(course, lesson)
    if (checks := read_checks(course.release(lesson).parent)) is None:
        raise UserError(f"{lesson} has not been built. Run: fairlab build {lesson}")
    written = _right_answers(course.exercises(lesson).with_name("right_answers.py"))
    for exercise in tried_on_inputs(load(checks.definitions)) if checks.definitions else ():
        answers = {name: f for name, f in written.items() if name.startswith(f"{exercise.name}__")}
        counts = [counted(len(exercise.hints), "hint"), counted(len(exercise.mistakes), "mistake")]
        counts += [counted(len(answers), "other right answer")] if answers else []
        yield f"{exercise.id}: {', '.join(counts)}", faults_in(exercise, answers)
    yield f"{lesson}, run from top to bottom with your solutions", _run_solved(course, lesson)


def points_of(course: Course, lesson: str) -> dict[str, float]:
    """The maximum of the lesson, and that of each sitting if it has several."""
    cells = read_notebook(course.solution(lesson)).cells
    number = course.short_name(lesson)
    sittings: dict[str, float] = defaultdict(float)
    for cell, letter in zip(cells, sitting_letters(c.source for c in cells), strict=True):
        if is_grade(cell) or is_task(cell):
            sittings[sitting_name(number, letter)] += float(cell.metadata.nbgrader.points)
    return {number: sum(sittings.values())} | (sittings if len(sittings) > 1 else {})


def _right_answers(path: Path) -> dict[str, Any]:
    try:
        return runpy.run_path(str(path)) if path.is_file() else {}
    except Exception as error:
        raise UserError(f"{path} cannot be run. {type(error).__name__}: {error}") from error


def _run_solved(course: Course, lesson: str) -> list[str]:
    """Run it beside only the files that students get, with checks that raise as in marking."""
    notebook = read_notebook(course.solution(lesson))
    with TemporaryDirectory() as scratch:
        folder = shutil.copytree(course.release(lesson).parent, Path(scratch, lesson))
        client = NotebookClient(
            notebook,
            kernel_name="python3",
            allow_errors=True,
            timeout=_SECONDS_FOR_A_CELL,
            config=without_ports(),
        )
        try:
            client.execute(cwd=str(folder), env=os.environ | {"NBGRADER_EXECUTION": "autograde"})
        except (CellTimeoutError, DeadKernelError) as error:
            return [f"The run was stopped. {error}"]
    # Later errors often follow from the first.
    return list(_errors_in(notebook))[:1]


def _errors_in(notebook: NotebookNode) -> Iterator[str]:
    for cell in notebook.cells:
        for error in (o for o in cell.get("outputs", ()) if o.output_type == "error"):
            start = cell.source.strip().splitlines()[0]
            yield f"The first cell to fail starts `{start}`.\n{error.ename}: {error.evalue}"
