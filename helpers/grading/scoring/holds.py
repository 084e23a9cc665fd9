"""The marks that wait for `fairlab accept`, and how a total differs from the last one exported."""

import shlex
from collections.abc import Iterator
from dataclasses import replace
from math import isclose
from typing import NamedTuple

from helpers.grading.json_files import digest
from helpers.grading.scoring.hand_marks import ItemMark, combine
from helpers.grading.scoring.results import Export, Hold, Result, Rules, Student
from helpers.grading.status import Status

# A scaled mark is rounded, which moves its share of the points a little.
_TOTAL_ROUNDING, _ITEM_ROUNDING = 0.001, 0.005


class Reason(NamedTuple):
    """Why a total changed, and whether a fall for this reason must be accepted."""

    text: str
    needs_acceptance: bool


def held_ticks(result: Result, student: Student, rules: Rules) -> dict[str, Hold]:
    """The tests that passed only in the notebook, and about which nobody has decided."""
    holds = {}
    for test, cause in result.record.ticked.items():
        token = _token(student, test, result.items[test].key)
        if result.items[test].manual is None and token not in rules.accepted:
            holds[token] = Hold(
                f"{test} passed in their notebook, but not in marking. {cause}", test
            )
    return holds


def hold_for_acceptance(result: Result, student: Student, rules: Rules) -> None:
    holds = held_ticks(result, student, rules)
    other = " (or add --as-ticked, to give the points)" if holds else ""
    if rules.keys and rules.keys.is_anothers(student.person, result.record):
        name = result.record.table_name
        holds[_token(student, name)] = Hold(
            f"They analysed the table of {name!r}, and are marked against their own. If that is "
            "the same student, use `fairlab merge`."
        )
    if (before := _last_export(result, student)) and not result.questions:
        now = _as_export(result, student, rules)
        reasons = list(_reasons(before, now, result, student))
        # A fall for which no reason can be found is held too.
        is_explained = reasons and not any(reason.needs_acceptance for reason in reasons)
        if _falls(before, now) and not is_explained:
            token = _token(student, before.number, now.total, now.most)
            holds[token] = Hold(f"It would fall {now.change}")
    result.holds = {token: hold for token, hold in holds.items() if token not in rules.accepted}
    if result.holds:
        command = f"fairlab accept {rules.scheme.name} {shlex.quote(student.id)}"
        result.questions += [hold.text for hold in result.holds.values()]
        result.questions.append(f"To let the mark stand: {command}{other}")


def new_export(result: Result, student: Student, rules: Rules) -> Export | None:
    """What to record of this run's total. None if neither it nor any decision is new."""
    before, now = _last_export(result, student), _as_export(result, student, rules)
    if before is None or before.total is None:
        return None if now.total is None else now
    if result.status in (Status.MISSING, Status.EXCUSED) and not before.withdrawn:
        # The total is kept, so that a lower one is still held if the student gets a total again.
        change = f"from {before} to {result.status}."
        return replace(before, ids=student.person.ids, withdrawn=result.status, change=change)
    # A decision that changed nothing is noted too, or it would excuse the next fall.
    has_new_mark = any(mark.number > before.number for mark in student.marks_on(result.handin))
    is_news = now != before or student.decided or has_new_mark
    return now if now.total is not None and is_news else None


def _token(student: Student, *about: object) -> str:
    """Names what a hold is about, so that accepting one does not accept the next."""
    return digest(repr((student.id, about)))


def _last_export(result: Result, student: Student) -> Export | None:
    """Of two from before a merge, the one whose hand-in has stopped counting."""
    counted = result.handin and result.handin.id
    return max(student.exported, key=lambda e: (e.handin != counted, e.total or 0), default=None)


def _as_export(result: Result, student: Student, rules: Rules) -> Export:
    if result.total is None or result.handin is None:
        return Export(student.id, None)
    parts = {part: result.items[part.id] for part in rules.scheme.in_assignment("test", "written")}
    now = Export(
        student.id,
        result.total,
        rules.scheme.most,
        result.handin.id,
        handins=[handin.id for handin in student.handins],
        arrival=max(handin.arrival for handin in student.handins),
        late_penalty=result.late_penalty,
        items={part.id: [item.points, part.points, item.key] for part, item in parts.items()},
        ids=student.person.ids,
    )
    if not (before := _last_export(result, student)):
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
    """A change that the student or the instructor made on purpose needs no acceptance."""
    if before.total is None or result.handin is None:
        return
    is_not_a_partners = not set(student.person.ids).isdisjoint(result.handin.belongs_to)
    came_again = before.arrival is not None and result.handin.arrival > before.arrival
    is_new = now.handin not in before.handins or came_again
    # A download that is given again, or in place of a wrong one, is not the student's own change.
    gone = {before.handin} - {handin.id for handin in student.handins}
    follows_an_undo = any(each in student.taken_back for each in (now.handin, *gone))
    is_own_new_work = is_not_a_partners and is_new and not follows_an_undo
    # A lower hand mark on a late hand-in can make an earlier one count.
    regraded = (m for m in student.hand_marks if m.number > before.number and "points" in m.changes)
    either = before.handin, now.handin
    was_acted_on = any(subject in either for _, subject in student.decided)
    was_acted_on = was_acted_on or any(mark.handin == before.handin for mark in regraded)
    is_switch_deliberate = now.handin != before.handin and (is_own_new_work or was_acted_on)
    is_redated = any(k == "nbgrader" or (k, s) == ("date", now.handin) for k, s in student.decided)
    worth = [{name: most for name, (_, most, _) in each.items.items()} for each in (before, now)]
    if now.most != before.most:
        yield Reason(f"the lesson now has {now.most:g} points", True)
    elif worth[0] != worth[1]:
        yield Reason("the lesson's points are now divided differently", True)
    if is_another := now.handin != before.handin:
        yield Reason("another hand-in counts", not is_switch_deliberate)
    for name, (points, most, key) in now.items.items():
        was, was_most, was_key = before.items.get(name, (points, most, key))
        gain = points / (most or 1) - was / (was_most or 1)
        if abs(gain) > _ITEM_ROUNDING and _is_by_hand(result.items[name], was, before.number):
            yield Reason(f"{name} was given {points:g} by hand", False)
        elif abs(gain) > _ITEM_ROUNDING and not (is_another and key != was_key):
            text = f"{name} was marked again, and has {points:g} where it had {was:g}"
            yield Reason(text, gain < 0)
    if abs(now.late_share - before.late_share) > _ITEM_ROUNDING:
        costs_more = now.late_penalty > before.late_penalty and now.late_share > before.late_share
        is_deliberate = is_switch_deliberate or is_redated
        yield Reason(f"lateness costs {now.late_penalty:g}", costs_more and not is_deliberate)


def _is_by_hand(item: ItemMark, was: float, since: int) -> bool:
    """Whether it has a new hand mark, or new extra credit that accounts for all of the change."""
    if any("points" in mark.changes for mark in item.history if mark.number > since):
        return True
    extra_then = combine([mark for mark in item.history if mark.number <= since], 0).extra
    return isclose((item.points or 0) - was, (item.extra or 0) - (extra_then or 0))
