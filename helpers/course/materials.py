"""Which of the files beside a solution notebook go to the students, and why the others do not."""

import filecmp
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath

from nbformat import NotebookNode
from nbgrader.utils import is_grade, is_solution

from helpers.course.folder import CLUTTER, FOR_TEACHING, SETTINGS, Course
from helpers.course.references import References, references
from helpers.course.settings import settings_for
from helpers.exercises.checks_file import CHECKS

_RIGHT_ANSWERS = "right_answers.py"
_MOST_LISTED = 12

_UNUSED = "The students' notebook does not open, show or link to these by name."
_HIDDEN_TEST = (
    "Only a hidden test opens these. Hand-ins are run beside the released files alone, so THAT "
    "TEST WILL FAIL for everyone. Put the values in the test itself, or release the files, which "
    "lets students read them."
)
_MODEL_ANSWER = (
    "Only a model answer uses these. No student's answer can open them, in the lesson or when it "
    "is marked, unless you release them."
)
_MADE = "The lesson writes these when it runs, so they may hold its answers."
_NOTEBOOK = (
    "Another notebook is released, with its answers cleared, only if it lies beside the lesson "
    "and you name it in full."
)


@dataclass(frozen=True)
class Choice:
    """Names are paths from `source`, the solutions folder, or `target`, the students' folder."""

    source: Path
    target: Path
    notebooks: set[str]
    released: list[str]
    # The reason, for each file that the instructor may have expected to be released.
    left_out: dict[str, str]
    patterns_without_match: list[str]

    def extras(self) -> list[str]:
        """The files in the students' folder that a build would not put there."""
        wanted = {*self.notebooks, *self.released, CHECKS}
        return [name for name in files_in(self.target) if name not in wanted]

    def leaked(self) -> list[Path]:
        """The extras that can be removed with no loss."""
        return [self.target / n for n in self.extras() if is_copy(self.target / n, self.source / n)]

    def notes(self) -> list[str]:
        lesson, notes = self.source.name, []
        for reason in dict.fromkeys(self.left_out.values()):
            names = [name for name, why in self.left_out.items() if why == reason]
            notes.append(f"Left out of lessons/{lesson}: {_listed(names)}. {reason}")
        if self.left_out:
            notes.append(
                f"To release a file, name it in {SETTINGS}, under [lessons.{lesson}], as in: "
                'release = ["handout.pdf", "data/*.csv"]'
            )
        notes += [
            f"{SETTINGS} has {json.dumps(pattern, ensure_ascii=False)} under release, but "
            f"solutions/{lesson} has no such file that can be released."
            for pattern in self.patterns_without_match
        ]
        leaked = self.leaked()
        if kept := [name for name in self.extras() if self.target / name not in leaked]:
            notes.append(
                f"Still in lessons/{lesson}, though not part of the lesson: {_listed(kept)}. "
                "Move away any that students should not get."
            )
        return notes


def notebooks_to_release(course: Course, lesson: str) -> list[Path]:
    """The lesson's own notebook, and those beside it that the instructor names in full."""
    own = course.solution(lesson)
    beside = sorted(own.parent.glob("*.ipynb"))
    if lesson not in course.lessons():
        # An assignment for plain nbgrader, which may consist of several notebooks.
        return [path for path in beside if not fnmatchcase(path.name, "*-Copy[0-9]*")]
    named = settings_for(course, lesson).release
    return [own, *(path for path in beside if path.name in named and path != own)]


def choose(
    course: Course,
    lesson: str,
    solutions: Sequence[NotebookNode],
    releases: Sequence[NotebookNode],
) -> Choice:
    """Choose from the notebooks to release, as they are with their answers and without."""
    source = course.solution(lesson).parent
    notebooks = {path.name for path in notebooks_to_release(course, lesson)}
    patterns = settings_for(course, lesson).release
    with_answers = [references(notebook) for notebook in solutions]
    made = {name for found in with_answers for name in found.made}
    needed = {name for notebook in releases for name in references(notebook).read} - made
    # Resolved, since a link under another name holds the answers too.
    sources = course.text(lesson), course.pictures(lesson), course.exercises(lesson)
    secret = {path.resolve() for path in (*sources, source / _RIGHT_ANSWERS)}

    released, left_out = [], {}
    for name in files_in(source):
        real = (source / name).resolve()
        if name in (*notebooks, CHECKS) or real in secret:
            continue
        is_private = real.name.startswith((*FOR_TEACHING, f"{lesson}.py", f"{lesson}.ipy"))
        is_wanted = name in needed or any(_matches(name, pattern) for pattern in patterns)
        if ".ipynb" in (real.suffix, PurePosixPath(name).suffix):
            left_out[name] = _NOTEBOOK
        elif name in patterns or (is_wanted and not is_private):
            released.append(name)
        elif name not in FOR_TEACHING:
            left_out[name] = _MADE if name in made else _why_not_needed(name, with_answers)

    given = [*notebooks, *released]
    unmatched = [p for p in patterns if not any(n == p or _matches(n, p) for n in given)]
    return Choice(source, course.release(lesson).parent, notebooks, released, left_out, unmatched)


def _why_not_needed(name: str, with_answers: Sequence[References]) -> str:
    cells = [cell for found in with_answers for cell in found.read.get(name, [])]
    if any(is_grade(cell) and not is_solution(cell) for cell in cells):
        return _HIDDEN_TEST
    return _MODEL_ANSWER if any(map(is_solution, cells)) else _UNUSED


def _matches(name: str, pattern: str) -> bool:
    """Whether the pattern names the file or a folder that holds it. A * stays within a folder."""
    parts, wanted = name.split("/"), pattern.split("/")
    return len(wanted) <= len(parts) and all(map(fnmatchcase, parts, wanted))


def _listed(names: Sequence[str]) -> str:
    more = f" and {len(names) - _MOST_LISTED} more" if len(names) > _MOST_LISTED else ""
    return ", ".join(names[:_MOST_LISTED]) + more


def files_in(folder: Path) -> list[str]:
    return [path.relative_to(folder).as_posix() for path in _walk(folder, ())]


def _walk(folder: Path, above: tuple[Path, ...]) -> Iterator[Path]:
    """Follows links, but not round in a circle or up to the rest of the course."""
    real = folder.resolve()
    if not folder.is_dir() or any(earlier.is_relative_to(real) for earlier in above):
        return
    for path in sorted(folder.iterdir()):
        if path.is_file():
            yield path
        elif path.is_dir() and path.name not in CLUTTER:
            yield from _walk(path, (*above, real))


def is_copy(path: Path, original: Path) -> bool:
    """Whether deleting `path` would lose nothing. Through a link, it could be the only file."""
    return (
        original.is_file()
        and path.resolve() == path.absolute()
        and not path.samefile(original)
        and filecmp.cmp(path, original, shallow=False)
    )


def withdraw(course: Course, lesson: str, copies: Sequence[Path]) -> None:
    """Remove files from the students' folder, and any subfolder that this leaves empty."""
    for path in copies:
        path.unlink()
        folder = path.parent
        while folder != course.release(lesson).parent and not any(folder.iterdir()):
            folder.rmdir()
            folder = folder.parent
