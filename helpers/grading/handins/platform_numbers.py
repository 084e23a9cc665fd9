"""The platform's number that a person gets when the instructor assigns a hand-in to them."""

from collections.abc import Sequence

from helpers.grading.handins.people import People, Person, number_key
from helpers.grading.handins.platforms import EXCHANGE, MOODLE
from helpers.grading.handins.register import HandIn, Register


def learn(
    handin: HandIn, owners: Sequence[Person], register: Register, people: People, lesson: str
) -> list[str]:
    """Returns the owners' ids. A file's name is not learnt, as the next may be someone else's."""
    claim, where = handin.claim, number_key(handin.claim.system, lesson)
    _take_back(handin, people, lesson)
    is_personal = len(owners) == 1 and bool(claim.system) and not claim.doubt
    if is_personal and not people.with_number(where, claim.number):
        (person,) = owners
        set_by_assign = {other.claim.number for other in register if other.gave_its_number}
        if where not in person.numbers or person.numbers[where] in set_by_assign:
            person.numbers[where], handin.gave_its_number = claim.number, True
            people.index(person)
    is_account = is_personal and claim.system == EXCHANGE
    return [people.id_for(p, claim.name if is_account else p.name) for p in owners]


def forget(removed: HandIn, register: Register, people: People, lesson: str) -> None:
    # A Moodle number is taken back however it was learnt, as it may be another assignment's.
    removed.gave_its_number |= removed.claim.system == MOODLE
    if all(h.removed for h in register if h.claim.number == removed.claim.number):
        _take_back(removed, people, lesson)


def _take_back(handin: HandIn, people: People, lesson: str) -> None:
    where = number_key(handin.claim.system, lesson)
    if handin.gave_its_number and (holder := people.with_number(where, handin.claim.number)):
        del holder.numbers[where]
        people.reindex()
    handin.gave_its_number = False
