"""`fairlab cases`, from the class list to the feedback."""

import shutil
import zipfile
from contextlib import chdir

import pytest

from helpers.cases import CASES, my_table
from helpers.errors import UserError
from helpers.grading.scoring.conclusions import choice_in
from helpers.grading.simulated import worked
from tests.grading.room import edit_text

CASE = "case_04"
CLASS = 'name,email\n"Lovelace, Adá",al@x.org\nBo Chen,bo1@x.org\nBo Chen,bo2@x.org\n'


def issue(room, roster=CLASS):
    room.command("cases", "3", room.roster(roster))
    with zipfile.ZipFile(room.course.root / "cases" / f"{CASE}.zip") as archive:
        archive.extractall(room.handins)
        return {name: archive.read(name) for name in archive.namelist()}


def test_each_finds_their_own_table_in_an_archive_that_names_nobody(classroom):
    files = issue(classroom)
    secret = (classroom.course.root / "results" / "case-secret.txt").read_bytes()
    for private in (secret, b"Lovelace", b"x.org", b"key.csv", b"A good answer"):
        assert not any(private in content for content in files.values()), private
    tables = {row["student"]: row["table"] for row in classroom.sheet(CASE, "key.csv")}
    with chdir(classroom.handins):
        for typed, student in [("ada lovelace ", "Lovelace, Adá"), ("BO2", "Bo Chen (bo2@x.org)")]:
            own = my_table(typed).to_csv(index=False, lineterminator="\n").encode()
            assert own == files[f"tables/{tables[student]}"]
        for typed, message in [("Bo Chen", "Several"), ("Ada", "No table"), ("?", "Type your")]:
            with pytest.raises(UserError, match=message):
                my_table(typed)
    again = issue(classroom, CLASS.replace("Lovelace", "Lovelace King") + "Cy,cy@x.org")
    assert len(again) == len(files) + 1
    assert all(again[name] == files[name] for name in files if name.endswith(".csv"))


def test_no_case_is_made_that_could_not_be_marked(classroom):
    with pytest.raises(UserError, match="could not tell their tables apart"):
        issue(classroom, "name,lab\nBo Chen,Monday\nBo Chen,Friday")
    with pytest.raises(UserError, match="These lessons have one: 03, 04, 11"):
        classroom.command("cases", "01")
    issue(classroom)
    with pytest.raises(UserError, match="marked in the course folder"):
        classroom.command("export", "gradescope", CASE)
    (classroom.course.root / "results" / "case-secret.txt").unlink()
    with pytest.raises(UserError, match="Restore it"):
        issue(classroom)


def test_a_conclusion_is_right_diagnosed_or_left_to_a_marker(classroom):
    issue(classroom)
    classroom.settings("marked_questions = []")
    key = classroom.sheet(CASE, "key.csv")[0]
    answers = {
        "false_alarms": f"**{key['false_alarms'].lower()}**\n\nThe gap is plain to see.",
        "same_score": "A" if key["same_score"] == "neither" else "neither",
        "verdict": "I would say that the two of them are right",
    }
    notebook = worked(classroom.course, CASE, answers)
    said = classroom.command("check", classroom.hand_in(f"{CASE}.ipynb", notebook))
    assert f"False alarms: {key['false_alarms']}" in said and "Type one of newspaper" in said
    row = classroom.grade(CASE, classroom.download({"al.ipynb": notebook}))["Lovelace, Adá"]
    assert (row["status"], row["auto_max"], row["written_points"]) == (
        *("written answers to mark", "6", "3"),
    )
    assert "failed" not in row["note"]
    page = classroom.read(CASE, "feedback/al.html")
    assert "Correct: False alarms" in page and "rearrest rates at each score" in page
    assert "The key is" not in page
    [workbook] = classroom.sheets(CASE).glob("*.xlsx")
    assert f"The key is: {key['verdict']}." in workbook.with_suffix(".html").read_text("utf-8")
    assert "false positive rates are A: " in workbook.with_suffix(".html").read_text("utf-8")
    classroom.command("marks", CASE, classroom.fill(workbook, {"two of them": 2}))
    assert classroom.grade(CASE)["Lovelace, Adá"]["auto_points"] == "4"
    classroom.command("set", CASE, "al", "same_score", "2")
    page = classroom.read(CASE, "feedback/al.html")
    assert "Accepted by your marker: Same score" in page and "Not right yet" not in page


def on_the_table_of(room, typed, key):
    notebook = worked(room.course, CASE, {name: key[name] for name in CASES[CASE].choices})
    for cell in notebook["cells"]:
        cell["source"] = cell["source"].replace('my_table("?")', f'my_table("{typed}")')
    return notebook


def test_after_an_edit_handins_are_listed_and_a_new_hold_is_shown(classroom):
    room = classroom
    issue(room)
    room.settings("marked_questions = []")
    notebook = on_the_table_of(room, "al", room.sheet(CASE, "key.csv")[0])
    room.grade(CASE, room.download({"al.ipynb": notebook}))
    shutil.rmtree(room.course.root / "results" / CASE / "cache")
    assert "counts" in room.command("handins", CASE)
    edit_text(room.course, CASE, '"points": 2', '"points": 1')
    for command in ("cases", "sheets"):
        assert "It would fall from 9 of 9 to 8 of 8" in room.command(command, CASE), command


def test_a_key_outlasts_a_new_username_and_a_classmates_table_is_named(classroom):
    room = classroom
    (room.course.root / "results").mkdir()
    (room.course.root / "results" / "case-secret.txt").write_text("0" * 64)
    room.settings("marked_questions = []")
    issue(room, "name,username,email\nAda L,al1,al1@x.org\nBo C,bc2,bc2@x.org")
    ada, _ = keys = room.sheet(CASE, "key.csv")
    issue(room, "name,username,email\nAda L,ak9,ak9@x.org\nBo C,bc2,bc2@x.org")
    assert room.sheet(CASE, "key.csv") == keys
    files = dict.fromkeys(["ak9.ipynb", "bc2.ipynb"], on_the_table_of(room, "al1", ada))
    rows = room.grade(CASE, room.download(files))
    assert (rows["Ada L"]["auto_points"], rows["Ada L"]["status"]) == ("6", "marked")
    assert rows["Bo C"]["status"] == "to check" and "the table of 'al1'" in rows["Bo C"]["note"]
    assert "another student" in room.read(CASE, "feedback/bc2.html")
    assert [row["student"] for row in room.sheet("", "term.csv")] == ["Ada L", "Bo C"]


def test_a_username_that_has_given_two_tables_is_marked_on_the_one_that_was_used(classroom):
    room = classroom
    (room.course.root / "results").mkdir()
    (room.course.root / "results" / "case-secret.txt").write_text("1" * 64)
    room.settings("marked_questions = []")
    keys = []
    for name in ("Ada L", "Sam K"):
        issue(room, f"name,username\n{name},al1")
        keys += room.sheet(CASE, "key.csv")
    assert list(keys[0].values())[2:] != list(keys[1].values())[2:]
    rows = room.grade(CASE, room.download({"al1.ipynb": on_the_table_of(room, "al1", keys[0])}))
    assert rows["Sam K"]["status"] == "to check" and "fairlab merge" in rows["Sam K"]["note"]
    room.command("merge", "Sam K", "Ada L")
    assert room.grade(CASE)["Sam K"]["auto_points"] == "6"
    rows = room.grade(CASE, room.download({"al1.ipynb": on_the_table_of(room, "al1", keys[1])}))
    assert (rows["Sam K"]["auto_points"], rows["Sam K"]["status"]) == ("6", "marked")


def test_a_student_with_two_cases_is_marked_on_the_one_that_she_used(classroom):
    room = classroom
    issue(room, "username\nal1")
    (old,) = room.sheet(CASE, "key.csv")
    issue(room, "username\nak9")
    assert "fairlab merge" in room.said
    room.command("merge", "ak9", "al1")
    (row,) = room.grade(
        CASE, room.download({"ak9.ipynb": on_the_table_of(room, "al1", old)})
    ).values()
    assert row["auto_points"] == "6" and row["status"] != "to check"
    issue(room, "username\nak9")
    assert old | {"student": "ak9"} in room.sheet(CASE, "key.csv")


def test_no_new_secret_is_made_over_a_case_that_has_gone_out(classroom):
    issue(classroom)
    shutil.rmtree(classroom.course.root / "results")
    with pytest.raises(UserError, match="Restore it"):
        issue(classroom)


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("`b`", "B"),
        ("Answer: Group B.", "B"),
        ("Neither", "none"),
        ("Intake 2", "2"),
        ("A\nB", None),
        ("A or B", None),
        ("not B", None),
        ("A gap of 2 points", None),
        ("0.2", None),
        ("Group A:\n31% were false alarms, and 52% in the other", None),
        ("**Group A:**\n31%\n\nB", "B"),
        ("### Group A\nIt has fewer.", None),
    ],
)
def test_a_conclusion_is_read_only_where_there_is_no_doubt(typed, read):
    assert choice_in(typed, ("none", "A", "B", "2")) == read
