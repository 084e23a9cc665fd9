"""Gathering what a lesson's stores say about each student, for the rules in `scoring`."""

from collections import defaultdict

from helpers.grading.handins.groups import counts_for
from helpers.grading.handins.people import Person
from helpers.grading.handins.register import HandIn
from helpers.grading.scoring.hand_marks import HandMark
from helpers.grading.scoring.results import Export, Student
from helpers.grading.storage.decisions import fields_of
from helpers.grading.storage.store import ABOUT_HANDINS, LessonStore


def students_in(store: LessonStore) -> list[Student]:
    """Everyone who is on the roster, or who has had a hand-in or an excuse."""
    decisions, waiting = store.decisions, store.register.waiting()
    members = {h: set(map(store.person, ids)) for h, ids in counts_for(store.register).items()}
    handins: dict[Person, list[HandIn]] = defaultdict(list)
    for handin, people in members.items():
        for person in people:
            handins[person].append(handin)
    marks_on = defaultdict(list)
    for decision in decisions.of("mark"):
        marks_on[decision["handin"]].append(HandMark(**fields_of(decision)))
    marks = {p: [mark for h in own for mark in marks_on[h.id]] for p, own in handins.items()}
    excused = {store.person(d["student"]): d["is_excused"] for d in decisions.of("excuse")}
    exported = {store.person(d["student"]): d for d in decisions.of("export")}
    # A date that was given to many hand-ins at once is no decision about one student.
    singly = (d for d in decisions.of(*ABOUT_HANDINS, "nbgrader") if not d.get("in_bulk"))
    decided = {d.get("handin") or d["student"]: d["number"] for d in singly}

    def student(person: Person, label: str) -> Student:
        own, last = handins[person], exported.get(person)
        export = Export(**fields_of(last)) if last else None
        subjects = [*person.ids, *(h.id for h in own), *(export.handins if export else ())]
        last_decided = max((decided.get(subject, 0) for subject in subjects), default=0)
        # Someone with two ids keeps the one in this lesson's files. No mark depends on which.
        ids = sorted(person.ids, key=lambda own_id: not store.paths.record(own_id).is_file())
        return Student(
            next(iter(ids), ""),
            label,
            person,
            handins=[handin for handin in own if not handin.removed],
            hand_marks=marks.get(person, []),
            is_excused=excused.get(person, False),
            exported=export,
            has_new_decision=export is not None and last_decided > export.number,
            held_back=[h.file for h in waiting if set(h.suspects) & set(person.ids)],
            partners_marks={h: [m for p in members[h] - {person} for m in marks[p]] for h in own},
        )

    known = {*handins, *exported, *excused}
    labels = store.people.labels().items()
    return [student(p, label) for p, label in labels if p.enrolled or p in known]
