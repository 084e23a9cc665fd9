"""The lesson changes while students are working in it, or after they have been marked."""

import pytest

from helpers.errors import UserError
from helpers.grading.simulated import cell_of, worked

LESSON = "01_rates_not_counts"
CUT = """ What would it cost to reach parity in it, and what would you ask the
# applicants before you decide? There is more than one good answer."""
RECAP = "# %% [markdown]\n# ## What you have learned"
LABEL = '"locked": false, "schema_version": 3, "task": false'
QUESTION = f"""# %% [markdown] nbgrader={{"grade": true, "grade_id": "why", "points": 2, \
"solution": true, {LABEL}}}
# Because.

"""
PROMPT = "# %% [markdown]\n# ### Question 3 · Why?\n\n"
EXERCISE = f"""# %% nbgrader={{"grade": false, "grade_id": "gap", "solution": true, {LABEL}}}
def gap(a, b):
    ### BEGIN SOLUTION
    return a - b
    ### END SOLUTION


# %% nbgrader={{"grade": true, "grade_id": "gap_test", "points": 1, "solution": false, {LABEL}}}
assert gap(3, 1) == 2

"""


def stripped(notebook):
    cells = [{"cell_type": c["cell_type"], "source": c["source"]} for c in notebook["cells"]]
    return {"cells": cells}


@pytest.mark.parametrize("metadata", ["kept", "stripped", "kept, with no editions"])
@pytest.mark.parametrize(
    ("old", "new"), [(CUT, ""), ("### Question 2 · What would you report?", "### Your headline")]
)
def test_a_blank_stays_blank_when_its_question_is_reworded(desk, metadata, old, new):
    # An edition of the instructor's own, which the package does not ship.
    desk.edit(LESSON, "You may put one measure", "You can put one measure")
    notebook = worked(desk.course, LESSON, {"what_to_report": None})
    desk.hand_in("ada.ipynb", stripped(notebook) if metadata == "stripped" else notebook)
    desk.edit(LESSON, old, new, keeps_editions="no editions" not in metadata)
    desk.grade(LESSON, desk.handins)
    desk.mark(LESSON, "ada", two_true_claims=3)
    row = desk.grade(LESSON)["ada"]
    assert (row["written_points"], row["status"], row["note"]) == ("3", "marked", "")


def test_what_was_typed_in_an_old_question_is_all_that_counts(desk):
    notebook = worked(desk.course, LESSON, {"what_to_report": None})
    cells = notebook["cells"]
    cells[cells.index(cell_of(notebook, "what_to_report")) - 1]["source"] += "\nThe TPR."
    desk.edit(LESSON, CUT, "")
    desk.grade(LESSON, desk.download({"ada.ipynb": notebook}))
    shown = cell_of(desk.marker_copy(LESSON, "ada"), "what_to_report")
    assert shown["metadata"]["fairlab"]["answer"] == "The TPR."


def add_a_question_and_take_it_away(room, added, name, status, form):
    old = {"ada_1_11_a.ipynb": form(worked(room.course, LESSON))}
    room.grade(LESSON, room.download(old))
    room.mark(LESSON, "ada_1", comment="Good.", two_true_claims=3, what_to_report=2)
    room.edit(LESSON, RECAP, added + RECAP)
    blank = worked(
        room.course, LESSON, dict.fromkeys(["why", "gap", "what_to_report", "two_true_claims"])
    )
    rows = room.grade(LESSON, room.download({"bo_2_12_a.ipynb": blank}))
    assert rows["ada"]["status"] == status and "may be of an earlier version" in rows["ada"]["note"]
    assert room.canvas(LESSON) == {"2": "11"}
    room.mark(LESSON, "ada_1", **{name: 1})
    room.grade(LESSON)
    assert room.canvas(LESSON) == {"1": "17", "2": "11"}
    assert room.read(LESSON, "feedback/ada_1.html").count("Good.") == 2

    room.edit(LESSON, added, "")
    room.grade(LESSON)
    room.accept(LESSON, "ada")
    assert room.canvas(LESSON) == {"1": "16", "2": "11"}


@pytest.mark.parametrize(
    ("added", "name", "status"),
    [
        (PROMPT + QUESTION, "why", "written answers to mark"),
        (QUESTION, "why", "written answers to mark"),
        (EXERCISE, "gap_test", "to check"),
    ],
    ids=["question", "question with no prompt", "exercise"],
)
@pytest.mark.parametrize("form", [dict, stripped])
def test_a_question_can_be_added_and_is_no_zero_for_those_who_lack_it(
    desk, added, name, status, form
):
    add_a_question_and_take_it_away(desk, added, name, status, form)


def test_the_gradebook_follows_a_question_that_is_added(classroom):
    status = "written answers to mark"
    add_a_question_and_take_it_away(classroom, PROMPT + QUESTION, "why", status, dict)


def test_the_gradebook_follows_an_exercise_that_is_added(classroom):
    add_a_question_and_take_it_away(classroom, EXERCISE, "gap_test", "to check", stripped)


def test_a_deleted_answer_under_its_question_is_a_blank(classroom):
    notebook = worked(classroom.course, LESSON, {"two_true_claims": None})
    for name in ("what_to_report", "selection_rate"):
        notebook["cells"].remove(cell_of(notebook, name))
    row = classroom.grade(LESSON, classroom.download({"ada.ipynb": notebook}))["ada"]
    assert (row["auto_points"], row["written_points"], row["status"]) == ("10", "0", "marked")


def test_an_edit_that_was_not_built_stops_the_marking(classroom):
    classroom.hand_in("ada.ipynb", worked(classroom.course, LESSON))
    classroom.edit(LESSON, '"points": 1', '"points": 5', and_build=False)
    with pytest.raises(UserError, match="fairlab build"):
        classroom.grade(LESSON, classroom.handins)
    classroom.command("build", "01")
    assert classroom.grade(LESSON, classroom.handins)["ada"]["auto_points"] == "15"
