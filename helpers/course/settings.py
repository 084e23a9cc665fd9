"""A course's own settings, in fairlab.toml, so that no mark depends on a flag being typed again."""

import codecs
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import lru_cache
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

import tomlkit
from tomlkit.exceptions import ParseError, TOMLKitError
from tomlkit.items import InlineTable

from helpers.course.address import Address
from helpers.course.files import write_atomically
from helpers.course.folder import SETTINGS, Course
from helpers.course.setting_values import READERS
from helpers.errors import UserError, suggest
from helpers.paths import COURSE_ROOT
from helpers.sittings import split_sitting

# These decide what the students' folder holds.
_BUILT_IN = ("worked_solutions", "model_answers", "release")


@dataclass(frozen=True)
class LessonSettings:
    """fairlab.toml explains each."""

    cpu_seconds: float = 10
    memory_mb: int = 2_000
    extra_credit: float = 2
    release: tuple[str, ...] = ()
    time_zone: ZoneInfo | None = None
    due: datetime | None = None
    late_percent: float = 0
    late_percent_per_day: float = 0
    extensions: Mapping[str, datetime | timedelta] = field(default_factory=dict)
    worked_solutions: bool = True
    model_answers: bool = True
    marked_questions: tuple[str, ...] | None = None
    address: Address | None = None


def settings_for(course: Course, lesson: str) -> LessonSettings:
    """The lesson's settings. A slip anywhere in the file is an error: it may be meant for here."""
    general = dict(_values(_text(course)))
    headings = general.pop(_spelling("lessons", general), {})
    tables_are_headings = isinstance(headings, dict) and all(map(_is_table, headings.values()))
    tables = [_normal(name) for name, value in general.items() if _is_table(value)]
    if not tables_are_headings or set(tables) - {"extensions"}:
        raise UserError(f"In {SETTINGS}, start a lesson's settings with [lessons.{lesson}].")
    own: dict[str, dict[str, Any]] = {}
    for heading, typed in headings.items():
        name = _lesson_named(course, heading)
        own[name] = _with(own.get(name, {}), typed, f"{SETTINGS}, under [lessons.{heading}]")
        if (parent := course.lesson(name)) != name and (built := own[name].keys() & _BUILT_IN):
            raise UserError(
                f"In {SETTINGS}, {min(built)} cannot be set for one sitting, since the sittings "
                f"share one notebook. Move it from [lessons.{heading}] to [lessons.{parent}]."
            )
    # A sitting has its lesson's settings, except where it has its own.
    whole, part = own.get(split_sitting(lesson)[0], {}), own.get(lesson, {})
    if "due" in part:
        whole = {name: value for name, value in whole.items() if name != "extensions"}
    return _combined(_with({}, general, SETTINGS), whole | part, lesson)


def _combined(general: dict[str, Any], own: dict[str, Any], lesson: str) -> LessonSettings:
    standing = general.get("extensions", {})
    if "due" in general or any(isinstance(to, datetime) for to in standing.values()):
        raise UserError(
            f"In {SETTINGS}, a date belongs under a heading, such as [lessons.{lesson}]."
        )
    if general.get("marked_questions"):
        raise UserError(
            f"In {SETTINGS}, name questions under a heading, such as [lessons.{lesson}]."
        )
    values = general | own | {"extensions": standing | own.get("extensions", {})}
    if own.get("extensions") and "due" not in own:
        raise UserError(f"In {SETTINGS}, {lesson} has extensions. Give it a due date above them.")
    if "due" in values and "time_zone" not in values:
        raise UserError(
            f"In {SETTINGS}, a due date needs the course's time zone. Add a first line such as: "
            'time_zone = "Europe/London"'
        )
    return LessonSettings(**values)


def remember(course: Course, lesson: str, **values: float) -> None:
    """Write settings under the lesson's heading, and keep the rest of the file as it was typed."""
    now = settings_for(course, lesson)
    checked = _with({}, values, SETTINGS)
    changed = {name: value for name, value in checked.items() if getattr(now, name) != value}
    if not changed:
        return
    typed = _text(course)
    text = _edited(typed.replace("\r\n", "\n"), course, lesson, changed)
    line_end = "\r\n" if "\r\n" in typed else "\n"
    write_atomically((course.root / SETTINGS).resolve(), text.replace("\n", line_end).encode())


def _edited(text: str, course: Course, lesson: str, values: dict[str, Any]) -> str:
    document = _parse(text)
    lessons_key = _spelling("lessons", document)
    lessons = document.get(lessons_key, {})
    if tables := [lessons[typed] for typed in lessons if _lesson_named(course, typed) == lesson]:
        for name, value in values.items():
            table = next((t for t in tables if _spelling(name, t) in t), tables[-1])
            table[_spelling(name, table)] = value
    elif isinstance(lessons, InlineTable):
        lessons[lesson] = values
    else:
        # tomlkit would put the heading beside any dotted `lessons.` keys, above general settings.
        return f"{text.rstrip()}\n\n{tomlkit.dumps({lessons_key: {lesson: values}})}"
    return tomlkit.dumps(document)


def _text(course: Course) -> str:
    if (course.root / SETTINGS).is_file():
        return _decode(course.root / SETTINGS)
    shipped = _decode(COURSE_ROOT / SETTINGS).splitlines(keepends=True)
    return "".join(line for line in shipped if line.startswith("#") or line.isspace())


def _decode(path: Path) -> str:
    """TOML is UTF-8, but PowerShell saves UTF-16, and older Windows editors cp1252."""
    content = path.read_bytes()
    is_utf16 = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        return content.decode("utf-16" if is_utf16 else "utf-8-sig")
    except UnicodeError:
        return content.decode("cp1252", errors="replace")


@lru_cache(maxsize=1)
def _values(text: str) -> dict[str, Any]:
    """One command asks for the settings several times."""
    return _parse(text).unwrap()


def _parse(text: str) -> tomlkit.TOMLDocument:
    try:
        return tomlkit.parse(text)
    except ParseError as error:
        line = "".join(text.splitlines()[error.line - 1 : error.line])
        raise UserError(
            f"{SETTINGS} cannot be read: {error}, in `{line}`. Type each setting once, a number "
            'as in 2.5, and a name or a time in straight quotes, as in "2026-10-05 17:00".'
        ) from error
    except TOMLKitError as error:
        raise UserError(f"{SETTINGS} cannot be read: {error}") from error


def _is_table(value: Any) -> bool:
    return isinstance(value, dict)


def _normal(name: str) -> str:
    return name.casefold().replace("-", "_")


def _spelling(name: str, table: Any) -> str:
    return next((typed for typed in table if _normal(typed) == name), name)


def _lesson_named(course: Course, heading: str) -> str:
    try:
        return course.assignment(heading)
    except UserError as error:
        raise UserError(
            f"In {SETTINGS}, correct [lessons.{heading}], or, if that lesson is gone, delete the "
            f"heading and the settings under it. {error}"
        ) from error


def _with(earlier: dict[str, Any], typed: dict[str, Any], place: str) -> dict[str, Any]:
    """The earlier values and the typed ones, checked."""
    values = dict(earlier)
    for spelling, value in typed.items():
        name = _normal(spelling)
        if name not in READERS:
            choices = suggest(name, READERS)
            raise UserError(f"In {place}: there is no setting {spelling!r}. {choices}")
        if name in values:
            raise UserError(f"In {place}: {name} is set twice. Delete one.")
        try:
            values[name] = READERS[name](value)
        except ValueError as error:
            raise UserError(f"In {place}: {name} must {error}, not {value!r}.") from error
    return values
