"""Whom a hand-in counts for, as groups form and split."""

import pytest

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
    "the group's name again": ([("team", "Two.")], ["Two.", "Two.", None]),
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


def test_removing_a_groups_first_handin_ends_the_group_only_from_then_on(desk):
    hand_in(desk, "team", "One.", "Ada L", "Bo C")
    hand_in(desk, "Bo C", "Two.")
    desk.remove(LESSON, "team.ipynb")
    assert answers(desk) == ["Two.", "Two.", None]
    hand_in(desk, "Bo C", "Three.")
    assert answers(desk) == ["Two.", "Three.", None]


def test_a_mark_on_one_members_earlier_handin_is_the_whole_groups(desk):
    hand_in(desk, "Bo C", "One.")
    desk.mark(LESSON, "Bo C", why=2)
    hand_in(desk, "team", "One.", "Ada L", "Bo C")
    hand_in(desk, "Cy D", "One.")
    assert [row["written_points"] for row in desk.grades(LESSON).values()] == ["2", "2", ""]
