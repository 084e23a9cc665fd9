"""Every lesson, run in a real kernel: untouched, solved, and under plain nbgrader."""

import re
import shutil
from pathlib import Path

import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell
from nbgrader.api import Gradebook

from helpers.course.folder import Course, init_course
from helpers.course.kernels import without_ports
from helpers.course.stamp import read_notebook
from helpers.exercises.catalogue import find_lesson
from helpers.paths import COURSE_ROOT
from tests.lessons.shown import misquoted, outputs, text_of

COURSE = Course(COURSE_ROOT)
pytestmark = pytest.mark.whole_lesson
every_lesson = pytest.mark.parametrize("lesson", COURSE.lessons())
WATCH = str(Path(__file__).with_name("watch.py"))


def executed(notebook, folder):
    where = {"metadata": {"path": folder}}
    NotebookClient(notebook, timeout=600, resources=where, config=without_ports()).execute()
    assert [text_of(o) for o in outputs(notebook) if o.get("name") == "stderr"] == []
    assert misquoted(notebook) == []
    assert list(folder.iterdir()) == []
    return [text_of(output) for output in outputs(notebook)]


@every_lesson
def test_untouched_lesson_runs_calmly_and_every_right_answer_suits_its_data(lesson, tmp_path):
    notebook = read_notebook(COURSE.release(lesson))
    others = COURSE.text(lesson).with_name("right_answers.py")
    notebook.cells.insert(0, new_code_cell(f"import runpy; _watch = runpy.run_path({WATCH!r})"))
    notebook.cells.append(new_code_cell(f"_watch['conclude']({str(others)!r})"))
    shown = executed(notebook, tmp_path)
    notes = [text for text in shown if text.startswith("○ Not answered yet")]
    assert len(notes) == len(find_lesson(lesson).exercises)
    assert not any("Made with your" in text for text in shown)


@every_lesson
def test_solved_lesson_makes_its_results_with_the_students_answers(lesson, tmp_path):
    shown = "\n".join(executed(read_notebook(COURSE.solution(lesson)), tmp_path))
    assert re.findall(r".*ade with the course's.*", shown) == []
    exercises = [e for e in find_lesson(lesson).exercises.values() if not e.is_decision]
    unused = [e for e in exercises if not re.search(rf"Made with your `?{e.name}\b", shown)]
    assert 5 * len(unused) <= len(exercises), [e.name for e in unused]
    assert [e.name for e in unused if e.is_finding] == []


@pytest.fixture(scope="module")
def course(tmp_path_factory, run):
    """One course folder for all the lessons, because nbgrader is slow to make a gradebook."""
    folder = tmp_path_factory.mktemp("course")
    init_course(folder)
    return Course.at(folder)


@pytest.mark.parametrize("lesson", [COURSE.lessons()[n] for n in (1, 4, 6)])
def test_plain_nbgrader_gives_the_solution_everything_and_a_blank_nothing(lesson, course, run):
    run("nbgrader", "generate_assignment", lesson, cwd=course.root)
    for student, notebook in [("solved", course.solution), ("blank", course.release)]:
        folder = course.root / "submitted" / student / lesson
        folder.mkdir(parents=True)
        shutil.copy(notebook(lesson), folder)
    run("nbgrader", "autograde", lesson, cwd=course.root)
    with Gradebook(f"sqlite:///{course.root / 'gradebook.db'}") as gradebook:
        solved, blank = (gradebook.find_submission(lesson, s) for s in ("solved", "blank"))
        assert solved.code_score == solved.max_code_score > 0
        assert blank.score == 0
    marked = read_notebook(course.root / "autograded" / "solved" / lesson / f"{lesson}.ipynb")
    assert [o for o in outputs(marked) if o.output_type == "error"] == []
