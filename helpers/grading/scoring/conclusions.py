"""Marking a secret case's conclusions. The key never enters a process with students' code."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from helpers.cases.definition import Case
from helpers.cases.tables import handle
from helpers.grading.handins.people import Person
from helpers.grading.scheme import Scheme
from helpers.grading.scoring.record import AutoMark, Record

_FILLER = {"the", "group", "intake", "answer", "claim", "claims", "s", "holds", "hold", "only"}
_NOTHING = ("none", "neither")
_LABEL = re.compile(r"^\s*#|:[\s*_`]*$")
_NO_CASE = "No case was made for this student. If they have two rows, use `fairlab merge`."
_NOT_THEIRS = "The name that you typed in `my_table` gives another student's table, not yours."


@dataclass(frozen=True)
class CaseKeys:
    """A table is drawn from the secret and from one of a person's `cases`."""

    case: Case
    secret: bytes
    # The tables that `my_table` has given for each name, by its `handle`.
    tables: Mapping[str, Sequence[str]]

    def table_of(self, person: Person, record: Record) -> str:
        analysed = self._analysed(person, record)
        return analysed if analysed in person.cases else person.case

    def is_anothers(self, person: Person, record: Record) -> bool:
        return self._analysed(person, record) not in (None, *person.cases)

    def _analysed(self, person: Person, record: Record) -> str | None:
        """If a new roster gave the typed name another table, the conclusions show which it was."""

        def fit(table: str) -> tuple[int, bool]:
            key, choices = self.case.key(self.secret, table), self.case.choices
            said = {name: choice_in(record.answers.get(name, ""), choices[name]) for name in key}
            return sum(said[name] == key[name] for name in key), table in person.cases

        return max(self.tables.get(handle(record.table_name), ()), key=fit, default=None)

    def mark(self, scheme: Scheme, person: Person, record: Record) -> dict[str, AutoMark]:
        """What cannot be read as one choice waits for a marker, who is told the key."""
        table, marks = self.table_of(person, record), {}
        key = self.case.key(self.secret, table) if table else {}
        for question in scheme.conclusions:
            name, text = question.id, record.answers[question.id]
            said = None if name in record.borrowed else choice_in(text, self.case.choices[name])
            if not text:
                marks[name] = AutoMark(None if name in record.absent else 0, "unanswered")
            elif not key or said is None:
                told = f"The key is: {key[name]}." if key else _NO_CASE
                marks[name] = AutoMark(None, "unanswered", told)
            elif said == key[name]:
                marks[name] = AutoMark(question.points, "passed")
            elif self.is_anothers(person, record):
                marks[name] = AutoMark(0, "wrong", _NOT_THEIRS, "used_another_table")
            else:
                mistake, message = self.case.diagnose(name, said, key)
                marks[name] = AutoMark(0, "wrong", message, mistake)
        return marks

    def figures(self, person: Person, record: Record) -> str:
        table = self.table_of(person, record)
        return self.case.figures(self.case.table(self.secret, table)) if table else _NO_CASE


def choice_in(text: str, choices: tuple[str, ...]) -> str | None:
    """The one choice that stands alone on a line. A heading or a label, as in "Group A:", is none.

    >>> choice_in("**Group b.**\\nIts gap is 21 points, and A's is 2.", ("none", "A", "B"))
    'B'
    """
    known = {choice.casefold(): choice for choice in choices}
    known |= {word: choice for choice in choices if choice in _NOTHING for word in _NOTHING}
    plain = (line for line in text.casefold().splitlines() if not _LABEL.search(line))
    lines = (set(re.findall(r"[^\W_]+", line)) - _FILLER for line in plain)
    found = {known.get(*words) for words in lines if len(words) == 1} - {None}
    return found.pop() if len(found) == 1 else None
