"""`fairlab update`: this version's lessons, wherever nobody's work would be lost."""

from collections.abc import Iterator
from pathlib import Path

from helpers.course.build import build
from helpers.course.files import write_atomically
from helpers.course.folder import CONFIG, SETTINGS, Course, copy_missing
from helpers.course.own_copy import claim
from helpers.course.shipped import lesson_files, note_shipped, shipped_to
from helpers.course.stamp import is_untouched
from helpers.errors import UserError
from helpers.exercises.checks_file import CHECKS, number_of
from helpers.paths import COURSE_ROOT, LESSONS, SOLUTIONS
from helpers.sittings import split_sitting
from helpers.tables.text import listed

_CURRENT, _UPDATED = "up to date", "updated"


def update(folder: Path, *, marked_too: bool) -> Iterator[tuple[str, str]]:
    """Each lesson, and what became of it. An interrupted update goes on when it is run again."""
    # In a checkout, the lessons are the package's own.
    if folder.resolve() == COURSE_ROOT or not (folder / CONFIG).is_file():
        places = (folder / "my-lessons", folder, folder / "lessons", folder / "..")
        for place in (place for place in places if place.resolve() != LESSONS):
            if any((place / lesson.name).is_dir() for lesson in _lessons(LESSONS)):
                return _update_student(place)
        raise UserError(f"{folder.resolve()} has no lessons. Name your folder of them.")
    return _update_course(Course.at(folder), marked_too)


def _update_student(folder: Path) -> Iterator[tuple[str, str]]:
    if (folder.resolve().parent / CONFIG).is_file() and folder.name in ("lessons", "solutions"):
        raise UserError(f"{folder} is part of a course. Run this in the course folder.")
    if not claim(folder):
        raise UserError(f"{folder.resolve()} is an instructor's edition. Ask them for new lessons.")
    for ours in _lessons(LESSONS):
        if (own := folder / ours.name).is_dir():
            edited = _edited(own, folder, ())
            yield ours.name, edited or (_UPDATED if _replace(own, ours, ()) else _CURRENT)


def _update_course(course: Course, marked_too: bool) -> Iterator[tuple[str, str]]:
    note_shipped(course.root, SOLUTIONS)
    copy_missing(COURSE_ROOT / SETTINGS, course.root / SETTINGS)
    marks = (*course.root.glob("results/*"), *course.root.glob("autograded/*/*"))
    graded = {split_sitting(folder.name)[0] for folder in marks}
    for ours in _lessons(SOLUTIONS):
        lesson, own = ours.name, course.solution(ours.name).parent
        is_new, release = not own.is_dir(), course.release(lesson)
        # The build makes the checks, by the course's own settings.
        generated = (CHECKS,)
        if is_new and number_of(lesson) in map(number_of, course.lessons()):
            yield lesson, "not added, as a lesson of yours has its number"
        elif edited := _edited(own, course.root, generated):
            yield lesson, edited
        elif release.exists() and not is_untouched(release):
            yield lesson, f"left alone, as someone has typed in lessons/{lesson}"
        elif lesson in graded and not marked_too and _differing(own, ours, generated):
            yield lesson, "left alone, as it has marks. To update it all the same, add --marked"
        else:
            changes = _replace(own, ours, generated), build(course, [lesson])
            yield lesson, "added" if is_new else _UPDATED if any(changes) else _CURRENT


def _lessons(source: Path) -> list[Path]:
    return sorted(path.parent for path in source.glob("*/*.ipynb") if path.stem == path.parent.name)


def _edited(lesson: Path, folder: Path, ignored: tuple[str, ...]) -> str:
    known, files = shipped_to(folder), lesson_files(lesson)
    names = [name for name in files if files[name] not in known and name not in ignored]
    return f"left alone, for your changes in {listed(names, 3)}" if names else ""


def _differing(own: Path, ours: Path, ignored: tuple[str, ...]) -> list[str]:
    old, new = lesson_files(own), lesson_files(ours)
    return [name for name in old | new if old.get(name) != new.get(name) and name not in ignored]


def _replace(own: Path, ours: Path, ignored: tuple[str, ...]) -> list[str]:
    for name in (names := _differing(own, ours, ignored)):
        if (ours / name).is_file():
            write_atomically(own / name, (ours / name).read_bytes())
        else:
            (own / name).unlink()
    return names
