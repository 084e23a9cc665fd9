"""A platform's number goes with its student, whatever the instructor has to put right."""

import pytest

from helpers.errors import UserError
from helpers.grading.simulated import worked
from tests.grading.room import states

LESSON, SHORT = "01_rates_not_counts", "00_start_here"
WRONG = {"share_invited": "def share_invited(invited, applied):\n    return invited"}


def moodle_grades(desk):
    return {row["Identifier"]: row["Grade"] for row in desk.sheet(SHORT, "moodle.csv")}


def test_a_groups_work_goes_to_its_members_and_not_to_its_number(desk):
    roster = desk.roster(
        "Identifier,Full name\nParticipant 12,Ada\nParticipant 13,Bo\nParticipant 14,Cy"
    )
    team = desk.download({"Team A_12_assignsubmission_file/a.ipynb": worked(desk.course, SHORT)})
    desk.grade(SHORT, team, roster)
    assert "Moodle group" in desk.said and desk.sheet(SHORT, "moodle.csv") == []
    desk.assign(SHORT, *desk.codes(SHORT), "Bo", "Cy")
    desk.grade(SHORT, team)
    exported = [(row["Identifier"], row["Grade"]) for row in desk.sheet(SHORT, "moodle.csv")]
    assert exported == [("Participant 13", "1"), ("Participant 14", "1")]


@pytest.mark.parametrize(
    "name", ["Wei Wang_{}_assignsubmission_file/a.ipynb", "wangwei_{0}_{0}_a.ipynb"]
)
def test_a_corrected_assignment_corrects_the_numbers_too(desk, name):
    first, second = name.format(11), name.format(12)
    files = {first: worked(desk.course, SHORT), second: worked(desk.course, SHORT, WRONG)}
    desk.grade(
        SHORT, desk.download(files), desk.roster("name,username\nWei Wang,w1\nWei Wang,w2\n")
    )
    for file, student in [(first, "w2"), (second, "w1"), (first, "w1"), (second, "w2")]:
        assert f"Wei Wang ({student})" in desk.assign(SHORT, file, student)
    assert states(desk.grade(SHORT)) == {"Wei Wang (w1)": "1", "Wei Wang (w2)": "0"}
    exported = moodle_grades(desk) if "/" in name else desk.canvas(SHORT)
    grades = {number[-2:]: round(float(grade), 2) for number, grade in exported.items()}
    assert grades == {"11": 1, "12": 0}


@pytest.mark.parametrize(("ada", "bo"), [(21, 22), (12, 11)])
def test_another_assignments_download_leaves_no_numbers_behind(desk, ada, bo):
    name = "{}_assignsubmission_file/a.ipynb".format
    other, right = worked(desk.course, LESSON), worked(desk.course, SHORT)
    with pytest.raises(UserError, match="right download"):
        desk.grade(SHORT, desk.download({name("Ada_11"): other, name("Bo_12"): other}))
    desk.grade(SHORT, desk.download({name("Ada_11"): other}))
    desk.remove(SHORT, *desk.codes(SHORT))
    desk.grade(SHORT, desk.download({name(f"Ada_{ada}"): right, name(f"Bo_{bo}"): right}))
    assert moodle_grades(desk) == {f"Participant {ada}": "1", f"Participant {bo}": "1"}


def test_a_removed_email_does_not_hide_the_same_notebook_on_the_platform(desk):
    notebook = worked(desk.course, SHORT)
    desk.grade(SHORT, desk.download({"Ada L.ipynb": notebook}))
    desk.remove(SHORT, "Ada L.ipynb")
    desk.grade(SHORT, desk.download({"Ada L_7_assignsubmission_file/a.ipynb": notebook}))
    assert moodle_grades(desk) == {"Participant 7": "1"}


def test_a_mark_waits_while_what_may_be_its_resubmission_is_held_back(desk):
    name = "{}_7_assignsubmission_file/a.ipynb".format
    desk.grade(SHORT, desk.download({name("Ada Lovelace"): worked(desk.course, SHORT, WRONG)}))
    rows = desk.grade(SHORT, desk.download({name("Ada King"): worked(desk.course, SHORT)}))
    assert rows["Ada Lovelace"]["status"] == "to check" and moodle_grades(desk) == {}
    desk.assign(SHORT, name("Ada King"), "Ada Lovelace")
    desk.grade(SHORT)
    assert moodle_grades(desk) == {"Participant 7": "1"}


def test_an_email_with_a_notebook_that_the_platform_has_points_to_its_code(desk):
    notebook = worked(desk.course, SHORT)
    desk.grade(SHORT, desk.download({f"lada_LATE_7_900_{SHORT}.ipynb": notebook}))
    desk.grade(SHORT, desk.download({"Ada L.ipynb": notebook}))
    (code,) = desk.codes(SHORT)
    assert "Ada L.ipynb is the same notebook" in desk.said and f'HH:MM" {code}' in desk.said
