"""`fairlab export gradescope`: the lesson, this fairlab and its libraries' versions, in one zip."""

import json
import sys
from collections.abc import Iterator
from importlib.metadata import PackageNotFoundError, requires, version
from pathlib import Path

from packaging.requirements import Requirement

import helpers
from helpers.course.build import require_built
from helpers.course.config import load_config
from helpers.course.files import write_atomically, zipped
from helpers.course.folder import CLUTTER, CONFIG, Course
from helpers.course.settings import settings_for
from helpers.errors import UserError
from helpers.exercises.checks_file import CHECKS
from helpers.grading.scheme import from_course
from helpers.grading.scoring.attempts import not_marked
from helpers.paths import DATASETS, LESSONS

RULES = "rules.json"
# For the grader's own start and its own processes.
_SECONDS_TO_SPARE, _MB_TO_SPARE = 90, 300


def export(
    course: Course, name: str, path: Path, minutes: int, memory_mb: int
) -> tuple[float, float]:
    """Returns the autograder's points, and those that are left to mark by hand.

    `minutes` and `memory_mb` are the autograder's settings on Gradescope.
    """
    require_built(course, lesson := course.lesson(name))
    scheme, settings = from_course(course, name, load_config(course)), settings_for(course, name)
    if scheme.conclusions:
        raise UserError(f"A secret case is marked in the course folder: fairlab grade {lesson}")
    for_attempt = not_marked(scheme, settings.marked_questions)
    # Not fairlab.toml itself, which may name students.
    limits = {"cpu_seconds": settings.cpu_seconds, "memory_mb": settings.memory_mb}
    limits["most_seconds"] = 60 * minutes - _SECONDS_TO_SPARE
    limits["resident_mb"] = memory_mb - _MB_TO_SPARE
    rules = {"lesson": name, "limits": limits, "for_attempt": for_attempt}
    files = {
        RULES: json.dumps(rules).encode(),
        "python-version": "{}.{}".format(*sys.version_info).encode(),
        "requirements.txt": "\n".join(_requirements()).encode(),
    }
    for script in ("setup.sh", "run_autograder"):
        # Git on Windows may have changed the line ends.
        files[script] = Path(__file__).with_name(script).read_bytes().replace(b"\r\n", b"\n")
    own = [course.root / CONFIG, course.solution(lesson), course.release(lesson)]
    own += [*scheme.checks_folder.glob(CHECKS), *scheme.materials.glob(CHECKS)]
    own += [*course.editions(lesson).glob("*.ipynb")]
    own += [scheme.materials / file for file in scheme.data_files()]
    files |= {f"course/{p.relative_to(course.root).as_posix()}": p.read_bytes() for p in own}
    files |= _tree(Path(helpers.__file__).parent, "package/helpers")
    for folder in (DATASETS, LESSONS):
        files |= _tree(folder, f"package/helpers/_course/{folder.name}")
    write_atomically(path, zipped(files))
    by_hand = sum(
        part.points for part in scheme.in_assignment("written") if part.id not in for_attempt
    )
    return scheme.most - by_hand, by_hand


def _tree(folder: Path, inside: str) -> dict[str, bytes]:
    names = (path.relative_to(folder) for path in sorted(folder.rglob("*")) if path.is_file())
    kept = (name for name in names if not {*CLUTTER, "_course"} & set(name.parts))
    return {f"{inside}/{name.as_posix()}": (folder / name).read_bytes() for name in kept}


def _requirements() -> Iterator[str]:
    """What fairlab needs on Linux, at the versions that are installed here."""
    for needed in map(Requirement, requires("fairlab") or ()):
        if not needed.marker or needed.marker.evaluate({"sys_platform": "linux", "extra": ""}):
            try:
                yield f"{needed.name}=={version(needed.name).partition('+')[0]}"
            except PackageNotFoundError:
                yield f"{needed.name}{needed.specifier}"
