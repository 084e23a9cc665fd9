"""Taking a download back leaves the results as if it had never been given."""

import random

import pytest

from helpers.errors import UserError
from helpers.grading.simulated import worked
from tests.grading.desk import Desk

LESSON, NAMES = "20_short", ("Ada L", "Bo C", "Cy D")
WRONG = "def double(x):\n    return x"
DUE = """time_zone = "Europe/London"
marked_questions = []
late_percent = 50
[lessons.20]
due = "2026-10-05 17:00"
"""


def notebook(desk, why="One.", is_right=True):
    return worked(desk.course, LESSON, {"why": why} | ({} if is_right else {"double": WRONG}))


def give(desk, platform, assignment, day, seed):
    """One assignment's download. A student may send the same notebook to another."""
    rng, files = random.Random(seed), {}
    rows = ["Identifier,Full name,Maximum Grade,Last modified (submission)"]
    for place, name in enumerate(NAMES):
        is_late, is_right, has_sent = (rng.random() < share for share in (0.4, 0.5, 0.8))
        sent = notebook(desk, f"A good many words from {name} here.", is_right)
        number, when = 10 * assignment + place, f"{6 if is_late else 4} October 2026, 9:00 AM"
        rows.append(f'Participant {number},{name},{10 * assignment},"{when}"')
        canvas = f"{name[-1]}{name[:-2]}{'_LATE' * is_late}_{place + 1}_{100 * day + place}_a.ipynb"
        moodle = f"{name}_{number}_assignsubmission_file/a.ipynb"
        if has_sent or not place:
            files[moodle if platform == "moodle" else canvas] = sent
    if platform == "canvas":
        rows = ["Student,ID,Section", *(f"{name},{n},A" for n, name in enumerate(NAMES, start=1))]
    desk.grade(LESSON, desk.download(files, day), desk.roster("\n".join(rows)))


def results(desk, platform):
    desk.accept(LESSON)
    # The fifth column of moodle.csv is the time of writing.
    exported = [list(row.values()) for row in desk.sheet(LESSON, f"{platform}.csv")]
    exported = [row[:4] + row[5:] for row in exported]
    # An id is made from the student's first file, and never changes.
    term = [row | {"id": ""} for row in desk.sheet("", "term.csv")]
    return desk.grades(LESSON), exported, sorted(desk.returned(LESSON)), term


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("platform", ["canvas", "moodle"])
def test_the_results_are_those_of_a_course_without_the_mistake(tmp_path, shelf, platform, seed):
    found = []
    for has_mistake in (False, True):
        (folder := tmp_path / str(has_mistake)).mkdir()
        (desk := Desk(folder, shelf)).settings(DUE)
        # The mistake comes before, between or after the two right downloads.
        for step in range(3):
            if has_mistake and step == seed % 3:
                give(desk, platform, assignment=2, day=9, seed=100 + seed)
                desk.undo(LESSON)
            if step < 2:
                give(desk, platform, assignment=1, day=step + 1, seed=2 * seed + step)
        found.append(results(desk, platform))
    assert found[0] == found[1]


def test_two_moodle_assignments_are_not_mixed_and_both_can_be_taken_back(desk):
    desk.settings(DUE)
    give(desk, "moodle", assignment=2, day=1, seed=0)
    give(desk, "moodle", assignment=1, day=2, seed=0)
    assert f"fairlab undo {LESSON}" in desk.said and desk.sheet(LESSON, "moodle.csv") == []
    assert "Another undo would take back download1.zip" in desk.undo(LESSON)
    desk.undo(LESSON)
    assert "give the hand-ins" in desk.said and LESSON not in desk.read("", "term.csv")
    with pytest.raises(UserError, match="no download to take back"):
        desk.undo(LESSON)
    give(desk, "moodle", assignment=1, day=2, seed=0)
    rows = desk.sheet(LESSON, "moodle.csv")
    assert {(row["Identifier"][:-1], row["Maximum Grade"]) for row in rows} == {
        ("Participant 1", "10")
    }


def test_a_total_that_falls_is_held(desk):
    desk.settings("marked_questions = []")
    for is_right in (False, True):
        sent = notebook(desk, "One two three four five.", is_right)
        desk.grade(LESSON, desk.download({"ada.ipynb": sent}))
    desk.undo(LESSON)
    assert "It would fall from 10 of 10 to 6" in desk.said


@pytest.mark.parametrize("is_sheet_out", [False, True])
def test_hand_marks_on_what_is_taken_back_hold_for_the_same_text(desk, is_sheet_out):
    for is_right in (False, True):
        sent = worked(desk.course, LESSON, {"how": None} | ({} if is_right else {"double": WRONG}))
        desk.grade(LESSON, desk.download({"ada.ipynb": sent}))
    sheet = desk.fill(desk.sheets(LESSON) / "20-why.xlsx", {"Because": 2})
    steps = [lambda: desk.marks(LESSON, sheet), lambda: desk.undo(LESSON)]
    for step in reversed(steps) if is_sheet_out else steps:
        step()
    row = desk.grades(LESSON)["ada"]
    assert (row["auto_points"], row["written_points"]) == ("0", "2")


def test_decisions_that_go_with_a_download_are_listed_and_can_be_repeated(desk):
    download = desk.download({"team.ipynb": notebook(desk)})
    desk.grade(LESSON, download, desk.roster("name\nAda L\nBo C"))
    desk.assign(LESSON, "team.ipynb", "Ada L", "Bo C")
    desk.mark(LESSON, "Ada L", why=2, how=1)
    before = desk.grade(LESSON)
    assert "assign team.ipynb Ada L and Bo C" in desk.undo(LESSON)
    assert desk.grade(LESSON, download)["team.ipynb"]["status"] == "held back"
    desk.assign(LESSON, "team.ipynb", "Ada L", "Bo C")
    assert desk.grades(LESSON) == before


def test_a_decision_about_an_earlier_download_stays(desk):
    desk.grade(LESSON, desk.download({"team.ipynb": notebook(desk)}), desk.roster("name\nAda L"))
    desk.grade(LESSON, desk.download({"other.ipynb": notebook(desk, "Two.")}))
    desk.assign(LESSON, "team.ipynb", "Ada L")
    assert "decisions" not in desk.undo(LESSON)
    assert desk.grades(LESSON)["Ada L"]["auto_points"] == "4"


@pytest.mark.parametrize("names", [("lada_1_900_a", "lada_1_950_a"), ("ada", "ada")], ids=str)
def test_a_download_that_comes_again_does_not_lower_a_preferred_total_unseen(desk, names):
    desk.settings("marked_questions = []")
    for name, is_right in zip(names, (True, False), strict=True):
        sent = notebook(desk, "One two three four five.", is_right)
        desk.grade(LESSON, download := desk.download({f"{name}.ipynb": sent}))
    desk.prefer(LESSON, desk.codes(LESSON)[0])
    desk.undo(LESSON)
    desk.grade(LESSON, download)
    assert "It would fall from 10 of 10 to 6" in desk.said


def test_an_email_that_was_taken_back_to_reach_a_wrong_download_is_still_the_latest(desk):
    desk.settings("marked_questions = []")
    roster, words = desk.roster("Student,ID,Section\nAda L,1,A"), "One two three four five."
    email = desk.download({"Ada L.ipynb": notebook(desk, words)}, day=9)
    desk.grade(LESSON, desk.download({"lada_1_900_a.ipynb": notebook(desk)}, day=1), roster)
    desk.grade(LESSON, email)
    desk.prefer(LESSON, "Ada L.ipynb")
    for _ in range(2):
        desk.undo(LESSON)
    desk.grade(LESSON, desk.download({"lada_1_800_a.ipynb": notebook(desk, words, False)}, day=2))
    desk.grade(LESSON, email)
    assert desk.canvas(LESSON) == {"1": "10"}


def test_a_decision_about_a_second_upload_of_one_notebook_does_not_stay_with_the_first(desk):
    desk.settings("marked_questions = []")
    for upload in (800, 900):
        sent = notebook(desk, "One two three four five.")
        desk.grade(LESSON, desk.download({f"lada_1_{upload}_a.ipynb": sent}))
    desk.remove(LESSON, *desk.codes(LESSON))
    desk.undo(LESSON)
    assert desk.canvas(LESSON) == {"1": "10"}


def test_new_work_is_not_held_because_the_work_before_it_was_once_taken_back(desk):
    desk.settings("marked_questions = []")
    first = desk.download({"lada_1_800_a.ipynb": notebook(desk, "One two three four five.")})
    desk.grade(LESSON, first)
    desk.undo(LESSON)
    desk.grade(LESSON, first)
    sent = notebook(desk, "One two three four five.", is_right=False)
    desk.grade(LESSON, desk.download({"lada_1_900_a.ipynb": sent}))
    assert desk.canvas(LESSON) == {"1": "6"}


@pytest.mark.parametrize("decision", ["date", "remove"])
def test_a_decision_does_not_pass_to_another_upload_of_the_same_notebook(desk, decision):
    desk.settings(DUE)
    sent = notebook(desk, "One two three four five.")
    desk.grade(LESSON, desk.download({"lada_1_900_a.ipynb": sent}))
    when = ["2026-10-09 12:00"] if decision == "date" else []
    getattr(desk, decision)(LESSON, *when, *desk.codes(LESSON))
    desk.undo(LESSON)
    desk.grade(LESSON, desk.download({"lada_1_800_a.ipynb": sent}))
    desk.grade(LESSON)
    assert desk.canvas(LESSON) == {"1": "10"}


def test_a_lower_total_from_the_right_download_is_held(desk):
    desk.settings("marked_questions = []")
    desk.grade(LESSON, desk.download({"ada.ipynb": notebook(desk, "One two three four five.")}))
    desk.undo(LESSON)
    sent = notebook(desk, "One two three four five.", is_right=False)
    desk.grade(LESSON, desk.download({"ada.ipynb": sent}))
    assert "It would fall from 10 of 10 to 6" in desk.said


def test_without_a_roster_another_moodle_assignment_does_not_double_the_class(desk):
    for number in (11, 21):
        name = f"Ada L_{number}_assignsubmission_file/a.ipynb"
        desk.grade(LESSON, desk.download({name: notebook(desk, f"Number {number}.")}))
    assert f"fairlab undo {LESSON}" in desk.said
    desk.undo(LESSON)
    assert list(desk.grades(LESSON)) == ["Ada L"] and len(desk.sheet("", "term.csv")) == 1


def test_a_sheets_row_for_a_student_whose_only_handin_is_gone_says_so(desk):
    desk.grade(LESSON, desk.download({"ada.ipynb": notebook(desk)}))
    sheet = desk.fill(desk.sheets(LESSON) / "20-why.xlsx", {"One.": 2})
    desk.undo(LESSON)
    assert "2 is for a hand-in that does not count" in desk.marks(LESSON, sheet)


def test_a_download_that_changed_nothing_is_not_the_one_that_is_taken_back(desk):
    download = desk.download({"ada.ipynb": notebook(desk)})
    for _ in range(2):
        desk.grade(LESSON, download)
    assert "Another" not in desk.undo(LESSON) and not desk.codes(LESSON)


def test_one_sittings_download_given_to_the_other_is_noticed_and_taken_back(classroom):
    room, lesson = classroom, "03_compas_the_charge"
    first, second = (lesson.replace("03", f"03{letter}") for letter in "ab")
    download = room.download({"lada_7_900_a.ipynb": worked(room.course, lesson)})
    room.grade(first, download)
    assert "undo" not in room.said
    term = room.read("", "term.csv")
    room.grade(second, download)
    assert f"graded as {first} too" in room.said
    assert "download1.zip, graded on" in room.command("undo", "03b")
    assert room.read("", "term.csv") == term
    with room.gradebook() as gradebook:
        assert not gradebook.notebook_submissions(second, second)
