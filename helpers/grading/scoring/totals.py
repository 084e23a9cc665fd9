"""A student's result, worked out from their hand-ins, the automatic marks and the decisions."""

import shlex
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from helpers.grading.handins.register import HandIn
from helpers.grading.handins.which_counts import choose_handin
from helpers.grading.scheme import Part, Role, Scheme
from helpers.grading.scoring.attempts import credit_attempts
from helpers.grading.scoring.hand_marks import HandMark, ItemMark, combine, key_of
from helpers.grading.scoring.holds import held_ticks, hold_for_acceptance, new_export
from helpers.grading.scoring.lateness import Lateness
from helpers.grading.scoring.record import AutoMark, Record
from helpers.grading.scoring.results import Result, Rules, Student
from helpers.grading.status import Fault, Status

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
        result.status, result.notes = Status(fault.status), [fault.message]
    elif records:
        # The one whose total can come to most counts. In a tie, that is the least late.
        scored = [_score(student, rules, handin, record) for handin, record in records.items()]
        result, _ = max(reversed(scored), key=lambda pair: pair[1])
        _explain_choice(result, student, rules, record_of)
        hold_for_acceptance(result, student, rules)
        result.status = Status.TO_CHECK if result.questions else result.status
    elif student.handins and (fault := _fault_of(choose_handin(student.handins).latest, record_of)):
        result.status, result.notes = Status(fault.status), [fault.message]
    if student.is_excused:
        result.status, result.questions, result.holds = Status.EXCUSED, [], {}
    result.handins, result.has_had_a_group = student.handins, bool(student.marks_by_handin)
    result.export = new_export(result, student, rules)
    return result


def _score(student: Student, rules: Rules, handin: HandIn, record: Record) -> tuple[Result, float]:
    """The result if this hand-in counts, and its total if all that is undecided earns its most."""
    scheme, person = rules.scheme, student.person
    marks = record.marks | credit_attempts(scheme, record, rules.for_attempt)
    marks |= rules.keys.mark(scheme, person, record) if rules.keys else {}
    result = Result(student.label, Status.MARKED, person, student.id, handin=handin)
    result.record, result.notes = replace(record, marks=marks), [*handin.notes, *record.notes]
    by_hand = student.marks_on(handin)
    for part in scheme.in_assignment("test", "written", "answer"):
        result.items[part.id] = _item(scheme, part, result.record, by_hand)
    result.auto_points = _check_and_add_up(result, scheme, "test")
    result.written_points = _check_and_add_up(result, scheme, "written")
    extra = sum(item.extra or 0 for item in result.items.values())
    if extra > rules.most_extra_credit:
        result.questions.append(
            f"Extra credit of {extra:g} is over the {rules.most_extra_credit:g} that "
            "extra_credit in fairlab.toml allows. Change one or the other."
        )
        result.auto_points = result.written_points = None
    elif extra > 0:
        result.remarks.append(f"It includes extra credit of {extra:g}.")

    known = {part: result.items[part.id].points for part in scheme.in_assignment("test", "written")}
    earned = sum(points or 0 for points in known.values())
    undecided = [hold.test for hold in held_ticks(result, student, rules).values()]
    best = sum(p.points if own is None or p.id in undecided else own for p, own in known.items())
    late = rules.late_rule.judge(person, student.handins, handin)
    result.late_penalty = rules.late_rule.penalty(late, student.id, earned)
    _explain_lateness(result, handin, late)
    if None in (result.auto_points, result.written_points):
        result.status = Status.TO_MARK
    least_late = replace(late, question="")
    return result, round(best - rules.late_rule.penalty(least_late, student.id, best), 6)


def _item(scheme: Scheme, part: Part, record: Record, hand_marks: Sequence[HandMark]) -> ItemMark:
    answer = scheme.answer_to(part, record.answers)
    is_left_blank = not answer and not part.is_task and part.id not in record.absent
    automatic = record.marks.get(part.id, AutoMark(0 if is_left_blank else None, "")).points
    key, own = key_of(part, answer), (mark for mark in hand_marks if mark.item == part.id)
    # A change to the lesson can change how a notebook is read. That takes no mark away.
    given = [mark for mark in own if mark.key == key or mark.notebook == record.notebook_digest]
    return replace(combine(given, part.points, automatic), key=key)


def _check_and_add_up(result: Result, scheme: Scheme, role: Role) -> float | None:
    """None while an item has no usable mark. The instructor is asked about any that is amiss."""
    each, lesson = [], scheme.name
    for part in scheme.in_subtotal(role):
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
        late = rules.late_rule.judge(student.person, student.handins, choice.latest)
        why = f"{'may have been' if late.question else 'was'} late, and earns no more"
        why = why if choice.latest is choice.counted else "leaves most of its answers blank"
        fault = _fault_of(choice.latest, record_of)
        cause = fault.message if fault else f"{choice.latest.file} {why}."
        result.notes.insert(0, f"The earlier hand-in's marks stand. {cause}")
    elif (times := len({handin.digest for handin in student.handins})) > 1:
        result.remarks.append(f"Of {times} hand-ins, {counted.file} ({counted.code}) counts.")
    if not set(student.person.ids) & set(counted.belongs_to):
        result.remarks.append(f"{counted.file} is from another member of their group.")
    marked = dict.fromkeys(mark.item for mark in student.hand_marks if mark.item in result.items)
    if changed := [name for name in marked if not result.items[name].history]:
        result.remarks.append(f"Changed, and marked afresh: {', '.join(changed)}.")


def _is_too_slow(record: Record | None) -> bool:
    return bool(record and record.fault and record.fault.status == Status.TOO_SLOW)


def _fault_of(handin: HandIn, record_of: Records) -> Fault | None:
    return handin.fault or (record_of(handin) or Record()).fault
