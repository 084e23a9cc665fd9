"""One row for each person, from the files that come in to the grades that go out."""

import shutil

import pytest

from helpers.errors import UserError
from helpers.grading.demo import make_demo
from helpers.grading.simulated import worked
from tests.grading.room import Roster, states

LESSON, SHORT = "01_rates_not_counts", "00_start_here"
ROSTER = 'Student,ID,Section\n"Lovelace, Ada",7,A\n"Chen, Bo",8,A\n'
ADA, BO = "Lovelace, Ada", "Chen, Bo"
WRONG = {"share_invited": "def share_invited(invited, applied):\n    return invited"}


@pytest.fixture(scope="module")
def demo(template, tmp_path_factory):
    make_demo(folder := shutil.copytree(template, tmp_path_factory.mktemp("demo") / "course"))
    return folder / "submissions.zip", Roster(folder / "roster.csv")


@pytest.mark.parametrize(
    "name", ["Simulated 09.ipynb", "SIMULATED 09.ipynb", f"09married_109_999_{LESSON}.ipynb"]
)
def test_work_that_comes_after_the_demos_download_replaces_the_students_mark(desk, demo, name):
    desk.grade(LESSON, *demo)
    desk.mark(LESSON, "simulated09_109", two_true_claims=1, what_to_report=1)
    rows = desk.grade(LESSON, desk.hand_in(name, worked(desk.course, LESSON)))
    assert len(rows) == 24 and desk.canvas(LESSON) == {"109": "13"}


def test_a_name_that_was_assigned_once_is_asked_about_again(desk):
    desk.grade(
        SHORT, desk.download({"Countess.ipynb": worked(desk.course, SHORT)}), desk.roster(ROSTER)
    )
    with pytest.raises(UserError, match="Nobody is called 'Ada'. Did you mean 'Lovelace, Ada'"):
        desk.assign(SHORT, "Countess.ipynb", "Ada")
    desk.assign(SHORT, "Countess.ipynb", ADA)
    rows = desk.grade(LESSON, desk.download({"countess.ipynb": worked(desk.course, LESSON)}))
    assert states(rows) == {ADA: "missing", BO: "missing", "countess.ipynb": "held back"}


def test_one_students_own_zip_or_folder_can_be_named(desk):
    zipped = desk.download({f"{SHORT}.ipynb": worked(desk.course, SHORT)})
    desk.grade(SHORT, zipped.rename(zipped.with_name("Ada Lovelace.zip")), desk.roster(ROSTER))
    folder = desk.hand_in(f"bo_chen/{SHORT}.ipynb", worked(desk.course, SHORT, WRONG)).parent
    assert states(desk.grade(SHORT, folder)) == {ADA: "1", BO: "0"}


def test_a_download_among_the_handins_is_not_a_student(desk):
    names = [f"{name}_assignsubmission_file/a.ipynb" for name in ("Ada_1", "Bo_2")]
    download = desk.download(dict.fromkeys(names, worked(desk.course, SHORT)))
    desk.hand_in("Fairness-123.zip", download.read_bytes())
    assert states(desk.grade(SHORT, desk.handins)) == {"Fairness-123.zip": "held back"}
    assert "several students' work" in desk.said


def test_nobodys_page_is_named_after_a_file_that_was_wrongly_assigned(desk):
    desk.grade(SHORT, desk.download({"bo.ipynb": worked(desk.course, SHORT)}), desk.roster(ROSTER))
    for student in (ADA, BO):
        desk.assign(SHORT, "bo.ipynb", student)
    desk.grade(SHORT, desk.download({"Ada Lovelace.ipynb": worked(desk.course, SHORT)}))
    pages = sorted(path.name[:4] for path in desk.course.root.glob("results/*/feedback/*"))
    assert pages == ["Chen", "Love"]


def test_two_people_on_the_roster_are_not_merged(desk):
    desk.grade(SHORT, desk.download({"7.ipynb": worked(desk.course, SHORT)}), desk.roster(ROSTER))
    with pytest.raises(UserError, match="roster lists both"):
        desk.merge(ADA, BO)


@pytest.mark.parametrize("marked", ["ada", "countess"])
@pytest.mark.parametrize("is_same_file", [True, False])
def test_two_rows_are_merged_in_every_lesson(desk, marked, is_same_file):
    first = worked(desk.course, LESSON, {} if is_same_file else {"selection_rate": None})
    desk.grade(LESSON, desk.download({"ada.ipynb": first}))
    desk.grade(LESSON, desk.download({"countess.ipynb": worked(desk.course, LESSON)}))
    desk.grade(SHORT, desk.download({"countess.ipynb": worked(desk.course, SHORT)}))
    desk.mark(LESSON, marked, two_true_claims=3, what_to_report=2)
    desk.merge("ada", "countess")
    (row,) = desk.grade(LESSON).values()
    assert (row["student"], row["auto_points"], row["written_points"]) == ("ada", "11", "5")
    assert states(desk.grade(SHORT)) == {"ada": "1"}
    with pytest.raises(UserError, match="already"):
        desk.merge("ada", "countess")
