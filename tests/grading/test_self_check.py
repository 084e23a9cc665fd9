"""`fairlab check` tells the truth."""

import os
import shutil
import zipfile
from pathlib import Path

import pytest

from helpers.course.folder import Course
from helpers.errors import UserError
from helpers.grading.own_notebook import find_notebook
from helpers.grading.self_check import check_notebook
from helpers.grading.simulated import as_bytes, cell_of, worked
from helpers.paths import COURSE_ROOT, LESSONS

COURSE, LESSON = Course(COURSE_ROOT), "01_rates_not_counts"
NOTEBOOK = f"{LESSON}.ipynb"


def checked(tmp_path, notebook):
    (tmp_path / "a.ipynb").write_bytes(as_bytes(notebook))
    return check_notebook(tmp_path / "a.ipynb", confined=False)


def test_it_says_what_passes_and_what_is_empty(run, tmp_path):
    answers = {"selection_rate": "def selection_rate(s):\n    return sum(s)", "tpr_by_group": None}
    path = tmp_path / "mine (1).ipynb"
    path.write_bytes(as_bytes(worked(COURSE, LESSON, answers | {"what_to_report": None})))
    said = run("fairlab", "check", path.name, cwd=tmp_path, status=1).stdout
    for line in [
        "✗ Not right yet: Selection rate\n    You returned how many were selected.",
        "✓ Correct: False positive rate",
        "○ Not answered yet: True positive rate by group",
        "✎ Written: Two true claims",
        "○ Still empty: What to report",
        "17 of 19 automatic points",
    ]:
        assert line in said


@pytest.mark.parametrize("where", ["at the top", "under a question"])
def test_a_note_of_the_students_own_answers_no_question(tmp_path, where):
    notebook = worked(COURSE, LESSON, {"two_true_claims": None, "what_to_report": None})
    cells = notebook["cells"]
    place = 1 if where == "at the top" else cells.index(cell_of(notebook, "what_to_report")) + 1
    cells.insert(place, {"cell_type": "markdown", "source": "Ask about this on Monday."})
    report = checked(tmp_path, notebook)
    assert report.text.count("○ Still empty") == 2 and not report.is_complete
    assert ("move it to where" in report.text) == (where == "under a question")


def test_a_wrong_exercise_alone_is_not_complete(tmp_path):
    assert not checked(tmp_path, worked(COURSE, LESSON, {"tpr_by_group": None})).is_complete


def test_an_untouched_lesson_exits_1_on_a_console_without_unicode(run, tmp_path):
    shutil.copytree(LESSONS, tmp_path / "my-lessons")
    env = {"PYTHONIOENCODING": "cp1252"}
    done = run("fairlab", "check", "01", cwd=tmp_path / "my-lessons", status=1, env=env)
    assert "Not answered yet" in done.stdout and "0 of 19" in done.stdout and not done.stderr


def test_finished_work_in_a_zip_with_its_git_folder_exits_0(run, tmp_path):
    with zipfile.ZipFile(tmp_path / "work.zip", "w") as archive:
        archive.writestr(f"work/{NOTEBOOK}", as_bytes(worked(COURSE, LESSON)))
        archive.write(COURSE.release("00_start_here"), "work/00_start_here.ipynb")
        for number in range(300):
            archive.writestr(f"work/.git/objects/{number}", b"x")
    assert "19 of 19" in run("fairlab", "check", "work.zip", cwd=tmp_path).stdout


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    for folder in ("my-lessons", "lessons"):
        shutil.copytree(LESSONS, home / folder)
    return home


@pytest.mark.parametrize("typed", ["01", "1", LESSON, NOTEBOOK, NOTEBOOK.upper()])
@pytest.mark.parametrize(
    "where", [".", "my-lessons", f"my-lessons/{LESSON}", "my-lessons/00_start_here"]
)
def test_a_lesson_is_found_from_where_a_terminal_opens(home, monkeypatch, typed, where):
    monkeypatch.chdir(home / where)
    assert find_notebook(Path(typed))[0].resolve() == home / "my-lessons" / LESSON / NOTEBOOK


HOME = f"my-lessons/{LESSON}"
# The worked copies, from the oldest to the newest, and the one that is meant.
COPIES = {
    "renamed": ([f"{HOME}/homework.ipynb"], 0),
    "saved as": ([f"{HOME}/{NOTEBOOK}", f"{HOME}/final.ipynb"], 1),
    "named for another lesson": ([f"{HOME}/02_mine.ipynb"], 0),
    "with a later download": ([f"{HOME}/homework.ipynb", f"Downloads/{NOTEBOOK}"], 0),
    "worked in Colab": (["Downloads/Copy of it.ipynb"], 0),
}


@pytest.mark.parametrize("case", COPIES)
def test_the_copy_with_the_work_is_found_and_the_others_are_named(tmp_path, monkeypatch, case):
    (names, meant), _ = COPIES[case], shutil.copytree(LESSONS, tmp_path / "my-lessons")
    monkeypatch.chdir(tmp_path)
    Path("Downloads").mkdir()
    for day, name in enumerate(names, start=1):
        Path(name).write_bytes(as_bytes(worked(COURSE, LESSON)))
        os.utime(name, (86_400 * day,) * 2)
    others = [Path(name) for name in names if name != names[meant]]
    assert find_notebook(Path("01")) == (Path(names[meant]), others)
    assert find_notebook(Path("02"))[0].stem == "02_outcome_and_opportunity"


def test_it_warns_of_a_library_that_marking_may_lack(tmp_path):
    source = "def selection_rate(s):\n    import tomlkit\n    return sum(s) / len(s)"
    report = checked(tmp_path, worked(COURSE, LESSON, {"selection_rate": source}))
    assert "△ Right here" in report.text and "`tomlkit`" in report.text and not report.is_complete


def test_it_does_not_choose_between_two_damaged_copies_or_invent_one(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(UserError, match="no notebook 01"):
        find_notebook(Path("01"))
    for name in (NOTEBOOK, f"{LESSON}-Copy1.ipynb"):
        (tmp_path / name).touch()
    with pytest.raises(UserError, match="could be .*Copy1"):
        find_notebook(Path("01"))


@pytest.mark.parametrize(
    ("content", "cause"), [(b'{"cells": []}', "not one of the course's"), (b"{", "cut short")]
)
def test_it_names_what_is_wrong_with_a_file(tmp_path, content, cause):
    (tmp_path / "a.ipynb").write_bytes(content)
    with pytest.raises(UserError, match=cause):
        check_notebook(tmp_path / "a.ipynb", confined=False)
