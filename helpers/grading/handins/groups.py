"""Groups, which the instructor makes by assigning one hand-in to several students."""

from helpers.grading.handins.platforms import Claim
from helpers.grading.handins.register import HandIn, Register


def counts_for(register: Register) -> dict[HandIn, list[str]]:
    """The ids of those who get each hand-in's mark.

    A student's own counts for the group with which they were last assigned a hand-in, less any
    member who has been assigned one with other people, or alone, since then.
    """
    ids = {handin: handin.belongs_to for handin in register}
    assigned = {run: _assigned_before(run, register) for run in {h.arrival for h in register}}
    for handin in (h for h in register if len(h.owners) == 1 and not h.assigned):
        latest = _latest_groups([h for h in assigned[handin.arrival] if not h.follows(handin)])
        if group := latest.get(handin.owners[0]):
            ids[handin] = sorted(student for student in group if latest[student] == group)
    return ids


def group_with_claim(claim: Claim, register: Register) -> list[str]:
    """The group that was last given a file of this name, unless it has changed since."""
    assigned = _assigned_before(register.runs + 1, register)
    group = next((h.assigned for h in reversed(assigned) if h.claim == claim), [])
    latest = _latest_groups(assigned)
    is_together = all(latest[student] == set(group) for student in group)
    return group if claim.name and len(group) > 1 and is_together else []


def _assigned_before(run: int, register: Register) -> list[HandIn]:
    """Those that came before that run, and had not been removed by then, from the first."""
    earlier = (h for h in register if h.assigned and h.arrival < run)
    kept = (h for h in earlier if not h.removed or h.removed_at >= run)
    return sorted(kept, key=lambda h: (h.arrival, h.sequence or 0, h.modified or 0))


def _latest_groups(assigned: list[HandIn]) -> dict[str, set[str]]:
    return {student: set(handin.assigned) for handin in assigned for student in handin.assigned}
