"""`fairlab test`, and the instructor's page that leads to it."""

import re

import pytest

from helpers.course.build import build
from helpers.course.config import load_config
from helpers.course.lesson_trial import points_of, try_lesson
from helpers.errors import UserError
from helpers.exercises.catalogue import load
from helpers.exercises.trial import faults_in
from helpers.grading.scheme import from_course
from helpers.paths import COURSE_ROOT

DEFINITION = """
from helpers.exercises.definition import Lesson

lesson = Lesson("20")
TWO = 2

@lesson.exercise(
    title="Half", hints=["Divide."], generate=lambda rng, size: {"n": 2 * size - 2}
)
def half(n):
    return n / 2

@half.mistake("Doubled.")
def doubled(n):
    return 2 * n
"""
MISTAKE = "@half.mistake('Another.')\ndef other(n):\n    return "


def faults(text, **right_answers):
    return faults_in(load(text).exercises["half"], right_answers)


def replace_in(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert text.count(old) == 1, old
    path.write_text(text.replace(old, new), encoding="utf-8")


def test_a_sound_exercise_has_no_fault():
    assert faults(DEFINITION + MISTAKE + "n - 2", half__by_product=lambda n: n * 0.5) == []


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (DEFINITION.replace("n / 2", "2 / n"), "reference answer. ZeroDivisionError"),
        (DEFINITION.replace('["Divide."]', "[]"), "no hints"),
        (DEFINITION + "@half.steps\ndef _(n):\n    return {'Inverse': 1 / n}", "`.steps`"),
        (DEFINITION + MISTAKE + "n // 2", "`other` passes the check"),
        (DEFINITION + MISTAKE + "n + n", "It gets: Doubled."),
        (DEFINITION + MISTAKE + "n - TWO", "`other` must define or import"),
        (
            DEFINITION
            + "@half.base\ndef _(n):\n    return n / 3\nhalf.edit('e', 'E.', ('3', '4'))",
            "base of the edits fails",
        ),
    ],
    ids=["reference", "hints", "steps", "passes", "hidden", "outer name", "base"],
)
def test_each_fault_is_named(text, said):
    [fault] = faults(text)
    assert said in fault


def test_a_right_answer_that_fails_is_named():
    [fault] = faults(DEFINITION, half__rounded=lambda n: n / 2 + 0.1)
    assert "`half__rounded` fails" in fault


def test_the_points_are_the_graders(course):
    points = points_of(course, course.lesson("01"))
    assert list(points) == ["01", "01a", "01b"]
    for name, most in points.items():
        assert most == from_course(course, course.assignment(name), load_config(course)).most, name


def test_a_wrong_solution_fails_the_command_once_it_is_built(course, add_sample, run):
    lesson = add_sample(course)
    replace_in(course.text(lesson), "sum(values) / len(values)", "sum(values)")
    with pytest.raises(UserError, match="Run: fairlab build 20"):
        list(try_lesson(course, lesson))
    build(course, [lesson])
    said = run("fairlab", "test", "20", cwd=course.root, status=1).stdout
    assert "✓ 20.mean" in said and 'first cell to fail starts `check("20.mean")`' in said


@pytest.mark.whole_lesson
def test_the_instructors_page_can_be_followed(course, run):
    page = (COURSE_ROOT / "docs/authoring.md").read_text(encoding="utf-8")
    cells, definition = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    [commands] = re.findall(r"```sh\n(.*?)```", page, re.DOTALL)
    [below] = re.findall(r"below the line\s+`(.+?)`", page)
    [(first, last)] = re.findall(r"from the line\s+`(.+?)`\s+to the line\s+`(.+?)`", page)
    lesson = course.lesson("01")
    text = course.text(lesson).read_text(encoding="utf-8")
    replace_in(course.text(lesson), text[text.index(first) : text.index(last) + len(last)], "")
    replace_in(course.text(lesson), below, f"{below}\n{cells}")
    with course.exercises(lesson).open("a", encoding="utf-8") as file:
        file.write(definition)
    said = "".join(run(*line.split(), cwd=course.root).stdout for line in commands.splitlines())
    for shown in re.findall(r"```text\n(.*?)```", page, re.DOTALL):
        assert shown in said
    released = course.release(lesson).read_text(encoding="utf-8")
    assert "def impact_ratio" in released and "rate / reference_rate" not in released
    assert "def fewest_unqualified" not in released
