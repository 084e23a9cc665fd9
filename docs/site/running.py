"""The outputs of a lesson's cells, as a reader sees them."""

import copy
import shutil
import tempfile
from collections.abc import Sequence

from bs4 import BeautifulSoup
from nbclient import NotebookClient
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook
from nbgrader.utils import is_solution

from helpers.course.folder import Course
from helpers.course.kernels import without_ports
from helpers.course.stamp import read_notebook
from helpers.exercises.checks_file import CHECKS

# pandas would otherwise put "..." in place of a long text or of a wide table's columns.
_WHOLE_TABLES = (
    "import pandas\npandas.set_option('display.max_columns', None, 'display.max_colwidth', None)"
)


def add_outputs(course: Course, lesson: str, cells: Sequence[NotebookNode]) -> None:
    """Run the cells with every exercise answered, since some results wait for an answer.

    Only outputs come back from the run, so the answers themselves never reach the page.
    """
    solved = read_notebook(course.solution(lesson)).cells
    answers = {cell.metadata.nbgrader.grade_id: cell.source for cell in solved if is_solution(cell)}
    code = [cell for cell in cells if cell.cell_type == "code"]
    sources = [answers[c.metadata.nbgrader.grade_id] if is_solution(c) else c.source for c in code]
    _, *ran = execute(course, lesson, [_WHOLE_TABLES, *sources])
    for cell, outputs in zip(code, ran, strict=True):
        kept = [] if is_solution(cell) else outputs
        cell.outputs = [_without_guess(out) for out in kept if "fairlab-note" not in _html(out)]


def execute(course: Course, lesson: str, sources: Sequence[str]) -> list[list[NotebookNode]]:
    notebook = new_notebook(cells=[new_code_cell(source) for source in sources])
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(course.release(lesson).with_name(CHECKS), folder)
        NotebookClient(notebook, timeout=600, config=without_ports()).execute(cwd=folder)
    return [cell.outputs for cell in notebook.cells]


def _html(output: NotebookNode) -> str:
    return output.get("data", {}).get("text/html", "")


def _without_guess(output: NotebookNode) -> NotebookNode:
    """The card of `reveal` has a row for the student's prediction, which a page cannot know."""
    card = BeautifulSoup(_html(output), "html.parser")
    if row := card.select_one('div:has(> span:-soup-contains("You predicted"))'):
        row.decompose()
        output = copy.deepcopy(output)
        output.data = {"text/html": str(card)}
    return output
