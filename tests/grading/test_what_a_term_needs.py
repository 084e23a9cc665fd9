"""Sittings, regrades, excuses, groups and changes to the class, through the commands."""

import pytest

from helpers.course.folder import init_course
from helpers.errors import UserError
from helpers.grading.simulated import as_bytes, cell_of, worked
from tests.grading.stored import move_in

LESSON, ROSTER = "20_short", "Student,ID,Section\nAda L,7,A\nBo C,8,A\nCy D,9,A\n"


@pytest.fixture
def room(classroom):
    classroom.add_lesson()
    return classroom


def work(room, **answers):
    return worked(room.course, LESSON, {"why": None, "how": None} | answers)


def term(room):
    return {row["student"]: (row["total"], row["out_of"]) for row in room.sheet("", "term.csv")}


def test_a_sitting_is_an_assignment_of_its_own(classroom, tmp_path):
    init_course(tmp_path / "today")
    room, lesson = move_in(classroom, tmp_path / "today"), "01_rates_not_counts"
    first, second = "01a_rates_not_counts", "01b_rates_not_counts"
    room.settings(
        'time_zone = "UTC"\nlate_percent = 50\nmarked_questions = []\n'
        '[lessons.01a]\ndue = "2025-10-01"\n[lessons.01b]\ndue = "2025-10-08"'
    )
    whole = worked(room.course, lesson)
    cells = whole["cells"]
    later = cells[cells.index(cell_of(whole, "selection_rate_by_group")) :]
    blanks = {cell["metadata"].get("nbgrader", {}).get("grade_id"): None for cell in later}
    half = worked(room.course, lesson, blanks)
    (room.course.root / "mine.ipynb").write_bytes(as_bytes(half))
    assert "9 of 9 automatic" in room.command("check", "01a")
    room.command("grade", "01a", room.download({"lada_7_1_a.ipynb": half}))
    room.command("grade", "1B", room.download({"lada_LATE_7_2_a.ipynb": whole}))
    assert (room.canvas(first), room.canvas(second)) == ({"7": "12"}, {"7": "6.5"})
    assert term(room) == {"lada": ("18.5", "25")}
    assert "True positive rate by group" not in room.read(first, "feedback/lada_7.html")
    assert {path.stem for path in room.sheets("01a", "--all").iterdir()} == {"01a-two_true_claims"}
    assert "Autograder points: 12." in room.command("export", "gradescope", "01a")
    with room.gradebook() as gradebook:
        assert gradebook.find_submission(first, "lada_7").max_score == 12
    room.command("grade", "01", room.download({"lada_7_3_a.ipynb": whole}))
    assert room.canvas(lesson) == {"7": "25"} and "both whole and by sitting" in room.said
    assert term(room) == {"lada": ("18.5", "25")}
    with pytest.raises(UserError, match="no sitting c"):
        room.command("grade", "01c")


def test_a_regrade_an_excuse_and_a_student_who_leaves(room):
    files = {"lada_7_1_a.ipynb": work(room, double=None), "cbo_8_2_a.ipynb": work(room)}
    room.grade(LESSON, room.download(files), room.roster(ROSTER))
    said = room.command("set", "20", "ada l", "double", "2,5", "Half of it is <b>right</b>.")
    assert "Ada L: from 0 of 10 to 2.5 of 10, because double_test was given 2.5 by hand" in said
    assert "Half of it is &lt;b&gt;right" in room.read(LESSON, "feedback/lada_7.html")
    room.command("set", "20", "Cy D", "excused")
    assert room.canvas(LESSON) == {"7": "2.5", "8": "4", "9": "EX"}
    assert term(room) == {"Ada L": ("2.5", "10"), "Bo C": ("4", "10"), "Cy D": ("0", "0")}
    room.command("set", "20", "Cy D", "not-excused")
    room.grade(LESSON, room.roster(ROSTER.replace("Bo C,8,A\n", "")))
    assert "left out of the exports: Bo C." in room.said and set(room.returned(LESSON)) == {
        ("7", "1")
    }
    assert room.canvas(LESSON) == {"7": "2.5"} and term(room) == {
        "Ada L": ("2.5", "10"),
        "Cy D": ("0", "10"),
    }
    for arguments, message in [
        (["Ada L", "wyh", "1"], "why"),
        (["Ada L", "why", "4"], "from 0 to 3"),
        (["Ada L", "why"], "from 0 to 3"),
        (["Cy D", "why", "1"], "no marked hand-in"),
    ]:
        with pytest.raises(UserError, match=message):
            room.command("set", "20", *arguments)


def test_a_mended_test_is_held_until_it_has_been_seen(room):
    guess = work(room, double="def double(x):\n    return 6")
    room.grade(LESSON, room.download({"lada_7_1_a.ipynb": guess, "cbo_8_2_a.ipynb": work(room)}))
    room.edit(LESSON, "double(3) == 6", "double(4) == 8")
    assert "had not been shown yet" in room.command("accept", "20")
    assert room.canvas(LESSON) == {"8": "4"} and "fall from 4 of 10 to 0 of 10" in room.said
    assert "Not in feedback.zip: lada" in room.read(LESSON, "report.html")
    assert "lada: from 4 of 10 to 0 of 10" in room.command("accept", "20")
    assert room.canvas(LESSON) == {"7": "0", "8": "4"}


@pytest.mark.parametrize("again", ["theotters_7_2_a.ipynb", "cbo_8_2_a.ipynb"])
def test_a_pair_has_one_row_one_mark_and_one_resubmission(room, again):
    first = room.download({"theotters_7_1_a.ipynb": work(room, why="One.")})
    room.grade(LESSON, first, room.roster(ROSTER))
    room.command("assign", "20", *room.codes(LESSON), "Ada L", "Bo C")
    sheet = room.sheets(LESSON) / "20-why.xlsx"
    assert "    1  20-why" in room.said
    room.command("marks", "20", room.fill(sheet, {"One": 1}), sheet.with_suffix(".html"))
    assert room.canvas(LESSON) == {"7": "5", "8": "5"}
    room.grade(LESSON, room.download({again: work(room, why="Two.")}))
    assert "for Ada L and Bo C" in room.command("set", "20", "Ada L", "why", "3")
    assert room.canvas(LESSON) == {"7": "7", "8": "7"}


def test_a_sheet_outlasts_a_merge_and_changes_nothing_when_given_again(room):
    room.grade(LESSON, room.download({"countess.ipynb": work(room, why="One.")}))
    sheet = room.fill(room.sheets(LESSON) / "20-why.xlsx", {"One": (1, "Too short.")})
    room.grade(LESSON, room.roster(ROSTER))
    room.command("merge", "Ada L", "countess")
    room.command("marks", "20", sheet)
    room.mark(LESSON, "countess", comment="Kinder words.", why=2)
    assert "1  had been entered already" in room.command("marks", "20", sheet)
    page = room.read(LESSON, "feedback/countess.html")
    assert room.canvas(LESSON) == {"7": "6"} and "Kinder" in page and "Too short" not in page
