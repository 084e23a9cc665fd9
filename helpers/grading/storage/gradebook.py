"""nbgrader's gradebook, which shows the marks in Formgrader. It owns none of them.

It keeps a copy of what fairlab last wrote in it. Whatever differs from that is a marker's edit.
A row's id has three parts: the answer's key, the start of the notebook's digest, and a digest of
whose row it is.
"""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from nbgrader import api
from sqlalchemy import Column, MetaData, String, Table, Text, delete, insert, select
from sqlalchemy.exc import DatabaseError

from helpers.course.stamp import read_notebook
from helpers.errors import UserError
from helpers.grading.handins.cells import as_cell
from helpers.grading.handins.register import HandIn
from helpers.grading.json_files import digest
from helpers.grading.scoring.hand_marks import HandMark, key_of
from helpers.grading.scoring.lateness import NbgraderRule
from helpers.grading.scoring.results import Result
from helpers.grading.storage.nbgrader_tables import NbgraderTables, Row, create_database
from helpers.grading.storage.store import LessonStore

_COLUMNS = Column("name", String(128), primary_key=True), Column("note", Text)
_WRITTEN = Table("fairlab_written", MetaData(), *_COLUMNS)


@contextmanager
def open_gradebook(store: LessonStore) -> Iterator["Gradebook"]:
    """No marker can save while it is open."""
    directory = store.paths.directory
    try:
        if not store.paths.gradebook_exists:
            create_database(Path(directory.db_url.removeprefix("sqlite:///")))
        with api.Gradebook(directory.db_url, directory.course_id) as theirs:
            _WRITTEN.create(theirs.db.connection(), checkfirst=True)
            # A write that changes nothing takes the lock.
            theirs.db.execute(delete(_WRITTEN).filter_by(name=""))
            yield Gradebook(theirs, store)
            theirs.db.commit()
    except DatabaseError as error:
        raise UserError(
            f"gradebook.db cannot be used: {error.orig}. If it is damaged, move it away, and it is "
            "written again. Only what was typed in Formgrader since the last command is lost."
        ) from error


class Gradebook:
    def __init__(self, theirs: api.Gradebook, store: LessonStore) -> None:
        self.tables, self._db, self._store = NbgraderTables(theirs, store.scheme), theirs.db, store
        note = self._db.scalar(select(_WRITTEN.c.note).filter_by(name=store.name))
        self.is_new, self._is_upgrading = note is None, False
        self._written = json.loads(note or '{"seen": 0, "values": {}, "handins": {}}')
        if self._written["seen"] > len(store.decisions):
            raise UserError(
                f"gradebook.db has marks for {store.name} that {store.paths.results} lacks. "
                "Restore results/ from your latest backup. To go on without those marks, move "
                "gradebook.db away."
            )

    def read_edits(self, *, with_penalties: bool = True) -> None:
        """Add to the decisions what markers have changed. They are saved before the copy is."""
        store, written, marks = self._store, self._written, []
        is_current = all(d["number"] <= written["seen"] for d in store.decisions.of("mark"))
        for row in self.tables.rows():
            before = written["values"].get(row.id, {})
            changes = {name: v for name, v in row.by_hand.items() if v != before.get(name)}
            if changes and (answer := self._handin_and_answer(row)):
                handin, key, notebook = answer
                mark = HandMark(
                    handin.id, row.item, key, changes, "Formgrader", seen=written["seen"]
                )
                mark = replace(mark, notebook=notebook, row=f"{row.id} {written['seen']}")
                marks.append(replace(mark, out_of=row.out_of, automatic=row.automatic))
                written["values"][row.id] = row.by_hand
        count = len(store.decisions)
        store.add_marks(*marks)
        settings = self._settings()
        # With a due date, a penalty is worked out, and none can be typed.
        with_penalties = with_penalties and not settings["due", ""]
        for (setting, student), value in settings.items():
            name = f"{setting} {student}"
            if value != written["values"].get(name) and (with_penalties or setting != "penalty"):
                store.decisions.add("nbgrader", setting=setting, student=student, value=value)
            written["values"][name] = value
        if len(store.decisions) > count or self._is_upgrading:
            store.people.save()
            store.decisions.save()
            self._save_written(len(store.decisions) if is_current else written["seen"])

    def write(self, results: Sequence[Result], rule: NbgraderRule) -> None:
        tables, marked = self.tables, {result.id: result for result in results if result.handin}
        tables.update_cells()
        tables.notebook.assignment.duedate = rule.due
        submissions, present = tables.submissions(), defaultdict(list)
        for row in tables.rows():
            present[row.student].append(row)
        for student in self._written["handins"].keys() & submissions.keys() - marked.keys():
            tables.delete_submission(submissions[student])
        values: dict[str, Any] = {}
        self._written |= {"values": values, "handins": {}}
        for student, result in marked.items():
            assert result.handin
            self._written["handins"][student] = result.handin.id
            own = submissions.get(student) or tables.add_submission(student)
            own.late_submission_penalty = result.late_penalty or None
            own.assignment.extension = rule.extensions.get(student)
            own.assignment.timestamp = result.handin.exchange_time or own.assignment.timestamp
            rows = self._rows_for(result)
            if {row.id: row for row in present[student]} != {row.id: row for row in rows}:
                tables.replace_rows(own, rows, result)
            values |= {row.id: row.by_hand for row in rows if set(row.by_hand.values()) != {None}}
        self._db.flush()
        values |= {" ".join(name): value for name, value in self._settings().items()}
        self._save_written(len(self._store.decisions))
        tables.enter_names(self._store.people)

    def note_handins(self, shown: dict[str, str]) -> None:
        """Say which hand-in each student's rows are for, in a gradebook of an earlier fairlab."""
        self._written["handins"] |= shown
        self._written["seen"], self._is_upgrading = len(self._store.decisions), True

    def _handin_and_answer(self, row: Row) -> tuple[HandIn, str, str] | None:
        """The hand-in, the answer's key, and the notebook's digest if that is known."""
        store = self._store
        # An id that plain nbgrader made names neither the answer nor the notebook.
        key, digest_start = row.id.split("-")[:2] if "-" in row.id else ("", "")
        person = store.people.with_id(row.student)
        ids = set(person.ids if person else ())
        last_written = store.register.with_id(self._written["handins"].get(row.student, ""))
        own = [h for h in store.register if ids & {*h.belongs_to, *h.past_owners} and not h.fault]
        possible = [last_written, *own] if digest_start else [last_written]
        exact = [h for h in possible if h and h.digest.startswith(digest_start)]
        if not (handin := next(iter(exact or own), None)):
            return None
        part = next((part for part in store.scheme.parts if part.id == row.item), None)
        if part and not (key and part.role == "written"):
            answers = store.work(handin).answers if exact else self._answers_shown(row.student)
            key = key_of(part, store.scheme.answer_to(part, answers))
        return handin, key, handin.digest if exact else ""

    def _answers_shown(self, student: str) -> dict[str, str]:
        """Those in the notebook that plain nbgrader made for Formgrader."""
        path = self._store.paths.autograded(student)
        cells = map(as_cell, read_notebook(path).cells if path.is_file() else ())
        return {
            cell.grade_id: cell.source
            for cell in cells
            if not self._store.scheme.is_lesson_text(cell)
        }

    def _settings(self) -> dict[tuple[str, str], str | float | None]:
        due = self.tables.assignment and self.tables.assignment.duedate
        found: dict[tuple[str, str], Any] = {("due", ""): due.isoformat() if due else None}
        for student, own in self.tables.submissions().items():
            extension = own.assignment.extension
            found["extension", student] = extension.total_seconds() if extension else None
            found["penalty", student] = own.late_submission_penalty or None
        return found

    def _rows_for(self, result: Result) -> list[Row]:
        rows = []
        for part in self._store.scheme.in_assignment("test", "written", "answer"):
            item, place = result.items[part.id], (self._store.name, result.id, part.id)
            name = f"{item.key}-{result.record.notebook_digest[:8]}-{digest(repr(place))[:9]}"
            if part.role != "answer":
                # A disputed mark is left empty, so that typing either of the two settles it.
                by_hand = {"points": None if item.disputed else item.manual, "extra": item.extra}
                rows.append(
                    Row(f"{name}g", result.id, part.id, by_hand, item.automatic, part.points)
                )
            if part.role != "test":
                rows.append(Row(f"{name}c", result.id, part.id, {"comment": item.comment or None}))
        return rows

    def _save_written(self, seen: int) -> None:
        self._written["seen"] = seen
        self._db.execute(delete(_WRITTEN).filter_by(name=self._store.name))
        self._db.execute(
            insert(_WRITTEN).values(name=self._store.name, note=json.dumps(self._written))
        )
