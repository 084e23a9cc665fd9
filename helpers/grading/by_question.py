"""`fairlab sheets` and `fairlab marks`: handing the written answers to markers, and back in.

A row's code says which hand-in and question it is for, which text, and what marks its sheet showed.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path

from helpers.course.files import write_atomically
from helpers.course.guidance import guidance
from helpers.errors import UserError
from helpers.grading.handins.cells import gist
from helpers.grading.handins.register import HandIn
from helpers.grading.reports.question_sheets import QuestionSheet, Row
from helpers.grading.run import current_results
from helpers.grading.scheme import Part
from helpers.grading.scoring.conclusions import CaseKeys
from helpers.grading.scoring.hand_marks import HandMark, ItemMark, combine
from helpers.grading.scoring.results import Result, Student
from helpers.grading.status import Status
from helpers.grading.storage.cases import case_keys
from helpers.grading.storage.format_2 import sheet_name
from helpers.grading.storage.store import LessonStore
from helpers.grading.stored import digest
from helpers.tables import fit, open_table
from helpers.tables.text import fold, tidy

_COLUMNS = ("code", "mark", "out of", "comment")
_CODE = re.compile(r"q[0-9a-f]{8}-[0-9a-f]{12}-[0-9a-f]{6}")
_NUMBER = re.compile(r"-?\d*[.,]?\d+")
_MOST_MB = 50


@dataclass
class Receipt:
    """`problems` are rows that were not taken in, and `doubts` rows that were and do not count."""

    taken: Counter[str] = field(default_factory=Counter)
    doubts: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)


def hand_out(
    store: LessonStore, results: Sequence[Result], markers: Sequence[str], *, marked_too: bool
) -> dict[Path, int]:
    """Each new workbook, with its number of answers. Earlier ones may hold marks, and stay."""
    names = [re.sub(r"\W+", "-", name).strip("-") for name in markers]
    if not all(names) or len({name.casefold() for name in names}) < len(names):
        raise UserError("Give each marker a name of their own, as in: --marker Ana --marker Ben")
    scheme, guides = store.scheme, guidance(store.course, store.scheme.lesson, store.config)
    # A group's notebook is on a sheet once.
    by_handin = {r.handin: r for r in results if r.handin and r.status != Status.EXCUSED}
    keys, short_name, made = case_keys(store), store.course.short_name(store.name), {}
    folder = next(
        path for n in count(1) if not (path := store.paths.results / f"marking-{n}").exists()
    )
    for question in scheme.graded("written"):
        model = gist(guides[question.id].model_answer)
        due = (r for r in by_handin.values() if marked_too or r.items[question.id].points is None)
        rows = sorted((_row(store, r, question, model, keys) for r in due), key=lambda r: r.code)
        for place, marker in enumerate(names or [""]):
            name = "-".join(filter(None, [short_name, question.id, marker]))
            if share := rows[place :: len(names) or 1]:
                sheet = QuestionSheet(name, scheme, question, guides[question.id], share)
                write_atomically(folder / f"{name}.html", sheet.page())
                write_atomically(folder / f"{name}.xlsx", sheet.workbook())
                made[folder / f"{name}.xlsx"] = len(share)
    return made


def take_back(store: LessonStore, paths: Sequence[Path]) -> Receipt:
    """Nothing is entered unless every file can be read."""
    rows = [(path.name, *row) for path in _files(paths) for row in _read(path)]
    subjects: dict[str, tuple[Student, Part, HandIn]] = {}
    for student in (student for student in store.students() if student.handins):
        # A sheet of format 2 named the student, and not the hand-in.
        by_student = dict.fromkeys(student.person.ids, student.handins[0])
        names = {handin.id: handin for handin in student.handins} | by_student
        for question in store.scheme.graded("written"):
            for name, handin in names.items():
                subjects[sheet_name(store.name, question.id, name)] = student, question, handin
    receipt, new = Receipt(), []
    for file, number, cells in rows:
        try:
            student, mark = _understand(cells, file, subjects, store.name)
        except UserError as problem:
            receipt.problems.append(f"{file}, row {number}: {problem}")
            continue
        if store.add_marks(mark):
            new.append((f"{file}, row {number}, {student.label}'s {mark.item}", student, mark))
        else:
            receipt.taken["had been entered already"] += 1
    store.save()
    results = {result.person: result for result in current_results(store)}
    for where, student, mark in new:
        item, taken = results[student.person].items.get(mark.item, ItemMark()), "entered"
        if item.key != mark.key:
            taken = "for an answer that has changed since"
        elif item.disputed and mark.changes.get("points", item.manual) != item.manual:
            taken = "in dispute with another mark"
        receipt.taken[taken] += 1
        if taken != "entered":
            given = f"{mark.changes['points']:g}" if "points" in mark.changes else "the comment"
            other = f" ({item.manual:g})" if item.key == mark.key else ""
            receipt.doubts.append(f"{where}: {given} is {taken}{other}.")
    return receipt


def _state(item: ItemMark, count: int) -> str:
    """`count` is the number of marks so far, so that a later sheet has other codes."""
    rivals = [mark.changes["points"] for mark in item.disputed]
    return digest(repr((item.manual and float(item.manual), item.comment, count, *rivals)))[:6]


def _row(
    store: LessonStore, result: Result, question: Part, model: str, keys: CaseKeys | None
) -> Row:
    handin, record, item = result.handin, result.record, result.items[question.id]
    assert handin and result.person
    text = record.answers.get(question.id, "")
    notes = [note for note in record.notes if re.search(rf"\b{re.escape(question.id)}\b", note)]
    if question.id in record.absent:
        notes.append("This question is not in the student's notebook.")
    if model and model in gist(text):
        notes.append("This has the model answer in it, word for word.")
    notes += [record.marks[question.id].message] if question.id in record.marks else []
    notes += [f"It has {item.points:g}."] if item.points is not None else []
    for rival in item.disputed:
        said = [m.changes.get("comment") or "" for m in item.history if m.source == rival.source]
        notes.append(f"{rival.source} gives it {rival.points(question.points):g}. {said[-1]}")
    notes += [keys.figures(result.person, record)] if keys else []
    state = _state(combine(item.history, question.points), len(item.history))
    code = f"{sheet_name(store.name, question.id, handin.id)}-{item.key}-{state}"
    note = " ".join(filter(None, map(str.strip, notes)))
    comment = "" if item.disputed else item.comment
    return Row(code, text, store.pictures(handin, text), comment, note)


def _understand(
    cells: dict[str, str], file: str, subjects: dict[str, tuple[Student, Part, HandIn]], lesson: str
) -> tuple[Student, HandMark]:
    if not _CODE.fullmatch(code := cells["code"].casefold()):
        raise UserError(
            "Its code is missing or was changed. Copy it from the sheet as it was made."
        )
    name, key, state = code.split("-")
    if name not in subjects:
        raise UserError(f"It is not of {lesson}, or its hand-in has been removed.")
    student, question, handin = subjects[name]
    if _number(cells["out of"]) != (most := question.points):
        raise UserError(
            f"It is out of {cells['out of']}, but the question has {most:g} points now."
        )
    changes: dict[str, object] = {}
    if cells["mark"]:
        if not 0 <= (points := _number(cells["mark"])) <= most:
            raise UserError(f"{points:g} is not a mark from 0 to {most:g}.")
        changes["points"] = points
    is_exact = name == sheet_name(lesson, question.id, handin.id)
    own = (mark for mark in student.hand_marks if mark.item == question.id)
    history = [
        mark for mark in own if mark.key == key or (is_exact and mark.notebook == handin.digest)
    ]
    shown = _as_shown(history, most, state)
    comment = re.sub(r"^'(?=[=+@-])", "", "\n".join(cells["comment"].strip().splitlines()))
    had_comment_or_dispute = shown.comment or shown.disputed
    if not had_comment_or_dispute or comment != ("" if shown.disputed else shown.comment.strip()):
        changes["comment"] = comment
    seen = shown.history[-1].number if shown.history else 0
    mark = HandMark(handin.id, question.id, key, changes, file, seen=seen, row=code, out_of=most)
    return student, replace(mark, notebook=handin.digest) if is_exact else mark


def _as_shown(history: list[HandMark], most: float, state: str) -> ItemMark:
    """How the answer stood when the sheet was made."""
    stages = [combine(history[:n], most) for n in range(len(history), -1, -1)]
    exact = (stage for stage in stages if _state(stage, len(stage.history)) == state)
    # A sheet of format 2, or from before a merge, counted the marks in another way.
    alike = (stage for stage in stages if any(_state(stage, n) == state for n in range(20)))
    return next(exact, None) or next(alike, ItemMark())


def _files(paths: Sequence[Path]) -> list[Path]:
    """From the oldest, so that a correction comes after what it corrects."""

    def inside(folder: Path) -> Iterator[Path]:
        # A spreadsheet leaves a hidden file beside one that is open.
        visible = (p for p in sorted(folder.iterdir()) if not p.name.startswith((".", "~$")))
        return (p for p in visible if p.suffix.lower() in (".csv", ".xlsx", ".xls", ".ods"))

    named = [file for path in paths for file in (inside(path) if path.is_dir() else [path])]
    # A pattern such as 01-* also finds the markers' own pages.
    tables = [path for path in named if path.suffix.lower() != ".html"]
    if named and not tables:
        raise UserError(
            f"{named[0]} holds no marks. Press Save marks on it, and give that CSV file."
        )
    return sorted(tables, key=lambda path: path.stat().st_mtime if path.exists() else 0)


def _read(path: Path) -> list[tuple[int, dict[str, str]]]:
    """The rows on which a marker typed."""
    if path.is_file() and path.stat().st_size > _MOST_MB * 1_000_000:
        raise UserError(f"{path} is over {_MOST_MB} MB, which is too large for a marking sheet.")
    wanted = set(_COLUMNS)
    try:
        with open_table(path, lambda row: len(wanted & {*map(fold, row)}), enough=4) as table:
            names = [fold(name) for name in table[0].names]
            if any(names.count(column) != 1 for column in _COLUMNS):
                raise UserError("It needs the columns Code, Mark, Out of and Comment, once each.")
            rows = [
                (n, dict(zip(names, fit(row, len(names), n), strict=True))) for n, row in table[1]
            ]
    except UserError as error:
        raise UserError(f"{path.name} cannot be read, so no mark was entered. {error}") from error
    for _, cells in rows:
        cells |= {column: tidy(cells[column]) for column in _COLUMNS[:3]}
    return [(number, cells) for number, cells in rows if cells["mark"] or cells["comment"].strip()]


def _number(text: str) -> float:
    if not _NUMBER.fullmatch(text):
        raise UserError(f"{text[:30]!r} is not a number, such as 2 or 2.5.")
    return float(text.replace(",", "."))
