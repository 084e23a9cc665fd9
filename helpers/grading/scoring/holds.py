"""The marks that wait for `fairlab accept`, and how a total differs from the last one exported."""

import shlex
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from helpers.grading.json_files import digest
from helpers.grading.scoring.hand_marks import HandMark
from helpers.grading.scoring.results import Export, Result, Rules, Student
from helpers.grading.status import Status

# A scaled mark is rounded, which moves its share of the points a little.
_TOTAL_ROUNDING, _ITEM_ROUNDING = 0.001, 0.005


class Reason(NamedTuple):
    """Why a total changed. It needs acceptance if it lowers the total and nobody chose that."""

    text: str
    needs_acceptance: bool


def hold_for_acceptance(result: Result, student: Student, rules: Rules) -> None:
    # Each is named by what it is about, so that accepting one does not accept the next.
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
    if (before := student.exported) and not result.questions:
        now = _as_export(result, student, rules)
        reasons = list(_reasons(before, now, result, student))
        is_chosen = reasons and not any(reason.needs_acceptance for reason in reasons)
        if _falls(before, now) and not is_chosen:
            holds[before.number, now.total, now.most] = f"It would fall {now.change}"
    tokens = {digest(repr((student.id, what))): text for what, text in holds.items()}
    result.holds = {token: text for token, text in tokens.items() if token not in rules.accepted}
    if result.holds:
        command = f"fairlab accept {rules.scheme.name} {shlex.quote(student.id)}"
        other = " (or add --as-ticked, to give the points)" if result.record.ticked else ""
        result.questions += [*result.holds.values(), f"To let the mark stand: {command}{other}"]


def new_export(result: Result, student: Student, rules: Rules) -> Export | None:
    """What goes out in this run, unless it is what went out last."""
    before, now = student.exported, _as_export(result, student, rules)
    if before is None or before.total is None:
        return None if now.total is None else now
    if result.status in (Status.MISSING, Status.EXCUSED) and not before.withdrawn:
        # The total is kept, so that a lower one is still held if the student gets a total again.
        return replace(before, withdrawn=result.status, change=f"from {before} to {result.status}.")
    # A decision that changed nothing is noted too, or it would excuse the next fall.
    is_news = now != before or student.has_new_decision or _new_marks(before, result, student)
    return now if now.total is not None and is_news else None


def _new_marks(before: Export, result: Result, student: Student) -> list[HandMark]:
    return [mark for mark in student.marks_on(result.handin) if mark.number > before.number]


def _as_export(result: Result, student: Student, rules: Rules) -> Export:
    if result.total is None or result.handin is None:
        return Export(student.id, None)
    parts = {part: result.items[part.id] for part in rules.scheme.in_assignment("test", "written")}
    items = {part.id: [item.points, part.points, item.key] for part, item in parts.items()}
    handins, most = [handin.id for handin in student.handins], rules.scheme.most
    now = Export(
        student.id, result.total, most, result.handin.id, handins, result.late_penalty, items
    )
    if not (before := student.exported):
        return now
    if str(before) == str(now):
        return replace(now, change=before.withdrawn and f"from {before.withdrawn} to {now}.")
    why = ", and ".join(reason.text for reason in _reasons(before, now, result, student))
    return replace(now, change=f"from {before} to {now}" + (f", because {why}." if why else "."))


def _falls(before: Export, now: Export) -> bool:
    if now.total is None or before.total is None:
        return False
    share_gained = now.total / (now.most or 1) - before.total / (before.most or 1)
    return now.total < before.total or share_gained < -_TOTAL_ROUNDING


def _reasons(before: Export, now: Export, result: Result, student: Student) -> Iterator[Reason]:
    if before.total is None or result.handin is None:
        return
    is_theirs = not set(student.person.ids).isdisjoint(result.handin.belongs_to)
    # The student's own new work, or the instructor's decision about their hand-in or its date.
    is_chosen = (is_theirs and now.handin not in before.handins) or student.has_new_decision
    by_hand = {m.item for m in _new_marks(before, result, student) if set(m.changes) != {"comment"}}
    worth = [{name: most for name, (_, most, _) in each.items.items()} for each in (before, now)]
    if now.most != before.most:
        yield Reason(f"the lesson now has {now.most:g} points", True)
    elif worth[0] != worth[1]:
        yield Reason("the lesson's points are now divided differently", True)
    if is_another := now.handin != before.handin:
        yield Reason("another hand-in counts", not is_chosen)
    for name, (points, most, key) in now.items.items():
        was, was_most, was_key = before.items.get(name, (points, most, key))
        gain = points / (most or 1) - was / (was_most or 1)
        if abs(gain) > _ITEM_ROUNDING and name in by_hand:
            yield Reason(f"{name} was given {points:g} by hand", False)
        elif abs(gain) > _ITEM_ROUNDING and not (is_another and key != was_key):
            text = f"{name} was marked again, and has {points:g} where it had {was:g}"
            yield Reason(text, gain < 0)
    if abs(now.late_share - before.late_share) > _ITEM_ROUNDING:
        costs_more = now.late_penalty > before.late_penalty and now.late_share > before.late_share
        yield Reason(f"lateness costs {now.late_penalty:g}", costs_more and not is_chosen)
