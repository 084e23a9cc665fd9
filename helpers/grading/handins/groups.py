"""Groups, which the instructor makes by assigning one hand-in to several students."""

from helpers.grading.handins.people import People
from helpers.grading.handins.platforms import CANVAS, Claim
from helpers.grading.handins.register import HandIn, Register


def counts_for(register: Register) -> dict[HandIn, list[str]]:
    """The ids of those who get each hand-in's mark.

    A student's own counts for the group with which they were last assigned a hand-in, less any
    member who has been assigned one with other people, or alone, since then.
    """
    ids = {handin: handin.belongs_to for handin in register}
    assigned = _assigned(register)
    for handin in (h for h in register if h.owners and not h.assigned):
        earlier = [h for h in assigned if _came_first(h, handin)]
        latest = _latest_groups(earlier)
        if handin.owners[1:]:
            # It has the name of a group's file, to which a member may have been added since.
            same_name = (h.assigned for h in reversed(earlier) if h.claim == handin.claim)
            ids[handin] = next(same_name, handin.owners)
        elif group := latest.get(handin.owners[0]):
            ids[handin] = sorted(student for student in group if latest[student] == group)
    return ids


def group_with_claim(claim: Claim, register: Register, people: People) -> list[str]:
    """The group that was last given a file of this name, unless it has changed since."""
    # Canvas numbers a group's file for any one of its members.
    holder = people.with_number(CANVAS, claim.number) if claim.system == CANVAS else None

    def is_from_them(handin: HandIn) -> bool:
        is_members = holder and set(holder.ids) & set(handin.assigned)
        is_alike = (handin.claim.system, handin.claim.name) == (claim.system, claim.name)
        return handin.claim == claim or bool(is_alike and is_members)

    assigned = _assigned(register)
    group = next((h.assigned for h in reversed(assigned) if is_from_them(h)), [])
    latest = _latest_groups(assigned)
    is_together = all(latest[student] == set(group) for student in group)
    return group if claim.name and len(group) > 1 and is_together else []


def _assigned(register: Register) -> list[HandIn]:
    """From the first that was handed in. A removed one stays if a member had replaced it."""

    def was_replaced(old: HandIn) -> bool:
        own = (h for h in register if not h.assigned and set(h.owners) & set(old.assigned))
        chosen = (new for new in own if new.arrival > old.assigned_at or new.preferred_at)
        return any(_came_first(old, new) and new.arrival <= old.removed_at for new in chosen)

    assigned = (h for h in register if h.assigned and (not h.removed or was_replaced(h)))
    return sorted(assigned, key=lambda h: (h.arrival, h.sequence or 0, h.modified or 0))


def _came_first(one: HandIn, other: HandIn) -> bool:
    return other.follows(one) or (one.arrival < other.arrival and not one.follows(other))


def _latest_groups(assigned: list[HandIn]) -> dict[str, set[str]]:
    return {student: set(handin.assigned) for handin in assigned for student in handin.assigned}
