import re
import shutil
import tarfile
from contextlib import chdir, closing
from functools import cache
from pathlib import Path

import pytest
from nbgrader import api
from typer.testing import CliRunner

from helpers.cli import app
from helpers.course.build import build
from helpers.course.folder import Course, init_course
from helpers.grading import run as grading
from helpers.grading.sandbox.confinement import why_unavailable
from tests.grading.desk import Desk, Shelf
from tests.grading.room import Room, add_short_lesson, edit_text
from tests.grading.shared_pools import SharedPools


class Classroom(Room):
    """A course folder, with the commands, the gradebook and the sandbox. See also `Desk`."""

    def __init__(self, folder, pool, template):
        shutil.copytree(template, folder / "course")
        super().__init__(folder, Course.at(folder / "course"))
        self.pool = pool
        # An engine keeps the SQL that it has compiled. A closed gradebook leaves it no connection.
        self._engine = cache(api.create_engine)

    def command(self, *arguments, status=0):
        """Run it in this process, which has the libraries loaded already."""
        with chdir(self.course.root), pytest.MonkeyPatch.context() as patch:
            patch.setattr(grading, "Pool", self.pool)
            patch.setattr(api, "create_engine", self._engine)
            done = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
        assert done.exit_code == status, done.output
        self.said = done.output
        return done.output

    def grade(self, lesson, *arguments):
        self.command("grade", lesson, "--jobs", "1", *arguments)
        return self.grades(lesson)

    def accept(self, lesson, *students):
        return self.command("accept", lesson, *students)

    def codes(self, lesson, state=""):
        lines = self.command("handins", lesson).splitlines()[1:]
        return [line.split()[0] for line in lines if f"  {state}" in line]

    def edit(self, lesson, old, new, and_build=True):
        edit_text(self.course, lesson, old, new)
        if and_build:
            build(self.course, [lesson])

    def add_lesson(self, name="20_short"):
        add_short_lesson(self.course, name)
        return name

    def mark(self, lesson, student, comment=None, extra=None, **scores):
        with self.gradebook() as gradebook:
            for name, score in scores.items():
                grade = gradebook.find_grade(name, lesson, lesson, student)
                grade.manual_score, grade.extra_credit = score, extra
                grade.needs_manual_grade = False
                if comment:
                    gradebook.find_comment(name, lesson, lesson, student).manual_comment = comment
            gradebook.db.commit()

    def sheets(self, lesson, *options):
        """The folder of new marking sheets."""
        said = self.command("sheets", lesson, *options)
        return Path(re.search(r"^In (.+), each as", said, re.MULTILINE)[1])

    def gradebook(self):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(api, "create_engine", self._engine)
            return api.Gradebook(f"sqlite:///{self.course.root / 'gradebook.db'}", "fairlab")


@pytest.fixture(scope="session")
def template(tmp_path_factory):
    """A course whose lesson 01 is the first release's, so that its 11 + 6 points never change."""
    course, lesson = Course(tmp_path_factory.mktemp("template")), "01_rates_not_counts"
    init_course(course.root)
    for path in (course.text(lesson), course.release(lesson)):
        shutil.rmtree(path.parent)
    course.text(lesson).parent.mkdir()
    with tarfile.open(Path(__file__).parents[1] / "released" / "f0895ff.tar.xz") as archive:
        for name in (f"{lesson}.py", "teaching-notes.md"):
            stored = archive.extractfile(f"canvas/solutions/{lesson}/{name}")
            course.text(lesson).with_name(name).write_bytes(stored.read())
    build(course, [lesson])
    return course.root


@pytest.fixture(scope="session")
def new_classroom(tmp_path_factory, template):
    if reason := why_unavailable():
        pytest.skip(f"Students' code cannot be confined here: {reason}.")
    with closing(SharedPools()) as pools:
        yield lambda: Classroom(tmp_path_factory.mktemp("class"), pools.pool, template)


@pytest.fixture
def classroom(new_classroom):
    return new_classroom()


@pytest.fixture(scope="session")
def shelf(tmp_path_factory, template):
    return Shelf(Course(template), tmp_path_factory.mktemp("editions"))


@pytest.fixture
def desk(tmp_path, shelf):
    return Desk(tmp_path, shelf)
