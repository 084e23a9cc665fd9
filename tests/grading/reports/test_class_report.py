"""An investigation through both graders, and in the class report."""

import re

import pytest
from nbgrader.api import Gradebook

from helpers.course.folder import Course, init_course
from helpers.exercises.catalogue import find_lesson
from helpers.grading.simulated import as_bytes, worked

STUDY = find_lesson("04").investigations["women"]
FPR = {"sample": "everyone", "cut": 8, "measure": "fpr", "tolerance": 0.1}
ANSWERS = {
    "ada": STUDY.as_cells(STUDY.example),
    "bo": STUDY.as_cells(FPR),
    "cy": STUDY.as_cells(FPR) | {"women_conclusion": "def women_conclusion(): return 'biased'"},
    "di": STUDY.as_cells(STUDY.example) | {"women_analysis": STUDY.as_cells(FPR)["women_analysis"]},
}
EARNED = {"ada": [1, 5, 2], "bo": [1, 5, 2], "cy": [1, 5, 0], "di": [1, 0, 2]}


@pytest.mark.parametrize(
    "grader", ["fairlab", pytest.param("nbgrader", marks=pytest.mark.whole_lesson)]
)
def test_two_plans_that_conclude_differently_both_earn_everything(grader, run, tmp_path):
    init_course(tmp_path)
    course = Course.at(tmp_path)
    lesson = course.lesson("04")
    for student, answers in ANSWERS.items():
        (folder := tmp_path / "submitted" / student / lesson).mkdir(parents=True)
        (folder / f"{lesson}.ipynb").write_bytes(as_bytes(worked(course, lesson, answers)))
    if grader == "nbgrader":
        run("nbgrader", "generate_assignment", lesson, cwd=tmp_path)
        run("nbgrader", "autograde", lesson, cwd=tmp_path)
    else:
        run("fairlab", "grade", "04", "submitted", cwd=tmp_path)
        report = (tmp_path / "results" / lesson / "report.html").read_text(encoding="utf-8")
        words = " ".join(re.sub("<.*?>", " ", report.partition("class divided")[2]).split())
        assert "Choice biased not biased none that follows Everyone with a plan 2 1 1" in words
        assert "measure: fpr 0 1 1 measure: wrong flags 2 0 0" in words
    with Gradebook(f"sqlite:///{tmp_path / 'gradebook.db'}", "fairlab") as gradebook:
        for student, earned in EARNED.items():
            names = (f"{name}_check" for name in ANSWERS[student])
            grades = (gradebook.find_grade(name, lesson, lesson, student) for name in names)
            assert [grade.auto_score for grade in grades] == earned, student
