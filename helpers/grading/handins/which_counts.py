"""Which of one student's hand-ins counts, if none is late. `scoring/totals.py` adds lateness."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from helpers.grading.handins.register import CLOCK_SLACK, HandIn


@dataclass(frozen=True)
class HandInChoice:
    """`rival` is another hand-in that may be the one meant, so the instructor must choose."""

    handins: Sequence[HandIn]
    counted: HandIn | None = None
    rival: HandIn | None = None

    @property
    def latest(self) -> HandIn:
        return _latest(self.handins)[0]


def choose_handin(handins: Sequence[HandIn]) -> HandInChoice:
    """The latest hand-in counts, unless it cannot be read or has lost most of the answers."""
    readable = [handin for handin in handins if not handin.fault]
    if not readable:
        return HandInChoice(handins)
    most = max(handin.answered for handin in readable)
    worked = [handin for handin in readable if 2 * handin.answered >= most]
    preferred = max(readable, key=lambda handin: handin.preferred_at or 0)
    if preferred.preferred_at:
        since = [
            h for h in worked if h.arrival > preferred.preferred_at and not preferred.follows(h)
        ]
        worked = since or [preferred]
    counted, rivals = _latest(worked)
    # A member's own file that was there when the group was made may be only a draft.
    rivals += [
        h
        for h in worked
        if h.assigned[1:] and h.assigned_at >= counted.arrival and not counted.assigned
        if h.claim.name != counted.claim.name and h.digest != counted.digest
    ]
    return HandInChoice(handins, counted, next(iter(rivals), None))


def _latest(handins: Sequence[HandIn]) -> tuple[HandIn, list[HandIn]]:
    unfollowed = [h for h in handins if not any(other.follows(h) for other in handins)] or handins
    last = max(unfollowed, key=lambda h: (h.arrival, h.modified or 0, h.answered))

    def may_be_later(other: HandIn) -> bool:
        if other.claim.system == last.claim.system:
            if other.modified is None and last.modified and other.came_before:
                return last.modified + CLOCK_SLACK < other.came_before
            return other.arrival == last.arrival and None in (other.modified, last.modified)
        # A platform's file bears the time of the download, which says little of when it was sent.
        typed = last.handed_in.timestamp() if last.dated_by_hand and last.handed_in else math.inf
        was_downloaded_since = other.is_newer_than(last) or (other.modified or 0) > typed
        return bool(last.claim.system) or was_downloaded_since

    return last, [h for h in unfollowed if h.digest != last.digest and may_be_later(h)]
