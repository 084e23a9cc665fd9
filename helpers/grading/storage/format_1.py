"""Opening results of format 1, which kept one notebook for each name and knew no people."""

import re
from contextlib import suppress
from pathlib import Path

from helpers.course.folder import Course
from helpers.course.settings import LessonSettings, remember, settings_for
from helpers.grading.handins.cells import read_cells
from helpers.grading.handins.enrolment import enrol
from helpers.grading.handins.identity import Finder, Unsure, give
from helpers.grading.handins.matching import match
from helpers.grading.handins.people import People, Person
from helpers.grading.handins.platforms import CANVAS, MOODLE, Claim
from helpers.grading.handins.register import HandIn
from helpers.grading.handins.roster import Enrolled, Roster
from helpers.grading.json_files import digest, load
from helpers.grading.scheme import Scheme
from helpers.grading.status import Fault
from helpers.grading.storage.store import LessonStore, lost

_REPLACED, _MARKED, _UNREADABLE = range(1, 4)


def fill_register(store: LessonStore) -> None:
    """As format 2 would have it, from the records. Every file and gradebook id stays as it is."""
    course, scheme, people, register = store.course, store.scheme, store.people, store.register
    results = store.paths.results
    records = {path.stem: load(path) or {} for path in sorted(results.glob("records/*.json"))}
    if any("student" not in record for record in records.values()):
        raise lost(results / "handins.json")
    _enrol(results / "roster.json", people, scheme.lesson)
    claims = {name: Claim(*record["student"].values()) for name, record in records.items()}
    finder = Finder(people, scheme.lesson, list(claims.values()))
    for name in sorted(records, key=lambda name: not claims[name].system):
        claim, record, person = claims[name], records[name], people.with_id(name)
        with suppress(Unsure):
            person = person or finder.owner(claim)
        person = person or people.add(Person(claim.name))
        if name not in person.ids:
            person.ids.append(name)
        earlier = results.glob(f"replaced/{name}.{'?' * 8}.ipynb")
        notebooks = [
            (results / "marked" / f"{name}.ipynb", _MARKED),
            *((path, _REPLACED) for path in earlier),
        ]
        found = [_read(path, claim, when, scheme) for path, when in notebooks if path.is_file()]
        if record["fault"]:
            broken = HandIn(claim, name, digest(name), Fault(*record["fault"]), arrival=_UNREADABLE)
            found.append((broken, None))
        for handin, notebook in found:
            handin.late = record["late"] and handin.arrival == _MARKED
            give(handin, person, people, scheme.lesson)
            register.add(handin, notebook)
        _keep_limits(course, scheme.lesson, record["scheme_digest"])
    register.runs, register.decisions_seen = _UNREADABLE, None


def _read(path: Path, claim: Claim, arrival: int, scheme: Scheme) -> tuple[HandIn, bytes | None]:
    content = path.read_bytes()
    answered = match(scheme, read_cells(content, path.name)).answered
    handin = HandIn(claim, path.name, digest(content), answered=answered, arrival=arrival)
    handin.came_before = path.stat().st_mtime if arrival == _MARKED else None
    return handin, content


def _enrol(path: Path, people: People, lesson: str) -> None:
    if saved := load(path):
        entries = []
        for entry in saved["students"]:
            name, system, number = entry["student"].values()
            ids = [a for a in entry["aliases"] if " " not in a and a not in (name, number)]
            email = next((alias for alias in ids if "@" in alias), "")
            canvas, participant = (number if system == s else "" for s in (CANVAS, MOODLE))
            entries.append(Enrolled(name, tuple(ids), email, canvas, participant))
        # Each lesson had a roster of its own. One that the course has by now is more recent.
        enrolled = {person for person in people if person.enrolled}
        enrol(people, Roster(entries), lesson)
        for person in people if enrolled else ():
            person.enrolled = person in enrolled


def _keep_limits(course: Course, lesson: str, scheme_digest: str) -> None:
    found = re.search(r"cpu_seconds=([\d.]+), memory_mb=(\d+)", scheme_digest)
    now, default = settings_for(course, lesson), LessonSettings()
    if found and (now.cpu_seconds, now.memory_mb) == (default.cpu_seconds, default.memory_mb):
        remember(course, lesson, cpu_seconds=float(found[1]), memory_mb=int(found[2]))
