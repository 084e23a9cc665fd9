"""From a lesson's text to its solution notebook, and from that to the students' copy."""

import json
import logging
import shutil
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from nbgrader.converters import GenerateAssignment, NbGraderException
from nbgrader.coursedir import CourseDirectory

from helpers.course import materials, packing, pairing, pictures
from helpers.course.config import load_config
from helpers.course.editions import keep_edition
from helpers.course.files import write_atomically
from helpers.course.folder import Course
from helpers.course.stamp import digests, has_short_stamp, is_untouched, read_notebook
from helpers.course.uses import notes_on_dropped
from helpers.errors import UserError
from helpers.exercises.checks_file import CHECKS


@dataclass(frozen=True)
class _Plan:
    lesson: str
    files: dict[Path, bytes]
    stale: list[Path]
    leaked: list[Path]
    is_new_edition: bool
    notes: list[str]


def build(
    course: Course,
    lessons: Sequence[str],
    *,
    write: bool = True,
    say: Callable[[str], object] = lambda note: None,
) -> list[Path]:
    """Bring the lessons' generated files up to date, and list those written or removed.

    Everything is generated before anything is written, so a failure changes nothing.
    `say` is told what students do not get, and why.
    """
    plans = [_plan(course, lesson) for lesson in dict.fromkeys(lessons)]
    stale = [path for plan in plans for path in (*plan.stale, *plan.leaked)]
    if write:
        overwritten = [path for plan in plans for path in plan.stale if path.exists()]
        released = [path for path in overwritten if path.is_relative_to(course.root / "lessons")]
        if worked := [p for p in released if p.suffix == ".ipynb" and not is_untouched(p)]:
            raise UserError(
                f"Someone has typed in {', '.join(map(str, worked))}. Nothing was changed. "
                "Move that work somewhere else, then build again."
            )
    for plan in plans:
        if write:
            _carry_out(course, plan)
        for note in plan.notes:
            say(note)
    return stale


def require_built(course: Course, lesson: str) -> None:
    """Refuse a lesson whose solution notebook, which the grader reads, is behind its text."""
    if not course.solution(lesson).is_file():
        problem = f"{lesson} has not been built."
    elif pairing.text_is_ahead(course, lesson):
        problem = f"{course.text(lesson)} has been edited since the lesson was built."
    elif packing.definitions_are_ahead(course, lesson):
        problem = f"{course.exercises(lesson)} has been edited since the lesson was built."
    else:
        return
    raise UserError(f"{problem} Run: fairlab build {course.short_name(lesson)}")


def require_released(course: Course, lesson: str) -> None:
    """Refuse a lesson whose students' folder is behind its solution or its settings."""
    require_built(course, lesson)
    if pairing.notebook_is_ahead(course, lesson):
        raise UserError(
            f"{course.solution(lesson)} has been edited since the lesson was built. "
            f"Run: fairlab build {course.short_name(lesson)}"
        )
    packing.require_answers_as_set(course, lesson, load_config(course))


def _plan(course: Course, lesson: str) -> _Plan:
    files = pairing.paired_files(course, lesson)
    with tempfile.TemporaryDirectory() as scratch:
        copy = Course(Path(scratch).resolve())
        _copy_sources(course, copy, lesson, files)
        _run_nbgrader(course, copy, lesson)
        solutions = [read_notebook(path) for path in copy.solution(lesson).parent.glob("*.ipynb")]
        generated = sorted(copy.release(lesson).parent.glob("*.ipynb"))
        releases = [read_notebook(path) for path in generated]
        files |= {
            course.root / path.relative_to(copy.root): path.read_bytes() for path in generated
        }
        own = read_notebook(copy.solution(lesson)), read_notebook(copy.release(lesson))
        is_new_edition = is_untouched(course.release(lesson)) and (
            digests(read_notebook(course.release(lesson)))
            != digests(read_notebook(copy.release(lesson)))
        )
    choice = materials.choose(course, lesson, solutions, releases)
    files |= {choice.target / name: (choice.source / name).read_bytes() for name in choice.released}
    checks = packing.pack(course, lesson, *own, choice.released, load_config(course))
    # Plain nbgrader marks beside the files of the solutions folder.
    files |= {folder / CHECKS: checks.as_bytes() for folder in (choice.source, choice.target)}
    lost = sorted({name for notebook in releases for name in pictures.missing(notebook)})
    notes = [f"{lesson} shows a picture that it lacks. Paste it again: {name}" for name in lost]
    notes += notes_on_dropped(lesson, own[0], checks.titles)
    stale = [path for path, content in files.items() if _differs(path, content)]
    return _Plan(lesson, files, stale, choice.leaked(), is_new_edition, choice.notes() + notes)


def _carry_out(course: Course, plan: _Plan) -> None:
    if plan.is_new_edition:
        keep_edition(course, plan.lesson)
    # A lesson's short stamps go together, since `pairing` reads one with the help of the other.
    notebooks = [course.solution(plan.lesson), course.release(plan.lesson)]
    restamped = notebooks if any(path in plan.stale for path in notebooks) else []
    for path, content in plan.files.items():
        if path in plan.stale or path in restamped:
            write_atomically(path, content)
    materials.withdraw(course, plan.lesson, plan.leaked)


def _differs(path: Path, content: bytes) -> bool:
    if not path.is_file():
        return True
    # Git on Windows may have changed the line ends.
    if path.read_bytes().splitlines() == content.splitlines():
        return False
    if path.suffix == ".ipynb" and is_untouched(path) and has_short_stamp(read_notebook(path)):
        wanted = json.loads(content)
        del wanted["metadata"]["fairlab"]["details"]
        return json.loads(path.read_bytes()) != wanted
    return True


def _copy_sources(course: Course, copy: Course, lesson: str, paired: dict[Path, bytes]) -> None:
    source, target = course.solution(lesson).parent, copy.solution(lesson).parent
    # The other files too, since nbgrader runs the notebook if it has AUTOTEST lines.
    shutil.copytree(source, target, symlinks=True, ignore=shutil.ignore_patterns("*.ipynb"))
    for path in materials.notebooks_to_release(course, lesson):
        write_atomically(target / path.name, paired.get(path) or path.read_bytes())


class _Causes(logging.Handler):
    """nbgrader logs why a notebook failed, and raises only that it did."""

    def __init__(self) -> None:
        super().__init__(logging.ERROR)
        self.lines: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        if (message := record.getMessage()).startswith("Traceback"):
            self.lines.append(message.strip().splitlines()[-1].rpartition("UserError: ")[2])


def _run_nbgrader(course: Course, copy: Course, lesson: str) -> None:
    config = load_config(course)
    config.CourseDirectory.root = str(copy.root)
    config.CourseDirectory.assignment_id = lesson
    # Only the notebooks are wanted from nbgrader.
    config.CourseDirectory.ignore = ["*", ".*"]
    # The hooks would act on the real course.
    config.GenerateAssignment.pop("pre_convert_hook", None)
    config.GenerateAssignment.pop("post_convert_hook", None)
    config.GenerateAssignment.no_database = config.GenerateAssignment.force = True
    config.SaveCells.enabled = False
    causes, log = _Causes(), logging.Logger("build")
    log.addHandler(causes)
    try:
        GenerateAssignment(CourseDirectory(config=config), config=config, log=log).start()
    except NbGraderException as error:
        cause = " ".join(causes.lines) or error
        raise UserError(f"{lesson} cannot be built, and nothing was changed. {cause}") from error
