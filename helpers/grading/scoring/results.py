"""What goes into one student's result, and what comes out. `totals.py` works it out."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from helpers.grading.handins.people import Person
from helpers.grading.handins.register import HandIn
from helpers.grading.scheme import Scheme
from helpers.grading.scoring.conclusions import CaseKeys
from helpers.grading.scoring.hand_marks import HandMark, ItemMark
from helpers.grading.scoring.lateness import Deadline, NbgraderRule
from helpers.grading.scoring.record import Record
from helpers.grading.status import Status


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
class Export:
    """A student's total as it went out."""

    student: str
    total: float | None
    most: float = 0
    handin: str = ""
    # All that they had handed in by then.
    handins: Sequence[str] = ()
    # The run in which the last of those came, or came again.
    arrival: int | None = None
    late_penalty: float = 0
    # Each item's points, what those were out of, and its answer's key.
    items: Mapping[str, Sequence] = field(default_factory=dict)
    # All of their ids, so that it replaces an export from before two students were merged.
    ids: Sequence[str] = ()
    # The student's status, once that has taken this total out of the exports.
    withdrawn: str = ""
    # How it differed from the export before it.
    change: str = field(default="", compare=False)
    number: int = field(default=0, compare=False)

    def __str__(self) -> str:
        return "no mark" if self.total is None else f"{self.total:g} of {self.most:g}"

    @property
    def late_share(self) -> float:
        return self.late_penalty and self.late_penalty / ((self.total or 0) + self.late_penalty)


class Hold(NamedTuple):
    text: str
    # The test that passed in the student's notebook, if that is the reason.
    test: str = ""


@dataclass(frozen=True)
class Student:
    """All that is known of one person in one lesson."""

    id: str
    label: str
    person: Person
    handins: Sequence[HandIn] = ()
    hand_marks: Sequence[HandMark] = ()
    is_excused: bool = False
    # The last total that went out. Two students who have just been merged may have one each.
    exported: Sequence[Export] = ()
    # What was decided since that export: each kind, with the id of its hand-in or student.
    decided: Collection[tuple[str, str]] = ()
    # The files without an owner that may be theirs.
    held_back: Sequence[str] = ()
    # If they have been in a group, the marks that may be for each hand-in's answers.
    marks_by_handin: Mapping[HandIn | None, Sequence[HandMark]] = field(default_factory=dict)
    # These never count, but their hand marks hold for the same text in another hand-in.
    removed: Sequence[HandIn] = ()
    # The ids of the lesson's hand-ins that an undo has taken back, even if they have come again.
    taken_back: Collection[str] = ()

    def marks_on(self, handin: HandIn | None) -> Sequence[HandMark]:
        return self.marks_by_handin.get(handin, self.hand_marks)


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
    # The student sees the notes. Only the instructor sees the remarks.
    notes: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    # What the instructor must decide before a total can be exported.
    questions: list[str] = field(default_factory=list)
    # The questions that `fairlab accept` settles, by a token that names what is accepted.
    holds: dict[str, Hold] = field(default_factory=dict)
    handins: Sequence[HandIn] = ()
    has_had_a_group: bool = False
    # The hand-in that counts, and what it earned.
    handin: HandIn | None = None
    record: Record = field(default_factory=Record)
    items: dict[str, ItemMark] = field(default_factory=dict)
    # What goes out in this run, if it or a decision about the student is new.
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
