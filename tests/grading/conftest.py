import csv
import io
import itertools
import json
import shutil
import tarfile
import zipfile
from contextlib import chdir, closing
from pathlib import Path

import pytest
from nbgrader.api import Gradebook
from openpyxl import load_workbook
from typer.testing import CliRunner

from helpers.cli import app
from helpers.course.build import build
from helpers.course.folder import Course, init_course
from helpers.grading import run as grading
from helpers.grading.sandbox.confinement import why_unavailable
from helpers.grading.simulated import as_bytes
from tests.grading.shared_pools import SharedPools


def labels(grade_id, points=0, solution=True):
    kind = dict(grade=bool(points), locked=not solution, solution=solution, task=False)
    about = dict(grade_id=grade_id, schema_version=3) | ({"points": points} if points else {})
    return f"nbgrader={json.dumps(kind | about)}"


SHORT_LESSON = f"""# %% [markdown]
# # The short lesson NAME

# %% {labels("double")}
def double(x):
    ### BEGIN SOLUTION
    return 2 * x
    ### END SOLUTION

# %% {labels("double_test", 4, solution=False)}
assert double(3) == 6, "3 doubled is 6"

# %% [markdown]
# ## Why divide?

# %% [markdown] {labels("why", 3)}
# Because the groups differ in size.

# %% [markdown]
# ## How would you report it?

# %% [markdown] {labels("how", 3)}
# With both counts beside each rate.
"""
NOTES = """## Rubrics

### Question 1, `why` (3 points)

- 3: names the denominator.

### Question 2, `how` (3 points)

- 3: gives the counts.
"""


class Classroom:
    """A course folder, and a folder of hand-ins beside it."""

    def __init__(self, folder, pool, template):
        shutil.copytree(template, folder / "course")
        self.course, self.handins = Course.at(folder / "course"), folder / "handins"
        self.handins.mkdir()
        self.pool, self._numbers = pool, itertools.count(1)

    def hand_in(self, name, content):
        path = self.handins / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else as_bytes(content))
        return path

    def download(self, files, day=None):
        """A new zip. Without a `day` of October 2026, each is a day later than the last."""
        number = next(self._numbers)
        path = self.handins.with_name(f"download{number}.zip")
        with zipfile.ZipFile(path, "w") as archive:
            for name, content in files.items():
                member = zipfile.ZipInfo(name, (2026, 10, day or number, 12, 0, 0))
                archive.writestr(
                    member, content if isinstance(content, bytes) else as_bytes(content)
                )
        return path

    def roster(self, text):
        path = self.handins.with_name(f"roster{next(self._numbers)}.csv")
        path.write_text(text, encoding="utf-8")
        return f"--roster={path}"

    def command(self, *arguments, status=0):
        """Run it in this process, which has the libraries loaded already."""
        with chdir(self.course.root), pytest.MonkeyPatch.context() as patch:
            patch.setattr(grading, "Pool", self.pool)
            done = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
        assert done.exit_code == status, done.output
        self.said = done.output
        return done.output

    def grade(self, lesson, *arguments):
        self.command("grade", lesson, "--jobs", "1", *arguments)
        rows = self.sheet(lesson, "grades.csv")
        self.rows_in_order = rows
        return {row["student"]: row for row in rows}

    def codes(self, lesson, state=""):
        lines = self.command("handins", lesson).splitlines()[1:]
        return [line.split()[0] for line in lines if f"  {state}" in line]

    def edit(self, lesson, old, new, and_build=True):
        text = self.course.text(lesson).read_text(encoding="utf-8")
        assert old in text
        self.course.text(lesson).write_text(text.replace(old, new, 1), encoding="utf-8")
        if and_build:
            build(self.course, [lesson])

    def add_lesson(self, name="20_short"):
        """A lesson of 10 points: `double` has 4, and the questions `why` and `how` 3 each."""
        self.course.text(name).parent.mkdir()
        self.course.text(name).write_text(SHORT_LESSON.replace("NAME", name), encoding="utf-8")
        self.course.text(name).with_name("teaching-notes.md").write_text(NOTES, encoding="utf-8")
        build(self.course, [name])
        return name

    def settings(self, text):
        (self.course.root / "fairlab.toml").write_text(text, encoding="utf-8")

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
        return Path(self.command("sheets", lesson, *options).split(", each as")[0][len("In ") :])

    def fill(self, workbook, marks, saved_as=None):
        """Type a mark, or a mark and a comment, beside each answer that holds its key."""
        book = load_workbook(workbook)
        for answer, mark, _, comment, *_ in book["Marks"].iter_rows(min_row=3):
            for words, given in marks.items():
                if words in (answer.value or ""):
                    is_pair = isinstance(given, tuple)
                    mark.value, comment.value = given if is_pair else (given, comment.value)
        book.save(saved_as or workbook)
        return saved_as or workbook

    def read(self, lesson, name):
        return (self.course.root / "results" / lesson / name).read_text(encoding="utf-8")

    def sheet(self, lesson, name):
        return list(csv.DictReader(io.StringIO(self.read(lesson, name))))

    def canvas(self, lesson):
        return {row["ID"]: row[lesson] for row in self.sheet(lesson, "canvas.csv")[1:]}

    def returned(self, lesson):
        """feedback.zip as the platforms read it: by Canvas's user and file, or Moodle's number."""
        found = {}
        with zipfile.ZipFile(self.course.root / "results" / lesson / "feedback.zip") as archive:
            for name in archive.namelist():
                pieces = name.split("_")
                numbers = tuple(piece for piece in pieces if piece.isdecimal())[:2]
                is_moodles = pieces[2:4] == ["assignsubmission", "file"]
                assert len(numbers) == (1 if is_moodles else 2), name
                found[pieces[1] if is_moodles else numbers] = archive.read(name)
        return found

    def marker_copy(self, lesson, student):
        path = self.course.root / "autograded" / student / lesson / f"{lesson}.ipynb"
        return json.loads(path.read_bytes())

    def gradebook(self):
        return Gradebook(f"sqlite:///{self.course.root / 'gradebook.db'}", "fairlab")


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
