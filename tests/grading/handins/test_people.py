"""People through the commands: one row each, and what an instructor can put right."""

import pytest

from helpers.errors import UserError
from helpers.grading.simulated import worked
from tests.grading.room import states

LESSON, SHORT = "01_rates_not_counts", "00_start_here"
ROSTER = 'Student,ID,Section\n"Lovelace, Ada",7,A\n"Chen, Bo",8,A\n'
ADA, BO = "Lovelace, Ada", "Chen, Bo"
WRONG = {"share_invited": "def share_invited(invited, applied):\n    return invited"}


def test_two_emailed_files_with_the_lessons_name_are_both_held_back(classroom):
    room = classroom
    for answers in ({}, WRONG):
        path = room.hand_in(f"{SHORT}.ipynb", worked(room.course, SHORT, answers))
        room.grade(SHORT, path, room.roster(ROSTER))
    statuses = sorted(row["status"] for row in room.rows_in_order)
    assert statuses == ["held back", "held back", "missing", "missing"]
    asked = room.said
    first, second = room.codes(SHORT, "held back")
    assert f"fairlab assign {SHORT} {first} NAME" in asked
    assert f"fairlab assign {SHORT} {second} NAME" in room.read(SHORT, "report.html")
    with pytest.raises(UserError, match="Several hand-ins"):
        room.command("assign", SHORT, f"{SHORT}.ipynb", ADA)
    room.command("assign", SHORT, first, "ada lovelace")
    room.command("assign", SHORT, second, "8")
    assert states(room.grade(SHORT, path)) == {ADA: "1", BO: "0"}
    assert room.canvas(SHORT) == {"7": "1", "8": "0"}


def test_a_new_roster_or_a_new_student_answers_the_question(classroom):
    room = classroom
    files = dict.fromkeys(["Cy Dee.ipynb", "Di Eve.ipynb"], worked(room.course, SHORT))
    room.grade(SHORT, room.download(files), room.roster(ROSTER))
    room.command("assign", SHORT, "Di Eve.ipynb", "Di Eve", "--new")
    rows = room.grade(SHORT, room.roster(f"{ROSTER}Cy Dee,9,A\n"))
    assert states(rows) == {ADA: "missing", BO: "missing", "Cy Dee": "1", "Di Eve": "1"}
    assert rows["Di Eve"]["note"].startswith("Not on the roster.")


def test_work_given_to_someone_else_takes_its_hand_marks_along(classroom):
    room = classroom
    download = room.download({"Ada Lovelace.ipynb": worked(room.course, LESSON)})
    room.grade(LESSON, download, room.roster(ROSTER))
    room.mark(LESSON, "Ada Lovelace", comment="Good.", two_true_claims=3, what_to_report=2)
    room.command("assign", LESSON, "Ada Lovelace.ipynb", BO)
    for source in ([], [download]):
        assert states(room.grade(LESSON, *source)) == {ADA: "missing", BO: "11"}
    assert room.canvas(LESSON) == {"8": "16"}
    (page,) = room.course.root.glob("results/*/feedback/*")
    assert "Good." in page.read_text(encoding="utf-8")
    assert not list(room.course.root.glob("*/Ada Lovelace/*"))


def test_a_removed_handin_stays_out_and_can_come_back_with_its_marks(classroom):
    room = classroom
    download = room.download({"ada_7_1_a.ipynb": worked(room.course, LESSON)})
    room.grade(LESSON, download)
    room.mark(LESSON, "ada_7", two_true_claims=3, what_to_report=2)
    room.command("remove", LESSON, "ada_7_1_a.ipynb")
    assert room.grade(LESSON, download) == {}
    assert not (room.course.root / "results" / LESSON / "canvas.csv").exists()
    with room.gradebook() as gradebook:
        assert gradebook.assignment_submissions(LESSON) == []
    room.command("assign", LESSON, *room.codes(LESSON, "removed"), "ada")
    room.grade(LESSON)
    assert room.canvas(LESSON) == {"7": "16"}


def test_formgrader_gets_names_and_a_moodle_student_is_one_student(classroom):
    room = classroom
    for lesson, number in [(SHORT, 1), (LESSON, 2)]:
        name = f"Ada <b>Lovelace_{number}_assignsubmission_file/a.ipynb"
        room.grade(lesson, room.download({name: worked(room.course, lesson)}))
    with room.gradebook() as gradebook:
        (student,) = gradebook.students
        assert (student.first_name, student.last_name) == ("Ada", "bLovelace")
        assert len(student.submissions) == 2


def test_a_download_that_is_refused_changes_nothing(classroom):
    room = classroom
    files = {"Lab_al_attempt_2026-10-05-23-23-01_a.ipynb": worked(room.course, SHORT)}
    with pytest.raises(UserError, match="Blackboard"):
        room.grade(SHORT, room.download(files), room.roster(ROSTER))
    assert not (room.course.root / "results").exists()


def test_a_merge_keeps_formgraders_marks_and_brings_every_lesson_up_to_date(classroom):
    room = classroom
    first = worked(room.course, LESSON, {"selection_rate": None})
    room.grade(LESSON, room.download({"ada.ipynb": first}))
    room.grade(LESSON, room.download({"countess.ipynb": worked(room.course, LESSON)}))
    room.grade(SHORT, room.download({"countess.ipynb": worked(room.course, SHORT)}))
    room.mark(LESSON, "countess", two_true_claims=3, what_to_report=2)
    room.command("merge", "ada", "countess")
    (term,) = room.sheet("", "term.csv")
    assert (term["student"], term[LESSON], term[SHORT], term["total"]) == ("ada", "16", "1", "17")
    (row,) = room.grade(LESSON).values()
    assert (row["student"], row["auto_points"], row["written_points"]) == ("ada", "11", "5")
    assert states(room.grade(SHORT)) == {"ada": "1"}
    with pytest.raises(UserError, match="already"):
        room.command("merge", "ada", "countess")


def test_a_merge_shows_the_holds_that_it_comes_upon(classroom):
    room, lesson = classroom, classroom.add_lesson()
    notebook = worked(room.course, lesson, {"why": None, "how": None})
    room.grade(lesson, room.download({"ada.ipynb": notebook}))
    room.grade(SHORT, room.download({"countess.ipynb": worked(room.course, SHORT)}))
    room.edit(lesson, "return 2 * x", "return 3 * x")
    room.edit(lesson, "double(3) == 6", "double(3) == 9")
    assert "ada: It would fall from 4 of 10 to 0" in room.command("merge", "ada", "countess")
