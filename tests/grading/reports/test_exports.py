"""No impossible or doubtful mark is exported, and there is one total."""

from datetime import UTC, datetime, timedelta

import pytest

from helpers.grading.simulated import as_bytes, worked

LESSON = "01_rates_not_counts"
QUESTION = '"grade_id": "two_true_claims", "locked": false, "points": '


def hand_in_and_mark(room):
    room.grade(LESSON, room.download({"ada_7_1_a.ipynb": worked(room.course, LESSON)}))
    room.mark(LESSON, "ada_7", two_true_claims=3, what_to_report=2)
    return room


@pytest.fixture
def marked(desk):
    return hand_in_and_mark(desk)


def test_lowering_points_after_marking_exports_nothing_until_it_is_seen(marked):
    marked.grade(LESSON)
    marked.edit(LESSON, f"{QUESTION}3", f"{QUESTION}1")
    row = marked.grade(LESSON)["ada"]
    assert (row["status"], row["written_points"]) == ("to check", "3")
    assert marked.canvas(LESSON) == {} and "3 of 1<" not in marked.read(
        LESSON, "feedback/ada_7.html"
    )
    marked.accept(LESSON)
    assert marked.canvas(LESSON) == {"7": "14"}


@pytest.mark.parametrize(
    ("cell", "score", "extra", "exported"),
    [
        ("what_to_report", 25, None, None),
        ("what_to_report", -1, None, None),
        ("what_to_report", 1, -2, None),
        ("selection_rate_check", 2, None, None),
        ("what_to_report", 0, None, "14"),
        ("what_to_report", 3, 2, "19"),
        ("what_to_report", 3, 2.5, None),
        ("what_to_report", 3, 50, None),
    ],
)
def test_a_hand_mark(marked, cell, score, extra, exported):
    marked.mark(LESSON, "ada_7", extra=extra, **{cell: score})
    row = marked.grade(LESSON)["ada"]
    assert marked.canvas(LESSON).get("7") == exported
    assert row["status"] == ("marked" if exported else "to check")
    assert ("xtra credit" in row["note"]) == ((extra or 0) > 0)


def test_formgraders_numbers_are_read_as_they_were_typed(classroom):
    room = hand_in_and_mark(classroom)
    for score, extra in [(25, None), (-1, None), (1, -2), (3, 2.5)]:
        room.mark(LESSON, "ada_7", extra=extra, what_to_report=score)
        assert room.grade(LESSON)["ada"]["status"] == "to check", (score, extra)
    for score, extra, exported in [(0, None, "14"), (3, 2, "19")]:
        room.mark(LESSON, "ada_7", extra=extra, what_to_report=score)
        room.grade(LESSON)
        assert room.canvas(LESSON) == {"7": exported}, (score, extra)


def test_the_course_can_allow_more_extra_credit(marked):
    marked.settings("extra_credit = 50")
    marked.mark(LESSON, "ada_7", extra=50, what_to_report=3)
    marked.grade(LESSON)
    assert marked.canvas(LESSON) == {"7": "67"}


HALF = """
from nbgrader.plugins import LateSubmissionPlugin
class Half(LateSubmissionPlugin):
    def late_submission_penalty(self, student_id, score, total_seconds_late):
        return score / 2
c.AssignLatePenalties.plugin_class = Half
"""


@pytest.mark.parametrize(
    ("rule", "total"),
    [("c.LateSubmissionPlugin.penalty_method = 'zero'", "0"), (HALF, "8")],
    ids=["zero", "half"],
)
def test_a_late_penalty_gives_nbgraders_total_everywhere(classroom, run, rule, total):
    room, root = classroom, classroom.course.root
    with (root / "nbgrader_config.py").open("a") as config:
        config.write(rule)
    folder = root / "submitted" / "al" / LESSON
    folder.mkdir(parents=True)
    (folder / f"{LESSON}.ipynb").write_bytes(as_bytes(worked(room.course, LESSON)))
    (folder / "timestamp.txt").write_text("2026-10-06 12:00:00.000000 UTC")
    room.grade(LESSON, "submitted", room.roster("Student,ID,SIS Login ID,Section\nAda L,7,al,A"))
    room.mark(LESSON, "al", two_true_claims=3, what_to_report=2)
    with room.gradebook() as gradebook:
        gradebook.update_or_create_assignment(LESSON, duedate="2026-10-05 12:00:00 UTC")
    row = room.grade(LESSON)["Ada L"]
    assert row["total"] == room.canvas(LESSON)["7"] == total
    assert float(row["late_penalty"]) == 16 - float(total)
    page = room.read(LESSON, "feedback/al.html")
    assert f"<b>{total} of 17</b> in all" in page and "It was late" in page
    run("nbgrader", "export", "--to=theirs.csv", cwd=root)
    assert f",{float(total)},17.0" in (root / "theirs.csv").read_text()

    with room.gradebook() as gradebook:
        gradebook.grant_extension(LESSON, "al", days=2)
    assert "late_penalty" not in room.grade(LESSON)["Ada L"]
    assert room.canvas(LESSON) == {"7": "16"}


def test_a_penalty_entered_in_the_gradebook_counts(classroom):
    marked = hand_in_and_mark(classroom)
    with marked.gradebook() as gradebook:
        gradebook.find_submission_notebook(LESSON, LESSON, "ada_7").late_submission_penalty = 3
        gradebook.db.commit()
    marked.grade(LESSON)
    assert marked.canvas(LESSON) == {"7": "13"}


@pytest.mark.parametrize(
    ("worksheet", "identifier", "grade", "modified"),
    [
        ("Identifier,Full name\nParticipant 7", "Identifier", "Grade", "Last modified (grade)"),
        (
            "ID,Vollständiger Name\nTeilnehmer/in7",
            "ID",
            "Bewertung",
            "Zuletzt geändert (Bewertung)",
        ),
    ],
)
def test_moodle_gets_its_own_words_and_a_time(desk, worksheet, identifier, grade, modified):
    lesson = "00_start_here"
    files = {"Ada L_7_assignsubmission_file/a.ipynb": worked(desk.course, lesson)}
    desk.grade(lesson, desk.download(files), desk.roster(f"{worksheet},Ada L\n"))
    before = datetime.now(UTC) - timedelta(seconds=1)
    desk.grade(lesson)
    (row,) = desk.sheet(lesson, "moodle.csv")
    assert (row[identifier], row[grade]) == (worksheet.splitlines()[1], "1")
    assert before <= datetime.fromisoformat(row[modified]) <= datetime.now(UTC)


def test_moodle_gets_marks_out_of_its_own_worksheets_maximum(desk):
    lesson = "00_start_here"
    files = {"Ada L_7_assignsubmission_file/a.ipynb": worked(desk.course, lesson)}

    def grade_with(*options):
        desk.grade(lesson, *options)
        return desk.sheet(lesson, "moodle.csv")[0]["Grade"]

    assert grade_with(desk.download(files)) == "1" and "out of 1. Give the" in desk.said
    head = "Identifier,Full name,Maximum Grade\n"
    assert grade_with(desk.roster(f"{head}Participant 9,Ada L,20.00")) == "1"
    assert grade_with(desk.roster(f'{head}Participant 7,Ada L,"100,00"')) == "100"
    assert grade_with(desk.roster("name\nAda L")) == "100" and "scaled from 1 " in desk.said


@pytest.mark.parametrize(
    ("listed", "in_file"),
    [
        ("शर्मा, प्रिया", "शर्माप्रिया"),
        ("குமார், அருண்", "குமார்அருண்"),
        ("ใจดี, สมศักดิ์", "ใจดีสมศักดิ์"),
        ("İnan, Işık", "i̇nanişık"),
    ],
)
@pytest.mark.parametrize("has_roster", [True, False])
def test_a_name_with_combining_marks_is_canvass_too(desk, listed, in_file, has_roster):
    lesson = "00_start_here"
    files = {f"{in_file}_LATE_7_91_{lesson}.ipynb": worked(desk.course, lesson)}
    roster = [desk.roster(f'Student,ID,Section\n"{listed}",7,A')] * has_roster
    (row,) = desk.grade(lesson, desk.download(files), *roster).values()
    assert row["student"] == (listed if has_roster else in_file) and "late" in row["note"]
    assert desk.canvas(lesson) == {"7": "1"} and list(desk.returned(lesson)) == [("7", "91")]


@pytest.mark.parametrize(
    ("setting", "answer", "is_shown"),
    [("true", "Because the two are not alike.", True), ("true", None, False), ("true", "x", False)]
    + [("false", "Because the two are not alike.", False)],
)
def test_feedback_has_a_model_answer_only_for_an_attempt(desk, setting, answer, is_shown):
    lesson = "20_short"
    desk.settings(f"marked_questions = []\nmodel_answers = {setting}")
    desk.grade(lesson, desk.download({"ada.ipynb": worked(desk.course, lesson, {"why": answer})}))
    assert ("differ in size" in desk.read(lesson, "feedback/ada.html")) == is_shown


def test_a_mark_that_cannot_be_imported_says_so(desk):
    files = dict.fromkeys(
        ["Ada_1_assignsubmission_file/a.ipynb", "Bo.ipynb"], worked(desk.course, "00_start_here")
    )
    rows = desk.grade("00_start_here", desk.download(files))
    assert rows["Ada"]["note"] == "" and "Not in moodle.csv" in rows["Bo"]["note"]
