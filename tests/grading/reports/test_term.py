"""term.csv: which totals count, and which files it trusts."""

import shutil

import pytest

from helpers.errors import UserError
from helpers.grading.handins.people import Person
from helpers.grading.reports.term import Column, _add_up, _counted
from helpers.grading.simulated import worked

ONE, TWO = "20_short", "21_short"
# Ada's cells in the whole lesson and in its two sittings. None stands for one that is not graded.
BOTH_WAYS = {
    "only the whole lesson was handed in": ((20, "missing", "missing"), (20, 25)),
    "only the sittings were": (("missing", 12, 6.5), (18.5, 25)),
    "the sittings keep their penalties": ((25, 12, 6.5), (18.5, 25)),
    "the sittings keep their excuses": ((25, "excused", 13), (13, 13)),
    "the whole lesson has the sitting that was missed": ((22, 12, "missing"), (22, 25)),
    "the whole lesson has the sitting that was not set": ((22, 12, None), (22, 25)),
    "a sitting is kept when the whole lesson is missed": (("missing", 12, None), (12, 25)),
    "an excuse from the whole lesson": (("excused", 12, 13), (25, 25)),
    "an excuse from the rest of the lesson": (("excused", 12, None), (12, 12)),
    "an excuse from every sitting": ((22, "excused", "excused"), (22, 25)),
    "a sitting that waits": ((25, 12, "to check"), (None, 25)),
}


@pytest.mark.parametrize("case", BOTH_WAYS)
def test_a_lesson_graded_whole_and_by_sitting_counts_once(case):
    cells, expected = BOTH_WAYS[case]
    graded = zip(("01", "01a", "01b"), (25, 12, 13), cells, strict=True)
    columns = [Column(name, "01", most, {"ada": cell}) for name, most, cell in graded if cell]
    assert _add_up(_counted(Person("Ada", ["ada"]), columns)) == expected


@pytest.fixture
def results(desk):
    for lesson in (ONE, TWO):
        notebook = worked(desk.course, lesson, {"why": None, "how": None})
        desk.grade(lesson, desk.download({"ada.ipynb": notebook}))
    return desk.course.root / "results"


def row(desk):
    desk.grade(TWO)
    return list(desk.sheet("", "term.csv")[0].values())[2:]


@pytest.mark.parametrize("how", ["older", "empty", "lost"])
def test_totals_that_are_not_the_latest_are_not_added_up(desk, results, how):
    older = (path := results / ONE / "totals.json").read_bytes()
    desk.mark(ONE, "ada", double_test=1)
    desk.grade(ONE)
    path.unlink() if how == "lost" else path.write_bytes(older if how == "older" else b"")
    assert row(desk) == ["grade again", "4", "", ""]
    desk.grade(ONE)
    assert row(desk) == ["1", "4", "5", "20"]


def test_a_copy_of_a_lessons_folder_is_not_another_lesson(desk, results):
    shutil.copytree(results / ONE, results / f"{ONE} copy")
    assert row(desk) == ["4", "4", "8", "20"]


def test_a_lessons_folder_that_was_renamed_is_not_left_out(desk, results):
    (results / ONE).rename(results / "20_renamed")
    assert row(desk) == ["grade again", "4", "", ""]


def test_a_list_of_people_that_is_too_old_for_another_lesson_is_refused(desk, results):
    older = (results / "people.json").read_bytes()
    desk.grade(ONE, desk.download({"bo.ipynb": worked(desk.course, ONE)}))
    (results / "people.json").write_bytes(older)
    with pytest.raises(UserError, match="people.json is missing, damaged or older"):
        desk.grade(TWO)


@pytest.mark.parametrize("names", [("ada", "countess"), ("countess", "ada")], ids=str)
def test_a_total_that_a_merge_changes_is_listed_once(desk, results, names):
    wrong = {"double": "def double(x): ...", "why": None, "how": None}
    desk.grade(ONE, desk.download({"countess.ipynb": worked(desk.course, ONE, wrong)}))
    desk.merge(*names)
    assert "It went from 4 of 10 to 0 of 10" in desk.read(ONE, "report.html")
    desk.grade(ONE)
    assert "have changed" not in desk.said
