"""Upgrading: from the stored first release, and from this version to a next one."""

import shutil
import tarfile
import tomllib
from pathlib import Path

import nbformat
import pytest

from helpers.course import update as updating
from helpers.course.build import build
from helpers.course.folder import Course
from helpers.course.own_copy import claim
from helpers.course.shipped import lesson_files
from helpers.errors import UserError
from helpers.exercises.checks_file import read_checks
from helpers.paths import COURSE_ROOT, LESSONS

FIRST, SECOND, THIRD, FOURTH = sorted(path.name for path in LESSONS.iterdir() if path.is_dir())[:4]


@pytest.fixture
def package(tmp_path, monkeypatch):
    """Stands for the installed fairlab, with four lessons."""
    for part in ("lessons", "solutions"):
        for lesson in (FIRST, SECOND, THIRD, FOURTH):
            shutil.copytree(COURSE_ROOT / part / lesson, tmp_path / "package" / part / lesson)
        monkeypatch.setattr(updating, part.upper(), tmp_path / "package" / part)
    shutil.copy(COURSE_ROOT / "nbgrader_config.py", tmp_path / "package")
    return Course(tmp_path / "package")


@pytest.fixture
def old(tmp_path):
    with tarfile.open(Path(__file__).parents[1] / "released" / "f0895ff.tar.xz") as archive:
        members = [member for member in archive if member.name.startswith("canvas/")]
        archive.extractall(tmp_path, members, filter="data")
    return Course.at(tmp_path / "canvas")


def update(folder, marked_too=False):
    return dict(updating.update(folder, marked_too=marked_too))


def add_words(course, lesson):
    with course.text(lesson).open("a", encoding="utf-8") as text:
        text.write("\n# %% [markdown]\n# More words.\n")
    build(course, [lesson])


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_the_version_is_the_projects(run):
    project = tomllib.loads((COURSE_ROOT / "pyproject.toml").read_text())["project"]
    assert run("fairlab", "--version").stdout == f"fairlab {project['version']}\n"


def test_marks_for_one_sitting_keep_its_lesson_as_it_is(package, old):
    (old.root / "results" / FOURTH.replace("_", "a_", 1)).mkdir()
    assert "has marks" in update(old.root)[FOURTH]


def test_a_course_of_the_first_release(package, old):
    add_words(package, SECOND)
    (old.root / "fairlab.toml").write_text("worked_solutions = false")
    old.text(THIRD).write_text(old.text(THIRD).read_text("utf-8") + "\n# %%\n1\n", "utf-8")
    for part in (old.solution(FOURTH), old.release(FOURTH)):
        shutil.rmtree(part.parent)
    kept = contents(old.text(SECOND).parent) | contents(old.text(THIRD).parent)
    said = update(old.root)
    assert (said[FIRST], said[FOURTH]) == ("updated", "added")
    assert "has marks" in said[SECOND] and f"your changes in {THIRD}.py" in said[THIRD]
    assert kept == contents(old.text(SECOND).parent) | contents(old.text(THIRD).parent)
    assert old.text(FIRST).read_bytes() == package.text(FIRST).read_bytes()
    assert read_checks(old.release(FOURTH).parent).worked_solutions == {}

    said = update(old.root, marked_too=True)
    assert (said[FIRST], said[SECOND]) == ("up to date", "updated")
    assert list(old.editions(SECOND).iterdir())


def test_an_edit_that_was_built_is_not_taken_for_an_old_version(package, course):
    add_words(course, SECOND)
    add_words(package, FIRST)
    said = update(course.root)
    assert (said[FIRST], said[THIRD]) == ("updated", "up to date") and "left alone" in said[SECOND]
    assert "More words." in course.release(FIRST).read_text("utf-8")


def test_a_student_keeps_their_work_and_their_instructors_edition(package, old, course, tmp_path):
    mine = shutil.copytree(old.root / "lessons", tmp_path / "home" / "my-lessons")
    for lesson, field, value in [(FIRST, "execution_count", 7), (SECOND, "source", "mine = 1")]:
        notebook = nbformat.read(path := mine / lesson / f"{lesson}.ipynb", 4)
        next(cell for cell in notebook.cells if cell.cell_type == "code")[field] = value
        nbformat.write(notebook, path)
    assert claim(mine)
    add_words(course, THIRD)
    shutil.copytree(course.release(THIRD).parent, mine / THIRD, dirs_exist_ok=True)
    shutil.copytree(package.release(FOURTH).parent, mine / FOURTH, dirs_exist_ok=True)
    add_words(package, FOURTH)
    kept = contents(mine / SECOND) | contents(mine / THIRD)
    said = update(mine.parent)
    assert [outcome.split(",")[0] for outcome in said.values()] == [
        *("updated", "left alone", "left alone", "updated")
    ]
    assert kept == contents(mine / SECOND) | contents(mine / THIRD)
    for lesson in (FIRST, FOURTH):
        assert lesson_files(mine / lesson) == lesson_files(package.release(lesson).parent)


def test_a_folder_from_an_instructor_is_theirs_to_update(course, tmp_path):
    with pytest.raises(UserError, match="instructor's edition"):
        update(shutil.copytree(course.root / "lessons", tmp_path / "class" / "week"))


def test_a_folder_with_no_lessons_is_refused(run, tmp_path):
    assert "has no lessons" in run("fairlab", "update", cwd=tmp_path, status=1).stderr
