"""What the grader found in one hand-in."""

from dataclasses import dataclass, field

from helpers.exercises.cards import LABELS, Card
from helpers.grading.scheme import Part


@dataclass(frozen=True)
class Mark:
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
    """With a `fault`, which is a status and its cause, the hand-in could not be run."""

    notebook_digest: str = ""
    scheme_digest: str = ""
    marks: dict[str, Mark] = field(default_factory=dict)
    answers: dict[str, str] = field(default_factory=dict)
    # They are read from the hand-in when a page needs them, as a class's could fill the memory.
    pictures: dict[str, str] = field(default_factory=dict)
    predictions: dict[str, str | float] = field(default_factory=dict)
    # An investigation's plan and conclusion, by their exercises' names.
    decided: dict[str, dict[str, str]] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    fault: list[str] | None = None
    # Questions that the notebook never had, and blank ones with text beside them or elsewhere.
    absent: list[str] = field(default_factory=list)
    beside: list[str] = field(default_factory=list)
    borrowed: list[str] = field(default_factory=list)
    # For each test that passed in the student's notebook and fails here, the likely cause.
    ticked: dict[str, str] = field(default_factory=dict)
    # In a secret case, the name that the student typed in order to get their table.
    table_name: str = ""
