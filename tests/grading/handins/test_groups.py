"""Whom a hand-in counts for, as groups form and split."""

import os

import pytest
from openpyxl import load_workbook

from helpers.grading.simulated import worked

LESSON, ROSTER = "20_short", "name\nAda L\nBo C\nCy D"


def hand_in(desk, name, why, *members):
    notebook = worked(desk.course, LESSON, {"why": why, "how": None})
    notebook["metadata"]["saved as"] = name
    desk.grade(LESSON, desk.download({f"{name}.ipynb": notebook}), desk.roster(ROSTER))
    if members:
        desk.assign(LESSON, f"{name}.ipynb", *members)


def answers(desk):
    """The text that counts for Ada, Bo and Cy."""
    pages = desk.course.root.glob(f"results/{LESSON}/feedback/*.html")
    texts = {page.stem[:2].casefold(): page.read_text("utf-8") for page in pages}
    words = ("One.", "Two.", "Three.", "Four.")
    return [next((w for w in words if w in texts.get(n, "")), None) for n in ("ad", "bo", "cy")]


STORIES = {
    "a member's counts for both": ([("Bo C", "Two.")], ["Two.", "Two.", None]),
    "a name that anyone might use is held back": ([("team", "Two.")], ["One.", "One.", None]),
    "a name with a member's in it, again": (
        [("team of Ada and Bo", "Two.", "Ada L", "Bo C"), ("team of Ada and Bo", "Three.")],
        ["Three.", "Three.", None],
    ),
    "one goes alone, and hands in again": (
        [("mine", "Two.", "Bo C"), ("Bo C", "Three.")],
        ["One.", "Three.", None],
    ),
    "one goes alone, and the other hands in": (
        [("mine", "Two.", "Bo C"), ("Ada L", "Three.")],
        ["Three.", "Two.", None],
    ),
    "a new pair": (
        [("new team", "Two.", "Ada L", "Cy D"), ("Ada L", "Three.")],
        ["Three.", "One.", "Three."],
    ),
    "a new pair, and the one who was left hands in": (
        [("new team", "Two.", "Ada L", "Cy D"), ("Bo C", "Three.")],
        ["Two.", "Three.", "Two."],
    ),
    "the old group's name, after a split, is held back": (
        [("new team", "Two.", "Ada L", "Cy D"), ("team", "Three.")],
        ["Two.", "One.", "Two."],
    ),
}


@pytest.mark.parametrize("story", STORIES)
def test_a_handin_counts_for_the_latest_group(desk, story):
    hand_in(desk, "team", "One.", "Ada L", "Bo C")
    for step in STORIES[story][0]:
        hand_in(desk, *step)
    assert answers(desk) == STORIES[story][1]


def test_a_group_outlasts_the_removal_of_a_handin_that_it_has_replaced(desk):
    hand_in(desk, "team", "One.", "Ada L", "Bo C")
    hand_in(desk, "Bo C", "Two.")
    desk.remove(LESSON, "team.ipynb")
    assert answers(desk) == ["Two.", "Two.", None]
    hand_in(desk, "Bo C", "Three.")
    assert answers(desk) == ["Three.", "Three.", None]


def test_removing_a_groups_only_handin_ends_the_group(desk):
    hand_in(desk, "team", "One.", "Ada L", "Bo C")
    desk.remove(LESSON, "team.ipynb")
    hand_in(desk, "Bo C", "Two.")
    assert answers(desk) == [None, "Two.", None]


def test_removing_a_handin_that_was_assigned_by_mistake_parts_its_students(desk):
    hand_in(desk, "team", "One.")
    hand_in(desk, "Bo C", "Two.")
    desk.assign(LESSON, "team.ipynb", "Ada L", "Bo C")
    desk.remove(LESSON, "team.ipynb")
    assert answers(desk) == [None, "Two.", None]


def test_a_group_outlasts_the_removal_of_a_handin_to_which_another_was_preferred(desk):
    hand_in(desk, "team", "One.")
    hand_in(desk, "Bo C", "Two.")
    desk.assign(LESSON, "team.ipynb", "Ada L", "Bo C")
    desk.prefer(LESSON, "Bo C.ipynb")
    desk.remove(LESSON, "team.ipynb")
    assert answers(desk) == ["Two.", "Two.", None]


@pytest.mark.parametrize(("preferred", "text"), [("Ada L", "One."), ("Bo C", "Two.")])
def test_a_members_own_file_that_was_there_already_raises_a_question(desk, preferred, text):
    hand_in(desk, "Ada L", "One.")
    hand_in(desk, "Bo C", "Two.")
    desk.assign(LESSON, "Ada L.ipynb", "Ada L", "Bo C")
    assert desk.said.count("Which counts") == 2
    desk.prefer(LESSON, f"{preferred}.ipynb")
    assert answers(desk) == [text, text, None] and "Which counts" not in desk.said
    hand_in(desk, "Bo C", "Three.")
    assert answers(desk) == ["Three.", "Three.", None] and "Which counts" not in desk.said


@pytest.mark.parametrize("name", ["team1", "theowls"])
def test_canvas_may_number_a_groups_next_file_for_another_member(desk, name):
    roster = desk.roster("Student,ID,Section\nAda L,1,A\nBo C,2,A\nCy D,3,A")
    first, second = (worked(desk.course, LESSON, {"why": why}) for why in ("One.", "Two."))
    desk.grade(LESSON, desk.download({f"{name}_1_900_{LESSON}.ipynb": first}), roster)
    desk.assign(LESSON, *desk.codes(LESSON), "Ada L", "Bo C")
    desk.grade(LESSON, desk.download({f"{name}_2_950_{LESSON}.ipynb": second}))
    assert answers(desk) == ["Two.", "Two.", None]


@pytest.mark.parametrize(
    "files",
    [
        [f"group1_{number}_90{number}_a.ipynb" for number in (1, 3)],
        [f"Group 1_{number}_assignsubmission_file/a.ipynb" for number in (1, 3)],
    ],
    ids=["canvas", "moodle"],
)
def test_another_sections_group_of_the_same_name_is_held_back(desk, files):
    roster = desk.roster("Student,ID,Section\nAda L,1,A\nBo C,2,A\nCy D,3,B")
    first, second = (worked(desk.course, LESSON, {"why": why}) for why in ("One.", "Two."))
    desk.grade(LESSON, desk.download({files[0]: first}), roster)
    desk.assign(LESSON, *desk.codes(LESSON), "Ada L", "Bo C")
    desk.grade(LESSON, desk.download({files[1]: second}))
    assert answers(desk) == ["One.", "One.", None] and desk.codes(LESSON, "held back")


def test_a_groups_mark_waits_while_a_file_with_its_name_and_an_unknown_number_is_held_back(desk):
    first, second = (worked(desk.course, LESSON, {"why": why}) for why in ("One.", "Two."))
    desk.grade(LESSON, desk.download({f"team1_1_900_{LESSON}.ipynb": first}), desk.roster(ROSTER))
    desk.assign(LESSON, *desk.codes(LESSON), "Ada L", "Bo C")
    rows = desk.grade(LESSON, desk.download({f"team1_2_950_{LESSON}.ipynb": second}))
    assert rows["Ada L"]["status"] == rows["Bo C"]["status"] == "to check"


def test_a_groups_file_with_a_students_canvas_number_makes_their_own_mark_wait(desk):
    roster = desk.roster("Student,ID,Section\nAda L,1,A")
    first, second = (worked(desk.course, LESSON, {"why": why}) for why in ("One.", "Two."))
    desk.grade(LESSON, desk.download({f"lada_1_900_{LESSON}.ipynb": first}), roster)
    rows = desk.grade(LESSON, desk.download({f"team1_1_950_{LESSON}.ipynb": second}))
    assert rows["Ada L"]["status"] == "to check"


def test_a_mark_on_one_members_earlier_handin_is_the_whole_groups(desk):
    hand_in(desk, "Bo C", "One.")
    desk.mark(LESSON, "Bo C", why=2)
    hand_in(desk, "team", "One.", "Ada L", "Bo C")
    hand_in(desk, "Cy D", "One.")
    assert [row["written_points"] for row in desk.grades(LESSON).values()] == ["2", "2", ""]


def written(desk):
    return [row["written_points"] for row in desk.grade(LESSON).values()]


def test_after_leaving_a_group_a_student_has_its_marks_so_far_and_then_their_own(desk):
    hand_in(desk, "team", "One.", "Ada L", "Bo C", "Cy D")
    desk.mark(LESSON, "Ada L", why=3)
    hand_in(desk, "mine", "One.", "Cy D")
    assert written(desk) == ["3", "3", "3"]
    desk.mark(LESSON, "Cy D", "For Cy alone.", why=0)
    assert written(desk) == ["3", "3", "0"]
    desk.mark(LESSON, "Ada L", why=2)
    assert written(desk) == ["2", "2", "0"]
    assert "For Cy alone." not in desk.read(LESSON, "feedback/Ada L.html")


def test_a_sheet_made_after_a_split_keeps_them_apart_once_the_groups_file_is_removed(desk):
    hand_in(desk, "team", "One.", "Ada L", "Bo C")
    hand_in(desk, "Ada L", "Two.")
    desk.remove(LESSON, "team.ipynb")
    (adas,) = load_workbook(desk.sheets(LESSON) / "20-why.xlsx")["Marks"]["F3:F3"][0]
    hand_in(desk, "mine", "Two.", "Bo C")
    book = load_workbook(desk.sheets(LESSON) / "20-why.xlsx")
    for _, mark, *_, code in book["Marks"].iter_rows(min_row=3):
        mark.value = 1 if code.value[:9] == adas.value[:9] else None
    book.save(desk.handins / "back.xlsx")
    desk.marks(LESSON, desk.handins / "back.xlsx")
    assert written(desk)[:2] == ["1", ""]


@pytest.mark.parametrize(("is_out_first", "points"), [(True, ["1", "1"]), (False, ["1", ""])])
def test_the_groups_row_counts_for_one_who_left_only_if_its_sheet_was_out(
    desk, is_out_first, points
):
    hand_in(desk, "team", "One.", "Ada L", "Bo C")
    book = load_workbook(desk.sheets(LESSON) / "20-why.xlsx")
    groups_row = book["Marks"]["F3"].value.partition("-")[0]
    hand_in(desk, "mine", "One.", "Bo C")
    book = book if is_out_first else load_workbook(desk.sheets(LESSON) / "20-why.xlsx")
    for _, mark, *_, code in book["Marks"].iter_rows(min_row=3):
        mark.value = 1 if code.value.startswith(groups_row) else None
    book.save(desk.handins / "back.xlsx")
    desk.marks(LESSON, desk.handins / "back.xlsx")
    assert written(desk)[:2] == points


def test_the_groups_row_is_not_called_out_of_date_because_one_member_has_left(desk):
    hand_in(desk, "team", "One.", "Ada L", "Bo C")
    hand_in(desk, "mine", "Two.", "Bo C")
    assert not desk.marks(LESSON, desk.fill(desk.sheets(LESSON) / "20-why.xlsx", {"One.": 2}))
    assert written(desk)[:2] == ["2", ""]


def test_preferring_the_groups_handin_does_not_lower_the_mark_of_one_who_left(desk):
    hand_in(desk, "team", "One.", "Ada L", "Cy D")
    desk.mark(LESSON, "Ada L", why=1)
    hand_in(desk, "mine", "Two.", "Cy D")
    desk.mark(LESSON, "Cy D", why=3)
    desk.grade(LESSON)
    desk.prefer(LESSON, "team.ipynb")
    assert "It would fall from 7 of 10 to 5" in desk.grades(LESSON)["Cy D"]["note"]


def test_a_member_who_was_forgotten_gets_the_groups_later_handin_too(desk):
    hand_in(desk, "team of Ada", "One.", "Ada L", "Bo C")
    (first,) = desk.codes(LESSON)
    hand_in(desk, "team of Ada", "Two.")
    desk.assign(LESSON, first, "Ada L", "Bo C", "Cy D")
    assert answers(desk) == ["Two."] * 3


def test_a_members_newer_file_in_the_same_folder_counts_for_the_group(desk):
    for hour, (name, why) in enumerate([("team", "One."), ("Ada L", "Two.")], start=1):
        path = desk.hand_in(f"{name}.ipynb", worked(desk.course, LESSON, {"why": why}))
        os.utime(path, (1.7e9 + 3600 * hour,) * 2)
    desk.grade(LESSON, desk.handins, desk.roster(ROSTER))
    desk.assign(LESSON, "team.ipynb", "Ada L", "Bo C")
    assert answers(desk) == ["Two.", "Two.", None]


def test_a_sheet_that_was_out_when_the_group_formed_counts_for_it(desk):
    hand_in(desk, "Ada L", "One.")
    sheet = desk.sheets(LESSON) / "20-why.xlsx"
    hand_in(desk, "team", "One.", "Ada L", "Bo C")
    desk.marks(LESSON, desk.fill(sheet, {"One.": (2, "Well put.")}))
    assert written(desk) == ["2", "2", ""] and "Well put." in desk.read(
        LESSON, "feedback/Bo C.html"
    )


def test_preferring_a_groups_handin_to_a_members_earlier_one_is_a_decision_about_her(desk):
    hand_in(desk, "Ada L", "One.")
    desk.mark(LESSON, "Ada L", why=3)
    hand_in(desk, "team", "Two.", "Ada L", "Bo C")
    desk.mark(LESSON, "Bo C", why=1)
    for name, points in [("Ada L", "3"), ("team", "1")]:
        desk.prefer(LESSON, f"{name}.ipynb")
        row = desk.grades(LESSON)["Ada L"]
        assert (row["written_points"], row["status"]) == (points, "marked"), name
