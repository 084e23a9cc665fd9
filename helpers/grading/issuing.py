"""`fairlab cases`: the case as a lesson of the course, and one archive for the class."""

import json
from pathlib import Path
from typing import NamedTuple

from helpers import cases
from helpers.cases.definition import Case
from helpers.cases.tables import INDEX
from helpers.course.build import build
from helpers.course.files import write_atomically, zipped
from helpers.course.folder import Course, copy_missing
from helpers.errors import UserError
from helpers.exercises.catalogue import find_checks
from helpers.exercises.checks_file import CHECKS, number_of
from helpers.grading.handins.enrolment import enrol
from helpers.grading.handins.people import People, Person
from helpers.grading.handins.roster import read_roster
from helpers.grading.json_files import digest
from helpers.grading.reports.exports import write_csv
from helpers.grading.reports.publish import Summary
from helpers.grading.run import open_store, update_results
from helpers.grading.storage.cases import by_handle, course_secret
from helpers.grading.storage.store import LessonStore, people_of
from helpers.sittings import split_sitting

_TEXTS = Path(cases.__file__).with_name("texts")


class Issued(NamedTuple):
    archive: Path
    tables: int
    notes_on_roster: list[str]
    # The results, if some students have handed the case in already.
    summary: Summary | None


def case_for(typed: str) -> Case:
    for case in cases.CASES.values():
        if typed == case.name or number_of(split_sitting(typed)[0]) in case.lessons:
            return case
    numbers = ", ".join(number for case in cases.CASES.values() for number in case.lessons)
    raise UserError(f"There is no case for {typed!r}. These lessons have one: {numbers}.")


def issue(course: Course, case: Case, roster: Path | None) -> Issued:
    """Whoever had a case keeps it."""
    secret = course_secret(course, people_of(course))
    copy_missing(_TEXTS / f"{case.name}.txt", course.text(case.name))
    copy_missing(_TEXTS / f"{case.name}.md", course.text(case.name).with_name("teaching-notes.md"))
    build(course, [case.name])
    with open_store(course, case.name, needs_results=False) as store:
        # A Moodle worksheet's numbers are not those of the case's assignment.
        notes = enrol(store.people, read_roster(roster), "") if roster else []
        owners = by_handle(students := _give_cases(store.people))
        tables = {own: min(found, key=id).case for own, found in owners.items() if len(found) == 1}
        if twin := next(
            (person for person in students if person.case not in tables.values()), None
        ):
            raise UserError(
                f"Two students are called {twin.name}, and could not tell their tables apart. "
                "Give a roster with a column of usernames or email addresses."
            )
        if tables != store.decisions.last("case").get("tables"):
            store.decisions.add("case", tables=tables)
        store.save()
        archive = _write_archive(store, case, secret, students)
        summary = update_results(store) if any(store.register) else None
    return Issued(archive, len(students), notes, summary)


def _write_archive(store: LessonStore, case: Case, secret: bytes, students: list[Person]) -> Path:
    """The key is written too, but stays in results/."""
    names = {person: case.file_name(secret, person.case) for person in students}
    index = {own: sorted(names[p] for p in found) for own, found in by_handle(students).items()}
    released = store.course.release(case.name).parent
    own_files = [f"{case.name}.ipynb", CHECKS, *find_checks(case.name, released).files]
    files = {name: (released / name).read_bytes() for name in own_files}
    files[INDEX] = json.dumps(index, sort_keys=True).encode()
    # Not in the roster's order, which would say whose each is.
    for person in sorted(students, key=names.__getitem__):
        table = case.table(secret, person.case).to_csv(index=False, lineterminator="\n")
        files[f"tables/{names[person]}"] = table.encode()
    archive, labels = store.course.root / "cases" / f"{case.name}.zip", store.people.labels()
    write_atomically(archive, zipped(files))
    # A student who was merged with another row may have worked on either table.
    seeds = ((labels[person], seed) for person in students for seed in person.cases)
    keys = [(label, case.file_name(secret, s), *case.key(secret, s).values()) for label, s in seeds]
    write_csv(store.paths.results / "key.csv", [("student", "table", *case.choices), *keys])
    return archive


def _give_cases(people: People) -> list[Person]:
    """Returns those on the roster."""
    students = [person for person in people if person.enrolled]
    if not students:
        raise UserError("The course has no class list yet. Give one with --roster.")
    labels, taken = people.labels(), {case for person in people for case in person.cases}
    for person in (person for person in students if not person.case):
        person.case = digest(labels[person])
        while person.case in taken:
            person.case = digest(person.case)
        taken.add(person.case)
    return students
