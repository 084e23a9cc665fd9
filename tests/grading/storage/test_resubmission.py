"""The cache and the gradebook follow a resubmission, and a hand mark stays with its text."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time

import pytest
from nbgrader.api import MissingEntry

from helpers.grading.simulated import as_bytes, typical, worked

LESSON = "01_rates_not_counts"
WRONG = "def selection_rate(selected):\n    return sum(selected)"


FIRST, SECOND = {"what_to_report": "A first answer."}, {"what_to_report": "A second answer."}


def mark_by_hand(room, student, **scores):
    with room.gradebook() as gradebook:
        for name, score in scores.items():
            grade = gradebook.find_grade(name, LESSON, LESSON, student)
            grade.manual_score, grade.needs_manual_grade = score, False
        gradebook.find_comment("what_to_report", LESSON, LESSON, student).manual_comment = "Why?"
        gradebook.db.commit()


def points(row):
    return row["auto_points"], row["written_points"], row["status"]


def test_only_changed_answers_are_marked_afresh(classroom):
    room, course = classroom, classroom.course
    for student in ("ada", "bo", "cy"):
        room.hand_in(f"{student}.ipynb", worked(course, LESSON, {"selection_rate": WRONG}))
    room.grade(LESSON, room.handins)
    for student in ("ada", "bo", "cy"):
        mark_by_hand(room, student, two_true_claims=3, what_to_report=1, selection_rate_check=0.5)
    rows = room.grade(LESSON, room.handins)
    assert "ran 0 of 3" in room.said
    assert {points(row) for row in rows.values()} == {("10.5", "4", "marked")}

    room.hand_in("ada.ipynb", worked(course, LESSON, {"what_to_report": "A better answer."}))
    room.hand_in("bo.ipynb", as_bytes(worked(course, LESSON))[:999])
    (room.handins / "cy.ipynb").unlink()
    rows = room.grade(LESSON, room.handins)
    assert "ran 1 of 3" in room.said
    assert points(rows["ada"]) == ("11", "", "written answers to mark")
    assert points(rows["bo"]) == points(rows["cy"]) == ("10.5", "4", "marked")
    assert "earlier hand-in's marks stand" in rows["bo"]["note"]
    assert "Why?" in room.read(LESSON, "feedback/bo.html")
    assert "Why?" not in room.read(LESSON, "feedback/ada.html")
    with room.gradebook() as gradebook:
        assert gradebook.find_grade("two_true_claims", LESSON, LESSON, "ada").manual_score == 3
    marks = [d for d in json.loads(room.read(LESSON, "decisions.json"))["decisions"] if "item" in d]
    assert sum(mark["changes"].get("points") == 0.5 for mark in marks) == 3

    solution = course.solution(LESSON)
    reworded = solution.read_bytes().replace(b"You may put one", b"Reworded at some length. " * 5)
    solution.write_bytes(reworded.replace(b'"points": 2', b'"points": 4'))
    rows = room.grade(LESSON)
    assert "ran 3 of 3" in room.said
    assert points(rows["bo"]) == points(rows["cy"]) == ("18.5", "4", "marked")

    solution.write_bytes(solution.read_bytes().replace(b"what_to_report", b"renamed"))
    assert points(room.grade(LESSON)["cy"]) == ("18.5", "", "written answers to mark")
    solution.write_bytes(solution.read_bytes().replace(b"renamed", b"what_to_report"))
    assert points(room.grade(LESSON)["cy"]) == ("18.5", "4", "marked")
    assert "Why?" in room.read(LESSON, "feedback/cy.html")


def test_a_killed_run_resumes_and_gives_the_same_grades(new_classroom):
    whole, killed = new_classroom(), new_classroom()
    for seed in range(8):
        whole.hand_in(f"student{seed}.ipynb", typical(whole.course, LESSON, seed))
    shutil.copytree(whole.handins, killed.handins, dirs_exist_ok=True)
    command = [sys.executable, "-c", "from helpers.cli import main; main()", "grade", "1"]
    process = subprocess.Popen(
        [*command, killed.handins, "--jobs=1"],
        cwd=killed.course.root,
        env=os.environ | {"TMPDIR": str(killed.course.root.parent)},
        start_new_session=True,
    )
    records = killed.course.root / "results" / LESSON / "cache"
    while process.poll() is None and len(list(records.glob("*.json"))) < 2:
        time.sleep(0.005)
    os.killpg(process.pid, signal.SIGKILL)
    process.wait()
    done = len(list(records.glob("*.json")))
    assert 2 <= done < 8

    assert killed.grade(LESSON, killed.handins) == whole.grade(LESSON, whole.handins, "--jobs=2")
    assert f"ran {8 - done} of 8" in killed.said


def test_a_hand_mark_comes_back_with_its_text(classroom):
    room = classroom
    room.grade(LESSON, room.download({"ada.ipynb": worked(room.course, LESSON, FIRST)}))
    room.mark(LESSON, "ada", comment="Why?", two_true_claims=3, what_to_report=1)
    row = room.grade(LESSON, room.download({"ada.ipynb": worked(room.course, LESSON, SECOND)}))[
        "ada"
    ]
    assert "marked afresh: what_to_report." in row["note"]
    room.mark(LESSON, "ada", what_to_report=2)
    room.command("prefer", LESSON, *room.codes(LESSON, "does not count"))
    assert points(room.grade(LESSON)["ada"]) == ("11", "4", "marked")
    assert room.read(LESSON, "feedback/ada.html").count("Why?") == 2
    respaced = worked(room.course, LESSON, {"what_to_report": "A  second\nanswer."})
    assert (
        room.grade(LESSON, room.download({"ada.ipynb": respaced}))["ada"]["written_points"] == "5"
    )


def test_an_overruled_test_is_marked_afresh_when_its_result_moves(classroom):
    room = classroom
    for factor, expected in [(2, "10"), (1, "11")]:
        uses = "def selection_rate(selected):\n    return factor() * sum(selected) / len(selected)"
        notebook = worked(room.course, LESSON, {"selection_rate": uses})
        notebook["cells"][1]["source"] += f"\ndef factor():\n    return {factor}"
        rows = room.grade(LESSON, room.download({"ada.ipynb": notebook}))
        assert rows["ada"]["auto_points"] == expected
        room.mark(LESSON, "ada", selection_rate_check=0.5)


def test_a_tab_that_was_open_during_a_resubmission_has_no_row_to_save_to(classroom):
    room = classroom

    def rows_in_view():
        with room.gradebook() as gradebook:
            place = "what_to_report", LESSON, LESSON, "ada"
            return gradebook.find_grade(*place).id, gradebook.find_comment(*place).id

    room.grade(LESSON, room.download({"ada.ipynb": worked(room.course, LESSON, FIRST)}))
    grade, comment = rows_in_view()
    room.edit(LESSON, "Who was selected?", "Who got through?")
    room.grade(LESSON)
    assert rows_in_view() == (grade, comment)
    room.grade(LESSON, room.download({"ada.ipynb": worked(room.course, LESSON, SECOND)}))
    with room.gradebook() as gradebook:
        with pytest.raises(MissingEntry):
            gradebook.find_grade_by_id(grade)
        with pytest.raises(MissingEntry):
            gradebook.find_comment_by_id(comment)


@pytest.mark.parametrize(("answer", "kept"), [(FIRST, 2), (SECOND, None)])
def test_a_mark_given_under_plain_nbgrader_stays_with_its_text(classroom, run, answer, kept):
    room = classroom
    path = room.course.root / "submitted" / "ada" / LESSON / f"{LESSON}.ipynb"
    path.parent.mkdir(parents=True)
    path.write_bytes(as_bytes(worked(room.course, LESSON, FIRST)))
    room.grade(LESSON, room.download({"bo.ipynb": worked(room.course, LESSON)}))
    run("nbgrader", "autograde", LESSON, "--student=ada", cwd=room.course.root)
    room.mark(LESSON, "ada", two_true_claims=3, what_to_report=2)
    path.write_bytes(as_bytes(worked(room.course, LESSON, answer)))
    rows = room.grade(LESSON, "submitted")
    assert sorted(rows) == ["ada", "bo"] and rows["bo"]["note"] == ""
    with room.gradebook() as gradebook:
        assert gradebook.find_grade("what_to_report", LESSON, LESSON, "ada").manual_score == kept
        assert gradebook.find_grade("two_true_claims", LESSON, LESSON, "ada").manual_score == 3
