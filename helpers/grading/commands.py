"""The commands with which an instructor lists hand-ins, and decides about them and their marks."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import datetime

from helpers.course.folder import Course
from helpers.course.setting_values import moment
from helpers.course.settings import settings_for
from helpers.errors import UserError, suggest
from helpers.grading.autograde import MarkCache
from helpers.grading.handins import platform_numbers
from helpers.grading.handins.groups import counts_for
from helpers.grading.handins.people import Person
from helpers.grading.handins.platforms import CANVAS
from helpers.grading.handins.register import HandIn
from helpers.grading.reports.publish import Summary
from helpers.grading.reports.term import holds_last_shown
from helpers.grading.run import current_results, open_store, rules_of, update_results
from helpers.grading.scheme import Part
from helpers.grading.scoring.hand_marks import HandMark
from helpers.grading.scoring.lateness import Deadline
from helpers.grading.scoring.results import Result
from helpers.grading.scoring.totals import candidates, compute_result
from helpers.grading.storage.store import LessonStore, only_grader, people_of
from helpers.grading.storage.students import students_in
from helpers.sittings import split_sitting
from helpers.tables.text import counted, listed

EXCUSES = {"excused": True, "not-excused": False}


def list_handins(store: LessonStore) -> Iterator[tuple[str, ...]]:
    """A row for each: its code, student, state, file's date, time of handing in, and file."""
    labels, states = store.people.labels(), _states_of_candidates(store)
    for handin, owners in counts_for(store.register).items():
        names = " and ".join(labels[store.person(owner)] for owner in owners)
        when = f"{datetime.fromtimestamp(handin.modified):%F %H:%M}" if handin.modified else ""
        came = f"{handin.handed_in:%F %H:%M %Z}" if handin.handed_in else ""
        yield handin.code, names, _state(handin, states), when, came, handin.file


def assign(store: LessonStore, typed: str, names: Sequence[str], *, new: bool) -> str:
    handin, people, owners = store.register.find(typed), store.people, dict[Person, None]()
    for name in names:
        if not name.strip():
            raise UserError("A name cannot be empty.")
        try:
            owners[people.add(Person(name.strip())) if new else people.find(name)] = None
        except UserError as error:
            raise UserError(f"{error} For a student who is new, add --new.") from error
    ids = platform_numbers.learn(handin, list(owners), store.register, people, store.name)
    store.decide("assign", handin, students=ids, run=store.register.runs)
    return f"{handin.file} is from {' and '.join(map(people.labels().__getitem__, owners))}."


def prefer(store: LessonStore, typed: str) -> str:
    handin = store.register.find(typed)
    if handin.fault or not handin.belongs_to:
        reason = handin.fault.message if handin.fault else "Say first whose it is: fairlab assign"
        raise UserError(f"{handin.file} cannot count. {reason}")
    store.register.runs += 1
    store.decide("prefer", handin, run=store.register.runs)
    return f"{handin.file} counts, until a new hand-in comes."


def remove(store: LessonStore, typed: str) -> str:
    store.decide("remove", handin := store.register.find(typed), run=store.register.runs)
    platform_numbers.forget(handin, store.register, store.people, store.name)
    return f"{handin.file} is ignored, in later downloads too. Assign it to bring it back."


def date(store: LessonStore, typed: str, codes: Sequence[str], *, rest: bool) -> str:
    try:
        when = moment(typed)
    except ValueError as error:
        raise UserError(f"The time must {error}, not {typed!r}.") from error
    if zone := settings_for(store.course, store.name).time_zone:
        when = when.astimezone(zone) if when.tzinfo else when.replace(tzinfo=zone)
    if not codes and not rest:
        raise UserError("Name the hand-ins, or add --rest for all whose lateness is in doubt.")
    named, rule = [store.register.find(code) for code in codes], rules_of(store).late_rule
    others = [
        handin
        for student in (students_in(store) if rest else ())
        for handin in student.handins
        if not handin.handed_in and handin.claim.system != CANVAS
        if not isinstance(rule, Deadline)
        or rule.judge(student.person, student.handins, handin).question
    ]
    for handin in (dated := dict.fromkeys([*named, *others])):
        store.decide("date", handin, time=when.isoformat(), in_bulk=handin not in named)
    return f"{counted(len(dated), 'hand-in')} came on {when:%F at %H:%M}."


def set_mark(
    store: LessonStore, name: str, item: str, typed: str | None, comment: str | None
) -> str:
    person = store.people.find(name)
    if item.casefold() in EXCUSES and typed is None:
        student = store.people.id_for(person, person.name)
        store.decisions.add(
            "excuse", student=student, is_excused=EXCUSES[item.casefold()], comment=comment
        )
        return f"{person.name} is {item.casefold().replace('-', ' ')} from {store.name}."
    part = _item_named(store, item)
    try:
        points = float((typed or "").replace(",", "."))
    except ValueError:
        points = math.nan
    if not 0 <= points <= part.points:
        raise UserError(f"After {part.id}, give a mark from 0 to {part.points:g}.")
    results = current_results(store)
    if not (result := next((r for r in results if r.person is person and r.handin), None)):
        raise UserError(f"{person.name} has no marked hand-in for {store.name}.")
    _give(
        store, result, part, {"points": points} | ({} if comment is None else {"comment": comment})
    )
    sharing = listed(r.label for r in results if r.handin is result.handin)
    return f"{part.id} has {points:g} of {part.points:g}, for {sharing}."


def accept(store: LessonStore, names: Sequence[str], *, as_ticked: bool) -> str:
    """Only what the last run showed is accepted, as a newer hold cannot have been seen."""
    named, seen = list(map(store.people.find, names)), holds_last_shown(store.paths.results)
    lines = []
    for result in (results := current_results(store)):
        holds = {token: hold for token, hold in result.holds.items() if token in seen}
        if holds and (result.person in named or not named):
            store.decisions.add("accept", student=result.id, holds=list(holds))
            lines += [f"Accepted for {result.label}: {hold.text}" for hold in holds.values()]
            ticked = [hold.test for hold in holds.values() if hold.test and as_ticked]
            for test in (_item_named(store, name) for name in ticked):
                _give(store, result, test, {"points": test.points})
                lines.append(f"{test.id} now has {test.points:g} of {test.points:g}.")
    whose = " of theirs" if named else ""
    if any(result.holds.keys() - seen for result in results):
        lines.append("Some holds had not been shown yet, so they stay. Read them below.")
    return "\n".join(lines) or f"No mark{whose} was waiting to be accepted."


def merge(course: Course, kept: str, other: str) -> tuple[str, Iterator[Summary]]:
    """Each lesson's results are brought up to date as its summary is asked for."""
    lessons = course.lessons()
    # Results of format 1 have records, but no register of hand-ins.
    signs = *course.root.glob("results/*/handins.json"), *course.root.glob("results/*/records")
    graded = sorted({path.parent.name for path in signs})
    names = [name for name in graded if name in lessons or split_sitting(name)[0] in lessons]
    # Results of format 1 name their people only once they have been opened.
    for name in names:
        with open_store(course, name):
            pass
    with only_grader(course.root):
        people = people_of(course)
        people.merge(person := people.find(kept), people.find(other))
        people.save()

    def updated() -> Iterator[Summary]:
        for name in names:
            with open_store(course, name) as store:
                yield update_results(store)

    return f"They are one person, {person.name}, in every lesson.", updated()


def _give(store: LessonStore, result: Result, part: Part, changes: dict[str, object]) -> None:
    assert result.handin
    item, seen = result.items[part.id], len(store.decisions)
    mark = HandMark(result.handin.id, part.id, item.key, changes, "fairlab set", seen=seen)
    mark = replace(mark, notebook=result.handin.digest)
    store.add_marks(replace(mark, out_of=part.points, automatic=item.automatic))


def _item_named(store: LessonStore, typed: str) -> Part:
    """By its id, or for a test by that of the answer which it marks."""
    scheme = store.scheme
    parts = {part.id: part for part in scheme.in_assignment("test", "written")}
    tests = [
        t for t in scheme.in_assignment("test") if (a := scheme.answer_before(t)) and a.id == typed
    ]
    if part := parts.get(typed) or (len(tests) == 1 and tests[0]):
        return part
    raise UserError(f"{store.name} has no item {typed!r}. {suggest(typed, [*parts, *EXCUSES])}")


def _states_of_candidates(store: LessonStore) -> dict[HandIn | None, str]:
    """No hand-in is run for this, so a choice that rests on their marks may have to stay open."""
    cache, rules, states = MarkCache(store), rules_of(store), dict[HandIn | None, str]()
    for student in students_in(store):
        own = list(candidates(student, rules, cache.get))
        if all(map(cache.get, own)):
            states[compute_result(student, rules, cache.get).handin] = "counts"
        else:
            states |= dict.fromkeys(own, "counts" if len(own) == 1 else "not marked yet")
    return states


def _state(handin: HandIn, states: Mapping[HandIn | None, str]) -> str:
    if handin.removed or not handin.belongs_to:
        return "removed" if handin.removed else "held back"
    return handin.fault.status if handin.fault else states.get(handin, "does not count")
