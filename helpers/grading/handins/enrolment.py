"""Laying a new roster over the people whom the course knows already."""

from collections import defaultdict

from helpers.grading.handins.names import words
from helpers.grading.handins.people import People, Person, number_key, worksheet_key
from helpers.grading.handins.platforms import CANVAS, EXCHANGE, MOODLE
from helpers.grading.handins.roster import Enrolled, Roster
from helpers.tables.text import listed as listing

_SHORTEST_SCHOOL_NUMBER = 5


def enrol(people: People, roster: Roster, lesson: str) -> list[str]:
    """Those on the roster are now the class. The others keep their hand-ins. Returns notes."""
    matched = _by_ids(people, roster.entries, lesson)
    matched |= _by_names(people, roster.entries, matched)
    listed = {own.casefold() for entry in roster.entries for own in entry.ids}
    leaving = [p.name for p in people if p.enrolled and p not in matched.values()]
    joining = [entry.name for place, entry in enumerate(roster.entries) if place not in matched]
    for person in people:
        person.enrolled, person.has_left = False, person.enrolled or person.has_left
        person.roster_ids = [own for own in person.roster_ids if own.casefold() not in listed]
    for place, entry in enumerate(roster.entries):
        _update(matched.get(place) or people.add(Person(entry.name)), entry, lesson)
    people.reindex()
    people.moodle = roster.moodle or people.moodle
    if not leaving:
        return []
    left = f"No longer on the roster, and so left out of the exports: {listing(leaving)}."
    joined = f"New on it: {listing(joining)}. If that is a change of name: fairlab merge NEW OLD"
    return [left, joined] if joining else [left]


def is_worksheet_of(lesson: str, roster: Roster, people: People) -> bool:
    """Whether its numbers are this assignment's. Any worksheet will do as a list of the class."""
    downloaded = {person.numbers.get(number_key(MOODLE, lesson), "") for person in people} - {""}
    known = downloaded or {person.participant(lesson) for person in people} - {""}
    return any(entry.participant in known for entry in roster.entries)


def _by_ids(people: People, entries: list[Enrolled], lesson: str) -> dict[int, Person]:
    holders: dict[str, list[Person]] = defaultdict(list)
    for person in people:
        for own in {i.casefold() for i in (*person.roster_ids, person.numbers.get(EXCHANGE, ""))}:
            holders[own].append(person)
    matched: dict[int, Person] = {}
    taken: set[Person] = set()
    for place, entry in enumerate(entries):
        likely = []
        # An address is the surest.
        for own in sorted(entry.ids, key=lambda own: "@" not in own):
            if len(same := holders[own.casefold()]) == 1 and _confirms(own, same[0], entry):
                likely += same
        participant = people.with_number(number_key(MOODLE, lesson), entry.participant)
        # A worksheet may be that of another assignment.
        if participant and participant in people.with_name(entry.name):
            likely.append(participant)
        found = people.with_number(CANVAS, entry.canvas) or next(iter(likely), None)
        if found and (found not in taken or entry.canvas):
            matched[place] = found
            taken.add(found)
    return matched


def _confirms(own_id: str, person: Person, entry: Enrolled) -> bool:
    """Whether an id that both have makes them one person. It may be only a row's number."""
    if _differ(person.numbers.get(CANVAS, ""), entry.canvas):
        return False
    if "@" in own_id or own_id == person.numbers.get(EXCHANGE):
        return True
    if own_id.isdecimal() and len(own_id) < _SHORTEST_SCHOOL_NUMBER:
        return words(person.name) == words(entry.name) and not _differ(person.email, entry.email)
    return person.resembles(entry.name)


def _by_names(
    people: People, entries: list[Enrolled], matched: dict[int, Person]
) -> dict[int, Person]:
    """Where a name, or a username that a file carried, leaves no choice."""
    taken = set(matched.values())
    rows_for: dict[tuple[Person, ...], list[int]] = defaultdict(list)
    for place, entry in enumerate(entries):
        if place not in matched:
            labels = [*entry.ids, *(address.partition("@")[0] for address in entry.ids)]
            by_id = [p for label in labels for p in people.with_name(label) if not p.is_vouched_for]
            found = dict.fromkeys([*people.with_name(entry.name), *by_id])
            free = [
                p
                for p in found
                if p not in taken and not _differ(p.numbers.get(CANVAS, ""), entry.canvas)
            ]
            # An address can change, so it only tells namesakes apart.
            same_address = [p for p in free if not _differ(p.email, entry.email)]
            rows_for[tuple(same_address or free)].append(place)
    by_name = {}
    for candidates, places in rows_for.items():
        # Namesakes with no hand-in yet are interchangeable.
        if len(places) == len(candidates) == 1 or not any(person.ids for person in candidates):
            for place, person in zip(places, candidates, strict=False):
                if person not in taken:
                    by_name[place] = person
                    taken.add(person)
    return by_name


def _differ(one: str, other: str) -> bool:
    return bool(one and other) and one.casefold() != other.casefold()


def _update(person: Person, entry: Enrolled, lesson: str) -> None:
    person.aliases = [name for name in dict.fromkeys(person.names) if name != entry.name]
    person.name, person.enrolled, person.has_left = entry.name, True, False
    person.roster_ids = list(dict.fromkeys([*entry.ids, *person.roster_ids]))
    person.email = entry.email or person.email
    if entry.canvas:
        person.numbers[CANVAS] = entry.canvas
    # A number that they have in another lesson shows that this is that lesson's worksheet.
    of_lessons = {where.partition(" ")[2]: number for where, number in person.numbers.items()}
    elsewhere = [number for other, number in of_lessons.items() if other not in ("", lesson)]
    if entry.participant and entry.participant not in elsewhere:
        person.numbers[worksheet_key(lesson)] = entry.participant
