"""Each shipped lesson through `fairlab grade`, with hand-ins whose marks are known beforehand."""

import pytest

from helpers.course.folder import Course, init_course
from helpers.exercises.catalogue import find_lesson
from helpers.exercises.trial import tried_on_inputs
from helpers.grading.handins.cells import as_cell
from helpers.grading.handins.matching import match
from helpers.grading.sandbox.plan import plan
from helpers.grading.scheme import from_release
from helpers.grading.simulated import cell_of, typical, worked
from helpers.paths import COURSE_ROOT

COURSE = Course(COURSE_ROOT)
pytestmark = pytest.mark.parametrize("lesson", COURSE.lessons())


def test_an_ordinary_handin_needs_only_its_definitions_run(lesson):
    scheme = from_release(COURSE.release(lesson))
    for notebook in (worked(COURSE, lesson), typical(COURSE, lesson, 1)):
        assert not plan(match(scheme, list(map(as_cell, notebook["cells"])))).is_whole


@pytest.mark.whole_lesson
def test_right_blank_and_mistaken_answers(classroom, lesson):
    room = classroom
    room.course = Course(room.handins.with_name("current"))
    init_course(room.course.root)
    exercises = list(find_lesson(lesson).exercises.values())
    last, solved = tried_on_inputs(find_lesson(lesson))[-1], worked(COURSE, lesson)
    points = {
        e.name: cell_of(solved, f"{e.name}_check")["metadata"]["nbgrader"]["points"]
        for e in exercises
    }
    most = sum(points.values())
    room.hand_in("ada.ipynb", solved)
    room.hand_in("bo.ipynb", COURSE.release(lesson).read_bytes())
    mistaken = {last.name: last.as_cell(last.mistakes[0].answer)}
    room.hand_in("cy.ipynb", worked(COURSE, lesson, mistaken))
    rows = room.grade(lesson, room.handins)
    marks = {name: row["auto_points"] for name, row in rows.items()}
    assert marks == {"ada": str(most), "bo": "0", "cy": str(most - points[last.name])}, rows
    assert rows["ada"]["note"] == rows["cy"]["note"] == ""
    assert last.mistakes[0].name.replace("_", " ") in room.read(lesson, "report.html").casefold()
