"""For the rules that need real files' names or make real pages, but need no course folder.

A desk takes hand-ins and decisions through the grader's own functions. It has no command line, no
gradebook and no sandbox: no code runs, and a test passes if its answer is the model answer.
"""

import io
import shutil
from concurrent.futures import Future
from contextlib import AbstractContextManager, redirect_stdout
from dataclasses import dataclass, field
from functools import cached_property

import pytest
from nbgrader.coursedir import CourseDirectory

from helpers.cli.results import say_how_it_stands
from helpers.course.build import build
from helpers.course.config import load_config
from helpers.course.folder import CONFIG, SETTINGS, Course
from helpers.grading import commands, make_sheets, read_sheets, run
from helpers.grading.handins.cells import as_cell
from helpers.grading.handins.matching import match
from helpers.grading.handins.register import Register
from helpers.grading.reports.publish import publish
from helpers.grading.sandbox.protocol import Outcome
from helpers.grading.scheme import from_course
from helpers.grading.scoring.totals import compute_result
from helpers.grading.simulated import worked
from helpers.grading.storage.decisions import Decisions
from helpers.grading.storage.downloads import undo_download
from helpers.grading.storage.paths import ResultPaths
from helpers.grading.storage.store import LessonStore, people_of
from helpers.grading.storage.students import students_in
from tests.grading.room import Room, Roster, add_short_lesson, edit_text

SHORT_LESSONS = ("20_short", "21_short")


@dataclass(frozen=True)
class Edition:
    """One wording of a lesson. Every desk shares it, and none writes to it."""

    course: Course
    lesson: str

    @cached_property
    def config(self):
        return load_config(self.course)

    @cached_property
    def scheme(self):
        return from_course(self.course, self.lesson, self.config)

    @cached_property
    def model_answers(self):
        cells = map(as_cell, worked(self.course, self.lesson)["cells"])
        return match(self.scheme, list(cells)).answers


class _MadeUpPool(AbstractContextManager):
    def __init__(self, edition):
        self.scheme, self.model_answers = edition.scheme, edition.model_answers

    def __exit__(self, *_):
        pass

    def run_one(self, plan):
        """The solution's."""
        return {step: Outcome() for step in plan.steps}

    def finished(self, jobs):
        for (handin, work), plan in jobs:
            ran = Future()
            ran.set_result({step: self._outcome(work, step) for step in plan.steps})
            yield (handin, work), ran

    def _outcome(self, work, step):
        if not step.is_test:
            return Outcome(printed="Made-up output")
        (test,) = (part for part in self.scheme.parts if part.id == step.grade_id)
        own, model = (self.scheme.answer_to(test, a) for a in (work.answers, self.model_answers))
        return Outcome() if own == model else Outcome(error="AssertionError", line=1)


class Shelf:
    """The lessons of `course` and the short ones. Each edition is built once, when it is wanted."""

    def __init__(self, course, folder):
        self.lessons = sorted([*course.lessons(), *SHORT_LESSONS])
        self._course, self._folder, self._editions = course, folder, {}

    def edition(self, lesson, edits):
        if (lesson, edits) not in self._editions:
            self._editions[lesson, edits] = Edition(self._built(lesson, edits), lesson)
        return self._editions[lesson, edits]

    def _built(self, lesson, edits):
        if not edits and lesson not in SHORT_LESSONS:
            return self._course
        before = self.edition(lesson, edits[:-1]).course if edits else self._course
        course = Course(self._folder / str(len(list(self._folder.iterdir()))))
        course.root.mkdir()
        for name in (CONFIG, SETTINGS):
            shutil.copy(before.root / name, course.root)
        for folder in before.root.glob(f"*/{lesson}"):
            shutil.copytree(folder, course.root / folder.relative_to(before.root))
        if not edits:
            add_short_lesson(course, lesson)
            return course
        old, new, keeps_editions = edits[-1]
        edit_text(course, lesson, old, new)
        build(course, [lesson])
        if not keeps_editions:
            shutil.rmtree(course.editions(lesson))
        return course


@dataclass(frozen=True)
class _Borrowing(Course):
    """Its root has only settings and results. The lessons stay on the shelf."""

    shelf: Shelf
    edits: dict = field(default_factory=dict)

    def edition(self, lesson):
        return self.shelf.edition(lesson, self.edits.get(lesson, ()))

    def lessons(self):
        return self.shelf.lessons

    def solution(self, lesson):
        return self.edition(lesson).course.solution(lesson)

    def release(self, lesson):
        return self.edition(lesson).course.release(lesson)


class _Store(LessonStore):
    def __init__(self, course, name):
        edition = course.edition(name)
        self.course, self.name = course, name
        self.config, self.scheme = edition.config, edition.scheme
        self.paths = ResultPaths(CourseDirectory(root=str(course.root)), name, name)
        self.people, self.register = people_of(course), Register(self.paths.results)
        self.decisions = Decisions(self.paths.results / "decisions.json")
        self.apply_decisions()


class Desk(Room):
    """Each method is named after the command that it stands for, and takes a lesson's full name."""

    def __init__(self, folder, shelf):
        super().__init__(folder, _Borrowing(folder / "desk", shelf))
        self.course.root.mkdir()
        self.settings("")

    def edit(self, lesson, old, new, keeps_editions=True):
        edits = self.course.edits
        edits[lesson] = (*edits.get(lesson, ()), (old, new, keeps_editions))

    def grade(self, lesson, *given):
        """`given` is a download, a roster, both or neither."""
        source = next((each for each in given if not isinstance(each, Roster)), None)
        roster = next((each.path for each in given if isinstance(each, Roster)), None)
        notes = self._change(lesson, run._receive, source, roster)
        self.said += "\n".join(notes)
        return self.grades(lesson)

    def codes(self, lesson, state=""):
        rows = commands.list_handins(_Store(self.course, lesson))
        return [code for code, _, own_state, *_ in rows if own_state.startswith(state)]

    def assign(self, lesson, handin, *students):
        return self._change(lesson, commands.assign, handin, students, new=False)

    def prefer(self, lesson, handin):
        return self._change(lesson, commands.prefer, handin)

    def remove(self, lesson, handin):
        return self._change(lesson, commands.remove, handin)

    def undo(self, lesson):
        return self._change(lesson, undo_download)

    def date(self, lesson, when, handin):
        return self._change(lesson, commands.date, when, [handin], rest=False)

    def date_the_rest(self, lesson, when):
        return self._change(lesson, commands.date, when, [], rest=True)

    def accept(self, lesson, *students):
        return self._change(lesson, commands.accept, students, as_ticked=False)

    def merge(self, kept, other):
        people = people_of(self.course)
        people.merge(people.find(kept), people.find(other))
        people.save()
        for path in sorted(self.course.root.glob("results/*/records")):
            self.grade(path.parent.name)

    def mark(self, lesson, student, comment=None, extra=None, **scores):
        """Any number is taken, as it is from the gradebook. The next method called will see it."""
        store = _Store(self.course, lesson)
        (result,) = (r for r in run.current_results(store) if r.id == student)
        parts = {part.id: part for part in store.scheme.parts}
        for name, score in scores.items():
            typed = {"points": score, "extra": extra, "comment": comment}
            changes = {what: value for what, value in typed.items() if value is not None}
            commands._give(store, result, parts[name], changes)
        store.save()

    def sheets(self, lesson, marked_too=False):
        """The folder of new marking sheets."""
        store = _Store(self.course, lesson)
        made = make_sheets.hand_out(store, self._update(store), [], marked_too=marked_too)
        return next(iter(made)).parent

    def marks(self, lesson, *files):
        """Returns the marks and comments that do not count. No row may be refused."""
        receipt = self._change(lesson, read_sheets.take_back, files)
        assert receipt.taken and not receipt.not_entered, receipt
        return "\n".join([*receipt.not_counted, *receipt.replaced_comments])

    def _change(self, lesson, change, *arguments, **options):
        store = _Store(self.course, lesson)
        answer = change(store, *arguments, **options)
        self._update(store)
        return answer

    def _update(self, store):
        """As `run.update_results`, without the gradebook."""
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(run, "Pool", lambda *_: _MadeUpPool(self.course.edition(store.name)))
            cache = run._run_unmarked(store, run.Options(confined=False))
        rules = run.rules_of(store)
        results = [compute_result(student, rules, cache.get) for student in students_in(store)]
        store.record_totals(results)
        with redirect_stdout(io.StringIO()) as said:
            say_how_it_stands(publish(store, rules, results, cache.ran))
        self.said = said.getvalue()
        return results
