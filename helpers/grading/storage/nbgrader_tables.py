"""One lesson's rows in nbgrader's database, read and written in bulk."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from nbgrader import api, utils
from nbgrader.dbutil import ALEMBIC_DIR
from sqlalchemy import NullPool, create_engine, delete, insert, select

from helpers.grading.handins.people import People
from helpers.grading.handins.platforms import CANVAS
from helpers.grading.scheme import Scheme
from helpers.grading.scoring.results import Result

_KINDS = {
    api.GradeCell: ("grade_cells", utils.is_grade),
    api.SolutionCell: ("solution_cells", utils.is_solution),
    api.TaskCell: ("task_cells", utils.is_task),
    api.SourceCell: ("source_cells", lambda cell: True),
}


class Row(NamedTuple):
    """A grade or a comment. Its id names the answer, so a stale tab cannot save to it."""

    id: str
    student: str
    item: str
    by_hand: dict[str, Any]
    automatic: float | None = None
    out_of: float | None = None


class NbgraderTables:
    def __init__(self, theirs: api.Gradebook, scheme: Scheme) -> None:
        self.db, self._scheme, self._course_id = theirs.db, scheme, theirs.course_id
        # An instructor may have made the assignment, to give it a due date, before any grading.
        self.assignment = self.db.query(api.Assignment).filter_by(name=scheme.name).one_or_none()
        notebooks = self.assignment.notebooks if self.assignment else ()
        self.notebook: Any = next((own for own in notebooks if own.name == scheme.name), None)

    def rows(self) -> list[Row]:
        if (notebook := self.notebook) is None:
            return []
        most = {cell.id: cell.max_score for cell in (*notebook.grade_cells, *notebook.task_cells)}
        grades = self._select(api.Grade, "manual_score", "extra_credit", "auto_score", "cell_id")
        rows = [
            Row(i, s, n, {"points": p, "extra": e}, auto, most.get(cell))
            for i, s, n, p, e, auto, cell in grades
        ]
        comments = self._select(api.Comment, "manual_comment")
        return rows + [Row(i, s, n, {"comment": text or None}) for i, s, n, text in comments]

    def submissions(self) -> dict[str, api.SubmittedNotebook]:
        if self.notebook is None:
            return {}
        both = self.db.query(api.SubmittedNotebook, api.SubmittedAssignment)
        own = api.SubmittedNotebook.notebook == self.notebook
        return {a.student_id: n for n, a in both.join(api.SubmittedAssignment).filter(own)}

    def update_cells(self) -> None:
        """nbgrader's own way refuses to add or remove a cell once there are hand-ins."""
        scheme, name = self._scheme, self._scheme.name
        if self.notebook is None:
            self.assignment = self.assignment or api.Assignment(name, None, self._course_id)
            self.notebook = api.Notebook(name=name, assignment=self.assignment)
            self.db.add(self.notebook)
        notebook = self.notebook
        notebook.kernelspec = json.dumps(scheme.master.metadata.get("kernelspec", {}))
        for table, (attribute, is_of_kind) in _KINDS.items():
            cells = {cell.name: cell for cell in getattr(notebook, attribute)}
            for part in scheme.in_assignment("locked", "answer", "test", "written"):
                if is_of_kind(master := part.master):
                    cell = cells.pop(part.id, None) or table(name=part.id, notebook=notebook)
                    columns = {**master, **master.metadata.nbgrader, "max_score": part.points}
                    columns["locked"] = utils.is_locked(master)
                    for column in ("cell_type", "source", "max_score", "locked", "checksum"):
                        if column in table.__table__.columns:
                            setattr(cell, column, columns.get(column))
                    self.db.add(cell)
            for gone in cells.values():
                self._delete_rows(cell_id=gone.id)
                self.db.delete(gone)
        self.db.flush()
        self.db.expire(notebook)
        self._graded = {c.name: c.id for c in (*notebook.grade_cells, *notebook.task_cells)}
        self._commented = {c.name: c.id for c in (*notebook.solution_cells, *notebook.task_cells)}

    def add_submission(self, student: str) -> api.SubmittedNotebook:
        self.db.merge(api.Student(id=student))
        whose = {"assignment_id": self.notebook.assignment_id, "student_id": student}
        assignment = self.db.query(api.SubmittedAssignment).filter_by(**whose).one_or_none()
        own = api.SubmittedNotebook(notebook_id=self.notebook.id)
        own.assignment = assignment or api.SubmittedAssignment(**whose)
        self.db.add(own)
        self.db.flush()
        return own

    def delete_submission(self, own: api.SubmittedNotebook) -> None:
        self._delete_rows(notebook_id=own.id)
        if len(own.assignment.notebooks) == 1:
            self.db.delete(own.assignment)
        self.db.delete(own)

    def replace_rows(self, own: api.SubmittedNotebook, rows: list[Row], result: Result) -> None:
        self._delete_rows(notebook_id=own.id)
        grades, comments = [], []
        for row in rows:
            values = {"id": row.id, "notebook_id": own.id, "cell_id": self._graded.get(row.item)}
            if "comment" in row.by_hand:
                said = None if result.record.answers.get(row.item) else "No response."
                values |= {"manual_comment": row.by_hand["comment"], "auto_comment": said}
                comments.append(values | {"cell_id": self._commented[row.item]})
            else:
                values |= {"manual_score": row.by_hand["points"], "auto_score": row.automatic}
                values["needs_manual_grade"] = result.items[row.item].points is None
                grades.append(values | {"extra_credit": row.by_hand["extra"]})
        for table, new in ((api.Grade, grades), (api.Comment, comments)):
            if new:
                self.db.execute(insert(table.__table__), new)

    def enter_names(self, people: People) -> None:
        """A name that the instructor typed in Formgrader gives way only to a roster's."""
        for student in self.db.query(api.Student):
            if person := people.with_id(student.id):
                student.email = person.email or student.email
                student.lms_user_id = student.lms_user_id or person.numbers.get(CANVAS)
                if person.enrolled or not (student.first_name or student.last_name):
                    # Plain nbgrader writes names into its pages as they are.
                    safe = person.name.translate({ord(sign): None for sign in '<>&"'})
                    last, comma, first = safe.partition(",")
                    first, last = (first, last) if comma else safe.rpartition(" ")[::2]
                    student.first_name, student.last_name = first.strip(), last.strip()

    def _delete_rows(self, **where: str) -> None:
        for table in (api.Grade, api.Comment):
            self.db.execute(delete(table.__table__).filter_by(**where))

    def _select(self, table: Any, *columns: str) -> Sequence[Any]:
        wanted = table.id, api.SubmittedAssignment.student_id, api.BaseCell.name
        query = select(*wanted, *(getattr(table, column) for column in columns)).select_from(table)
        query = query.join(table.cell).join(table.notebook).join(api.SubmittedNotebook.assignment)
        return self.db.execute(query.filter(api.SubmittedNotebook.notebook == self.notebook)).all()


def create_database(path: Path) -> None:
    """nbgrader starts a slow program to make a gradebook, and never repairs a half-made one."""
    from alembic.migration import MigrationContext
    from alembic.script import ScriptDirectory

    partial = path.with_name(f"{path.name}.partial")
    partial.unlink(missing_ok=True)
    with create_engine(f"sqlite:///{partial}", poolclass=NullPool).begin() as connection:
        api.Base.metadata.create_all(connection)
        MigrationContext.configure(connection).stamp(ScriptDirectory(ALEMBIC_DIR), "head")
    partial.replace(path)
