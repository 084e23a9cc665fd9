"""A student's result, worked out from their hand-ins, the automatic marks and the decisions."""

import shlex
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace

from helpers.grading.handins.people import Person
from helpers.grading.handins.register import HandIn, choose_handin
from helpers.grading.scheme import Part, Role, Scheme
from helpers.grading.scoring.attempts import credit_attempts
from helpers.grading.scoring.changes import Export, reasons
from helpers.grading.scoring.conclusions import CaseKeys
from helpers.grading.scoring.hand_marks import HandMark, ItemMark, combine, key_of
from helpers.grading.scoring.lateness import Deadline, Lateness, NbgraderRule
from helpers.grading.scoring.record import Mark, Record
from helpers.grading.status import Status
from helpers.grading.stored import digest


@dataclass(frozen=True)
class Rules:
    scheme: Scheme
    most_extra_credit: float = 2
    for_attempt: Collection[str] = ()
    # nbgrader's own rule holds where the settings give no due date.
    late_rule: Deadline | NbgraderRule = NbgraderRule()
    keys: CaseKeys | None = None
    # The tokens of the holds that the instructor has accepted.
    accepted: Collection[str] = ()


@dataclass(frozen=True)
class Student:
    """All that is known of one person in one lesson."""

    id: str
    label: str
    person: Person
    handins: Sequence[HandIn] = ()
    hand_marks: Sequence[HandMark] = ()
    is_excused: bool = False
    exported: Export | None = None
    # The instructor has since decided which of their hand-ins counts, or how late it was.
    has_new_decision: bool = False
    # The files without an owner that may be theirs.
    held_back: Sequence[str] = ()


@dataclass(eq=False)
class Result:
    """`person` is None for a hand-in that is held back."""

    label: str
    status: Status
    person: Person | None = None
    id: str = ""
    auto_points: float | None = None
    written_points: float | None = None
    late_penalty: float = 0
    lateness: str = ""
    notes: list[str] = field(default_factory=list)
    # Notes that are not for the student. While there is a question, nothing is exported.
    remarks: list[str] = field(default_factory=list)
    questions: list[str] = field(default_factory=list)
    # The questions that `fairlab accept` settles, by a token that names what is accepted.
    holds: dict[str, str] = field(default_factory=dict)
    handins: Sequence[HandIn] = ()
    # The hand-in that counts, and what it earned.
    handin: HandIn | None = None
    record: Record = field(default_factory=Record)
    items: dict[str, ItemMark] = field(default_factory=dict)
    # What goes out in this run, if it differs from what went out last.
    export: Export | None = None

    @property
    def total(self) -> float | None:
        earned = (self.auto_points or 0) + (self.written_points or 0)
        return (
            max(0, round(earned - self.late_penalty, 6)) if self.status == Status.MARKED else None
        )

    @property
    def note(self) -> str:
        return " ".join(filter(None, [*self.questions, *self.notes, self.lateness, *self.remarks]))


Records = Callable[[HandIn], Record | None]


def candidates(student: Student, rules: Rules, record_of: Records) -> Iterator[HandIn]:
    """The latest hand-in and, if it is late, the latest that is less late, and so on."""
    rest = [h for h in student.handins if not _is_too_slow(record_of(h))]
    while counted := choose_handin(rest).counted:
        yield counted
        late = rules.late_rule.judge(student.person, student.handins, counted)
        if counted.preferred_at:
            return
        rest = [h for h in rest if rules.late_rule.judge(student.person, student.handins, h) < late]


def compute_result(student: Student, rules: Rules, record_of: Records) -> Result:
    result = Result(student.label, Status.MISSING, student.person, student.id)
    records = {
        handin: record_of(handin) or Record() for handin in candidates(student, rules, record_of)
    }
    if fault := next((record.fault for record in records.values() if record.fault), None):
        result.status, result.notes = Status(fault[0]), [fault[1]]
    elif records:
        # An answer that waits for a marker is taken at its best, until it has been marked.
        scored = [_score(student, rules, handin, record) for handin, record in records.items()]
        result, _ = max(reversed(scored), key=lambda pair: pair[1])
        _explain_choice(result, student, rules, record_of)
        _hold_for_acceptance(result, student, rules)
    elif student.handins:
        status, cause = _fault_of(choose_handin(student.handins).latest, record_of) or ["", ""]
        result.status, result.notes = Status(status), [cause]
    if student.is_excused:
        result.status, result.questions, result.holds = Status.EXCUSED, [], {}
    result.handins = student.handins
    result.export = _to_export(result, student, rules)
    return result


def _score(student: Student, rules: Rules, handin: HandIn, record: Record) -> tuple[Result, float]:
    """The result if this hand-in counts, and the most that its total can come to."""
    scheme, person = rules.scheme, student.person
    marks = record.marks | credit_attempts(scheme, record, rules.for_attempt)
    marks |= rules.keys.mark(scheme, person, record) if rules.keys else {}
    result = Result(student.label, Status.MARKED, person, student.id, handin=handin)
    result.record, result.notes = replace(record, marks=marks), [*handin.notes, *record.notes]
    for part in scheme.graded("test", "written", "answer"):
        result.items[part.id] = _item(scheme, part, result.record, student.hand_marks)
    result.auto_points, result.written_points = (
        _sum(result, rules, r) for r in ("test", "written")
    )
    extra = sum(item.extra or 0 for item in result.items.values())
    if extra > rules.most_extra_credit:
        result.questions.append(
            f"Extra credit of {extra:g} is over the {rules.most_extra_credit:g} that "
            "extra_credit in fairlab.toml allows. Change one or the other."
        )
        result.auto_points = result.written_points = None
    elif extra > 0:
        result.remarks.append(f"It includes extra credit of {extra:g}.")

    known = {part: result.items[part.id].points for part in scheme.graded("test", "written")}
    earned = sum(points or 0 for points in known.values())
    best = earned + sum(part.points for part, points in known.items() if points is None)
    late = rules.late_rule.judge(person, student.handins, handin)
    result.late_penalty = rules.late_rule.penalty(late, student.id, handin, earned)
    _explain_lateness(result, handin, late)
    if None in (result.auto_points, result.written_points):
        result.status = Status.TO_MARK
    return result, best * (1 - late.percent / 100)


def _item(scheme: Scheme, part: Part, record: Record, hand_marks: Sequence[HandMark]) -> ItemMark:
    answer = scheme.answer_to(part, record.answers)
    is_left_blank = not answer and not part.is_task and part.id not in record.absent
    automatic = record.marks.get(part.id, Mark(0 if is_left_blank else None, "")).points
    key, own = key_of(part, answer), (mark for mark in hand_marks if mark.item == part.id)
    # A change to the lesson can change how a notebook is read. That takes no mark away.
    given = [mark for mark in own if mark.key == key or mark.notebook == record.notebook_digest]
    return replace(combine(given, part.points, automatic), key=key)


def _sum(result: Result, rules: Rules, role: Role) -> float | None:
    each, lesson = [], rules.scheme.name
    for part in rules.scheme.counted_as(role):
        item = result.items[part.id]
        to_mark = f"fairlab set {lesson} {shlex.quote(result.id)} {part.id} POINTS"
        is_possible = 0 <= (item.manual or 0) <= part.points and (item.points or 0) >= 0
        if item.disputed:
            marks = " but ".join(f"{m.points(part.points):g} in {m.source}" for m in item.disputed)
            result.questions.append(f"{part.id} has {marks}. To decide: fairlab sheets {lesson}")
        elif not is_possible:
            given = item.points if (item.points or 0) < 0 else item.manual
            result.questions.append(
                f"{part.id} has {given:g} of {part.points:g} points. To correct it: {to_mark}"
            )
        elif item.points is None and part.role == "test":
            result.questions.append(f"Ask for the lesson as it is now, or give a mark: {to_mark}")
        each.append(item.points if is_possible else None)
    return None if None in each else sum(points or 0 for points in each)


def _explain_lateness(result: Result, handin: HandIn, late: Lateness) -> None:
    result.lateness = late.reason
    if result.late_penalty:
        cost = f"That costs {result.late_penalty:g} of its points."
        result.lateness = f"{late.reason or 'It was late.'} {cost}"
    if late.question:
        result.questions.append(late.question)
    elif handin.late and not result.lateness:
        result.remarks.append("Canvas says that it was late.")


def _explain_choice(result: Result, student: Student, rules: Rules, record_of: Records) -> None:
    counted, choice = result.handin, choose_handin(student.handins)
    assert counted is not None
    result.questions += [f"{file} is held back, and may be theirs." for file in student.held_back]
    if choice.rival and choice.counted:
        both = " or ".join(f"{h.file} ({h.code})" for h in (choice.counted, choice.rival))
        result.questions.append(
            f"Which counts, {both}? To say: fairlab prefer {rules.scheme.name} CODE"
        )
    elif choice.latest.digest != counted.digest and not counted.preferred_at:
        why = (
            "was late, and earns no more"
            if choice.latest is choice.counted
            else "leaves most of its answers blank"
        )
        *_, cause = _fault_of(choice.latest, record_of) or [f"{choice.latest.file} {why}."]
        result.notes.insert(0, f"The earlier hand-in's marks stand. {cause}")
    elif (times := len({handin.digest for handin in student.handins})) > 1:
        result.remarks.append(f"Of {times} hand-ins, {counted.file} ({counted.code}) counts.")
    if not set(student.person.ids) & set(counted.students):
        result.remarks.append(f"{counted.file} is from another member of their group.")
    marked = dict.fromkeys(mark.item for mark in student.hand_marks if mark.item in result.items)
    if changed := [name for name in marked if not result.items[name].history]:
        result.remarks.append(f"Changed, and marked afresh: {', '.join(changed)}.")


def _hold_for_acceptance(result: Result, student: Student, rules: Rules) -> None:
    holds: dict[tuple[object, ...], str] = {}
    for test, cause in result.record.ticked.items():
        if (item := result.items[test]).manual is None:
            holds[test, item.key] = f"{test} passed in their notebook, but not in marking. {cause}"
    if rules.keys and rules.keys.is_anothers(student.person, result.record):
        name = result.record.table_name
        holds[name,] = (
            f"They analysed the table of {name!r}, and are marked against their own. If that is "
            "the same student, use `fairlab merge`."
        )
    if student.exported and not result.questions:
        now = _as_export(result, student, rules)
        if now.is_below(student.exported) and any(_reasons(now, result, student).values()):
            holds[student.exported.number, now.total, now.most] = (
                f"It would fall {_change(now, result, student)}"
            )
    tokens = {digest(repr((student.id, what))): text for what, text in holds.items()}
    result.holds = {token: text for token, text in tokens.items() if token not in rules.accepted}
    if result.holds:
        command = f"fairlab accept {rules.scheme.name} {shlex.quote(student.id)}"
        other = " (or add --as-ticked, to give the points)" if result.record.ticked else ""
        result.questions += [*result.holds.values(), f"To let the mark stand: {command}{other}"]
    if result.questions:
        result.status = Status.TO_CHECK


def _to_export(result: Result, student: Student, rules: Rules) -> Export | None:
    before, now = student.exported, _as_export(result, student, rules)
    if result.status in (Status.MISSING, Status.EXCUSED) and before and before.total is not None:
        return replace(now, change=f"from {before} to {result.status}.")
    if now.total is None or (before and replace(before, change="", number=0) == now):
        return None
    if before and str(before) != str(now):
        return replace(now, change=_change(now, result, student))
    return now


def _as_export(result: Result, student: Student, rules: Rules) -> Export:
    if result.total is None or result.handin is None:
        return Export(student.id, None)
    parts = {part: result.items[part.id] for part in rules.scheme.graded("test", "written")}
    items = {part.id: [item.points, part.points, item.key] for part, item in parts.items()}
    handins = [handin.id for handin in student.handins]
    most = rules.scheme.most
    return Export(
        student.id, result.total, most, result.handin.id, handins, result.late_penalty, items
    )


def _reasons(now: Export, result: Result, student: Student) -> dict[str, bool]:
    before, handin = student.exported, result.handin
    assert before and handin
    is_own = handin.id not in before.handins and bool(
        set(student.person.ids) & set(handin.students)
    )
    new_marks = (mark for mark in student.hand_marks if mark.number > before.number)
    by_hand = {mark.item for mark in new_marks if mark.changes.keys() - {"comment"}}
    return reasons(before, now, by_hand, is_chosen=is_own or student.has_new_decision)


def _change(now: Export, result: Result, student: Student) -> str:
    is_first = student.exported is None or student.exported.total is None
    why = "" if is_first else ", and ".join(_reasons(now, result, student))
    return f"from {student.exported} to {now}" + (f", because {why}." if why else ".")


def _is_too_slow(record: Record | None) -> bool:
    return bool(record and record.fault and record.fault[0] == Status.TOO_SLOW)


def _fault_of(handin: HandIn, record_of: Records) -> list[str] | None:
    return handin.fault or (record_of(handin) or Record()).fault
