"""Groups, which the instructor makes by assigning one hand-in to several students."""

from helpers.grading.handins.platforms import Claim
from helpers.grading.handins.register import HandIn, Register


def counts_for(register: Register) -> dict[HandIn, list[str]]:
    """The ids of those who get each hand-in's mark.

    A student's own counts for the group with which they were last assigned a hand-in, less any
    member who has been assigned one with other people, or alone, since then.
    """
    ids = {handin: handin.belongs_to for handin in register}
    assigned = _assigned(register)
    for handin in (h for h in register if h.owners and not h.assigned):
        earlier = [h for h in assigned if _was_in_force(h, handin)]
        latest = _latest_groups(earlier)
        if handin.owners[1:]:
            # It has the name of a group's file, to which a member may have been added since.
            same_name = (h.assigned for h in reversed(earlier) if h.claim == handin.claim)
            ids[handin] = next(same_name, handin.owners)
        elif group := latest.get(handin.owners[0]):
            ids[handin] = sorted(student for student in group if latest[student] == group)
    return ids


def group_with_claim(claim: Claim, register: Register) -> list[str]:
    """The group that was last given a file of this name, unless it has changed since."""
    assigned = [handin for handin in _assigned(register) if not handin.removed]
    group = next((h.assigned for h in reversed(assigned) if h.claim == claim), [])
    latest = _latest_groups(assigned)
    is_together = all(latest[student] == set(group) for student in group)
    return group if claim.name and len(group) > 1 and is_together else []


def _assigned(register: Register) -> list[HandIn]:
    """From the first that was handed in."""
    assigned = (handin for handin in register if handin.assigned)
    return sorted(assigned, key=lambda h: (h.arrival, h.sequence or 0, h.modified or 0))


def _was_in_force(assigned: HandIn, handin: HandIn) -> bool:
    """Whether it came before the hand-in, and had not been removed by then."""
    came_first = assigned.arrival < handin.arrival and not assigned.follows(handin)
    was_kept = not assigned.removed or assigned.removed_at >= handin.arrival
    return (came_first or handin.follows(assigned)) and was_kept


def _latest_groups(assigned: list[HandIn]) -> dict[str, set[str]]:
    return {student: set(handin.assigned) for handin in assigned for student in handin.assigned}
