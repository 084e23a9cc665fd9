"""What a lesson's code asks of its exercises, so that a build can name one that is gone."""

import re
from collections.abc import Collection, Iterator

from nbformat import NotebookNode
from nbgrader.utils import is_grade, is_solution

from helpers.course.folder import Course
from helpers.errors import UserError
from helpers.exercises import Answers
from helpers.exercises.catalogue import find_checks, lesson_numbers
from helpers.exercises.checks_file import number_of, read_checks
from helpers.exercises.definition import Lesson
from helpers.paths import LESSONS

_CALL = re.compile(
    r"""\b(check|hint|trial_input|predict|reveal|model_answer)\(\s*["'](\w+)\.([\w-]+)["']"""
)
_COMMENT = re.compile(r"^\s*#.*$", re.MULTILINE)


def calls_in(notebook: NotebookNode, lesson: str) -> list[tuple[str, str]]:
    """Each function that is called with an id of this lesson, and the name in that id."""
    found = _CALL.findall(_code(notebook.cells))
    return [(call, name) for call, number, name in found if number_of(number) == number_of(lesson)]


def require_defined(course: Course, lesson: str, solution: NotebookNode, defined: Lesson) -> None:
    questions = [c.metadata.nbgrader.grade_id for c in solution.cells if _is_question(c)]
    known: dict[str, Collection[str]] = {"model_answer": questions}
    known |= dict.fromkeys(("predict", "reveal"), defined.predictions)
    for call, name in calls_in(solution, lesson):
        if name not in known.get(call, defined.exercises):
            where = "the lesson" if call == "model_answer" else course.exercises(lesson)
            raise UserError(f'{lesson} has {call}("{defined.number}.{name}"), which {where} lacks.')
        if call == "check" and not _binds(solution, name):
            raise UserError(f"{lesson} checks `{name}`, but has no cell in which to write it.")
    for call, number, name in _CALL.findall(_code(solution.cells)):
        if call == "check" and number_of(number) != defined.number and not _is_ours(number, name):
            raise UserError(
                f'{lesson} has check("{number}.{name}"), which is not one of fairlab\'s exercises. '
                f'If it is an exercise of this lesson, write check("{defined.number}.{name}").'
            )
    for typed, name in _through_answers(solution, lesson):
        if name not in defined.exercises:
            raise UserError(f"{lesson} has `{typed}`, but {course.exercises(lesson)} lacks {name}.")
    for name in sorted(_past_exercises(course, lesson) | set(defined.exercises)):
        # In an answer, the course's own version stands in, for as long as it is defined.
        cells = [c for c in solution.cells if not (is_solution(c) and name in defined.exercises)]
        if _is_called(name, _code(cells)) and not _binds(solution, name):
            raise UserError(f"{lesson} still calls `{name}`, whose exercise has been deleted.")


def notes_on_dropped(lesson: str, solution: NotebookNode, exercises: Collection[str]) -> list[str]:
    used = {name for _, name in _through_answers(solution, lesson)}
    used |= {name for name in exercises if _is_called(name, _code(solution.cells))}
    return [
        f"{lesson} no longer asks for `{name}`, but still uses it. Students get the course's "
        "version there. See that the text around it still makes sense."
        for name in exercises
        if name in used and not _binds(solution, name)
    ]


def _through_answers(notebook: NotebookNode, lesson: str) -> Iterator[tuple[str, str]]:
    """What is typed after `my = Answers("01")`, and the exercise that it names."""
    code = _code(notebook.cells)
    for my, number in re.findall(r"""(\w+) = Answers\(["']?(\w+)""", code):
        pattern = rf"""(?<![\w./"']){my}\.(?:show_if_passed\(\s*["'])?(\w+)["']?"""
        for found in re.finditer(pattern, code) if number_of(number) == number_of(lesson) else ():
            if not hasattr(Answers, found[1]):
                yield found[0], found[1]


def _past_exercises(course: Course, lesson: str) -> set[str]:
    editions = map(read_checks, (course.solution(lesson).parent, LESSONS / lesson))
    return {name for checks in editions if checks for name in checks.titles}


def _is_ours(number: str, name: str) -> bool:
    """A lesson can check its own exercises, and those that come with fairlab."""
    return number_of(number) in lesson_numbers() and name in find_checks(number, LESSONS).titles


def _is_question(cell: NotebookNode) -> bool:
    return is_grade(cell) and is_solution(cell)


def _is_called(name: str, code: str) -> bool:
    return bool(re.search(rf"(?<![\w.`]){name}\(", code))


def _binds(notebook: NotebookNode, name: str) -> bool:
    pattern = rf"\b(def|class) {name}\b|^\s*{name}\s*=|\bimport\b(\s*\([^)]*|.*)\b{name}\b"
    return bool(re.search(pattern, _code(notebook.cells), re.MULTILINE))


def _code(cells: list[NotebookNode]) -> str:
    return _COMMENT.sub("", "\n".join(cell.source for cell in cells if cell.cell_type == "code"))
