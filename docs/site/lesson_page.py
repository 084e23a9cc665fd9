"""A lesson as a chapter of a book: the notebook from which Sphinx makes its page."""

from collections.abc import Iterator, Sequence
from html import escape

import nbformat
import self_test
from changes import changes_for
from folding import PREDICTION, Fold, folded
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell, new_notebook
from wording import for_reading

from helpers.course.folder import IDEAS, Course
from helpers.exercises.catalogue import find_checks, find_lesson
from helpers.exercises.checks_file import Checks
from helpers.exercises.predictions import Prediction
from helpers.teaching.quiz.ideas import read_ideas


def cells_to_read(course: Course, lesson: str) -> list[NotebookNode]:
    # Not the file in lessons/, in which someone may have worked.
    released = nbformat.reads(_checks(course, lesson).notebook, as_version=4)
    return for_reading(released.cells, changes_for(lesson))


def page(course: Course, lesson: str, cells: Sequence[NotebookNode], notice: str) -> NotebookNode:
    checks = _checks(course, lesson)
    parts = folded(cells, checks, changes_for(lesson))
    title, *rest = (cell for part in parts for cell in _shown(part, checks))
    shown = [title, new_markdown_cell(notice)]
    for cell in rest:
        # Two predictions in a row need only one prompt.
        if cell.source != shown[-1].source:
            shown.append(cell)
    if (file := course.text(lesson).with_name(IDEAS)).is_file() and (ideas := read_ideas(file)):
        shown.append(new_markdown_cell(f"{self_test.HEADING}\n\n{self_test.INTRODUCTION}"))
        shown.append(_raw(self_test.questions(lesson, ideas)))
    # The pointer to the next lesson leads the reader away, so it follows the self-test.
    shown.sort(key=lambda cell: cell.source.startswith("**Next:**"))
    return new_notebook(cells=shown, metadata={"language_info": {"name": "python"}})


def _checks(course: Course, lesson: str) -> Checks:
    return find_checks(lesson, course.release(lesson).parent)


def _shown(part: NotebookNode | Fold, checks: Checks) -> Iterator[NotebookNode]:
    if isinstance(part, Fold):
        yield _raw(f'<details class="fold"><summary>{escape(part.label)}</summary>')
        for cell in part.cells:
            yield from _shown(cell, checks)
        yield _raw("</details>")
    elif found := PREDICTION.match(part.source):
        yield _raw(f'<p class="prediction">{escape(_prompt(checks.predictions[found[1]]))}</p>')
    elif part.source in ("study.show_result()", "study.show_every_plan()"):
        yield new_markdown_cell(_example_plan(checks))
        yield nbformat.from_dict({**part, "metadata": {"tags": ["remove-input"]}})
    else:
        yield part


def _prompt(prediction: Prediction) -> str:
    if not prediction.choices:
        return "Write down your prediction before you read on."
    *first, last = (f"“{choice}”" for choice in prediction.choices)
    return f"Make your prediction before you read on: {', '.join(first)} or {last}."


def _example_plan(checks: Checks) -> str:
    (study,) = find_lesson(checks.number).investigations.values()
    return f"On this page, “your” plan is an example: `{study.example!r}`."


def _raw(html: str) -> NotebookNode:
    return new_markdown_cell(f"~~~~~{{raw}} html\n{html}\n~~~~~")
