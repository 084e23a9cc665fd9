"""What the grader found in one hand-in, as it is written to cache/ and to records/."""

from dataclasses import dataclass, field

from helpers.exercises.cards import LABELS, Card
from helpers.grading.scheme import Part
from helpers.grading.status import Fault


@dataclass(frozen=True)
class AutoMark:
    """The automatic mark of one test, or None if only a person can give one.

    `mistake` is the row that it joins in the class report.
    """

    points: float | None
    status: str
    message: str = ""
    mistake: str = ""
    evidence: dict[str, str] = field(default_factory=dict)

    def card(self, test: Part) -> Card:
        heading = f"{LABELS[self.status]}: {test.title}"
        return Card(self.status, heading, self.message, self.evidence)


@dataclass
class Record:
    """With a `fault`, the hand-in could not be run."""

    notebook_digest: str = ""
    scheme_digest: str = ""
    marks: dict[str, AutoMark] = field(default_factory=dict)
    answers: dict[str, str] = field(default_factory=dict)
    # They are read from the hand-in when a page needs them, as a class's could fill the memory.
    pictures: dict[str, str] = field(default_factory=dict)
    predictions: dict[str, str | float] = field(default_factory=dict)
    # The student's plan and conclusion in each investigation, by their exercises' names.
    decided: dict[str, dict[str, str]] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    fault: Fault | None = None
    # The ids of questions, as in `Work`.
    absent: list[str] = field(default_factory=list)
    beside: list[str] = field(default_factory=list)
    borrowed: list[str] = field(default_factory=list)
    # For each test that passed in the student's notebook and fails here, the likely cause.
    ticked: dict[str, str] = field(default_factory=dict)
    # In a secret case, the name that the student typed in order to get their table.
    table_name: str = ""
