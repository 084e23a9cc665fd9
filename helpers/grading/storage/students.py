"""Gathering what a lesson's stores say about each student, for the rules in `scoring`."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence

from helpers.grading.handins.groups import counts_for
from helpers.grading.handins.people import Person
from helpers.grading.handins.register import HandIn
from helpers.grading.scoring.hand_marks import HandMark
from helpers.grading.scoring.results import Export, Student
from helpers.grading.storage.decisions import Decision, fields_of
from helpers.grading.storage.downloads import taken_back
from helpers.grading.storage.store import ABOUT_HANDINS, LessonStore

# Those who get each hand-in's mark, by its id.
Members = Mapping[str, frozenset[Person]]


def students_in(store: LessonStore) -> list[Student]:
    """Everyone who is on the roster, or who has had a hand-in or an excuse."""
    members, handins = {}, defaultdict(list)
    undone = taken_back(store)
    gone = {h: h.owners for h in undone.values() if not store.register.with_id(h.id)}
    for handin, ids in (counts_for(store.register) | gone).items():
        members[handin.id] = frozenset(map(store.person, ids))
        for person in members[handin.id]:
            handins[person].append(handin)
    marks = _HandMarks(store, members, handins)
    excused = {store.person(d["student"]): d["is_excused"] for d in store.decisions.of("excuse")}
    exports, waiting, decisions = _last_exports(store), store.register.waiting(), defaultdict(list)
    for decision in store.decisions.of(*ABOUT_HANDINS, "nbgrader"):
        decisions[decision.get("handin") or decision["student"]].append(decision)

    def student(person: Person, label: str) -> Student:
        own, exported = handins.get(person, []), exports.get(person, [])
        subjects = [*person.ids, *(h.id for h in own), *(e.handin for e in exported)]
        about_them = [decision for subject in subjects for decision in decisions[subject]]
        # Someone with two ids keeps the one in this lesson's files. No mark depends on which.
        ids = sorted(person.ids, key=lambda own_id: not store.paths.record(own_id).is_file())
        shared = [handin for handin in own if len(members[handin.id]) > 1]
        left = {
            old.id
            for old in shared
            if any(new.arrival > old.arrival and members[new.id] != members[old.id] for new in own)
        }
        return Student(
            next(iter(ids), ""),
            label,
            person,
            handins=[handin for handin in own if not handin.removed],
            removed=[handin for handin in own if handin.removed],
            taken_back=undone.keys(),
            hand_marks=marks.given_on(own),
            is_excused=excused.get(person, False),
            exported=exported,
            decided=_choices_since(exported[-1], about_them, left) if exported else (),
            held_back=[h.file for h in waiting if set(h.suspects) & set(person.ids)],
            marks_by_handin={h: marks.carried_to(h) for h in own if shared},
        )

    known, labels = {*handins, *exports, *excused}, store.people.labels()
    return [student(p, label) for p, label in labels.items() if p.enrolled or p in known]


class _HandMarks:
    def __init__(
        self, store: LessonStore, members: Members, handins: Mapping[Person, Sequence[HandIn]]
    ) -> None:
        self._members, self._handins, self._marks = members, handins, defaultdict(list)
        for decision in store.decisions.of("mark"):
            self._marks[decision["handin"]].append(HandMark(**fields_of(decision)))
        assigned = {d["handin"]: d["number"] for d in store.decisions.of("assign")}
        # The number of the decision that first made each group, or first set a student apart.
        self._formed = {members.get(h): n for h, n in sorted(assigned.items(), key=lambda p: -p[1])}

    def given_on(self, handins: Iterable[HandIn]) -> list[HandMark]:
        return sorted((m for h in handins for m in self._marks[h.id]), key=lambda m: m.number)

    def carried_to(self, handin: HandIn) -> list[HandMark]:
        """A group has the marks that its members had when it was formed, and then its own.

        Until it has one of its own for an answer, it also takes those on sheets that were out.
        """
        group = self._members[handin.id]
        formed, has_own, carried = self._formed.get(group, math.inf), set(), []
        for mark in self.given_on({other for person in group for other in self._handins[person]}):
            is_own, answer = self._members[mark.handin] == group, (mark.item, mark.key)
            if is_own:
                has_own.add(answer)
            was_out = mark.is_from_a_sheet and mark.seen < formed
            if is_own or mark.number < formed or (was_out and answer not in has_own):
                carried.append(mark)
        return carried


def _last_exports(store: LessonStore) -> dict[Person, list[Export]]:
    by_id: dict[str, Decision] = {}
    for decision in store.decisions.of("export"):
        for replaced in (decision["student"], *decision.get("ids", ())):
            by_id.pop(replaced, None)
        by_id[decision["student"]] = decision
    last = defaultdict(list)
    for student, decision in by_id.items():
        last[store.person(student)].append(Export(**fields_of(decision)))
    return last


def _choices_since(
    export: Export, decisions: Sequence[Decision], left: Collection[str]
) -> set[tuple[str, str]]:
    """`date --rest` is left out, and so is `prefer` on a hand-in of a group that they have left."""
    newer = (d for d in decisions if d["number"] > export.number and not d.get("in_bulk"))
    choices = {(d["kind"], d.get("handin") or d["student"]) for d in newer}
    return choices - {("prefer", handin_id) for handin_id in left}
