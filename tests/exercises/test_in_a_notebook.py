"""An instructor's own lesson in a real kernel, with nothing but the folder that was released."""

import json
import shutil

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

from helpers.course.build import build
from helpers.course.folder import SETTINGS, Course, init_course
from helpers.course.kernels import without_ports
from helpers.errors import UserError
from helpers.exercises.checks_file import read_checks

RIGHT = "def mean(values):\n    return sum(values) / len(values)"
CHECK, USE = 'check("20.mean")', "my.mean(marks)"


class Desk:
    def __init__(self, client, path):
        self._client, self.path, self._released = client, path, path.read_bytes()

    def run(self, *sources):
        """Run each as a cell, and give what the last one showed."""
        for source in sources:
            self._client.nb.cells = [new_code_cell(source)]
            cell = self._client.execute_cell(self._client.nb.cells[0], 0)
        self.outputs = cell.outputs
        return "\n".join(o.get("data", {}).get("text/plain") or o.evalue for o in cell.outputs)

    def start_afresh(self):
        self.path.write_bytes(self._released)
        first = next(c for c in nbformat.read(self.path, 4).cells if c.cell_type == "code")
        forget = "import helpers.exercises.notebook as n; n._predicted.clear()"
        forget += "; n._hints_shown.clear()"
        self.run("%reset -f", first.source, "from helpers.exercises import hint", forget)

    def check_and_save(self, answer):
        self.run(answer, CHECK)
        self.save("mean_check", outputs=self.outputs)
        self.save("mean", source=answer)

    def save(self, grade_id, **fields):
        notebook = json.loads(self.path.read_bytes())
        for cell in notebook["cells"]:
            if cell["metadata"].get("nbgrader", {}).get("grade_id") == grade_id:
                cell |= fields
        self.path.write_text(json.dumps(notebook))


@pytest.fixture(scope="module")
def kernel(tmp_path_factory, add_sample):
    root, folder = tmp_path_factory.mktemp("course"), tmp_path_factory.mktemp("student")
    init_course(root)
    lesson = add_sample(Course(root))
    shutil.copytree(Course(root).release(lesson).parent, folder, dirs_exist_ok=True)
    shutil.rmtree(root)
    where = {"metadata": {"path": folder}}
    client = NotebookClient(
        new_notebook(), allow_errors=True, resources=where, config=without_ports()
    )
    client.reset_execution_trackers()
    with client.setup_kernel():
        yield Desk(client, folder / f"{lesson}.ipynb")


@pytest.fixture
def desk(kernel):
    kernel.start_afresh()
    return kernel


def test_the_instructors_mistake_is_diagnosed(desk):
    assert "Share it out" in desk.run("def mean(values): return sum(values)", CHECK)
    assert "Their total: 3\n    How many: 2" in desk.run("def mean(v): return v[0] * 1.1", CHECK)


def test_the_lesson_uses_an_answer_only_while_it_passes(desk):
    theirs = "Made with the course's `mean`. Once yours passes, run this cell again.\n4.0"
    assert desk.run(USE) == theirs
    telltale = "def mean(v):\n    return 99 if v == marks else sum(v) / len(v)"
    assert desk.run(telltale, USE) == "Made with your `mean`.\n99"
    assert desk.run("def mean(values): return 0", USE) == theirs


def test_an_answer_that_fails_on_the_lessons_data_stops_nobody(desk):
    shown = desk.run("def mean(v):\n    assert v != marks\n    return sum(v) / len(v)", USE)
    assert "raised `AssertionError()`" in shown and shown.endswith("4.0")


def test_an_answer_cannot_spoil_the_lessons_data(desk):
    emptying = "def mean(v):\n    n = len(v)\n    return sum(v.pop() for _ in range(n)) / n"
    assert desk.run(emptying, USE) == "Made with your `mean`.\n4.0"
    assert desk.run("marks") == "[2, 3, 7]"


def test_an_answer_that_is_only_my_earns_nothing(desk):
    assert "without `my.`" in desk.run("def mean(values): return my.mean(values)", CHECK)


def test_a_my_inside_a_function_of_the_lesson_is_pointed_out(desk):
    cell = "def wrapper(v): return my.mean(v)\ndef mean(values): return wrapper(values)"
    assert "may be inside it" in desk.run(cell, CHECK)


def test_the_older_definition_is_not_called_correct_under_a_failed_cell(desk):
    assert desk.run(RIGHT, CHECK).startswith("✓")
    shown = desk.run("def mean(values)\n    return 1", CHECK)
    assert shown.startswith("✗") and "SyntaxError" in shown
    assert desk.run(RIGHT, CHECK).startswith("✓")


def test_the_last_hint_leads_to_the_worked_solution(desk):
    assert "solution=True" not in desk.run('hint("20.mean")')
    assert 'hint("20.mean", solution=True)' in desk.run('hint("20.mean")')
    assert "    return sum(values) / len(values)" in desk.run('hint("20.mean", solution=True)')


def test_the_model_answer_waits_for_the_students_own_and_omits_the_mark_scheme(desk):
    assert "far from" not in desk.run('model_answer("20.misleading", written=True)')
    desk.save("misleading", source="Mine.")
    shown = desk.run('model_answer("20.misleading")')
    assert "far from the rest" in shown and "outlier" not in shown


def test_progress_remembers_across_a_restart_and_counts_written_answers(desk):
    assert "0 of 1 correct, 0 of 1 written" in desk.run('progress("20")')
    desk.check_and_save(RIGHT)
    desk.save("misleading", source="Mine.")
    shown = desk.run("del mean", 'progress("20")')
    assert "1 of 1 correct, 1 of 1 written" in shown and "when last checked" in shown


@pytest.mark.parametrize("restart", ["del mean", "pass"])
def test_progress_does_not_call_an_answer_correct_that_was_edited_since(desk, restart):
    desk.check_and_save(RIGHT)
    desk.save("mean", source=RIGHT.replace("/", "*"))
    shown = desk.run(restart, 'progress("20")')
    assert "0 of 1 correct" in shown and "Edited, and not checked since" in shown


def test_progress_follows_a_notebook_that_was_renamed(desk):
    desk.save("misleading", source="Mine.")
    renamed = desk.path.rename(desk.path.with_name("my homework.ipynb"))
    try:
        desk.path.write_bytes(desk._released)
        assert "1 of 1 written" in desk.run('progress("20")')
    finally:
        renamed.unlink()


@pytest.mark.parametrize("typed", ['"mean"', "mean", '"mean()"', '" 20.mean"'])
def test_an_exercise_can_be_named_as_a_student_would(desk, typed):
    assert desk.run(RIGHT, f"check({typed})").startswith("✓")
    assert "Hint 1" in desk.run(f"hint({typed})")


@pytest.mark.parametrize("slip", ['hint("meen")', "hint()", "check(3)", "my.meen", "progress(99)"])
def test_a_slip_in_a_name_gets_a_sentence_and_no_traceback(desk, slip):
    desk.run(slip)
    (error,) = desk.outputs
    assert len(error.traceback) == 1 and error.evalue in error.traceback[0]


def test_without_its_own_checks_a_notebook_gets_no_worked_solution(desk):
    shown = desk.run('hint("01.selection_rate", solution=True)')
    assert "def selection_rate" not in shown and "checks.json" in shown


def test_a_prediction_is_set_beside_the_result_and_survives_saving(desk):
    reveal = 'reveal("20.class_mean", 4.0)'
    assert "You predicted: nothing" in desk.run(reveal)
    desk.path.write_text(desk.path.read_text().replace('mean\\", \\"?', 'mean\\", \\"6,5'))
    assert "You predicted: 6.5\nThe result: 4" in desk.run(reveal)
    assert "at most 10" in desk.run('predict("20.class_mean", "11")')


def test_an_instructor_can_keep_both_kinds_of_answer_back(course, add_sample):
    lesson = add_sample(course)
    before = read_checks(course.release(lesson).parent)
    (course.root / SETTINGS).write_text("worked_solutions = false\nmodel_answers = false")
    build(course, [lesson])
    after = read_checks(course.release(lesson).parent)
    assert before.worked_solutions and before.model_answers
    assert after.worked_solutions == after.model_answers == {}


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('hints=["Add', 'hnits=["Add', r"exercises.py, line \d+: TypeError.*hnits"),
        ('Lesson("20")', 'Lesson("02")', r'Lesson\("20"\)'),
        ('"larger"', '"bigger"', r'predict\("20.larger"\)'),
    ],
)
def test_the_build_names_a_slip_in_the_definitions(course, add_sample, old, new, said):
    path = course.exercises(add_sample(course))
    path.write_text(path.read_text().replace(old, new))
    with pytest.raises(UserError, match=said):
        build(course, [path.parent.name])
