"""`fairlab marks`: taking in the sheets from `make_sheets.py`, which explains a row's code."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from textwrap import shorten
from typing import Any

from helpers.errors import UserError
from helpers.grading.handins.register import HandIn
from helpers.grading.run import current_results
from helpers.grading.scheme import Part
from helpers.grading.scoring.hand_marks import HandMark, ItemMark, are_alike, combine, row_prefix
from helpers.grading.scoring.results import Student
from helpers.grading.storage import format_2
from helpers.grading.storage.store import LessonStore
from helpers.grading.storage.students import students_in
from helpers.tables import fit, open_table
from helpers.tables.text import fold, tidy

_COLUMNS = ("code", "mark", "out of", "comment")
_CODE = re.compile(r"q[0-9a-f]{8}-[0-9a-f]{12}-(n[0-9]{1,9}|[0-9a-f]{6})")
_NUMBER = re.compile(r"-?\d*[.,]?\d+")
_MOST_MB = 50
_ENOUGH_COMMENTS = 3
_CHANGED, _NO_HANDIN = "for an answer that has changed since", "for a hand-in that does not count"
_JOINED = "entered, and joined to an earlier comment"
_LEFT_OUT = "entered, with a comment that has been replaced"


@dataclass
class Receipt:
    # How many rows had each outcome, such as "entered".
    taken: Counter[str] = field(default_factory=Counter)
    not_counted: list[str] = field(default_factory=list)
    not_entered: list[str] = field(default_factory=list)
    replaced_comments: dict[str, None] = field(default_factory=dict)

    def add(self, row: str, student: str, mark: HandMark, item: ItemMark, *, is_new: bool) -> None:
        """`item` is how the answer stands, now that every row has been taken in."""
        where = f"{row}, {student}'s {mark.item}"
        given = f"{mark.changes['points']:g}" if "points" in mark.changes else "the comment"
        outcome = "entered" if is_new else "had been entered already"
        if is_new and item.key != mark.key:
            outcome = _CHANGED if item.key else _NO_HANDIN
            self.not_counted.append(f"{where}: {given} is {outcome}.")
        elif is_new and item.disputed and mark.changes.get("points", item.manual) != item.manual:
            outcome = "in dispute with another mark"
            self.not_counted.append(f"{where}: {given} is {outcome} ({item.manual:g}).")
        elif is_new and (comment := mark.changes.get("comment")) and comment != item.comment:
            outcome = _JOINED if comment in item.comment else _LEFT_OUT
        self.taken[outcome] += 1
        # A file's name may not tell a correction from a second marker's comment, so both are named.
        for earlier in item.history if "comment" in mark.changes and not item.disputed else ():
            text = earlier.changes.get("comment") or ""
            is_in_question = earlier.row == mark.row and (is_new or text == mark.changes["comment"])
            if is_in_question and text not in item.comment:
                whose = f"{earlier.source}, {student}'s {mark.item}"
                self.replaced_comments[f"{whose}: {shorten(text, 60)}"] = None


def take_back(store: LessonStore, paths: Sequence[Path]) -> Receipt:
    """Nothing is entered unless every file can be read."""
    sheets = [(path.name, _read(path)) for path in _files(paths)]
    subjects: dict[str, tuple[Student, Part, HandIn]] = {}
    for student in students_in(store):
        own = [*student.handins, *student.removed]
        # A sheet of format 2 named the student, and not the hand-in.
        by_student = dict.fromkeys(student.person.ids, own[0]) if own else {}
        names = {handin.id: handin for handin in own} | by_student
        for question in store.scheme.in_assignment("written"):
            for name, handin in names.items():
                subjects[row_prefix(store.name, question.id, name)] = student, question, handin
    receipt, given = Receipt(), []
    for file, rows in sheets:
        read = {}
        for number, cells in rows:
            try:
                read[number] = _mark_in_row(cells, file, subjects, store.name)
            except UserError as problem:
                receipt.not_entered.append(f"{file}, row {number}: {problem}")
        by_another, copy_of = _compare_comments(store, [mark for _, mark in read.values()])
        for number, (student, mark) in read.items():
            is_new = store.add_marks(replace(mark, by_another_marker=by_another, copy_of=copy_of))
            given.append((f"{file}, row {number}", student, mark, bool(is_new)))
    store.save()
    results = {result.person: result for result in current_results(store)}
    # A group's hand-in may have stopped counting for some of its members.
    by_handin = {result.handin.id: result for result in results.values() if result.handin}
    for row, student, mark, is_new in given:
        result = by_handin.get(mark.handin, results[student.person])
        receipt.add(row, result.label, mark, result.items.get(mark.item, ItemMark()), is_new=is_new)
    return receipt


def _compare_comments(store: LessonStore, marks: Sequence[HandMark]) -> tuple[bool, list[str]]:
    """Whether the file is another marker's, and the earlier files of which it is a corrected copy.

    Someone who saves a sheet again leaves most of their comments much as they were.
    """
    by_file: dict[str, dict[str, str]] = defaultdict(dict)
    for earlier in (m for m in store.decisions.of("mark") if m["changes"].get("comment")):
        by_file[earlier["source"]][earlier["row"]] = earlier["changes"]["comment"]
    differs, copy_of = False, []
    for file, comments in by_file.items():
        pairs = {(comments.get(mark.row), mark.changes.get("comment")) for mark in marks}
        alike = Counter(are_alike(old, new) for old, new in pairs if old and new)
        differs |= alike[False] >= max(_ENOUGH_COMMENTS, alike[True] + 1)
        if alike[True] >= max(_ENOUGH_COMMENTS, alike[False] + 1):
            copy_of.append(file)
    return differs and not copy_of, copy_of


def _mark_in_row(
    cells: dict[str, str], file: str, subjects: dict[str, tuple[Student, Part, HandIn]], lesson: str
) -> tuple[Student, HandMark]:
    if not _CODE.fullmatch(code := cells["code"].casefold()):
        raise UserError(
            "Its code is missing or was changed. Copy it from the sheet as it was made."
        )
    prefix, key, ending = code.split("-")
    if prefix not in subjects:
        raise UserError(f"It is not of {lesson}.")
    student, question, handin = subjects[prefix]
    if _number(cells["out of"]) != (most := question.points):
        raise UserError(
            f"It is out of {cells['out of']}, but the question has {most:g} points now."
        )
    changes: dict[str, Any] = {}
    if cells["mark"]:
        if not 0 <= (points := _number(cells["mark"])) <= most:
            raise UserError(f"{points:g} is not a mark from 0 to {most:g}.")
        changes["points"] = points
    names_the_handin = prefix == row_prefix(lesson, question.id, handin.id)
    own = (mark for mark in student.marks_on(handin) if mark.item == question.id)
    history = [
        mark
        for mark in own
        if mark.key == key or (names_the_handin and mark.notebook == handin.digest)
    ]
    is_of_format_2 = not ending.startswith("n")
    seen = format_2.last_seen(ending, history, most) if is_of_format_2 else int(ending[1:])
    shown = combine([mark for mark in history if mark.number <= seen], most)
    comment = re.sub(r"^'(?=[=+@-])", "", "\n".join(cells["comment"].strip().splitlines()))
    # A comment that the sheet came with, and that the marker left alone, is not a new one.
    had_comment_or_dispute = shown.comment or shown.disputed
    if not had_comment_or_dispute or comment != ("" if shown.disputed else shown.comment.strip()):
        changes["comment"] = comment
    mark = HandMark(handin.id, question.id, key, changes, file, seen=seen, row=code, out_of=most)
    notebook = handin.digest if names_the_handin else ""
    return student, replace(mark, notebook=notebook, row_points=changes.get("points"))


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
