"""The questions of a quiz, from the lessons' quiz files and the course folder's secret."""

import hmac
import json
import runpy
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from pathlib import Path

import numpy as np
from nbformat import NotebookNode

from helpers.course.folder import BY_HAND, IDEAS, Course
from helpers.course.packing import definitions_are_ahead
from helpers.course.stamp import read_notebook
from helpers.course.uses import calls_in
from helpers.errors import UserError
from helpers.exercises.catalogue import load
from helpers.exercises.checks_file import read_checks
from helpers.exercises.definition import Exercise
from helpers.grading.storage.cases import course_secret
from helpers.grading.storage.store import people_of
from helpers.paths import SOLUTIONS
from helpers.sittings import sitting_letters, sitting_number, split_sitting
from helpers.teaching.quiz.by_hand import ByHand, variants
from helpers.teaching.quiz.ideas import Choice, Form, read_ideas

ONLINE_VARIANTS = 20


@dataclass(frozen=True)
class Variant:
    """A form with its choices in the order in which they are shown."""

    question: str
    choices: tuple[Choice, ...]
    right: int


@dataclass(frozen=True)
class Question:
    name: str
    online: list[Variant]
    # One for each paper.
    printed: list[Variant]


@dataclass
class Quiz:
    """Every draw depends on the name, so each quiz of a course has its own numbers."""

    course: Course
    name: str
    papers: int
    questions: list[Question] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @cached_property
    def _secret(self) -> bytes:
        return course_secret(self.course, people_of(self.course))

    def keyed_hash(self, *purpose: object) -> bytes:
        message = json.dumps(["quiz", self.name, *purpose]).encode()
        return hmac.digest(self._secret, message, "sha256")

    def rng(self, *purpose: object) -> np.random.Generator:
        return np.random.default_rng(int.from_bytes(self.keyed_hash(*purpose)))

    def add(self, assignment: str, *, with_ideas: bool, most: int | None = None) -> None:
        """Add the questions of a lesson or a sitting, or a random `most` of them."""
        lesson = self.course.lesson(assignment)
        letter = "" if assignment == lesson else split_sitting(assignment)[1]
        folder = self.course.solution(lesson).parent
        if not _has_quiz(folder) and _has_quiz(SOLUTIONS / lesson):
            self.notes.append(f"{lesson} has no quiz files here, so fairlab's own were used.")
            folder = SOLUTIONS / lesson
        found = list(self._by_hand(folder / BY_HAND, lesson, letter))
        found += self._ideas(folder / IDEAS, lesson, letter) if with_ideas else []
        if not found:
            self.notes.append(
                f"{assignment} has no questions for this quiz. Write some in {IDEAS} or {BY_HAND}, "
                f"in solutions/{lesson}. docs/quizzes.md shows how."
            )
        kept = self.rng(assignment).permutation(len(found))[:most]
        self.questions += [found[number] for number in sorted(kept)]

    def _by_hand(self, path: Path, lesson: str, letter: str) -> Iterator[Question]:
        if not path.is_file():
            return
        with _faults_named(path):
            questions = runpy.run_path(str(path)).get("QUESTIONS")
            if not (isinstance(questions, list) and all(isinstance(q, ByHand) for q in questions)):
                raise UserError("It must define QUESTIONS, a list of ByHand(...).")
        exercises = _exercises_set(self.course, lesson, path.parent)
        for number, question in enumerate(questions, 1):
            place = f"Question {number} of {lesson}/{BY_HAND}"
            if question.exercise not in exercises:
                self.notes.append(
                    f"{place} is left out, as the lesson does not set {question.exercise!r}. If "
                    "you renamed that exercise, rename it in that file too."
                )
                continue
            exercise, sitting = exercises[question.exercise]
            if letter not in ("", sitting):
                continue
            if unknown := sorted(question.mistakes.keys() - {m.name for m in exercise.mistakes}):
                self.notes.append(
                    f"{place} is left out, as {exercise.id} has no mistake {unknown[0]!r}."
                )
                continue
            with _faults_named(path, f", question {number} ({exercise.name})"):
                stream = variants(question, exercise, self.rng(lesson, number, "numbers"))
                forms = list(islice(stream, ONLINE_VARIANTS + self.papers))
            name = f"{exercise.lesson} {exercise.name}"
            yield self._question(name, number, forms[:ONLINE_VARIANTS], forms[ONLINE_VARIANTS:])

    def _ideas(self, path: Path, lesson: str, letter: str) -> Iterator[Question]:
        for number, idea in enumerate(read_ideas(path) if path.is_file() else [], 1):
            if letter and idea.sitting != sitting_number(letter):
                continue
            name, forms = (
                f"{self.course.short_name(lesson)} {idea.name}",
                idea.forms[1:] or idea.forms,
            )
            # Papers that follow each other get different forms.
            start = self.rng(name, "form").integers(len(forms))
            printed = [forms[(start + paper) % len(forms)] for paper in range(self.papers)]
            yield self._question(name, -number, list(forms), printed)

    def _question(
        self, name: str, number: int, online: list[Form], printed: list[Form]
    ) -> Question:
        rng = self.rng(name, number, "order")

        def shuffled(form: Form) -> Variant:
            choices = (form.right, *form.wrong)
            order = rng.permutation(len(choices)).tolist()
            return Variant(form.question, tuple(choices[i] for i in order), order.index(0))

        return Question(name, list(map(shuffled, online)), list(map(shuffled, printed)))


def _has_quiz(folder: Path) -> bool:
    return (folder / IDEAS).is_file() or (folder / BY_HAND).is_file()


def _exercises_set(course: Course, lesson: str, folder: Path) -> dict[str, tuple[Exercise, str]]:
    """Each exercise that the course's lesson checks, with the letter of its sitting.

    They are those of the quiz file's own folder, as its wording might not fit another version.
    """
    checks, notebook = read_checks(folder), course.solution(lesson)
    is_ahead = folder == notebook.parent and definitions_are_ahead(course, lesson)
    if checks is None or is_ahead or not notebook.is_file():
        short = course.short_name(lesson)
        raise UserError(f"{lesson} has changes that are not built. Run: fairlab build {short}")
    defined = load(checks.definitions).exercises if checks.definitions else {}
    cells = read_notebook(notebook).cells
    return {
        name: (defined[name], letter)
        for cell, letter in zip(cells, sitting_letters(c.source for c in cells), strict=True)
        for call, name in calls_in(NotebookNode(cells=[cell]), lesson)
        if call == "check" and name in defined
    }


@contextmanager
def _faults_named(path: Path, question: str = "") -> Iterator[None]:
    """Report an error in an author's code by its file and line, without a traceback."""
    try:
        yield
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f", line {frame.lineno}" for frame in frames if frame.filename == str(path)]
        kind = "" if isinstance(error, UserError) else f"{type(error).__name__}: "
        raise UserError(f"{path}{question}{''.join(lines[-1:])}: {kind}{error}") from error
