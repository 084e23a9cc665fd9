"""What a secret case's keys rest on: the course's secret, and which table each name was given."""

import re
import secrets
from collections import defaultdict
from collections.abc import Iterable

from helpers.cases import CASES
from helpers.cases.tables import handle
from helpers.course.folder import Course
from helpers.errors import UserError
from helpers.grading.handins.people import People, Person
from helpers.grading.handins.platforms import CANVAS
from helpers.grading.scoring.conclusions import CaseKeys
from helpers.grading.storage.store import LessonStore
from helpers.tables.text import listed


def course_secret(course: Course, people: People) -> bytes:
    """Made once. Another would change every key, under tables that students already have."""
    path = course.root / "results" / "case-secret.txt"
    issued = [
        *course.root.glob("cases/*.zip"),
        *(course.release(n) for n in CASES if course.release(n).exists()),
    ]
    if not path.is_file() and not issued and not any(person.case for person in people):
        path.parent.mkdir(exist_ok=True)
        path.touch(0o600)
        path.write_text(secrets.token_hex(32))
    secret = path.read_bytes().strip() if path.is_file() else b""
    if not re.fullmatch(rb"[0-9a-f]{64}", secret):
        afresh = f" If no student has a case yet, delete {listed(map(str, issued))} instead."
        problem = f"{path} is missing or damaged, and the cases rest on it. Restore it."
        raise UserError(problem + afresh if issued else problem)
    return secret


def case_keys(store: LessonStore) -> CaseKeys | None:
    if store.name not in CASES:
        return None
    holders = by_handle(person for person in store.people if person.case)
    issued = defaultdict(list)
    for decision in store.decisions.of("case"):
        for own, table in decision["tables"].items():
            issued[own].append(table)
    # Format 2 kept no list of what it issued.
    tables = {own: [found.pop().case] for own, found in holders.items() if len(found) == 1} | issued
    return CaseKeys(CASES[store.name], course_secret(store.course, store.people), tables)


def by_handle(students: Iterable[Person]) -> dict[str, set[Person]]:
    """Who answers to each name that could be typed in `my_table`."""
    owners = defaultdict(set)
    for person in students:
        accounts = [own.partition("@")[0] for own in person.roster_ids]
        for name in filter(
            None, (person.name, *person.roster_ids, *accounts, person.numbers.get(CANVAS))
        ):
            owners[handle(name)].add(person)
    return owners
