"""What goes into the grader and what comes out, with a course folder or without one."""

import csv
import io
import itertools
import json
import zipfile
from dataclasses import dataclass
from pathlib import Path

from openpyxl import load_workbook

from helpers.course.build import build
from helpers.grading.simulated import as_bytes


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


def add_short_lesson(course, name):
    """A lesson of 10 points: `double` has 4, and the questions `why` and `how` 3 each."""
    course.text(name).parent.mkdir(parents=True)
    course.text(name).write_text(SHORT_LESSON.replace("NAME", name), encoding="utf-8")
    course.text(name).with_name("teaching-notes.md").write_text(NOTES, encoding="utf-8")
    build(course, [name])


def edit_text(course, lesson, old, new):
    text = course.text(lesson).read_text(encoding="utf-8")
    assert old in text
    course.text(lesson).write_text(text.replace(old, new, 1), encoding="utf-8")


@dataclass(frozen=True)
class Roster:
    """A class list, which a command takes as an option."""

    path: Path

    def __str__(self):
        return f"--roster={self.path}"


class Room:
    """Makes hand-ins and class lists in `folder`, and reads the course's results."""

    def __init__(self, folder, course):
        self.course, self.handins = course, folder / "handins"
        self.handins.mkdir()
        self._numbers = itertools.count(1)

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
        return Roster(path)

    def settings(self, text):
        (self.course.root / "fairlab.toml").write_text(text, encoding="utf-8")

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

    def grades(self, lesson):
        """The rows of grades.csv, by student."""
        self.rows_in_order = self.sheet(lesson, "grades.csv")
        return {row["student"]: row for row in self.rows_in_order}


def states(rows):
    """Each student's automatic points, or else their status."""
    return {name: row["auto_points"] or row["status"] for name, row in rows.items()}
