"""Marks and comments that people gave. Each replaces only what its marker had seen.

So two marks that were given without sight of each other both stand, and dispute if they differ.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from typing import Any

from helpers.grading.handins.cells import single_spaced
from helpers.grading.json_files import digest
from helpers.grading.scheme import Part

FIELDS = ("points", "extra", "comment")
# How alike two comments must be, as one pair among many and as the only evidence.
_ALIKE, _NEARLY_THE_SAME = 0.6, 0.8


def key_of(part: Part, answer: str) -> str:
    """Names the text that a marker judged. In code, the spacing is part of it."""
    text = answer.strip() if part.released.is_code else single_spaced(answer)
    return digest(repr((text, None)))[:12]


def are_alike(comment: str, other: str, least: float = _ALIKE) -> bool:
    return SequenceMatcher(None, comment, other).ratio() >= least


def row_prefix(lesson: str, item: str, subject: str) -> str:
    """How a row's code starts. `subject` is a hand-in's id, or in format 2 a student's."""
    return f"q{digest(repr((lesson, item, subject)))[:8]}"


@dataclass(frozen=True)
class HandMark:
    """It is for that hand-in's owners, while the answer's text or the notebook is unchanged."""

    handin: str
    item: str
    key: str
    # New values for some of the FIELDS.
    changes: Mapping[str, Any]
    # The marker's file, or where else it was typed.
    source: str
    # Its place in the list of decisions, and that of the last one which its marker could see.
    number: int = 0
    seen: int = 0
    notebook: str = ""
    # The row of a sheet or of the gradebook in which it came.
    row: str = ""
    # The mark that was typed in that row of a sheet, even if it was not new.
    row_points: float | None = None
    # What the other comments in its file show: that it is another marker's, or which earlier files
    # it is a corrected copy of.
    by_another_marker: bool = False
    copy_of: Sequence[str] = ()
    # The item's points and its automatic mark at the time.
    out_of: float | None = None
    automatic: float | None = None

    @property
    def opinion(self) -> tuple[str, float | None]:
        """Ties a comment to its mark. The source is not enough, as two files may have one name."""
        return self.source, self.row_points

    @property
    def is_from_a_sheet(self) -> bool:
        """`row_prefix` starts with a letter that the id of a gradebook's row never has."""
        return self.row.startswith("q")

    def row_agrees_with(self, row_points: float | None) -> bool:
        """Whether its row has that mark, or either of the two is blank."""
        return None in (row_points, self.row_points) or row_points == self.row_points

    def points(self, most: float) -> float | None:
        """The same share, if the item's points have been changed since."""
        points = self.changes.get("points")
        is_scaled = points is not None and self.out_of and self.out_of != most
        return round(points * most / self.out_of, 2) if is_scaled else points  # type: ignore[operator]

    def corrects(self, earlier: "HandMark") -> bool:
        """Whether this is the same marker's comment, saved again. Two may share one sheet."""
        is_same = self.row and self.row == earlier.row and not self.by_another_marker
        if not is_same or not self.row_agrees_with(earlier.row_points):
            return False
        names = {re.sub(r"( ?\(\d+\))?\.\w+$", "", mark.source) for mark in (self, earlier)}
        new, old = (mark.changes["comment"] or "" for mark in (self, earlier))
        is_a_copy = not {earlier.source, *earlier.copy_of}.isdisjoint(self.copy_of)
        return is_a_copy or len(names) == 1 or are_alike(new, old, _NEARLY_THE_SAME)


@dataclass
class ItemMark:
    """How one test, question or answer cell of one student stands."""

    key: str = ""
    automatic: float | None = None
    manual: float | None = None
    extra: float | None = None
    comment: str = ""
    # The marks that dispute it, if there are any, with the one that is shown.
    disputed: list[HandMark] = field(default_factory=list)
    history: Sequence[HandMark] = ()

    @property
    def points(self) -> float | None:
        """None while it waits for a marker."""
        points = self.automatic if self.manual is None else self.manual
        return None if points is None or self.disputed else points + (self.extra or 0)


def combine(marks: Sequence[HandMark], most: float, automatic: float | None = None) -> ItemMark:
    """`marks` are all that were given to one answer, from the first to the last.

    Suppose that Ana gives 2 and Ben gives 3, on copies of one sheet. Neither saw the other's mark,
    so they dispute. A third marker who is shown both, and gives 3, replaces both.
    """
    # For each field, the marks whose value nobody has replaced yet.
    standing: dict[str, list[HandMark]] = {name: [] for name in FIELDS}
    for place, mark in enumerate(marks):
        if _corrects_what_was_overruled(mark, marks[:place], standing):
            continue
        seen = [m for m in standing["points"] if m.number <= mark.seen]
        if "points" in mark.changes and len({m.points(most) for m in seen}) > 1:
            # It settles a dispute, and a comment goes with the mark that it explained.
            upheld = {m.opinion for m in seen if m.points(most) == mark.points(most)}
            overruled = {m.opinion for m in seen} - upheld
            standing["comment"] = [m for m in standing["comment"] if m.opinion not in overruled]
        for name in mark.changes:
            unseen = [m for m in standing[name] if m.number > mark.seen]
            kept = [m for m in unseen if name != "comment" or not mark.corrects(m)]
            standing[name] = [*kept, mark]
    with_points = [mark for mark in standing["points"] if mark.points(most) is not None]
    item = ItemMark(automatic=automatic, history=marks)
    item.extra = standing["extra"][-1].changes["extra"] if standing["extra"] else None
    # In a dispute, the first mark is shown, with the comments of those who agree with it.
    disagreeing = {m.opinion for m in with_points if m.points(most) != with_points[0].points(most)}
    if with_points:
        item.manual = _unless_overtaken(with_points[0], most, automatic)
        item.disputed = with_points if disagreeing else []
    agreeing = (m for m in standing["comment"] if m.opinion not in disagreeing)
    texts = dict.fromkeys(m.changes["comment"] or "" for m in agreeing)
    whole = (text for text in texts if not any(text in other for other in texts.keys() - {text}))
    item.comment = "\n\n".join(whole)
    return item


def _corrects_what_was_overruled(
    mark: HandMark, earlier: Sequence[HandMark], standing: Mapping[str, Sequence[HandMark]]
) -> bool:
    """Whether it is only a new comment, in place of words or a mark that someone has replaced."""
    if set(mark.changes) != {"comment"}:
        return False
    own = [m for m in earlier if "comment" in m.changes and mark.corrects(m)]
    upheld = {m.changes["points"] for m in standing["points"]}
    has_lost_points = any(m.changes["points"] not in upheld for m in own if "points" in m.changes)
    had_words = any(m.changes["comment"] for m in own)
    return (has_lost_points or had_words) and not any(m in standing["comment"] for m in own)


def _unless_overtaken(mark: HandMark, most: float, automatic: float | None) -> float | None:
    """A mark that was raised by hand gives way once the automatic mark is higher still."""
    was_raised = mark.automatic is not None and mark.changes["points"] > mark.automatic
    return None if was_raised and (automatic or 0) > (mark.points(most) or 0) else mark.points(most)
