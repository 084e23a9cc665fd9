"""What is kept about one lesson or sitting: the class, what came in, and what was decided."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

from nbgrader.coursedir import CourseDirectory

from helpers.course.config import load_config
from helpers.course.folder import Course
from helpers.errors import UserError
from helpers.grading.handins.cells import read_cells
from helpers.grading.handins.matching import match
from helpers.grading.handins.people import People, Person
from helpers.grading.handins.register import HandIn, Register
from helpers.grading.handins.work import Work
from helpers.grading.json_files import digest
from helpers.grading.scheme import from_course
from helpers.grading.scoring.hand_marks import HandMark
from helpers.grading.scoring.results import Result
from helpers.grading.storage.decisions import Decision, Decisions, Kind
from helpers.grading.storage.paths import ResultPaths

ABOUT_HANDINS: tuple[Kind, ...] = ("assign", "prefer", "remove", "date")


def lost(path: Path) -> UserError:
    return UserError(
        f"{path} is missing, damaged or older than the other results. No mark was changed. "
        "Restore it, or else all of results/, from your latest backup."
    )


@contextmanager
def only_grader(course_root: Path) -> Iterator[None]:
    with closing(sqlite3.connect(course_root / "gradebook.db.lock", timeout=0)) as lock:
        try:
            # A lock that the system lifts if the grader is killed, on every platform.
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            raise UserError("Another `fairlab` command is marking in this folder.") from error
        yield


def people_of(course: Course) -> People:
    path = course.root / "results" / "people.json"
    people, lessons = People(path), map(Decisions, path.parent.glob("*/decisions.json"))
    is_older = any(people.revision < own.last("stored").get("people", 0) for own in lessons)
    if is_older or (not path.is_file() and any(path.parent.glob("*/handins.json"))):
        raise lost(path)
    return people


class LessonStore:
    def __init__(self, course: Course, name: str) -> None:
        self.course, self.config, self.name = course, load_config(course), name
        self.scheme = from_course(course, name, self.config)
        self.paths = ResultPaths(CourseDirectory(config=self.config), name, self.scheme.lesson)
        self.people, self.register = people_of(course), Register(self.paths.results)
        self.decisions = Decisions(self.paths.results / "decisions.json")
        self.apply_decisions()

    def apply_decisions(self) -> None:
        for decision in self.decisions.of(*ABOUT_HANDINS):
            self._apply(decision)

    def require_whole(self) -> None:
        """Each store notes how far the others had got, so that an older copy of one is noticed."""
        if self.register.runs < self.decisions.last("stored").get("runs", 0):
            raise lost(self.paths.results / "handins.json")
        if len(self.decisions) < (self.register.decisions_seen or 0):
            raise lost(self.paths.results / "decisions.json")

    def save(self) -> None:
        """In an order that `require_whole` accepts, wherever it is interrupted."""
        self.people.save()
        self.register.save()
        reached = {"people": self.people.revision, "runs": self.register.runs}
        if not reached.items() <= self.decisions.last("stored").items():
            self.decisions.add("stored", **reached)
        self.decisions.save()
        if self.register.decisions_seen != len(self.decisions):
            self.register.decisions_seen = len(self.decisions)
            self.register.save()

    def record_totals(self, results: Iterable[Result]) -> None:
        for export in filter(None, (result.export for result in results)):
            self.decisions.add("export", **vars(export))
        self.save()

    def decide(self, kind: Kind, handin: HandIn, **fields: Any) -> None:
        self.decisions.add(kind, handin=handin.id, **fields)
        self._apply(self.decisions.last(kind))

    def add_marks(self, *marks: HandMark) -> int:
        """Returns how many were new. What the same row has said before is not said again."""
        earlier, count = self.decisions.of("mark"), len(self.decisions)
        for mark in marks:
            # The same comment beside another mark is new, as it stays if that mark is upheld.
            same_row = (m for m in earlier if mark.row and m["row"] == mark.row)
            alike = (m for m in same_row if mark.row_agrees_with(m.get("row_points")))
            said = [pair for m in alike for pair in m["changes"].items()]
            if new := {name: v for name, v in mark.changes.items() if (name, v) not in said}:
                self.decisions.add("mark", **asdict(mark) | {"changes": new})
        return len(self.decisions) - count

    def work(self, handin: HandIn) -> Work:
        path = self.register.notebook(handin)
        if not path.is_file() or digest(content := path.read_bytes()) != handin.digest:
            raise lost(path)
        return match(self.scheme, read_cells(content, handin.file))

    def pictures(self, handin: HandIn | None, text: str) -> dict[str, str]:
        """Those that were pasted into this text of the hand-in."""
        return self.work(handin).pictures_in(text) if handin and "attachment:" in text else {}

    def person(self, student_id: str) -> Person:
        if (person := self.people.with_id(student_id)) is None:
            raise lost(self.paths.results.with_name("people.json"))
        return person

    def _apply(self, decision: Decision) -> None:
        if (handin := self.register.with_id(decision["handin"])) is None:
            return
        match decision["kind"]:
            case "assign":
                handin.assigned, handin.removed = decision["students"], False
                handin.assigned_at = decision.get("run", 0)
            case "prefer":
                handin.preferred_at, handin.removed = decision["run"], False
            case "remove":
                handin.removed, handin.removed_at = True, decision.get("run", 0)
            case "date":
                handin.dated_by_hand = decision["time"]
                handin.is_roughly_dated = decision.get("in_bulk", False)
