"""Random terms, played through the commands and against a simple model of the rules."""

import random
import shutil
from dataclasses import dataclass, field

import pytest

from helpers.grading.simulated import worked

LESSON = "00_start_here"
STUDENTS = {"7": "Ada Lovelace", "8": "Bo Chen", "9": "Cy Dee"}
CODE = {1: "return invited / applied", 0: "return invited"}
QUESTION = """# %% [markdown]
# ## Sitting 1

# %% [markdown]
# Why divide? Wording 0, which has a good many words in it.

# %% [markdown] nbgrader={"grade": true, "grade_id": "why", "locked": false, "points": 3, \
"schema_version": 3, "solution": true, "task": false}
# Because.

# %%
progress("00")"""


@dataclass(frozen=True)
class Upload:
    number: int
    points: int | None
    text: str | None
    notebook: dict | bytes = field(compare=False)


@dataclass
class Model:
    """The latest upload with work in it counts. A hand mark is a share, for a student's text."""

    seen: dict = field(default_factory=lambda: {number: set() for number in STUDENTS})
    shares: dict = field(default_factory=dict)
    most: int = 3
    # The test as it is now gives its point to the answer with this many.
    right: int = 1
    excused: set = field(default_factory=set)
    left: set = field(default_factory=set)

    def counted(self, student):
        readable = [u for u in self.seen[student] if isinstance(u.notebook, dict)]
        with_work = [u for u in readable if u.points is not None]
        return max(with_work or readable, key=lambda u: u.number, default=None)

    def totals(self):
        totals = dict.fromkeys(self.excused, "EX")
        for student in STUDENTS.keys() - self.excused:
            if upload := self.counted(student):
                share = self.shares.get((student, upload.text), None if upload.text else 0)
                if share is not None:
                    points = upload.points is not None and upload.points >= self.right
                    totals[student] = f"{points + round(share * self.most, 2):g}"
        return {student: total for student, total in totals.items() if student not in self.left}


def new_upload(rng, room, number):
    kind = rng.choices(["work", "untouched", "damaged"], [6, 1, 1])[0]
    if kind == "damaged":
        return Upload(number, None, None, b"{" * number)
    points, text = (
        (rng.choice([0, 1]), rng.choice(["One.", "Two.", None])) if kind == "work" else (None, None)
    )
    code = None if points is None else f"def share_invited(invited, applied):\n    {CODE[points]}"
    notebook = worked(room.course, LESSON, {"share_invited": code, "why": text})
    notebook["metadata"]["saved"] = number
    return Upload(number, points, text, notebook)


def file_name(platform, student, upload):
    name = STUDENTS[student]
    in_any_case = name.upper() if upload.number // 10 % 2 else name
    return {
        "canvas": f"{''.join(name.lower().split()[::-1])}_{student}_{upload.number}_{LESSON}.ipynb",
        "moodle": f"{name}_{student}_assignsubmission_file/{LESSON}.ipynb",
        "plain": f"2026_10_{upload.number % 28 + 1}_{in_any_case}.ipynb",
    }[platform]


EVENTS = {"download": 5, "grade": 4, "formgrader": 2, "set": 1, "sheet": 2, "sheet again": 1}
EVENTS |= dict.fromkeys(["reword", "points", "test", "excuse", "roster", "lose", "restore"], 1)
EVENTS["undo"] = 1
# These are nobody's decision about one student, so a total that they lower must be held.
MAY_HOLD = ("points", "test")
TESTS = {1: 'check("00.share_invited")', 0: "assert share_invited(1, 1) == 1"}


class Term:
    def __init__(self, room, seed):
        self.room, self.rng, self.model = room, random.Random(seed), Model()
        self.platform = ["canvas", "moodle", "plain"][seed % 3]
        # Half of the terms set the lesson's one sitting, as an assignment of its own.
        self.name = "00a_start_here" if seed % 2 else LESSON
        self.on_platform, self.downloads, self.sheets, self.backups = {}, [], [], []
        self.wording = 0
        room.edit(LESSON, '# %%\nprogress("00")', QUESTION)

    def roster(self):
        rows = (f"{name},{n},A\n" for n, name in STUDENTS.items() if n not in self.model.left)
        return self.room.roster("Student,ID,Section\n" + "".join(rows))

    def download(self, day):
        for student in self.rng.sample(sorted(STUDENTS), self.rng.randint(1, 3)):
            self.on_platform[student] = new_upload(self.rng, self.room, 10 * day + int(student))
        files = {file_name(self.platform, s, u): u.notebook for s, u in self.on_platform.items()}
        self.downloads.append((self.room.download(files, day), dict(self.on_platform)))

    def grade(self):
        self.model.left.clear()
        path, uploads = self.rng.choice(self.downloads)
        for student, upload in uploads.items():
            self.model.seen[student].add(upload)
        self.room.grade(self.name, path, self.roster())

    def mark(self, how):
        model, room, points = self.model, self.room, self.rng.randint(0, self.model.most)
        texts = {s: u.text for s in STUDENTS if (u := model.counted(s)) and u.text}
        if not (students := sorted(texts.keys() - model.excused)):
            return
        student = self.rng.choice(students)
        if how == "set":
            room.command("set", self.name, student, "why", points)
        elif how == "formgrader":
            with room.gradebook() as gradebook:
                (own,) = [s.id for s in gradebook.students if s.lms_user_id == student]
            room.mark(self.name, own, why=points)
        else:
            (sheet,) = room.sheets(self.name, "--all").glob("*.xlsx")
            self.sheets.append((room.fill(sheet, {texts[student]: points}), model.most))
            room.command("marks", self.name, sheet)
        for marked in (s for s in students if s == student or how == "sheet"):
            if texts[marked] == texts[student]:
                old = model.shares.get((marked, texts[marked]))
                # A mark that is typed over the same mark is no change in Formgrader.
                if old is None or round(old * model.most, 2) != points:
                    model.shares[marked, texts[marked]] = points / model.most

    def happen(self, event):
        model, room, gradebook = self.model, self.room, self.room.course.root / "gradebook.db"
        student = self.rng.choice(sorted(STUDENTS))
        if event == "grade":
            self.grade()
        elif event in ("formgrader", "set", "sheet"):
            self.mark(event)
        elif event == "sheet again":
            for sheet in (sheet for sheet, most in self.sheets if most == model.most):
                room.command("marks", self.name, sheet)
        elif event == "reword":
            room.edit(LESSON, f"Wording {self.wording},", f"Wording {self.wording + 1},")
            self.wording += 1
        elif event == "points":
            room.edit(LESSON, f'"points": {model.most}', f'"points": {5 - model.most}')
            model.most = 5 - model.most
        elif event == "test":
            room.edit(LESSON, f"\n{TESTS[model.right]}\n", f"\n{TESTS[1 - model.right]}\n")
            model.right = 1 - model.right
        elif event == "excuse":
            model.excused ^= {student}
            room.command(
                "set", self.name, student, "not-" * (student not in model.excused) + "excused"
            )
        elif event == "roster":
            model.left = {student}
            room.grade(self.name, self.roster())
        elif event == "undo":
            upload = new_upload(self.rng, room, 500 + len(self.backups))
            wrong = {file_name(self.platform, student, upload): upload.notebook}
            room.grade(self.name, room.download(wrong, 30))
            room.command("undo", self.name)
            room.command("accept", self.name)
        elif event == "lose":
            gradebook.unlink()
            shutil.rmtree(room.course.root / "results" / self.name / "cache", ignore_errors=True)
        elif event == "restore":
            gradebook.write_bytes(self.rng.choice(self.backups))
        room.grade(self.name)
        self.backups.append(gradebook.read_bytes())


@pytest.mark.parametrize("seed", range(6))
def test_a_random_term(classroom, seed):
    term, room, story = Term(classroom, seed), classroom, ["download", "grade"]
    term.download(1)
    term.happen("grade")
    for day in range(2, 28):
        before, most = room.canvas(term.name), term.model.most
        story += term.rng.choices(list(EVENTS), list(EVENTS.values()))
        if story[-1] == "download":
            term.download(day)
            continue
        term.happen(story[-1])
        expected, exported = term.model.totals(), room.canvas(term.name)
        if story[-1] in MAY_HOLD:
            known = {
                s: float(before[s]) for s in before.keys() & expected.keys() if before[s] != "EX"
            }
            least = {
                s: max(was, was * (1 + term.model.most) / (1 + most) - 0.01)
                for s, was in known.items()
            }
            fallen = {student for student in least if float(expected[student]) < least[student]}
            assert exported.keys() & known.keys() == known.keys() - fallen, story
        # A mark can also fall while it waits for a marker, or while its student is excused.
        if any(event in MAY_HOLD for event in story) and "fairlab accept" in room.said:
            room.command("accept", term.name)
        assert room.canvas(term.name) == expected, story
