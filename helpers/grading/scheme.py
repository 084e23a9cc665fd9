"""The marking scheme: the lesson as students got it, with its hidden tests put back."""

import copy
import glob
import logging
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import Literal

from nbformat import NotebookNode
from nbgrader import utils
from nbgrader.preprocessors import CheckCellMetadata, SaveCells
from traitlets.config import Config

from helpers.cases import CASES
from helpers.course.folder import Course
from helpers.course.regions import RefuseSlips
from helpers.course.stamp import cell_id, fits_stamp, has_short_stamp, is_untouched, read_notebook
from helpers.errors import UserError
from helpers.exercises.cards import in_words
from helpers.exercises.catalogue import find_checks, require, split_id
from helpers.exercises.checks_file import CHECKS, read_checks
from helpers.exercises.predictions import Prediction
from helpers.grading.handins.cells import Cell, as_cell
from helpers.paths import LESSONS
from helpers.sittings import sitting_letters, sitting_name, split_sitting

# "lesson" and "locked" cells are given to the student. An "answer" is typed by the student, and
# earns its points from a "test". A person marks a "written" one, which may be code or a task.
Role = Literal["lesson", "locked", "answer", "test", "written"]
_HEADING = re.compile(r"^(?=#{2,} )", re.MULTILINE)
_CHECK = re.compile(r"""^check\(["'](\d+\.\w+)["']\)""", re.MULTILINE)


@dataclass(frozen=True, eq=False)
class Part:
    """A cell of the lesson: `master` has its hidden tests, and `released` is what students got."""

    master: NotebookNode
    released: Cell
    # Where the lesson's checks.json is.
    folder: Path

    @property
    def id(self) -> str:
        return self.released.grade_id

    @property
    def points(self) -> float:
        return float(self.master.metadata.get("nbgrader", {}).get("points", 0))

    @cached_property
    def is_task(self) -> bool:
        return utils.is_task(self.master)

    @cached_property
    def role(self) -> Role:
        if utils.is_grade(self.master) or self.is_task:
            automatic = self.released.is_code and not utils.is_solution(self.master)
            return "test" if automatic and not self.is_task else "written"
        if utils.is_solution(self.master):
            return "answer"
        return "locked" if utils.is_locked(self.master) else "lesson"

    @cached_property
    def exercises(self) -> dict[str, str]:
        """The titles of the exercises that this test checks, by id. Plain asserts check none."""
        ids = _CHECK.findall(self.master.source) if self.role == "test" else []
        return {exercise_id: self._title_of(exercise_id) for exercise_id in ids}

    @property
    def only_checks(self) -> bool:
        return not _CHECK.sub("", self.master.source).strip()

    def _title_of(self, exercise_id: str) -> str:
        number, name = split_id(exercise_id)
        titles = find_checks(number, self.folder).titles
        require("exercise", exercise_id, titles)
        return titles[name]

    @property
    def title(self) -> str:
        return next(iter(self.exercises.values()), in_words(self.id))


@dataclass(frozen=True)
class Scheme:
    lesson: str
    master: NotebookNode
    parts: list[Part]
    # Data files that were released beside the notebook.
    materials: Path
    # Where the lesson's checks.json is. A course's own is the one that students cannot have edited.
    checks_folder: Path
    # The cells of other editions of the lesson, in which a student may have worked.
    editions: Sequence[Sequence[Cell]] = ()
    # The letter of the one sitting that is marked. A hand-in still holds the whole lesson.
    sitting: str = ""
    # The code of the model answers, which shows what libraries an answer may need.
    model_code: str = ""
    _answers: dict[Part, Part | None] = field(default_factory=dict, init=False)

    @property
    def name(self) -> str:
        """The assignment's name, in results/ and in the gradebook."""
        return sitting_name(self.lesson, self.sitting)

    @property
    def most(self) -> float:
        return self.points("test") + self.points("written")

    def in_lesson(self, *roles: Role) -> list[Part]:
        return [part for part in self.parts if part.role in roles]

    def in_assignment(self, *roles: Role) -> list[Part]:
        """Those of the one sitting that is marked, or else of the whole lesson."""
        return [part for part in self._in_the_sitting if part.role in roles]

    @cached_property
    def _in_the_sitting(self) -> list[Part]:
        letters = sitting_letters(part.released.source for part in self.parts)
        return [p for p, own in zip(self.parts, letters, strict=True) if self.sitting in ("", own)]

    @cached_property
    def conclusions(self) -> list[Part]:
        """In a secret case, the written answers that are marked by the student's key."""
        names = CASES[self.lesson].choices if self.lesson in CASES else {}
        return [part for part in self.in_lesson("written") if part.id in names]

    def in_subtotal(self, role: Role) -> list[Part]:
        """A conclusion is typed as text, but its points are automatic ones."""
        others = [part for part in self.in_assignment(role) if part not in self.conclusions]
        return others + self.conclusions if role == "test" else others

    def points(self, role: Role) -> float:
        return sum(part.points for part in self.in_subtotal(role))

    def answer_before(self, test: Part) -> Part | None:
        if test not in self._answers:
            self._answers[test] = self._find_answer(test)
        return self._answers[test]

    def _find_answer(self, test: Part) -> Part | None:
        earlier = reversed(self.parts[: self.parts.index(test)])
        answers = [p for p in earlier if p.role in ("answer", "written") and p.released.is_code]
        names = [split_id(exercise_id)[1] for exercise_id in test.exercises]
        named = (p for p in answers if p.id in names)
        return next(named, next(iter(answers), None))

    def answer_to(self, part: Part, answers: Mapping[str, str]) -> str:
        """The text on which a mark for this test or question rests."""
        answer = self.answer_before(part) if part.role == "test" else part
        return answers.get(answer.id, "") if answer else ""

    def prompt_of(self, part: Part) -> Part | None:
        above = self.parts[: self.parts.index(part)]
        texts = [p for p in above if p.role in ("lesson", "locked") and not p.released.is_code]
        return part if part.is_task else next(reversed(texts), None)

    def prompt(self, part: Part) -> str:
        """The question: the text above the answer, from its last heading on."""
        text = self.prompt_of(part)
        return _HEADING.split(text.released.source)[-1] if text else ""

    def wordings(self, part: Part) -> list[str]:
        """A part's text, and for a question its text in each other edition, all single-spaced."""
        following = self.parts[self.parts.index(part) + 1 :][:1]
        asks = following[0].id if following and not part.id else ""
        pairs = (pair for cells in self.editions if asks for pair in pairwise(cells))
        earlier = [cell for cell, after in pairs if after.grade_id == asks and not cell.grade_id]
        return list(dict.fromkeys(cell.single_spaced for cell in (part.released, *earlier)))

    def is_lesson_text(self, cell: Cell) -> bool:
        """Whether the cell's words are the lesson's. A built cell's id is made from its words."""
        is_known = cell.single_spaced in self.given_texts
        return is_known or cell.id == cell_id(self.lesson, cell.source)

    @cached_property
    def given_texts(self) -> frozenset[str]:
        now = [part.released for part in self.parts]
        return frozenset(cell.single_spaced for cells in (now, *self.editions) for cell in cells)

    @cached_property
    def added_later(self) -> frozenset[str]:
        """The ids that some edition lacks."""
        ids = {part.id for part in self.parts}
        return frozenset().union(*(ids - {c.grade_id for c in cells} for cells in self.editions))

    @cached_property
    def predictions(self) -> dict[str, Prediction]:
        """By the id that the notebook gives each."""
        checks = read_checks(self.checks_folder)
        every = {f"{checks.number}.{n}": p for n, p in checks.predictions.items()} if checks else {}
        asked = " ".join(part.released.source for part in self._in_the_sitting)
        return {
            name: p for name, p in every.items() if not self.sitting or f'predict("{name}"' in asked
        }

    @property
    def investigations(self) -> dict[str, str]:
        """Each question, by its investigation's name."""
        checks = read_checks(self.checks_folder)
        asked = {part.id for part in self.in_assignment("answer")}
        every = checks.investigations if checks else {}
        return {name: question for name, question in every.items() if f"{name}_plan" in asked}

    def data_files(self) -> list[Path]:
        """What a hand-in finds beside it when it runs."""
        files = (path for path in self.materials.rglob("*") if path.is_file())
        names = (path.relative_to(self.materials) for path in files if path.suffix != ".ipynb")
        visible = {name for name in names if not any(p.startswith(".") for p in name.parts)}
        return sorted(visible - {Path(CHECKS)})


def from_course(course: Course, name: str, config: Config) -> Scheme:
    """Take the solution through the steps of `nbgrader generate_assignment`, writing nothing."""
    lesson = course.lesson(name)
    notebook = master = read_notebook(course.solution(lesson))
    answers = (c.source for c in notebook.cells if utils.is_solution(c) and c.cell_type == "code")
    model_code = "\n".join(answers)
    resources = {
        "nbgrader": {"assignment": lesson, "notebook": lesson},
        "metadata": {"path": str(course.solution(lesson).parent)},
    }
    # What was released before the build knew of a slip must still be marked. The slow check of
    # the metadata was passed by the build, unless the notebook has been edited since.
    skipped = [SaveCells, RefuseSlips]
    if fits_stamp(notebook, notebook) and not has_short_stamp(notebook):
        skipped.append(CheckCellMetadata)
    for step in config.GenerateAssignment.preprocessors:
        if step is SaveCells:
            master = copy.deepcopy(notebook)
        if step in skipped:
            continue
        try:
            preprocessor = step(config=config, log=logging.Logger("scheme", logging.CRITICAL))
            notebook, resources = preprocessor.preprocess(notebook, resources)
        except Exception as error:
            raise UserError(f"{course.solution(lesson)} cannot be used: {error}") from error
    editions = [course.release(lesson), *sorted(course.editions(lesson).glob("*.ipynb"))]
    untouched = [path for path in editions if path.is_file() and is_untouched(path)]
    scheme = _scheme(
        course.release(lesson), course.solution(lesson).parent, master, notebook, untouched
    )
    sitting = "" if name == lesson else split_sitting(name)[1]
    return replace(scheme, sitting=sitting, model_code=model_code)


def from_release(path: Path) -> Scheme:
    """What a student can know of the scheme."""
    notebook = read_notebook(path)
    return _scheme(path, path.parent, notebook, notebook, [])


def _scheme(
    path: Path,
    checks_folder: Path,
    master: NotebookNode,
    released: NotebookNode,
    editions: list[Path],
) -> Scheme:
    pairs = zip(master.cells, released.cells, strict=True)
    parts = [Part(cell, as_cell(as_released), checks_folder) for cell, as_released in pairs]
    shipped = LESSONS.glob(f"*/{glob.escape(path.name)}")
    others = [list(map(as_cell, read_notebook(other).cells)) for other in (*editions, *shipped)]
    return Scheme(path.stem, master, parts, path.parent, checks_folder, others)
