"""Students whose automatic marks are made up, so that the rules are tried with no course folder."""

from dataclasses import replace
from datetime import datetime
from zoneinfo import ZoneInfo

from helpers.course.settings import LessonSettings
from helpers.grading.handins.people import Person
from helpers.grading.handins.platforms import Claim
from helpers.grading.handins.register import HandIn
from helpers.grading.scheme import from_release
from helpers.grading.scoring.hand_marks import HandMark, key_of
from helpers.grading.scoring.lateness import Deadline
from helpers.grading.scoring.record import AutoMark, Record
from helpers.grading.scoring.results import Rules, Student
from helpers.grading.scoring.totals import compute_result
from helpers.paths import LESSONS

LESSON = "01_rates_not_counts"
SHIPPED = from_release(LESSONS / LESSON / f"{LESSON}.ipynb")
# It has 11 automatic points, and two questions of 3.
SCHEME = replace(SHIPPED, parts=[p for p in SHIPPED.parts if p.role != "test" or p.points <= 2])
PARTS = {part.id: part for part in SCHEME.parts}
TEST, QUESTION, OTHER = "selection_rate_check", "what_to_report", "two_true_claims"
DUE, ON_TIME, A_DAY_LATE = datetime(2025, 10, 24, 17), "2025-10-24T12:00", "2025-10-25T12:00"


def with_points(name, points, scheme=SCHEME):
    master = PARTS[name].master
    labels = master.metadata.nbgrader | {"points": points}
    master = type(master)(master | {"metadata": type(master)({"nbgrader": type(master)(labels)})})
    parts = [replace(part, master=master) if part.id == name else part for part in scheme.parts]
    return replace(scheme, parts=parts)


class Ada:
    """One student's term in one lesson. Each result that is asked for is exported."""

    def __init__(self, **rules):
        self.rules, self.person = Rules(SCHEME, **rules), Person("Ada", ["ada"])
        self.handins, self.records, self.marks = [], {}, []
        self.exported, self.decisions, self.facts = [], 0, {}

    def hand_in(self, text="First.", points=None, record=None, **about):
        """Full automatic marks but for `points`. The other question is left blank."""
        number = len(self.handins) + 1
        about = dict(digest=str(number), answered=9, arrival=number, owners=["ada"]) | about
        self.handins.append(handin := HandIn(Claim("ada"), f"{number}.ipynb", **about))
        marks = {test.id: AutoMark(test.points, "passed") for test in SCHEME.in_lesson("test")}
        marks |= {name: AutoMark(given, "wrong") for name, given in (points or {}).items()}
        answers = {QUESTION: text, "selection_rate": "def selection_rate(s): ..."}
        self.records[handin] = replace(Record(handin.digest, "", marks, answers), **record or {})
        return self

    def mark(self, item=QUESTION, source="Formgrader", seen=None, row="", **changes):
        handin, part = self.handins[-1], PARTS[item]
        record, self.decisions = self.records[handin], self.decisions + 1
        automatic = record.marks[item].points if item in record.marks else None
        key = key_of(part, SCHEME.answer_to(part, record.answers))
        seen = self.decisions - 1 if seen is None else seen
        about = dict(number=self.decisions, seen=seen, notebook=handin.digest, row=row)
        about |= dict(out_of=part.points, automatic=automatic)
        self.marks.append(HandMark(handin.id, item, key, changes, source, **about))
        return self

    def result(self, **rules):
        self.rules = replace(self.rules, **rules)
        known = self.handins, self.marks
        student = Student("ada", "Ada", self.person, *known, exported=self.exported, **self.facts)
        result = compute_result(student, self.rules, self.records.get)
        if result.export:
            self.decisions += 1
            self.exported = [replace(result.export, number=self.decisions)]
            self.facts.pop("decided", None)
        return result


def deadline(**rule):
    return Deadline("01", LessonSettings(time_zone=ZoneInfo("Europe/Berlin"), **rule), DUE, {})


def full_marks(**about):
    """14, as the other question is blank."""
    return Ada().hand_in(**about).mark(points=3)
